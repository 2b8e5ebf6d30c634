"""A table after its match: the standings, any high score, and the offer of a rematch."""

from collections.abc import Iterable

from fantan_client.drawing.canvas import Canvas
from fantan_client.drawing.results import draw_match_result
from fantan_client.drawing.table import draw_log
from fantan_client.model.words import Paragraph
from fantan_client.screens.activity import Activity
from fantan_client.screens.layer import Key

_CHAT_LINES = 3


class MatchResult(Activity):
    def draw(self, canvas: Canvas) -> None:
        scene, keeper = self.visit.scene, self.visit.keeper
        chat = [entry for entry in self.visit.log.entries if entry.tone == "chat"]
        chat_lines = _CHAT_LINES if chat and not keeper.score else 0
        above = canvas.area(0, 0, height=canvas.height - 1 - chat_lines)
        if scene and (ending := scene.view.match_ended):
            draw_match_result(above, scene, ending, keeper.score, keeper.best)
        draw_log(canvas.area(2, above.height, height=chat_lines), chat)
        self.draw_status(canvas.row(-1), Paragraph(self.visit.before_match, "strong"))

    def bindings(self) -> Iterable[Key]:
        # Not Enter, which leads here and may well be pressed once too often.
        yield self.command_key("r", "rematch")
