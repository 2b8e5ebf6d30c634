"""The steps that solo and shared play both take."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from fantan_client.flows.interface import Interface
from fantan_client.forms.setup import game_menu
from fantan_client.state.client import ClientState
from fantan_client.tasks import background
from fantan_client.text import menus
from fantan_client.text.words import Paragraph, sentence
from fantan_protocol.messages.catalogue import GameInfo

T = TypeVar("T")


async def choose_game(ui: Interface, offered: Sequence[GameInfo]) -> GameInfo | None:
    return await ui.choose(game_menu(offered, ui.preferences.now.game))


async def stay_at_table(ui: Interface, client: ClientState) -> None:
    """Returns when the player leaves or is removed. Raises `Trouble` if the server is gone."""

    async def play() -> None:
        await client.ask_for_invitation()
        await ui.play(client)

    if client.players.table:
        await unless(client, lambda: client.players.table is None, play)


async def apologise(ui: Interface, problem: Exception) -> None:
    await ui.read(menus.SORRY, [Paragraph(sentence(problem))])


async def unless(
    client: ClientState, condition: Callable[[], object], work: Callable[[], Awaitable[T]]
) -> T | None:
    """The work's result; or None, as soon as the server makes the condition true."""
    async with background() as nursery:

        async def interrupt() -> None:
            await client.players.until(condition)
            nursery.cancel_scope.cancel()

        nursery.start_soon(interrupt)
        return await work()
    return None
