"""The board of a scene."""

from collections.abc import Iterable

from fantan_protocol.boards import narration, results
from fantan_protocol.boards.scene import Scene
from fantan_protocol.cards import cards_in
from fantan_protocol.messages.board import BankBoard, Board, CardBoard, Line, SeatBoard
from fantan_protocol.rules import CardGame
from fantan_protocol.rules.bets import NUMBERS, PAYTABLES, winning_number
from fantan_protocol.rules.moves import MOVES, Give, face_down


def board_of(scene: Scene, news: Iterable[Line]) -> Board:
    view, has_cards = scene.view, isinstance(scene.game, CardGame)
    return Board(
        progress=scene.progress,
        unit=scene.game.unit,
        pool=view.pool if scene.game.scoring.has_pool else None,
        status=narration.status(scene),
        news=list(news),
        seats=[(_card_seat if has_cards else _bank_seat)(scene, seat) for seat in scene.seats],
        cards=_card_table(scene) if has_cards else None,
        bank=None if has_cards else _square(scene),
        account=results.account(scene, view.hand_ended) if view.hand_ended else None,
        standings=results.standings(scene, view.match_ended) if view.match_ended else None,
    )


def _card_seat(scene: Scene, seat: int) -> SeatBoard:
    view = scene.view
    cards, passes_left = view.cards_of(seat), scene.passes_left(seat)
    discards = face_down(view, seat)
    return SeatBoard(
        name=scene.names[seat],
        total=view.totals[seat],
        role="dealer" if seat == view.dealer else "",
        to_move=seat == view.turn,
        is_out=not view.counts[seat],
        doing=narration.last_move(scene, seat),
        count=view.counts[seat],
        cards=None if cards is None else cards[:],
        face_down=len(discards),
        face_down_cards=[card for card in discards if card],
        passes_left=None if passes_left is None else max(passes_left, 0),
    )


def _bank_seat(scene: Scene, seat: int) -> SeatBoard:
    view = scene.view
    return SeatBoard(
        name=scene.names[seat],
        total=view.totals[seat],
        role="banker" if seat == view.banker else "",
        to_move=not view.ready[seat],
        is_out=not view.totals[seat],
        doing=narration.stakes(scene, seat),
        bets=view.bets[seat],
    )


def _card_table(scene: Scene) -> CardBoard:
    layout = scene.layout
    any_card = layout.needs_lead and layout.fits.bit_count() > 1
    return CardBoard(
        rows=layout.rows(),
        laid=layout.cards,
        fits=[] if any_card or scene.view.hand_ended else cards_in(layout.fits),
        stranded=layout.stranded(),
        last_card=scene.last_card,
        hand=scene.view.hand[:],
        received=_card_received(scene),
        free_passes=scene.free_passes,
    )


def _card_received(scene: Scene) -> str | None:
    seat = scene.view.seat
    for past in reversed(scene.view.history):
        if seat is None or past.seat == seat:
            break
        if isinstance(move := MOVES[past.move], Give) and scene.receiver(past.seat) == seat:
            return move.card
    return None


def _square(scene: Scene) -> BankBoard:
    view = scene.view
    number = None if view.heap is None else winning_number(view.heap)
    return BankBoard(
        numbers=list(NUMBERS),
        odds=list(PAYTABLES[scene.rules.odds].values()),
        recent=view.recent,
        heap=view.heap,
        number=number,
        outcome=results.bet_outcomes(scene, number),
    )
