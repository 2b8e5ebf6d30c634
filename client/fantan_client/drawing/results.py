"""The panels at the end of a hand and of a match."""

from fantan_client.drawing.canvas import Canvas, clipped, fitting, width_of
from fantan_client.model.results import (
    contest_title,
    hand_headline,
    match_headline,
    reckonings,
    standings,
)
from fantan_client.model.scene import Scene
from fantan_client.model.words import by_suit, counted, minutes, spelt_out
from fantan_client.storage.scores import KEPT, Score
from fantan_protocol.messages.game import HandEnded, MatchEnded

_BARS = "▁▂▃▄▅▆▇"
_LONGEST_NAME = 12


def panel(canvas: Canvas, width: int, height: int, title: str) -> Canvas:
    """Draw a box in the middle, with this much room inside, and return the inside."""
    box = canvas.middle(width + 4, height + 2).filled("panel")
    box.outline("dim", title)
    return box.inset(2, 1)


def draw_hand_result(canvas: Canvas, scene: Scene, ended: HandEnded) -> None:
    """At the foot of the canvas, to leave as much of the layout in view as it can."""
    rows = reckonings(scene, ended)
    canvas = canvas.area(0, -len(rows) - 5)
    inside = panel(canvas, canvas.width - 4, len(rows) + 3, f"{scene.progress} is over").middle(84)
    inside.centre(0, hand_headline(scene, ended), "heading")
    names = _name_width(scene)
    x = inside.width
    for heading in reversed(rows[0].figures):
        column_width = max(4, len(heading), *(len(row.figures[heading]) for row in rows)) + 1
        x -= column_width
        column = inside.area(x, 2, column_width)
        column.right(0, heading, "dim")
        for y, row in enumerate(rows, 1):
            column.right(y, row.figures[heading], "strong" if row.seat == ended.winner else "")
    inside.put(names + 2, 2, "Cards left", "dim")
    for y, row in enumerate(rows, 3):
        style = "heading" if row.seat == ended.winner else "strong"
        inside.put(0, y, clipped(scene.names[row.seat], names), style)
        inside.put(names + 2, y, fitting(x - names - 2, spelt_out(row.left), by_suit(row.left)))


def draw_match_result(
    canvas: Canvas, scene: Scene, ending: MatchEnded, score: Score | None, best: list[Score]
) -> None:
    rows = standings(scene, ending)
    lines = len(rows) + 2 + (3 + min(len(best), KEPT // 2) if score else 0)
    gap = int(lines + 2 < canvas.height)
    title = f"The match is over after {counted(ending.hands, scene.hand_word)}"
    inside = panel(canvas, min(canvas.width - 4, 84), lines + gap, title)
    inside.centre(0, match_headline(scene, ending), "heading")
    table = inside.area(0, 1 + gap)
    names, unit = _name_width(scene), scene.game.unit.capitalize()
    totals, chart = table.area(names + 4, 0, 7), table.area(names + 14, 0)
    totals.right(0, unit, "dim")
    values = [total for row in rows for total in row.course] or [0]
    low, high = min(values), max(values)
    chart.put(0, 0, f"{unit} from {scene.hand_word} to {scene.hand_word} ({low} to {high})", "dim")
    for y, row in enumerate(rows, 1):
        style = "heading" if row.seat in ending.winners else ""
        table.put(0, y, f"{row.place}. {clipped(scene.names[row.seat], names)}", style)
        totals.right(y, str(row.total), style)
        chart.put(0, y, sparkline(row.course, low, high, chart.width), style or "dim")
    if score:
        _draw_scores(table.area(0, len(rows) + 2), score, best)


def sparkline(values: list[int], low: int, high: int, width: int) -> str:
    """The values, stretched or thinned to about that width, on a scale from `low` to `high`."""
    if len(values) > width:
        values = [values[x * (len(values) - 1) // (width - 1)] for x in range(width)]
    repeat = min(8, width // max(len(values), 1))
    top = len(_BARS) - 1
    return "".join(_BARS[round(top * (v - low) / (high - low or 1))] * repeat for v in values)


def _draw_scores(canvas: Canvas, score: Score, best: list[Score]) -> None:
    feat = f"{counted(score.chips, 'chip')} won in {minutes(score.seconds)}"
    canvas.centre(0, f"You score {score.score}: {feat}", "heading")
    canvas.centre(1, f"High scores: {contest_title(score.contest)}", "dim")
    half = canvas.width // 2
    columns = canvas if len(best) > KEPT // 2 else canvas.middle(half)
    for place, entry in enumerate(best):
        column, y = divmod(place, KEPT // 2)
        line = f"{place + 1:2}. {entry.score:5}  {entry.date}  {entry.name}"
        style = "focus" if entry.match == score.match else ""
        columns.put(column * half, y + 2, clipped(line, half - 1), style)


def _name_width(scene: Scene) -> int:
    return min(max(map(width_of, scene.names)), _LONGEST_NAME)
