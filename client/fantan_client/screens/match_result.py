"""A table after its match: the standings, any high score, and the offer of a rematch."""

from collections.abc import Iterable

from fantan_client.drawing.canvas import Canvas
from fantan_client.drawing.results import draw_match_result
from fantan_client.drawing.table import draw_log
from fantan_client.screens.activity import Activity
from fantan_client.screens.layer import Key
from fantan_client.text.words import Paragraph

_CHAT_LINES = 3


class MatchResult(Activity):
    def draw(self, canvas: Canvas) -> None:
        moment, autosave = self.client.moment, self.client.autosave
        chat = [entry for entry in self.client.log.entries if entry.is_talk]
        chat_lines = _CHAT_LINES if chat and not autosave.score else 0
        above = canvas.area(0, 0, height=canvas.height - 1 - chat_lines)
        if moment and (standings := moment.board.standings):
            draw_match_result(above, moment, standings, autosave.score, autosave.best)
        draw_log(canvas.area(2, above.height, height=chat_lines), chat)
        self.draw_status(canvas.row(-1), Paragraph(self.client.before_match, "strong"))

    def bindings(self) -> Iterable[Key]:
        # Not Enter, which leads here and may well be pressed once too often.
        yield self.command_key("r", "rematch")
