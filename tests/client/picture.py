"""Makes docs/table.svg from the real program: `python -m tests.client.picture`."""

import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

from tests.client.terminal import ENTER, Terminal

PICTURE = Path(__file__).parents[2] / "docs" / "table.svg"
COLUMNS, LINES = 110, 37
WIDTH, HEIGHT = 9, 18
# Fonts leave gaps between these, so they are drawn as a terminal draws them: x, y, width, height.
BLOCKS = {
    "▗": (0.5, 0.5, 0.5, 0.5),
    "▄": (0, 0.5, 1, 0.5),
    "▐": (0.5, 0, 0.5, 1),
    "▝": (0.5, 0, 0.5, 0.5),
    "▀": (0, 0, 1, 0.5),
}
TURNS = 5


def play_some_turns(terminal):
    """Stop at a turn with a choice of cards, a few turns into a hand."""
    terminal.see("Set up a game")
    terminal.press(ENTER)
    turns = 0
    while terminal.see("Your turn|Press Enter to go on"):
        turns = turns + 1 if "Your turn" in terminal.text else 0
        if turns > TURNS and "Choose" in terminal.text:
            return
        terminal.press(ENTER)
        terminal.see("to play")


def rectangle(x, y, width, height, colour):
    size = f'width="{width * WIDTH:g}" height="{height * HEIGHT:g}"'
    return f'<rect x="{x * WIDTH:g}" y="{y * HEIGHT:g}" {size} fill="#{colour}"/>'


def shapes(screen):
    rows = [[screen.buffer[y][x] for x in range(COLUMNS)] for y in range(LINES)]
    for y, row in enumerate(rows):
        for colour, cells in groupby(enumerate(row), lambda cell: cell[1].bg):
            columns = [x for x, _ in cells]
            yield rectangle(columns[0], y, len(columns), 1, colour)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if block := BLOCKS.get(cell.data):
                yield rectangle(x + block[0], y + block[1], *block[2:], cell.fg)
        letters = [(x, cell) for x, cell in enumerate(row) if cell.data not in (" ", *BLOCKS)]
        for (colour, bold), run in groupby(letters, lambda cell: (cell[1].fg, cell[1].bold)):
            columns, cells = zip(*run, strict=True)
            places = " ".join(str(x * WIDTH) for x in columns)
            style = f'fill="#{colour}"' + ' font-weight="bold"' * bold
            text = escape("".join(cell.data for cell in cells))
            yield f'<text x="{places}" y="{y * HEIGHT + 14}" {style}>{text}</text>'


def main():
    with tempfile.TemporaryDirectory() as home:
        terminal = Terminal.at_home(home, COLUMNS, LINES)
        play_some_turns(terminal)
        body = "\n".join(shapes(terminal.screen))
        terminal.quit()
    size = f'width="{COLUMNS * WIDTH}" height="{LINES * HEIGHT}"'
    box = f'viewBox="0 0 {COLUMNS * WIDTH} {LINES * HEIGHT}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {box} {font} shape-rendering="crispEdges">'
    )
    PICTURE.write_text(f"{head}\n{body}\n</svg>\n", encoding="utf-8")


if __name__ == "__main__":
    main()
