"""The high scores as a page."""

from collections.abc import Sequence

from fantan_client.state.moment import game_named
from fantan_client.storage.scores import Category, Score
from fantan_client.text.rankings import NO_SCORES, feat
from fantan_client.text.words import Paragraph
from fantan_protocol.messages.catalogue import GameInfo


def category_title(category: Category, games: Sequence[GameInfo]) -> str:
    return f"{game_named(category.game, games).title}, level {category.level}, {category.length}"


def score_page(scores: dict[Category, list[Score]], games: Sequence[GameInfo]) -> list[Paragraph]:
    page = []
    for category, best in scores.items():
        page.append(Paragraph(category_title(category, games), "heading"))
        for place, score in enumerate(best, 1):
            how = feat(score.chips, score.seconds)
            page.append(Paragraph(f"{place:2}. {score.score:6} {how}  {score.date}  {score.name}"))
        page.append(Paragraph())
    return page[:-1] or NO_SCORES
