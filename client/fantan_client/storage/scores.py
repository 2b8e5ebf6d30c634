"""The high scores: the ten best for each game, level and kind of match."""

from collections.abc import Iterable
from itertools import groupby
from typing import Self

from msgspec import Struct

from fantan_client.storage.files import Document, Versioned, data_folder
from fantan_protocol.fields import Options
from fantan_protocol.messages.catalogue import GameInfo

KEPT = 10
# Release 1.0 had these three for its nine levels, and scores against them are ranked apart.
_OLD_LEVELS = {"novice", "steady", "expert"}
NINE_LEVELS = ", nine levels"


class Category(Struct, frozen=True, order=True):
    """What makes two matches comparable. `length` is `10 hands`, say, or `classic`."""

    game: str
    level: int
    length: str

    @classmethod
    def of(cls, game: GameInfo, options: Options, rivals: Iterable[str | None]) -> Self:
        """All else goes in `length`: an older release rewrites the file without new keys.

        `rivals` are the seats' strategies, which tell a match that was begun under release 1.0.
        """
        length, level = str(options.get("length", "hands")), options.get("level")
        if length == "hands":
            hands = options.get("hands")
            length = f"{hands} {game.about.hand_word}{'s' * (hands != 1)}"
        if options.get("stalling") is False:
            length += ", no stalling"
        if _OLD_LEVELS.isdisjoint(rivals):
            length += NINE_LEVELS
        return cls(game.name, level if type(level) is int else 1, length)


class Score(Struct, frozen=True):
    contest: Category
    match: str
    name: str
    score: int
    chips: int
    seconds: int
    date: str


class _Scores(Versioned, frozen=True):
    scores: list[Score] = []


def read_scores() -> dict[Category, list[Score]]:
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


def _ranked(scores: list[Score]) -> dict[Category, list[Score]]:
    # The sort is stable, so of two equal scores the earlier keeps its place.
    ordered = sorted(scores, key=lambda score: (score.contest, -score.score))
    return {contest: list(best)[:KEPT] for contest, best in groupby(ordered, lambda s: s.contest)}
