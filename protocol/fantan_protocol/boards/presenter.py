"""Adds boards, guides and what is allowed to the messages that one person is sent."""

from typing import cast

import msgspec
from msgspec.structs import replace

from fantan_protocol.boards.allowed import allowed, is_onlooker
from fantan_protocol.boards.board import board_of
from fantan_protocol.boards.catalogue import described
from fantan_protocol.boards.guide import guide_to
from fantan_protocol.boards.narration import news_of, recap
from fantan_protocol.boards.scene import Scene
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Allowed, Message
from fantan_protocol.messages.codec import M
from fantan_protocol.messages.game import Covered, Dealt, GameEvent, HandEnded, MatchEnded, Prompt
from fantan_protocol.messages.replies import Welcome
from fantan_protocol.messages.table import (
    ReviewChanged,
    Snapshot,
    TableChanged,
    TableEvent,
    TableInfo,
)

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
# The events that can change what is allowed.
_MILESTONES = (TableChanged, ReviewChanged, Dealt, Covered, HandEnded, MatchEnded)


class Follower:
    """A table as one viewpoint has it. People with the same viewpoint may share it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.table = table = _own_copy(snapshot)
        scene = _scene(table)
        table.board = board_of(scene, recap(scene)) if scene else None
        self._latest: tuple[TableEvent, TableEvent] | None = None
        # The latest event with what it allows, by player; under None, for all mere onlookers.
        self.offers: dict[int | None, TableEvent] = {}

    def follow(self, event: TableEvent) -> TableEvent:
        """The event with its board. Given the same one again, it only repeats its answer."""
        if not (self._latest and self._latest[0] is event):
            table, shown = self.table, event
            is_renamed = isinstance(event, TableChanged) and _names(event.table) != _names(
                table.table
            )
            table.apply(event)
            if (is_renamed or isinstance(event, GameEvent)) and (scene := _scene(table)):
                before = table.board or None
                news = news_of(event, scene, before) if isinstance(event, GameEvent) else ()
                table.board = board_of(scene, news)
                shown = replace(event, board=table.board)
            self._latest, self.offers = (event, shown), {}
        return self._latest[1]


class Presenter:
    """Call it with all that the person is sent, in order: it follows their table as they do."""

    def __init__(self) -> None:
        self._player = 0
        self._is_later = True
        self._allowed: Allowed = []
        self.follower: Follower | None = None

    def __call__(self, message: M) -> M:
        return cast(M, self._present(message))

    def _present(self, message: Message) -> Message:
        follower = self.follower
        if follower and isinstance(message, TableEvent):
            event = follower.follow(message)
            return self._offer(follower, event) if isinstance(event, _MILESTONES) else event
        if isinstance(message, Welcome):
            self._player, self._is_later = message.player, bool(message.understands)
            return replace(message, games=[described(game) for game in message.games])
        if isinstance(message, Snapshot):
            self.follower = Follower(message)
            self._allowed = self._allowed_at(self.follower.table)
            return replace(message, board=self.follower.table.board, allowed=self._allowed)
        if follower and isinstance(message, Prompt) and (scene := _scene(follower.table)):
            return replace(message, guide=guide_to(message, scene))
        return message

    def _offer(self, follower: Follower, event: TableEvent) -> TableEvent:
        """The event, with what is allowed if that has changed."""
        who = None if is_onlooker(follower.table, self._player) else self._player
        if who not in follower.offers:
            follower.offers[who] = replace(event, allowed=self._allowed_at(follower.table))
        before, self._allowed = self._allowed, follower.offers[who].allowed or []
        return event if self._allowed == before else follower.offers[who]

    def _allowed_at(self, table: Snapshot) -> Allowed:
        requests = allowed(table, self._player)
        return [
            msgspec.to_builtins(r) for r in requests if self._is_later or type(r) in _FIRST_RELEASE
        ]


def _names(table: TableInfo) -> list[str]:
    return [seat.name if seat else f"Seat {number}" for number, seat in enumerate(table.seats, 1)]


def _scene(table: Snapshot) -> Scene | None:
    info = table.table
    return Scene(table.view, _names(info), info.practice or None) if table.view else None


def _own_copy(snapshot: Snapshot) -> Snapshot:
    return msgspec.msgpack.decode(msgspec.msgpack.encode(snapshot), type=Snapshot)
