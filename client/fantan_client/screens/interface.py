"""The flows' `Interface`, as screens on a stage."""

from collections.abc import Callable
from typing import TypeVar

from fantan_client.model.form import Field, Form
from fantan_client.model.lobby import Errand, GoTo, Lobby
from fantan_client.model.menu import Menu
from fantan_client.model.replay import Replay
from fantan_client.model.visit import Visit
from fantan_client.model.words import Paragraph
from fantan_client.screens.menus import FieldScreen, FormScreen, LobbyScreen, MenuScreen, PageScreen
from fantan_client.screens.replay import ReplayScreen
from fantan_client.screens.stage import Stage
from fantan_client.screens.table import TableScreen

T = TypeVar("T")


class FullScreen(Stage):
    def __init__(
        self, redraw: Callable[[], None], quit: Callable[[], None], bell: Callable[[], None]
    ) -> None:
        super().__init__(redraw, quit)
        self._bell = bell

    def ring(self) -> None:
        self._bell()

    async def choose(self, menu: Menu[T]) -> T | None:
        return await self.show(MenuScreen(menu))

    async def ask(self, field: Field) -> str | None:
        return await self.show(FieldScreen(field))

    async def fill(self, form: Form) -> bool:
        return await self.show(FormScreen(form))

    async def read(self, title: str, page: list[Paragraph]) -> None:
        await self.show(PageScreen(title, page))

    async def browse(self, lobby: Lobby, visit: Visit) -> GoTo | Errand:
        with visit.party.heard_by(lambda *_: self.redraw()):
            return await self.show(LobbyScreen(lobby, visit))

    async def play(self, visit: Visit) -> None:
        screen = TableScreen(visit)
        with visit.party.heard_by(screen.hear), visit.party.heard_by(lambda *_: self.redraw()):
            await self.show(screen)

    async def replay(self, replay: Replay) -> None:
        await self.show(ReplayScreen(replay))
