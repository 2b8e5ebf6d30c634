"""Keeps `fantan-bot` children running, to supply the computer players: up to one for each core."""

import logging
import os
import subprocess
from itertools import count

import trio

from fantan_protocol.messages.server_bots import SECRET_VARIABLE
from fantan_protocol.net.address import Address
from fantan_protocol.process.command_line import PASSWORD_VARIABLE
from fantan_protocol.process.cores import allowed_cores
from fantan_protocol.process.lifeline import start_child, stop_child
from fantan_server.bots.bot_pool import BotPool

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 0.2
_LONGEST_RETRY_SECONDS = 30.0
_START_SECONDS = 30.0
# About as many as one core can give their full thought at the usual pace.
_COMPUTERS_EACH = 60
_MOST_CHILDREN = 8
# Each child has one core. Threads of numpy's own would only fight the other children for theirs.
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class Children:
    """`offered` is set when the first has named its strategies, or failed.

    `first` is child number 1, if that was started ahead.
    """

    def __init__(
        self, bots: BotPool, address: Address, secret: str, first: trio.Process | None = None
    ) -> None:
        self._bots = bots
        self._address = address
        self._secret = secret
        self._first = first
        self._numbers = count(1)
        self._useful: dict[int, trio.CancelScope] = {}
        self.offered = trio.Event()

    async def run(self) -> None:
        """Until cancelled."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._follow_changes)
            for running in range(min(allowed_cores(), _MOST_CHILDREN)):
                while len(self._bots.roster) < running * _COMPUTERS_EACH:  # noqa: ASYNC110
                    await trio.sleep(1)
                nursery.start_soon(self._keep_one)

    async def _keep_one(self) -> None:
        delay = _FIRST_RETRY_SECONDS
        while True:
            started = trio.current_time()
            try:
                status: object = await self._run_once(next(self._numbers))
            except OSError as error:
                status = error
            self.offered.set()
            if trio.current_time() - started > _LONGEST_RETRY_SECONDS:
                delay = _FIRST_RETRY_SECONDS
            log.warning("the bot process ended (%s); starting another in %.1f s", status, delay)
            await trio.sleep(delay)
            delay = min(delay * 2, _LONGEST_RETRY_SECONDS)

    async def _run_once(self, number: int) -> int | None:
        child, self._first = self._first, None
        child = child or await start_supplier(self._address, self._secret, number)
        try:
            with trio.move_on_after(_START_SECONDS) as self._useful[number]:
                await child.wait()
        finally:
            del self._useful[number]
            await stop_child(child, patience=1.0)
        return child.returncode

    async def _follow_changes(self) -> None:
        while True:
            for number, is_there in self._bots.changes:
                self.offered.set()
                if useful := self._useful.get(number):
                    # One that is gone has died, or hangs and was dropped for its silence.
                    useful.deadline = float("inf" if is_there else "-inf")
            self._bots.changes.clear()
            await self._bots.wakeup.wait()


async def start_supplier(address: Address, secret: str, number: int) -> trio.Process:
    """The caller ends it with `stop_child`. Raises `OSError`."""
    environment = child_environment() | {SECRET_VARIABLE: secret}
    arguments = ["supply", str(address), str(number)]
    return await start_child("fantan_bots", arguments, stdout=subprocess.DEVNULL, env=environment)


def child_environment() -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name != PASSWORD_VARIABLE}
    return inherited | _ONE_THREAD
