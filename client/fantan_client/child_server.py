"""A `fantan-server` of our own, for solo play or for hosting. It never outlives us."""

import math
import os
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import trio

from fantan_client.storage.files import writing
from fantan_client.tasks import background
from fantan_client.text import problems
from fantan_client.trouble import Trouble
from fantan_protocol.net.address import Address
from fantan_protocol.process.command_line import FOLDER_IN_USE, PASSWORD_VARIABLE
from fantan_protocol.process.lifeline import start_child, stop_child

_LISTENING = "listening on "
_INVITATION = "friends join with: "
_COMPLAINT = "fantan-server: "
_PROBE_BYTES = 1 << 16
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "localhost"}
# The server of a `fantan` that was killed a moment ago may still be closing its folder.
_WAIT_SECONDS = 4
# A banner's lines come together, and another banner follows a change of address.
_BANNER_SECONDS = 0.5


class ChildServer:
    """Runs in `nursery` from the moment it is made, and stops when that is cancelled.

    `invitation` is the likeliest way to join in its latest banner. It has one even with no page,
    when `invite` is refused.
    """

    def __init__(
        self,
        nursery: trio.Nursery,
        arguments: list[str],
        password: str | None,
        log: Path,
        wait_seconds: float = _WAIT_SECONDS,
    ) -> None:
        self.password = password
        self.invitation: str | None = None
        self._nursery = nursery
        self._arguments = ["--exit-with-stdin", *arguments]
        self._log = log
        self._wait_seconds = wait_seconds
        self._heard_at = -math.inf
        self._start()

    async def address(self) -> Address:
        """Wait until it listens, starting it again if it has stopped. Raises `Trouble`."""
        if self._failure:
            self._start()
        await self._settled.wait()
        if self._failure or self._address is None:
            raise Trouble(self._failure)
        return self._address

    @asynccontextmanager
    async def relied_on(self, advice: str = "") -> AsyncIterator[None]:
        """If the server stops, so does the block, with a `Trouble` that says why."""

        async def watch() -> None:
            await self._stopped.wait()
            nursery.cancel_scope.cancel()

        await self.address()
        async with background() as nursery:
            nursery.start_soon(watch)
            yield
        if self._failure:
            raise Trouble(problems.SERVER_STOPPED.format(why=self._failure, advice=advice).strip())

    def _start(self) -> None:
        self._address: Address | None = None
        self._failure: str | None = None
        self._settled, self._stopped = trio.Event(), trio.Event()
        self._nursery.start_soon(self._run)

    async def _run(self) -> None:
        try:
            give_up_at, status = trio.current_time() + self._wait_seconds, FOLDER_IN_USE
            while status == FOLDER_IN_USE and trio.current_time() < give_up_at:
                status = await self._run_once()
            self._failure = self._last_words(status)
        except Trouble as trouble:
            self._failure = str(trouble)
        self._settled.set()
        self._stopped.set()

    async def _run_once(self) -> int:
        with writing(self._log), self._log.open("wb") as log:
            child = await start_child(
                "fantan_server",
                self._arguments,
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | {PASSWORD_VARIABLE: self.password or ""},
            )
        assert child.stdout is not None
        try:
            async for line in _lines(child.stdout):
                self._hear(line)
            return await child.wait()
        finally:
            await stop_child(child)
            await trio.aclose_forcefully(child.stdout)

    def _hear(self, line: str) -> None:
        if trio.current_time() - self._heard_at > _BANNER_SECONDS:
            self.invitation = None
        self._heard_at = trio.current_time()
        if line.startswith(_LISTENING):
            host, port = Address.parse(line.removeprefix(_LISTENING))
            self._address = Address(_LOOPBACK_FOR.get(host, host), port)
            self._settled.set()
        elif line.startswith(_INVITATION):
            self.invitation = self.invitation or line.removeprefix(_INVITATION)

    def _last_words(self, status: int) -> str:
        with writing(self._log):
            log = self._log.read_text(errors="replace")
            last = log.strip().rpartition("\n")[2]
            if last.startswith(_COMPLAINT) and log.endswith("\n"):
                return last.removeprefix(_COMPLAINT)
            # A disk that had no room for its last words refuses this too, and says why.
            with tempfile.TemporaryFile(dir=self._log.parent) as probe:
                probe.write(bytes(_PROBE_BYTES))
        return problems.SERVER_ENDED.format(status=status, log=self._log)


async def _lines(stream: trio.abc.ReceiveStream) -> AsyncIterator[str]:
    rest = b""
    async for data in stream:
        *lines, rest = (rest + data).split(b"\n")
        for line in lines:
            yield line.decode(errors="replace").strip()
