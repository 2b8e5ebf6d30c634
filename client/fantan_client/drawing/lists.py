"""Menus, forms and the lobby: the screens that are a list with one line in focus."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from fantan_client.drawing.canvas import Action, Canvas, clipped, tail, width_of, wrapped
from fantan_client.drawing.cards import CardSize, draw_card
from fantan_client.drawing.charts import draw_chart
from fantan_client.forms.fields import Field, Form, OptionField
from fantan_client.forms.menu import Menu
from fantan_client.keyboard.editor import Editor
from fantan_client.state.lobby import Lobby
from fantan_client.text import joining
from fantan_client.text.words import Paragraph, facts_about
from fantan_protocol.language import sentences, tr, trc
from fantan_protocol.messages.table import Snapshot

T = TypeVar("T")
OnRow = Callable[[int], Action]

_WIDEST = 96
_CHART_LINES = 8
# A chart is left out if the list under it would have fewer.
_FEWEST_LINES = 3
_EMBLEM = ("5S", "6H", "7C", "7D", "7S", "8H", "9C")


def scrolled(lines: list[T], focus: int, room: int) -> list[T]:
    """As many lines as there is room for, with the one in focus among them."""
    start = max(0, min(focus - room // 2, len(lines) - room))
    return lines[start : start + room]


def focus_line(line: Canvas, in_focus: bool, action: Action) -> Canvas:
    """Mark a line of a list, and return the room that is left for its text."""
    line.on_click(action)
    if in_focus:
        line = line.filled("focus")
        line.put(0, 0, "▶")
    return line.area(2, 0)


def draw_upwards(line: Canvas, words: Paragraph) -> None:
    """Centred on the line, and on as many of those above it as the words need."""
    rows = wrapped([words], line.width - 2) if words.text else []
    for rise, row in enumerate(reversed(rows[: line.top])):
        replace(line, top=line.top - rise).filled("").centre(0, f" {row.text} ", row.tone)


def draw_menu(canvas: Canvas, menu: Menu[object], focus: int, on_row: OnRow) -> None:
    lines: list[int | str] = []
    for index, item in enumerate(menu.items):
        if item.group and (index == 0 or item.group != menu.items[index - 1].group):
            lines += ["", item.group] if index else [item.group]
        lines.append(index)
    if len(lines) > canvas.height:
        lines = [line for line in lines if line != ""]
    labels = min(max((width_of(item.label) for item in menu.items), default=0), canvas.width - 6)
    details = max((width_of(item.detail) for item in menu.items), default=0)
    width = min(
        canvas.width - 2, max(labels + details + 6, 76 if menu.chart else 56 * bool(menu.intro))
    )
    # Details that would be cut short are shown one at a time, under the list.
    beside = labels + details + 4 <= width
    intro = [*wrapped([Paragraph(menu.intro)], width), Paragraph()] if menu.intro else []
    longest = max((len(wrapped([Paragraph(i.detail)], width)) for i in menu.items), default=0)
    emblem = _emblem_lines(canvas.height - len(intro) - len(lines)) * menu.is_home
    head, foot = len(intro) + emblem, 0 if beside else 1 + longest
    chart = menu.chart if canvas.height - head - _CHART_LINES - 1 - foot >= _FEWEST_LINES else None
    head += (_CHART_LINES + 1) * bool(chart)
    block = canvas.middle(width, head + len(lines) + foot)
    block.area(0, emblem).paragraphs(intro)
    if menu.is_home:
        _draw_emblem(block.area(0, 0, height=emblem))
    if chart:
        draw_chart(block.area(0, len(intro), height=_CHART_LINES), chart)
    shown = scrolled([*enumerate(lines)], lines.index(focus), block.height - head - foot)
    for y, (_, line) in enumerate(shown, head):
        if isinstance(line, str):
            block.put(0, y, line, "heading")
            continue
        item, text = menu.items[line], focus_line(block.row(y), line == focus, on_row(line))
        text.put(0, 0, clipped(item.label, labels), "" if line == focus else "strong")
        if beside:
            text.put(labels + 2, 0, item.detail, "" if line == focus else "dim")
    margin = canvas.area(
        block.left - canvas.left + width, block.top - canvas.top + head, 1, len(shown)
    )
    if shown and shown[0][0] > 0:
        margin.put(0, 0, "▲", "key")
    if shown and shown[-1][0] < len(lines) - 1:
        margin.put(0, -1, "▼", "key")
    if not beside:
        block.area(0, 1 - foot).paragraphs([Paragraph(menu.items[focus].detail)])


def _emblem_lines(spare: int) -> int:
    """The name under the cards gives way to the menu, since the title has it too."""
    return 9 if spare >= 9 else 7


def _draw_emblem(canvas: Canvas) -> None:
    size = CardSize(6, 5)
    fan = canvas.middle(len(_EMBLEM) * size.width + 1)
    for place, card in enumerate(_EMBLEM):
        draw_card(fan, place * size.width, int(card[0] != "7"), size, card, "card")
    canvas.centre(7, "F A N   T A N", "heading")


def draw_form(canvas: Canvas, form: Form, editor: Editor, on_field: OnRow) -> None:
    columns, focus = form.columns(), editor.field
    block = canvas.middle(min(canvas.width - 2, _WIDEST), 20)
    for y, intro in enumerate(wrapped([Paragraph(form.intro)], block.width)[:2]):
        block.centre(y, intro.text, "dim")
    # The first column has the options, whose titles and values are the longer.
    edges, index = [0, block.width * 5 // 9 if len(columns) > 1 else block.width, block.width], 0
    for place, (heading, fields) in enumerate(columns.items()):
        column = block.area(edges[place], 2, edges[place + 1] - edges[place], 16)
        column.put(2, 0, heading, "heading")
        longest = max((width_of(field.label) for field in fields), default=0)
        # A very long label moves only its own value to the right.
        labels = min(longest, column.width * 2 // 5)
        at = next((y for y, field in enumerate(fields) if field is focus), 0)
        shown = scrolled(list(enumerate(fields, index)), at, column.height - 1)
        for y, (number, field) in enumerate(shown, 1):
            line = focus_line(column.row(y), field is focus, on_field(number))
            _draw_value(line.area(max(labels, line.put(0, 0, field.label)) + 1, 0), field, editor)
        index += len(fields)
    allowed = f"({focus.allowed})" if isinstance(focus, OptionField) and focus.takes_text else ""
    note = focus.note and facts_about(focus.shown, focus.note)
    block.area(2, -2).paragraphs([Paragraph(sentences(focus.help, allowed, note))])


def _draw_value(line: Canvas, field: Field, editor: Editor) -> None:
    if field is not editor.field:
        line.put(2, 0, clipped(field.shown, line.width - 2), "strong" if field.text else "dim")
    elif isinstance(field, OptionField):
        line.put(0, 0, f"◀ {field.shown} ▶")
    else:
        draw_typing(line.area(2, 0), editor)
    if (x := width_of(field.shown) + 5) + width_of(field.note) <= line.width:
        line.put(x, 0, field.note, "" if field is editor.field else "dim")


def draw_typing(line: Canvas, editor: Editor) -> None:
    """The text around the cursor."""
    before, after = editor.around_cursor
    x = line.put(0, 0, tail(before, line.width - 1 - min(width_of(after), line.width // 3)))
    line.show_cursor(x)
    line.put(x, 0, after)


def draw_lobby(canvas: Canvas, lobby: Lobby, focus: int | None, on_row: OnRow) -> None:
    tables = lobby.tables
    if not tables:
        canvas.middle(canvas.width, 1).centre(
            0, tr("No tables yet. Press Enter to open the first.")
        )
        return
    block = canvas.middle(min(canvas.width - 2, _WIDEST))
    columns = (0, block.width - 50, block.width - 32, block.width - 19)
    headings = trc("noun", "Table"), trc("noun", "Game"), trc("noun", "Seats"), trc("noun", "State")
    for x, heading in zip(columns, headings, strict=True):
        block.put(x + 2, 1, heading, "heading")
    details = [] if focus is None else wrapped(lobby.details_of(tables[focus]), block.width - 2)
    foot = min(max(len(details), 4), block.height // 2)
    rows = scrolled([*enumerate(tables)], focus or 0, block.height - foot - 3)
    for y, (index, table) in enumerate(rows, 2):
        line = focus_line(block.row(y), index == focus, on_row(index))
        name = clipped(table.name, columns[1] - 1)
        cells = (name, *lobby.facts_of(table))
        for x, text in zip(columns, cells, strict=True):
            line.put(x, 0, text)
    block.put(0, -foot - 1, "─" * block.width, "faint")
    block.area(2, -foot).paragraphs(details)


def draw_waiting_seats(canvas: Canvas, table: Snapshot, focus: int, on_row: OnRow) -> None:
    for seat, sitter in enumerate(table.table.seats):
        line = focus_line(canvas.row(seat), seat == focus, on_row(seat))
        name = clipped(sitter.name, 20) if sitter else trc("a seat", "(free)")
        notes = joining.seat_notes(sitter, table.table, seat == table.seat) if sitter else ""
        line.put(
            line.put(0, 0, f"{seat + 1}. {name}") + 2, 0, notes, "" if seat == focus else "dim"
        )
