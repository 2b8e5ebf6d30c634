"""Keeps one `fantan-bot` child running, to supply the computer players."""

import logging
import os
import subprocess

import trio

from fantan_protocol.messages.server_bots import SECRET_VARIABLE
from fantan_protocol.net.address import Address
from fantan_protocol.process.command_line import PASSWORD_VARIABLE
from fantan_protocol.process.lifeline import start_child, stop_child
from fantan_server.bots.bot_pool import BotPool

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 0.2
_LONGEST_RETRY_SECONDS = 30.0
_START_SECONDS = 30.0


async def keep_running(bots: BotPool, address: Address, offered: trio.Event) -> None:
    """Until cancelled. `offered` is set when a child has named its strategies, or failed."""
    delay = _FIRST_RETRY_SECONDS
    while True:
        started = trio.current_time()
        try:
            status: object = await _run_once(bots, address, offered)
        except OSError as error:
            status = error
        offered.set()
        if trio.current_time() - started > _LONGEST_RETRY_SECONDS:
            delay = _FIRST_RETRY_SECONDS
        log.warning("the bot process ended (%s); starting another in %.1f s", status, delay)
        await trio.sleep(delay)
        delay = min(delay * 2, _LONGEST_RETRY_SECONDS)


async def _run_once(bots: BotPool, address: Address, offered: trio.Event) -> int | None:
    environment = {name: value for name, value in os.environ.items() if name != PASSWORD_VARIABLE}
    environment[SECRET_VARIABLE] = bots.secret
    child = await start_child(
        "fantan_bots", ["supply", str(address)], stdout=subprocess.DEVNULL, env=environment
    )
    try:
        with trio.move_on_after(_START_SECONDS) as useful:

            def on_change() -> None:
                if bots.process:
                    useful.deadline = float("inf")
                    offered.set()
                else:
                    # It has died, or hangs and was dropped for its silence.
                    useful.cancel()

            bots.on_change = on_change
            await child.wait()
    finally:
        await stop_child(child, patience=1.0)
    return child.returncode
