"""The bank game: the square, the bowl and its beans, and the bet in the making."""

from collections.abc import Callable
from functools import partial

from fantan_client.drawing.canvas import Action, Canvas, fitting
from fantan_client.drawing.cards import CardSize, Face, draw_blank
from fantan_client.model.bet_slip import BetSlip, odds_in_words
from fantan_client.model.scene import Scene
from fantan_client.model.words import bet_in_words, counted
from fantan_protocol.rules.bets import winning_number

_BOWL = ("   ╭─────╮   ", " ╭─╯░░░░░╰─╮ ", "╭╯░░░░░░░░░╰╮", "╰───────────╯")
_LARGE_BOWL = (
    "        ╭─────╮        ",
    "    ╭───╯░░░░░╰───╮    ",
    "  ╭─╯░░░░░░░░░░░░░╰─╮  ",
    " ╭╯░░░░░░░░░░░░░░░░░╰╮ ",
    "╭╯░░░░░░░░░░░░░░░░░░░╰╮",
    "╰─────────────────────╯",
)


def draw_square(
    canvas: Canvas,
    scene: Scene,
    beans: int | None,
    picked: list[int],
    on_number: Callable[[int], Action] | None = None,
) -> None:
    """`beans` is how many are yet to be counted; None while the bowl covers them."""
    thick, deep = canvas.width // 4, canvas.height // 4
    across, down = canvas.width - 1 - 2 * thick, canvas.height - 2 * deep
    # One is nearest the players, and the numbers go round against the clock.
    sides = {
        1: (thick, deep + down, CardSize(across, deep)),
        2: (thick + across, deep, CardSize(thick, down)),
        3: (thick, 0, CardSize(across, deep)),
        4: (0, deep, CardSize(thick, down)),
    }
    winner = beans if beans is not None and beans <= 4 else None
    for number, (x, y, size) in sides.items():
        face: Face = (
            "chosen" if number in picked or number == winner else "idle" if winner else "card"
        )
        _draw_side(draw_blank(canvas, x, y, size, face), scene, number)
        if on_number:
            canvas.area(x, y, size.width, size.height).on_click(on_number(number))
    centre = canvas.area(thick + 1, deep, across - 1, down)
    if beans is None:
        bowl = _LARGE_BOWL if centre.height >= len(_LARGE_BOWL) + 2 else _BOWL
        for y, line in enumerate(bowl):
            centre.middle(centre.width, len(bowl)).centre(y, line, "heading")
    else:
        _draw_beans(centre, beans, scene.view.heap or beans)


def _draw_side(face: Canvas, scene: Scene, number: int) -> None:
    stakes = [sum(bet.stake for bet in bets if number in bet.win) for bets in scene.view.bets]
    mine = 0 if scene.view.seat is None else stakes[scene.view.seat]
    others = sum(stakes) - mine
    lines = [f"[{number}]"] + [f"you {mine}"] * bool(mine)
    lines += [f"{'stakes' if scene.view.seat is None else 'others'} {others}"] * bool(others)
    if face.height < len(lines):
        lines = [fitting(face.width, "  ".join(lines), " ".join(lines))]
    for y, line in enumerate(lines):
        face.middle(face.width, len(lines)).centre(y, line)


def _draw_beans(canvas: Canvas, beans: int, heap: int) -> None:
    if beans == winning_number(heap):
        count = canvas.middle(canvas.width, 3)
        count.centre(0, " ".join("●" * beans), "strong")
        count.centre(2, f"{heap} beans leave {beans}", "heading")
        return
    # A colon is two beans, so each pair of them is one group of four.
    groups = ["::"] * (beans // 4) + [("", ".", ":", ":.")[beans % 4]]
    gap = " " if canvas.width * (canvas.height - 1) > 200 else ""
    per_line = canvas.width // (2 + len(gap))
    heap_area = canvas.middle(per_line * (2 + len(gap)), -(-heap // 4 // per_line) + 1)
    for y, start in enumerate(range(0, len(groups), per_line)):
        heap_area.put(0, y, gap.join(groups[start : start + per_line]), "strong")
    canvas.centre(-1, f"{beans} beans", "heading")


def draw_recent(line: Canvas, numbers: list[int]) -> None:
    x = line.put(1, 0, "Recent  ", "dim")
    x = line.put(x, 0, "".join(f"{number} " for number in numbers[:-1]) or "", "")
    if numbers:
        line.put(x, 0, f" {numbers[-1]} ", "focus")
    else:
        line.put(x, 0, "none yet", "dim")


def draw_slip(canvas: Canvas, slip: BetSlip, place: Action) -> None:
    """Four lines: the kind of bet, the stake, what it would pay, and the bets already placed."""
    for y, label in enumerate(("Kind", "Stake", "Pays", "Placed")):
        canvas.put(1, y, label, "dim")
    kinds, stake, terms, placed = (canvas.area(9, y, height=1) for y in range(4))
    x = 0
    for odds in slip.kinds:
        style = "focus" if odds == slip.odds else ""
        x = _button(kinds, x, f" {odds.kind} ", style, partial(slip.choose_kind, odds))
    kinds.put(x + 2, 0, odds_in_words(slip.odds), "dim")
    x = _button(stake, 0, "[-]", "key", slip.lower_stake)
    x = stake.put(x, 0, f" {slip.stake} ", "strong")
    x = _button(stake, x, "[+]", "key", slip.raise_stake)
    stake.put(x + 2, 0, f"of {counted(slip.free_chips, 'free chip')}", "dim")
    x = terms.put(0, 0, slip.terms(), "strong")
    if slip.is_complete:
        _button(terms, x + 2, " Place it ", "focus", place)
    bets = "; ".join(map(bet_in_words, slip.placed)) or "nothing"
    placed.put(0, 0, fitting(placed.width, bets, f"{counted(len(slip.placed), 'bet')}: {bets}"))


def _button(line: Canvas, x: int, text: str, style: str, action: Action) -> int:
    line.area(x, 0, len(text)).on_click(action)
    return line.put(x, 0, text, style)
