"""Computer players to summon, and questions to put to the bot process.

Whatever is outstanding is sent again when a new bot process offers itself, so one that dies costs
a pause and nothing more.
"""

import hmac
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.base import Reply
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.server_bots import Answer, Consult, Offer, Summon
from fantan_protocol.messages.view import View
from fantan_protocol.rules import Move, Wager, parse_move
from fantan_server.clock import Alarm, Clock
from fantan_server.sessions.accounts import new_token
from fantan_server.sessions.identities import Computer
from fantan_server.sessions.peer import Online, Peer

# How long a table waits for a bot, and for a missing bot process, before the server moves itself.
PATIENCE_SECONDS = 10.0
# When to ping the bot process, and when to give it up. One that hangs is replaced within the above.
HEARTBEAT_SECONDS = 2, 5


@dataclass(eq=False, slots=True)
class Question:
    """What a seat should do: for its stand-in, or as a hint for those in `askers`.

    `answer` stays None if no bot gave one in time.
    """

    prompt: Prompt
    view: View
    for_stand_in: bool
    askers: list[Callable[[Reply], None]] = field(default_factory=list)
    answer: Move | None = None


class BotPool:
    """`on_answer` gets each question back once, later, with the id of the table that put it."""

    def __init__(self, clock: Clock, online: Online) -> None:
        self._clock = clock
        self._online = online
        self.secret = new_token()
        self.process: Peer | None = None
        self.strategies: list[str] = []
        self.ratings: dict[str, int] = {}
        self.by_token: dict[str, Computer] = {}
        self.on_change: Callable[[], None] = lambda: None
        self.on_answer: Callable[[int, Question], None] = lambda table_id, question: None
        self._by_level: list[str] = []
        self._missing_since = clock.now()
        self._tokens: dict[Computer, str] = {}
        self._questions: dict[int, tuple[int, Question, Alarm]] = {}
        self._numbers = count(1)

    def patience(self) -> float:
        """How long an answer is worth waiting for now."""
        if self.process:
            return PATIENCE_SECONDS
        return max(self._missing_since + PATIENCE_SECONDS - self._clock.now(), 0)

    def strategy_for(self, wanted: str | None, level: int) -> str:
        if wanted is None:
            # With no bot process yet, any name does: the process plays its best for unknown ones.
            return self._by_level[level - 1] if self._by_level else "default"
        if wanted not in self.strategies:
            known = ", ".join(self.strategies) or "none just now"
            raise Refusal(
                Code.UNKNOWN_STRATEGY, f"there is no strategy {wanted[:40]!r}; there are {known}"
            )
        return wanted

    def rating_of(self, strategy: str) -> int | None:
        """The process plays its best for a name that it does not know."""
        return self.ratings.get(strategy) or max(self.ratings.values(), default=None)

    def summon(self, computer: Computer) -> None:
        token = self._tokens[computer] = new_token()
        self.by_token[token] = computer
        self._send_summons(computer)

    def dismiss(self, computer: Computer) -> None:
        del self.by_token[self._tokens.pop(computer)]
        if peer := self._online.get(computer):
            peer.dismiss("dismissed", "the seat is no longer yours", reconnect=False)

    def ask(self, table_id: int, question: Question) -> None:
        number = next(self._numbers)
        alarm = Alarm(self._clock, lambda: self.answer(Answer(number, None)))
        alarm.ring_by(self._clock.now() + self.patience())
        self._questions[number] = table_id, question, alarm
        self._send_question(number)

    def answer(self, answer: Answer) -> None:
        if answer.question not in self._questions:
            return
        table_id, question, alarm = self._questions.pop(answer.question)
        alarm.discard()
        with suppress(Refusal):
            question.answer = (
                Wager(tuple(answer.bets)) if answer.bets else parse_move(answer.move or "")
            )
        self.on_answer(table_id, question)

    def accept(self, peer: Peer, offer: Offer) -> None:
        if not hmac.compare_digest(offer.secret.encode(), self.secret.encode()):
            raise Refusal(Code.BAD_PASSWORD, "this port is for the server's own bot process")
        self.process = peer
        self.strategies, self._by_level = offer.strategies, offer.by_level
        self.ratings = offer.ratings
        for computer in self._tokens:
            self._send_summons(computer)
        for number in self._questions:
            self._send_question(number)
        self.on_change()

    def lose(self, peer: Peer) -> None:
        if peer is self.process:
            self.process, self._missing_since = None, self._clock.now()
            self.on_change()

    def _send_summons(self, computer: Computer) -> None:
        if self.process:
            self.process.send(Summon(self._tokens[computer], computer.name, computer.strategy))

    def _send_question(self, number: int) -> None:
        if self.process:
            _, asked, _ = self._questions[number]
            self.process.send(Consult(number, asked.prompt, asked.view, asked.for_stand_in))
