"""Work that no table waits for takes its turn, so that a burst of it holds up no move.

Only a few errands run in one pass of the event loop. The rest queue, first come first served.
"""

import trio

_AT_A_TIME = 4
_QUEUE = trio.lowlevel.RunVar[trio.CapacityLimiter | None]("errands")


async def wait_for_turn() -> None:
    """Do the errand straight after this, with no `await` between."""
    if not (queue := _QUEUE.get(None)):
        _QUEUE.set(queue := trio.CapacityLimiter(_AT_A_TIME))
    async with queue:
        await trio.lowlevel.checkpoint()
