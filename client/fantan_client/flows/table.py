"""The steps that solo and shared play both take."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from fantan_client.flows.interface import Interface
from fantan_client.model.scene import known_game
from fantan_client.model.setup import game_menu
from fantan_client.model.visit import Visit
from fantan_client.tasks import background
from fantan_protocol.messages.catalogue import GameInfo

T = TypeVar("T")


async def choose_game(ui: Interface, offered: Sequence[GameInfo]) -> GameInfo | None:
    return await ui.choose(game_menu(offered, ui.preferences.now.game))


async def stay_at_table(ui: Interface, visit: Visit) -> None:
    """Returns when the player leaves or is removed. Raises `Trouble` if the server is gone."""
    party = visit.party
    if party.table:
        known_game(party.table.table.game)
        await unless(visit, lambda: party.table is None, lambda: ui.play(visit))


async def unless(
    visit: Visit, condition: Callable[[], object], work: Callable[[], Awaitable[T]]
) -> T | None:
    """The work's result; or None, as soon as the server makes the condition true."""
    async with background() as nursery:

        async def interrupt() -> None:
            await visit.party.until(condition)
            nursery.cancel_scope.cancel()

        nursery.start_soon(interrupt)
        return await work()
    return None
