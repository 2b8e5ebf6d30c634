"""Adds boards, guides and what is allowed to the messages that one person is sent."""

from typing import cast

import msgspec
from msgspec.structs import replace

from fantan_protocol.boards.allowed import allowed
from fantan_protocol.boards.board import board_of
from fantan_protocol.boards.guide import guide_to
from fantan_protocol.boards.narration import news_of, recap
from fantan_protocol.boards.scene import Scene
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Message
from fantan_protocol.messages.codec import M
from fantan_protocol.messages.game import GameEvent, Prompt
from fantan_protocol.messages.replies import Welcome
from fantan_protocol.messages.table import Snapshot, TableEvent
from fantan_protocol.rules.catalogue import described

# All that a server of release 1.0, which understands nothing in `hello`, could allow.
_FIRST_RELEASE = (
    ask.Ready,
    ask.StandIn,
    ask.Start,
    ask.Rematch,
    ask.Restart,
    ask.Replay,
    ask.Sit,
    ask.Stand,
    ask.Leave,
    ask.AddComputer,
    ask.Remove,
)


class Presenter:
    """Call it with all that the person is sent, in order: it follows their table as they do."""

    def __init__(self) -> None:
        self._player = 0
        self._is_later = True
        self._table: Snapshot | None = None

    def __call__(self, message: M) -> M:
        return cast(M, self._present(message))

    def _present(self, message: Message) -> Message:
        table = self._table
        if isinstance(message, Welcome):
            self._player, self._is_later = message.player, bool(message.understands)
            return replace(message, games=[described(game) for game in message.games])
        if isinstance(message, Snapshot):
            self._table = table = _own_copy(message)
            scene = _scene(table)
            table.board = board_of(scene, recap(scene)) if scene else None
            table.allowed = self._allowed(table)
            return replace(message, board=table.board, allowed=table.allowed)
        if table and isinstance(message, TableEvent):
            return self._follow(table, message)
        if table and isinstance(message, Prompt) and (scene := _scene(table)):
            return replace(message, guide=guide_to(message, scene))
        return message

    def _follow(self, table: Snapshot, event: TableEvent) -> TableEvent:
        table.apply(event)
        if isinstance(event, GameEvent) and (scene := _scene(table)):
            table.board = board_of(scene, news_of(event, scene, table.board or None))
            event = replace(event, board=table.board)
        if (now := self._allowed(table)) != table.allowed:
            table.allowed = now
            event = replace(event, allowed=now)
        return event

    def _allowed(self, table: Snapshot) -> list[dict[str, object]]:
        requests = allowed(table, self._player)
        return [
            msgspec.to_builtins(r) for r in requests if self._is_later or type(r) in _FIRST_RELEASE
        ]


def _scene(table: Snapshot) -> Scene | None:
    seats = enumerate(table.table.seats, 1)
    names = [sitter.name if sitter else f"Seat {number}" for number, sitter in seats]
    return Scene(table.view, names) if table.view else None


def _own_copy(snapshot: Snapshot) -> Snapshot:
    return msgspec.msgpack.decode(msgspec.msgpack.encode(snapshot), type=Snapshot)
