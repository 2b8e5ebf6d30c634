"""What everyone may see of a seat."""

from fantan_boards.scene import Scene
from fantan_boards.words import signed
from fantan_protocol.cards import JOKER, pretty
from fantan_protocol.language import trc, worded_once
from fantan_protocol.messages.board import SeatBoard
from fantan_rules import CardGame
from fantan_rules.chip_hand import STUCK_FINE
from fantan_rules.moves import MOVES, Discard, Draw, Force, Give, Lay, face_down


def seat_board(scene: Scene, seat: int) -> SeatBoard:
    view = scene.view
    name, total = scene.names[seat], scene.as_shown(view.totals[seat])
    is_out = not scene.game.scoring.in_match(view.totals)[seat]
    if not isinstance(scene.game, CardGame):
        role = "banker" if seat == view.banker else ""
        doing = _stakes(scene, seat)
        return SeatBoard(
            name, total, role, not view.ready[seat], is_out, doing, bets=view.bets[seat]
        )
    passes_left = scene.passes_left(seat)
    joker = scene.last_with_joker
    took_joker = joker is not None and joker.layer == seat
    is_caught = took_joker and bool(joker and joker.joker_shown)
    has_passed_out = passes_left == -1 or is_caught
    if passes_left == -1:
        doing = [trc("a seat", "passed out"), _out()]
    elif is_caught:
        doing = [trc("a seat", "left with the joker"), _out()]
    else:
        doing = _last_move(scene, seat)
    return SeatBoard(
        name=name,
        total=total,
        role="dealer" if seat == view.dealer else "",
        to_move=seat == view.turn,
        is_out=is_out or has_passed_out,
        doing=doing,
        count=view.counts[seat],
        face_down=len(face_down(view, seat)) if scene.has_discards else 0,
        passes_left=0 if has_passed_out else passes_left,
        has_joker=took_joker and not is_caught,
    )


def _out() -> str:
    return trc("a seat", "out")


def _last_move(scene: Scene, seat: int) -> list[str]:
    for past in reversed(scene.view.history):
        if past.seat == seat:
            return doing_after(past.move, past.paid, scene.pattern)
    return ["" if scene.view.counts[seat] else _out()]


@worded_once
def doing_after(move: str, paid: int, pattern: str) -> list[str]:
    """The longest wording comes first."""
    match MOVES[move]:
        case Lay(card):
            return [
                trc("a seat", "played {card}", card=pretty(card, pattern)),
                pretty(card, pattern),
            ]
        case Discard():
            return [trc("a seat", "discarded a card"), trc("a seat", "discard")]
        case Force():
            return [trc("a seat", "used the joker"), pretty(JOKER)]
        case Draw():
            return [trc("a seat", "drew a card"), trc("a seat", "drew")]
        case Give():
            return [trc("a seat", "gave a card"), trc("a seat", "gave")]
    if paid > STUCK_FINE:
        return [
            trc("a seat", "held back, paid {paid}", paid=paid),
            # Translators: The loss has a minus, as in -5.
            trc("a seat", "held {loss}", loss=-paid),
        ]
    if paid:
        return [
            trc("a seat", "passed, paid {paid}", paid=paid),
            # Translators: The loss has a minus, as in -1.
            trc("a seat", "pass {loss}", loss=-paid),
        ]
    return [trc("a seat", "pass")]


def _stakes(scene: Scene, seat: int) -> list[str]:
    """The longest wording comes first."""
    view = scene.view
    staked = sum(bet.stake for bet in view.bets[seat])
    if view.hand_ended and (staked or seat == view.banker):
        return [signed(view.hand_ended.change[seat])]
    if seat == view.banker:
        return [trc("a seat", "banker")]
    if not view.totals[seat]:
        return [_out()]
    if not staked:
        return [trc("a seat", "no bet") if view.ready[seat] else trc("a seat", "betting")]
    brief = trc("a seat", "bet {stake}", stake=staked)
    if view.ready[seat]:
        return [trc("a seat", "ready, bet {stake}", stake=staked), brief]
    return [trc("a seat", "betting {stake}", stake=staked), brief]
