"""The loopback port of the server's own bot processes, and of its owner. A secret lets them in."""

import hmac
from functools import partial

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.codec import Vocabulary
from fantan_protocol.messages.replies import Error, Pong
from fantan_protocol.messages.server_bots import Answer, From, Offer
from fantan_protocol.net.framing import decode
from fantan_server.bots.bot_pool import HEARTBEAT_SECONDS, BotPool
from fantan_server.lobby.tables import LiveTables
from fantan_server.owner.desk import OwnerDesk
from fantan_server.owner.messages import OwnerAsks
from fantan_server.sessions.admission import Admission
from fantan_server.sessions.peer import Peer
from fantan_server.storage.database import JournalError
from fantan_server.table import duties

_Private = From | Answer | Pong | Offer | OwnerAsks
_PRIVATE: Vocabulary[_Private] = Vocabulary(_Private)
# The journal's log grows for as long as a backup holds it, so one that is stuck is dropped.
_OWNER_SECONDS = 3600


class PrivatePort:
    def __init__(
        self, tables: LiveTables, bots: BotPool, admission: Admission, owner: OwnerDesk, secret: str
    ) -> None:
        self._secret = secret
        self._tables = tables
        self._bots = bots
        self._admission = admission
        self._owner = owner

    def receive(self, peer: Peer, line: bytes | None) -> None:
        try:
            self._route(peer, _PRIVATE.parse(decode(line or b"", peer.encoding)))
        except Refusal as refusal:
            peer.send(Error(str(refusal.code), refusal.message))
            peer.closing = True
        except JournalError as error:
            peer.send(Error(Code.INTERNAL, str(error)))

    def disconnect(self, peer: Peer) -> None:
        self._bots.lose(peer)
        self._owner.has_left(peer)

    def _route(self, peer: Peer, message: _Private) -> None:
        computers = self._bots.roster.processes.get(peer)
        match message:
            case From() if computers is not None:
                computer = computers.get(message.computer)
                if computer and (runner := self._tables.of.get(computer)):
                    step = partial(duties.keep, runner.table, computer, message)
                    self._tables.run_unasked(runner, step)
            case Answer() if computers is not None:
                self._bots.answer(message)
            case Pong():
                pass
            case Offer() if self._is_secret(message.secret):
                self._bots.accept(peer, message)
                self._admission.expect_heartbeats(peer, *HEARTBEAT_SECONDS)
            case OwnerAsks() if self._is_secret(message.secret):
                self._admission.expect_heartbeats(peer, _OWNER_SECONDS, _OWNER_SECONDS)
                peer.send(self._owner.answer(message, peer))
            case _:
                raise Refusal(Code.BAD_PASSWORD, "this port is for the server's own programs")

    def _is_secret(self, guess: str) -> bool:
        return hmac.compare_digest(guess.encode(), self._secret.encode())
