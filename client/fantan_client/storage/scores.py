"""The high scores: the ten best for each game, level and match length."""

from itertools import groupby

from msgspec import Struct

from fantan_client.storage.files import Document, Versioned, data_folder

KEPT = 10


class Contest(Struct, frozen=True, order=True):
    """What makes two matches comparable. `length` is `10 hands`, say, or `classic`."""

    game: str
    level: int
    length: str


class Score(Struct, frozen=True):
    contest: Contest
    match: str
    name: str
    score: int
    chips: int
    seconds: int
    date: str


class _Scores(Versioned, frozen=True):
    scores: list[Score] = []


def read_scores() -> dict[Contest, list[Score]]:
    """Best first. Raises `Trouble`."""
    return _ranked(_file().read().scores)


def add_score(score: Score) -> list[Score]:
    """Enter a match, once, and return the best of its contest. Raises `Trouble`."""

    def with_score(stored: _Scores) -> _Scores:
        if any(other.match == score.match for other in stored.scores):
            return stored
        ranked = _ranked([*stored.scores, score])
        return _Scores([kept for best in ranked.values() for kept in best])

    return _ranked(_file().update(with_score).scores).get(score.contest, [])


def _file() -> Document[_Scores]:
    return Document(data_folder() / "scores.json", _Scores)


def _ranked(scores: list[Score]) -> dict[Contest, list[Score]]:
    # The sort is stable, so of two equal scores the earlier keeps its place.
    ordered = sorted(scores, key=lambda score: (score.contest, -score.score))
    return {contest: list(best)[:KEPT] for contest, best in groupby(ordered, lambda s: s.contest)}
