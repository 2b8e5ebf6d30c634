"""The high scores as a page."""

from collections.abc import Sequence

from fantan_client.state.moment import game_named
from fantan_client.storage.scores import NINE_LEVELS, Category, Score
from fantan_client.text import rankings
from fantan_client.text.words import Paragraph, minutes
from fantan_protocol.messages.catalogue import GameInfo


def category_title(category: Category, games: Sequence[GameInfo]) -> str:
    length = category.length.removesuffix(NINE_LEVELS)
    title = rankings.OLD_CATEGORY if length == category.length else rankings.CATEGORY
    return title.format(
        game=game_named(category.game, games).title, level=category.level, length=length
    )


def score_page(scores: dict[Category, list[Score]], games: Sequence[GameInfo]) -> list[Paragraph]:
    page = []
    for category, best in scores.items():
        page.append(Paragraph(category_title(category, games), "heading"))
        for place, score in enumerate(best, 1):
            line = rankings.SCORE.format(place=place, score=score, time=minutes(score.seconds))
            page.append(Paragraph(line))
        page.append(Paragraph())
    return page[:-1] or rankings.NO_SCORES
