"""One strategy on one session."""

from collections.abc import Callable

import trio

from fantan_bots.runner.thinking import answer
from fantan_bots.strategies import Strategy
from fantan_protocol.net.session import Login, Session, Update


class Bot:
    """Call `connect`, then give `session.run` and `answer_prompts` a task each."""

    session: Session

    def __init__(self, strategy: Strategy, on_update: Callable[[Update], None]) -> None:
        self._strategy = strategy
        self._on_update = on_update
        self._prompted = trio.Event()

    async def connect(self, login: Login) -> None:
        self.session = await Session.open(login, self._hear)

    async def answer_prompts(self) -> None:
        """Until cancelled. Raises `StrategyError`."""
        while True:
            await self._prompted.wait()
            self._prompted = trio.Event()
            prompt, table = self.session.prompt, self.session.table
            if prompt and table and table.view:
                await answer(self.session, self._strategy, prompt, table.view)

    def _hear(self, update: Update) -> None:
        if update is self.session.prompt:
            self._prompted.set()
        self._on_update(update)
