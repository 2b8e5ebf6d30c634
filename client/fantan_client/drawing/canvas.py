"""A grid of styled cells to draw on. All text is made harmless as it is put."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from wcwidth import iter_graphemes, wcswidth

from fantan_client.drawing.line_breaks import last_break
from fantan_client.keyboard.bindings import Action
from fantan_client.look import Look
from fantan_client.text.words import Paragraph

__all__ = ["Action", "Canvas", "Sheet", "clipped", "fitting", "tail", "width_of", "wrapped"]

# Its style, and its grapheme; empty if a wide one covers it.
Cell = tuple[str, str]


@dataclass
class Sheet:
    """One frame of the display. `redraw_in` is how many seconds it stays true, if not for ever."""

    width: int
    height: int
    look: Look
    redraw_in: float | None = None
    cursor: tuple[int, int] | None = None
    targets: list[tuple["Canvas", Action]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.cells: list[list[Cell]] = [[("felt", " ")] * self.width for _ in range(self.height)]

    @property
    def canvas(self) -> "Canvas":
        return Canvas(self, 0, 0, self.width, self.height, "felt")

    def action_at(self, column: int, row: int) -> Action | None:
        for area, action in reversed(self.targets):
            if 0 <= column - area.left < area.width and 0 <= row - area.top < area.height:
                return action
        return None

    def set(self, column: int, row: int, run: tuple[Cell, ...]) -> None:
        """Half a wide character cannot be shown, so its other half is blanked."""
        cells, end = self.cells[row], column + len(run)
        if not cells[column][1]:
            cells[column - 1] = cells[column - 1][0], " "
        if end < self.width and not cells[end][1]:
            cells[end] = cells[end][0], " "
        cells[column:end] = run


@dataclass(frozen=True)
class Canvas:
    """A rectangle of a sheet. Nothing is drawn outside it; negative rows count from the bottom."""

    sheet: Sheet
    left: int
    top: int
    width: int
    height: int
    ground: str

    @property
    def look(self) -> Look:
        return self.sheet.look

    def area(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Canvas":
        """With no width or height, as far as this canvas goes."""
        x, y = max(0, x), y if y >= 0 else max(0, self.height + y)
        width = max(0, min(self.width - x, self.width if width is None else width))
        height = max(0, min(self.height - y, self.height if height is None else height))
        return replace(self, left=self.left + x, top=self.top + y, width=width, height=height)

    def row(self, y: int) -> "Canvas":
        return self.area(0, y, height=1)

    def inset(self, x: int, y: int = 0) -> "Canvas":
        return self.area(x, y, self.width - 2 * x, self.height - 2 * y)

    def middle(self, width: int, height: int | None = None) -> "Canvas":
        width, height = min(width, self.width), min(height or self.height, self.height)
        return self.area((self.width - width) // 2, (self.height - height) // 2, width, height)

    def filled(self, style: str) -> "Canvas":
        """Paint it, and return it with that as the ground for what is put next."""
        painted = replace(self, ground=f"{self.ground} {style}")
        for y in range(self.height):
            painted.put(0, y, " " * self.width)
        return painted

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Returns the column after the text."""
        y = y if y >= 0 else self.height + y
        if not 0 <= y < self.height or x < 0:
            return x
        style = f"{self.ground} {style}".strip()
        if run := _cells(self.look.showable(text), style, self.width - x):
            self.sheet.set(self.left + x, self.top + y, run)
        return x + len(run)

    def centre(self, y: int, text: str, style: str = "") -> None:
        text = clipped(text, self.width)
        self.put((self.width - width_of(text)) // 2, y, text, style)

    def right(self, y: int, text: str, style: str = "") -> None:
        self.put(max(0, self.width - width_of(text)), y, text, style)

    def paragraphs(self, page: list[Paragraph]) -> None:
        for y, line in enumerate(wrapped(page, self.width)[: self.height]):
            self.put(0, y, line.text, line.tone)

    def outline(self, style: str = "", title: str = "") -> None:
        rule = "─" * (self.width - 2)
        self.put(0, 0, f"╭{rule}╮", style)
        self.put(0, -1, f"╰{rule}╯", style)
        for y in range(1, self.height - 1):
            self.put(0, y, "│", style)
            self.put(self.width - 1, y, "│", style)
        if title:
            self.put(2, 0, f" {clipped(title, self.width - 6)} ", "heading")

    def on_click(self, action: Action) -> None:
        self.sheet.targets.append((self, action))

    def show_cursor(self, x: int) -> None:
        self.sheet.cursor = self.left + x, self.top

    def redraw_in(self, seconds: float) -> None:
        self.sheet.redraw_in = min(seconds, self.sheet.redraw_in or seconds)


def width_of(text: str) -> int:
    return sum(width for _, width in _graphemes(text))


def tail(text: str, width: int) -> str:
    """As much of the text's end as fits."""
    excess = width_of(text) - width
    for grapheme, cells in _graphemes(text):
        if excess <= 0:
            break
        text, excess = text[len(grapheme) :], excess - cells
    return text


def clipped(text: str, width: int) -> str:
    return text if width_of(text) <= width else _head(text, width - 1) + "…"


def fitting(width: int, *wordings: str) -> str:
    """The first wording that fits; else the last, clipped."""
    return next((w for w in wordings if width_of(w) <= width), clipped(wordings[-1], width))


def wrapped(page: list[Paragraph], width: int) -> list[Paragraph]:
    """Widths are in cells, which `textwrap` cannot count."""
    lines = []
    for text, tone in page:
        while width > 1 and len(head := _head(text, width)) < len(text):
            line = text[: last_break(text, len(head))] or head
            lines.append(Paragraph(line, tone))
            text = text[len(line) :].lstrip(" ")
        lines.append(Paragraph(text, tone))
    return lines


def _head(text: str, width: int) -> str:
    used = end = 0
    for grapheme, cells in _graphemes(text):
        used += cells
        if used > width:
            break
        end += len(grapheme)
    return text[:end]


@lru_cache(maxsize=2048)
def _cells(text: str, style: str, room: int) -> tuple[Cell, ...]:
    """As much of the text as fits. Most of a frame is the same as in the one before."""
    cells: list[Cell] = []
    for grapheme, width in _graphemes(_head(text, room)):
        cells += [(style + " red" * (grapheme in "♥♦"), grapheme), (style, "")][:width]
    return tuple(cells)


@lru_cache(maxsize=1024)
def _graphemes(text: str) -> tuple[tuple[str, int], ...]:
    """What a reader takes for one character, each with its width: none, one cell or two."""
    return tuple((part, min(max(wcswidth(part), 0), 2)) for part in iter_graphemes(text))
