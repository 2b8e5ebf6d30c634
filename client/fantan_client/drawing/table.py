"""How a table shares out the window, and the parts that every game has: seats and the log."""

from collections.abc import Reversible, Sequence
from dataclasses import dataclass
from typing import Self

from fantan_client.drawing.canvas import Canvas, clipped, fitting, width_of, wrapped
from fantan_client.drawing.cards import CardSize
from fantan_client.model.scene import Scene, is_gift
from fantan_client.model.words import Paragraph, by_suit, counted, signed, spelt_out
from fantan_protocol.cards import PASS, pretty
from fantan_protocol.rules.point_hands import FREE_PASSES

# A card in the layout and a card in the hand, smallest first.
_SIZES = [
    (CardSize(4, 3), CardSize(5, 4)),
    (CardSize(5, 4), CardSize(6, 5)),
    (CardSize(6, 5), CardSize(6, 5)),
    (CardSize(6, 5), CardSize(8, 7)),
    (CardSize(8, 7), CardSize(8, 7)),
    (CardSize(10, 9), CardSize(10, 9)),
]
_SEAT_LINES = 3
_SIDE_WIDTHS = range(22, 45)


@dataclass(frozen=True)
class Plan:
    """`hand` is where the player's own things go: their cards, or their bet."""

    seats: Canvas
    board: Canvas
    side: Canvas
    hand: Canvas
    status: Canvas
    above_status: Canvas
    board_card: CardSize
    hand_card: CardSize

    @classmethod
    def of(cls, canvas: Canvas) -> Self:
        def lines(board: CardSize, hand: CardSize) -> int:
            return _SEAT_LINES + 4 * board.height + hand.height + 2

        def fits(board: CardSize, hand: CardSize) -> bool:
            columns = 13 * board.width + 3 + _SIDE_WIDTHS[0]
            return columns <= canvas.width and lines(board, hand) <= canvas.height

        board, hand = ([_SIZES[0]] + [sizes for sizes in _SIZES if fits(*sizes)])[-1]
        board_width, board_height = 13 * board.width + 1, 4 * board.height
        gap = min(1, (canvas.height - lines(board, hand)) // 2)
        whole = canvas.middle(board_width + 2 + _SIDE_WIDTHS[-1], lines(board, hand) + 2 * gap)
        top = _SEAT_LINES + gap
        return cls(
            seats=whole.area(0, 0, height=_SEAT_LINES),
            board=whole.area(0, top, board_width, board_height),
            side=whole.area(board_width + 1, top, height=board_height),
            hand=whole.area(0, -hand.height - 2, height=hand.height + 1),
            status=whole.row(-1),
            above_status=whole.area(0, 0, height=whole.height - 1),
            board_card=board,
            hand_card=hand,
        )


def draw_seats(canvas: Canvas, scene: Scene) -> None:
    view, seats = scene.view, len(scene.seats)
    width = min(canvas.width // seats, 26)
    strip = canvas.middle(width * seats)
    # All seats are worded alike: in the longest way that leaves a gap after each.
    *roomy, tersest = zip(*(_wealth(scene, seat) for seat in scene.seats), strict=True)
    wealth = next((way for way in roomy if max(map(len, way)) <= width - 3), tersest)
    for seat in scene.seats:
        place = strip.area(seat * width, 0, width)
        to_move = view.turn == seat or bool(view.ready and not view.ready[seat])
        _draw_name(place, scene, seat, to_move)
        details = place.area(1, 1)
        details.put(0, 0, wealth[seat])
        details.put(0, 1, fitting(width - 1, *_doing(scene, seat)), "dim")


def _draw_name(place: Canvas, scene: Scene, seat: int, to_move: bool) -> None:
    name, room = scene.names[seat], place.width - 1
    if scene.view.dealer == seat:
        name = fitting(room, f"{name} (dealer)", f"{name} (D)", f"{clipped(name, room - 3)}(D)")
    if to_move:
        place.put(0, 0, "▶", "heading")
    own = "heading" if seat == scene.view.seat else "strong"
    place.put(1, 0, clipped(name, room), "focus" if to_move else own)


def _wealth(scene: Scene, seat: int) -> list[str]:
    """Longest wording first, as for `_doing`."""
    total = scene.view.totals[seat]
    short = f"${total}" if scene.game.unit == "chips" else f"{total}pt"
    if not scene.game.has_cards:
        return [scene.amount(total), short]
    count = scene.view.counts[seat]
    cards = counted(count, "card")
    # Padded to their longest, so that the wording holds still as the numbers shrink.
    long = f"{scene.amount(total)}, {cards}".ljust(len("100 chips, 13 cards"))
    return [long, f"{short} {cards}".ljust(len("$100 9 cards")), f"{short} ▮{count}"]


def _doing(scene: Scene, seat: int) -> list[str]:
    wordings = _last_move(scene, seat) if scene.game.has_cards else _stakes(scene, seat)
    if (left := scene.passes_left(seat)) is not None and left >= 0:
        beads = "●" * left + "○" * (FREE_PASSES - left)
        wordings = [f"{beads} {wording}" for wording in wordings]
    if absence := scene.absences[seat]:
        wordings = [f"{absence}: {wording}".rstrip(": ") for wording in wordings] + [absence]
    return wordings


def _last_move(scene: Scene, seat: int) -> list[str]:
    past = scene.last_move(seat)
    if scene.passes_left(seat) == -1:
        return ["passed out", "out"]
    if past is None:
        return ["out" if scene.has_pool and not scene.view.totals[seat] else ""]
    if past.move == PASS:
        return [f"passed, paid {past.paid}", f"pass -{past.paid}"] if past.paid else ["pass"]
    if is_gift(past.move):
        return ["gave a card", "gave"]
    return [f"played {pretty(past.move)}", pretty(past.move)]


def _stakes(scene: Scene, seat: int) -> list[str]:
    view = scene.view
    staked = sum(bet.stake for bet in view.bets[seat])
    if view.hand_ended and (staked or seat == view.banker):
        return [signed(view.hand_ended.change[seat])]
    if seat == view.banker:
        return ["banker"]
    if not view.totals[seat]:
        return ["out"]
    if view.ready[seat]:
        return [f"ready, bet {staked}", f"bet {staked}"] if staked else ["no bet"]
    return [f"betting {staked}", f"bet {staked}"] if staked else ["betting"]


def draw_side(canvas: Canvas, scene: Scene, log: Sequence[Paragraph]) -> None:
    """Any open hands; the latest chat, which no move pushes out; and the rest of the log."""
    for y in range(canvas.height):
        canvas.put(0, y, "│", "faint")
    canvas = canvas.area(2, 0)
    notes = _open_hands(scene, canvas.width)
    if scene.game.has_cards and scene.stranded:
        notes += wrapped([Paragraph(f"Stranded: {by_suit(scene.stranded)}", "dim")], canvas.width)
    canvas = _draw_above_rule(canvas, notes)
    if chat := [entry for entry in log if entry.tone == "chat"]:
        newest = wrapped(chat[-1:], canvas.width)
        room = max(1, min(max(canvas.height // 3, len(newest)), canvas.height - 3))
        lines = wrapped(chat[-room:], canvas.width)[-room:]
        canvas = _draw_above_rule(canvas, newest[:room] if len(newest) > room else lines)
    draw_log(canvas, [entry for entry in log if entry.tone != "chat"])


def _draw_above_rule(canvas: Canvas, lines: list[Paragraph]) -> Canvas:
    """Returns the room that is left."""
    canvas.paragraphs(lines)
    if lines:
        canvas.put(0, len(lines), "─" * (canvas.width - 1), "faint")
    return canvas.area(0, len(lines) + bool(lines))


def _open_hands(scene: Scene, width: int) -> list[Paragraph]:
    hands = [(scene.names[seat], cards) for seat, cards in enumerate(scene.view.shown) if cards]
    room = min(max((width_of(name) for name, _ in hands), default=0), width // 4)
    rest, lines = width - room - 1, []
    wording = spelt_out if all(len(spelt_out(cards)) <= rest for _, cards in hands) else by_suit
    for name, cards in hands:
        name = clipped(name, room)
        for line in wrapped([Paragraph(wording(cards))], rest):
            lines.append(Paragraph(f"{name}{' ' * (room - width_of(name))} {line.text}"))
            name = ""
    return lines


def draw_log(canvas: Canvas, log: Reversible[Paragraph]) -> None:
    lines: list[Paragraph] = []
    for entry in reversed(log):
        if len(lines) >= canvas.height:
            break
        tone = entry.tone or ("dim" if lines else "strong")
        lines[:0] = wrapped([Paragraph(entry.text, tone)], canvas.width)
    canvas.paragraphs(lines[max(0, len(lines) - canvas.height) :])
