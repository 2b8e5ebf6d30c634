"""The board of a scene. Most of it is shared by all viewers, and the rest is each viewer's own."""

from collections.abc import Iterable

from msgspec import UNSET

from fantan_boards import narration, results
from fantan_boards.own_part import own_part
from fantan_boards.scene import Scene
from fantan_boards.seats import seat_board
from fantan_protocol.language import tr
from fantan_protocol.messages.board import BankBoard, Board, CardBoard, Line
from fantan_rules import CardGame
from fantan_rules.bets import KIND_TITLES, NUMBERS, PAYTABLES


def board_of(scene: Scene, news: Iterable[Line]) -> Board:
    return own_part(scene).added_to(shared_board(scene, news))


def shared_board(scene: Scene, news: Iterable[Line]) -> Board:
    view, scoring = scene.view, scene.game.scoring
    has_cards = isinstance(scene.game, CardGame)
    return Board(
        progress=scene.progress,
        unit=scoring.unit,
        pool=view.pool if scoring.has_pool else None,
        status=narration.status(scene),
        news=list(news),
        seats=[seat_board(scene, seat) for seat in scene.seats],
        cards=_card_table(scene) if has_cards else None,
        bank=None if has_cards else _square(scene),
        account=results.account(scene, view.hand_ended) if view.hand_ended else None,
        standings=results.standings(scene, view.match_ended) if view.match_ended else None,
        points_won=scene.rules.points_are_won,
        target=results.target(scene) if scene.rules.length == "target" else UNSET,
    )


def _card_table(scene: Scene) -> CardBoard:
    layout = scene.layout
    return CardBoard(
        rows=layout.rows(),
        laid=layout.cards[:],
        fits=scene.fits,
        stranded=layout.stranded(),
        last_card=scene.last_card,
        hand=[],
        received=None,
        free_passes=scene.free_passes,
        pattern=scene.pattern,
        stock=scene.view.stock,
    )


def _square(scene: Scene) -> BankBoard:
    paytable = PAYTABLES[scene.rules.odds]
    return BankBoard(
        numbers=list(NUMBERS),
        odds=list(paytable.values()),
        titles={kind: tr(KIND_TITLES[kind]) for kind in paytable},
        recent=scene.view.recent,
        heap=scene.view.heap,
        number=scene.winning_number,
        outcome=[],
    )
