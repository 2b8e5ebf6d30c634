"""The server's side of its bot process: computer players to summon, and questions to put.

Whatever is outstanding is sent again when a new bot process offers itself, so one that dies costs
a pause and nothing more.
"""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.server_bots import Answer, Consult, Offer, Summon
from fantan_protocol.messages.view import View
from fantan_protocol.rules import Move, Wager
from fantan_server.clock import Alarm, Clock
from fantan_server.sessions.accounts import Player, new_token
from fantan_server.sessions.peer import Peer

# How long a table waits for a bot, and for a missing bot process, before the server moves itself.
PATIENCE_SECONDS = 10.0


@dataclass(frozen=True)
class _Question:
    consult: Consult
    on_answer: Callable[[Move | None], None]
    alarm: Alarm


class Computers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.secret = new_token()
        self.supplier: Peer | None = None
        self.strategies: list[str] = []
        self.on_change: Callable[[], None] = lambda: None
        self._by_level: list[str] = []
        self._missing_since = clock.now()
        self._tokens: dict[Player, str] = {}
        self._by_token: dict[str, Player] = {}
        self._questions: dict[int, _Question] = {}
        self._numbers = count(1)

    def patience(self) -> float:
        """How long an answer is worth waiting for now."""
        if self.supplier:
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

    def summon(self, player: Player) -> None:
        token = self._tokens[player] = new_token()
        self._by_token[token] = player
        self._send_summons(player)

    def dismiss(self, player: Player) -> None:
        self._by_token.pop(self._tokens.pop(player, ""), None)
        if player.peer:
            player.peer.dismiss("dismissed", "the seat is no longer yours", reconnect=False)

    def recognise(self, token: str | None) -> Player:
        if token not in self._by_token:
            raise Refusal(Code.BAD_TOKEN, "this port is for the server's own computer players")
        return self._by_token[token]

    def consult(self, prompt: Prompt, view: View, on_answer: Callable[[Move | None], None]) -> None:
        """`on_answer` is called once and later: with None if no bot answers in time."""
        number = next(self._numbers)
        alarm = Alarm(self._clock, lambda: self.answer(Answer(number, None)))
        alarm.ring_by(self._clock.now() + self.patience())
        question = self._questions[number] = _Question(
            Consult(number, prompt, view), on_answer, alarm
        )
        if self.supplier:
            self.supplier.send(question.consult)

    def answer(self, answer: Answer) -> None:
        if question := self._questions.pop(answer.question, None):
            question.alarm.discard()
            question.on_answer(Wager(tuple(answer.bets)) if answer.bets else answer.move)

    def accept(self, peer: Peer, offer: Offer) -> None:
        if not hmac.compare_digest(offer.secret.encode(), self.secret.encode()):
            raise Refusal(Code.BAD_PASSWORD, "this port is for the server's own bot process")
        self.supplier = peer
        self.strategies, self._by_level = offer.strategies, offer.by_level
        for player in self._tokens:
            self._send_summons(player)
        for question in self._questions.values():
            peer.send(question.consult)
        self.on_change()

    def lose(self, peer: Peer) -> None:
        if peer is self.supplier:
            self.supplier, self._missing_since = None, self._clock.now()
            self.on_change()

    def _send_summons(self, player: Player) -> None:
        if self.supplier:
            self.supplier.send(Summon(self._tokens[player], player.name, player.strategy or ""))
