"""Numbers that change over time, drawn as bars."""

from collections.abc import Sequence

from fantan_client.drawing.canvas import Canvas
from fantan_client.text import rankings

_BARS = "▁▂▃▄▅▆▇"
_LEVELS = f" {_BARS}█"
_WIDEST_BAR = 8


def sparkline(values: Sequence[int], low: int, high: int, width: int) -> str:
    """The values, stretched or thinned to about that width, on a scale from `low` to `high`."""
    top = len(_BARS) - 1
    return "".join(_BARS[round(top * (v - low) / (high - low or 1))] for v in _fit(values, width))


def draw_rating_chart(canvas: Canvas, ratings: Sequence[int]) -> None:
    low, high = min(ratings), max(ratings)
    margin = max(len(str(low)), len(str(high))) + 1
    plot = canvas.area(margin + 1, 0, height=canvas.height - 1)
    steps = len(_LEVELS) - 1
    # The lowest keeps a sliver, so that its match does not look missing.
    span = plot.height * steps - 1
    tops = [1 + round(span * (r - low) / (high - low or 1)) for r in _fit(ratings, plot.width)]
    for rise in range(plot.height):
        bars = (_LEVELS[max(0, min(steps, top - rise * steps))] for top in tops)
        plot.put(0, -1 - rise, "".join(bars), "heading")
        canvas.put(margin, rise, "│", "faint")
    canvas.put(0, 0, str(high), "dim")
    canvas.put(0, -2, str(low), "dim")
    first, last = rankings.CHART_START, rankings.after_matches(len(ratings) - 1)
    axis = canvas.area(margin + 1, -1, max(len(tops), len(first) + len(last) + 2))
    axis.put(0, 0, first, "dim")
    axis.right(0, last, "dim")


def _fit(values: Sequence[int], width: int) -> list[int]:
    if len(values) > width:
        return [values[x * (len(values) - 1) // max(width - 1, 1)] for x in range(width)]
    return [value for value in values for _ in range(min(_WIDEST_BAR, width // len(values)))]
