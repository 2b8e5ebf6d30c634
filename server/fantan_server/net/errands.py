"""Work that no table waits for takes its turn, so that a burst of it holds up no move.

One errand runs in a pass of the event loop. The rest queue, first come first served.
"""

import trio

_QUEUE = trio.lowlevel.RunVar[trio.StrictFIFOLock | None]("errands")


async def wait_for_turn() -> None:
    """Do the errand straight after this, with no `await` between."""
    if not (queue := _QUEUE.get(None)):
        _QUEUE.set(queue := trio.StrictFIFOLock())
    await queue.acquire()
    queue.release()
