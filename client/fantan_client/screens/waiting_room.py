"""A table before its match: who sits where, and what the host may do about it."""

from collections.abc import Iterable
from functools import partial

from fantan_client.drawing.canvas import Canvas
from fantan_client.drawing.lists import draw_waiting_seats
from fantan_client.drawing.table import draw_log
from fantan_client.model.lobby import table_terms
from fantan_client.model.visit import Visit
from fantan_client.model.words import Paragraph
from fantan_client.screens.activity import Activity
from fantan_client.screens.dialogs import Cursor
from fantan_client.screens.layer import Key, Screen


class WaitingRoom(Activity):
    def __init__(self, visit: Visit, screen: Screen[None]) -> None:
        super().__init__(visit, screen)
        seats = visit.party.table.table.seats if visit.party.table else []
        self._cursor = Cursor(lambda: len(seats), seats.index(None) if None in seats else 0)

    def draw(self, canvas: Canvas) -> None:
        table = self.visit.party.table
        if table is None or table.table.state == "playing":
            canvas.middle(canvas.width, 1).centre(0, "Shuffling...", "heading")
            return
        block = canvas.middle(min(canvas.width - 2, 100), 21)
        half = block.width // 2 + 6
        block.put(2, 1, "Seats", "heading")
        seats = block.area(0, 2, half - 2, len(table.table.seats))
        draw_waiting_seats(
            seats, table, self._cursor.at, lambda s: partial(self._cursor.move_to, s)
        )
        block.put(half, 1, "News and chat", "heading")
        draw_log(block.area(half, 2, height=11), self.visit.log.entries)
        details = table_terms(table.table)
        if invitation := self.visit.invitation():
            details.append(Paragraph(f"Friends join with: {invitation}", "heading"))
        block.area(2, 14, height=6).paragraphs(details)
        self.draw_status(block.row(-1), Paragraph(self.visit.before_match, "strong"))

    def bindings(self) -> Iterable[Key]:
        seat = self._cursor.at + 1
        yield self.command_key("enter", "start", "Start")
        yield from self._cursor.bindings("Seat")
        yield self.command_key("s", f"sit {seat}", "Sit here")
        yield self.command_key("c", f"add {seat}", "Computer")
        yield self.command_key("r", f"remove {seat}", "Remove")
