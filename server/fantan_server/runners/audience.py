"""Everyone connected at a table: it numbers the events, and gives each what they may see."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

from msgspec.structs import replace

from fantan_boards.edition import Shown
from fantan_boards.presenter import Presenter
from fantan_boards.routine import is_routine
from fantan_protocol.language import speaking
from fantan_protocol.messages.board import Changes
from fantan_protocol.messages.changes import Reasons
from fantan_protocol.messages.game import Covered, Dealt, HandEnded, Prompt
from fantan_protocol.messages.offers import Offer
from fantan_protocol.messages.table import ReviewChanged, Said, TableChanged, TableEvent, TableInfo
from fantan_protocol.messages.view import View
from fantan_protocol.net.framing import JSON, encode
from fantan_rules import Secret, Sight
from fantan_rules.visibility import CardsDealt
from fantan_server.sessions.identities import Account, Identity
from fantan_server.sessions.peer import Online, Peer, broadcast
from fantan_server.table.actions import Actions, offers, offers_as_play_goes_on, roles
from fantan_server.table.chat import worded
from fantan_server.table.describing import sight_of, snapshot_for
from fantan_server.table.effects import Say
from fantan_server.table.model import Playing, Table

# The list of watchers goes to every watcher, so in a crowd their comings and goings are gathered.
CROWD = 20
GATHER_SECONDS = 1.0
# The events that can change what is offered.
_MILESTONES = TableChanged | ReviewChanged | Dealt | Covered | HandEnded | CardsDealt


@dataclass(eq=False, slots=True)
class _Viewer:
    """If their client asked for boards, it has `shown`, and `offers` are those last sent."""

    peer: Peer
    sight: Sight
    shown: Shown | None = None
    offers: list[Offer] | None = None
    reasons: Reasons = field(default_factory=Reasons)


# Connections that are sent the same line for a routine move, and the viewer of one of them.
_Group = tuple[_Viewer, list[Peer]]


class Audience:
    """`info` is the table as it was last announced. At `due`, a gathered change is to be told."""

    def __init__(self, table: Table, info: TableInfo, actions: Actions, online: Online) -> None:
        self.info = info
        self.due = inf
        self._table = table
        self._actions = actions
        self._online = online
        self._viewers: dict[Identity, _Viewer] = {}
        self._groups: list[_Group] = []
        # There is none while nobody here asks for boards.
        self._presenter: Presenter | None = None

    def tell(self, happening: TableEvent | Secret) -> None:
        self._table.seq += 1
        presenter = self._presenter
        if not (is_routine(happening) and (not presenter or presenter.can_word(happening))):
            self._tell_each(happening)
            return
        changes = presenter.word(happening) if presenter else {}
        for viewer, peers in self._groups or self._regroup():
            if viewer.shown:
                event = self._with_board(happening, viewer, changes[viewer.peer.language])
            else:
                event = replace(happening, seq=self._table.seq)
            line = encode(event, viewer.peer.encoding)
            for peer in peers:
                peer.write(line)

    def say(self, chat: Say) -> None:
        """Chat changes no board and no offer, so it differs only by the reader's language."""
        self._table.seq += 1
        peers = [viewer.peer for viewer in self._viewers.values()]
        for language in {peer.language for peer in peers}:
            with speaking(language):
                said = Said(worded(chat.line), chat.concerns, seq=self._table.seq)
            broadcast(said, (peer for peer in peers if peer.language is language))

    def prompt(self, prompt: Prompt) -> None:
        who = self._table.occupant(prompt.seat)
        if not (who and (viewer := self._viewers.get(who))):
            return
        peer = viewer.peer
        if self._presenter and viewer.shown:
            with speaking(peer.language):
                guide = self._presenter.guide_to(prompt)
            if peer.wants_changes:
                guide = viewer.reasons.left_out_of(guide)
            prompt = replace(prompt, guide=guide)
        peer.send(prompt)

    def announce(self, info: TableInfo) -> None:
        """Whoever is new here, or has another seat or connection, gets a snapshot instead."""
        table, online, before, self.info = self._table, self._online, self.info, info
        sights = {who: sight_of(table, who) for who in table.everyone() if who in online}
        has_view = table.phase.match and table.match.hand
        for who, viewer in list(self._viewers.items()):
            old, new = viewer.sight, sights.get(who)
            is_same = new and (new == old if has_view else new.seat == old.seat)
            if not (new and is_same and online[who] is viewer.peer):
                self.forget(who)
            elif new != old:
                self._admit(who, new).offers = viewer.offers
        self._drop_unused_boards()
        only_watchers = replace(before, watchers=info.watchers) == info
        if only_watchers and len(info.watchers) > CROWD:
            self.due = min(self.due, table.world.clock.now() + GATHER_SECONDS)
        elif info != before or self._new_offers():
            self.tell_table()
        for who in [who for who in sights if who not in self._viewers]:
            self.show(who)

    def tell_table(self) -> None:
        self.due = inf
        self.tell(TableChanged(self.info))

    def refresh(self) -> None:
        """For when the match has moved on with no event to tell of it."""
        self._presenter = None
        for who in list(self._viewers):
            self.show(who)

    def forget(self, who: Identity) -> None:
        self._viewers.pop(who, None)
        self._groups = []

    def show(self, who: Identity) -> None:
        table, peer = self._table, self._online[who]
        viewer = self._admit(who, sight_of(table, who))
        with speaking(peer.language):
            snapshot = snapshot_for(table, self.info, who)
            if self._presenter and viewer.shown and isinstance(who, Account):
                viewer.offers = offers(self._actions, table, who)
                board = self._presenter.recapped(snapshot.view)
                snapshot = replace(snapshot, board=board, **_offering(viewer.offers))
        peer.send(snapshot)
        if isinstance(table.phase, Playing) and snapshot.seat in table.match.turns:
            prompt = table.match.turns[snapshot.seat].prompt
            self.prompt(replace(prompt, seconds_left=snapshot.seconds_left))

    def _admit(self, who: Identity, sight: Sight) -> _Viewer:
        viewer = self._viewers[who] = _Viewer(self._online[who], sight)
        self._groups = []
        if viewer.peer.wants_boards:
            self._presenter = self._presenter or Presenter(self.info, self._view_for)
            with speaking(viewer.peer.language):
                viewer.shown = self._presenter.admit(sight)
        return viewer

    def _regroup(self) -> list[_Group]:
        groups: dict[object, _Group] = {}
        for viewer in self._viewers.values():
            peer = viewer.peer
            boards = viewer.shown and (peer.language, peer.wants_changes or viewer.sight)
            groups.setdefault((peer.encoding, boards), (viewer, []))[1].append(peer)
        self._groups = list(groups.values())
        return self._groups

    def _view_for(self, sight: Sight) -> View | None:
        match = self._table.phase.match
        return match.view(sight) if match else None

    def _drop_unused_boards(self) -> None:
        wanted = {viewer.shown for viewer in self._viewers.values() if viewer.shown}
        if self._presenter and wanted:
            self._presenter.keep_only(wanted)
        else:
            self._presenter = None

    def _tell_each(self, happening: TableEvent | Secret) -> None:
        """Viewers who are told the same thing share one line."""
        presenter, seq = self._presenter, self._table.seq
        is_shown = presenter and presenter.follow(happening)
        is_secret = isinstance(happening, Secret)
        is_milestone = presenter and isinstance(happening, _MILESTONES)
        new_offers = self._new_offers(type(happening) is not TableChanged) if is_milestone else {}
        lines: dict[object, bytes] = {}
        for viewer in self._viewers.values():
            peer, sight, offered = viewer.peer, viewer.sight, new_offers.get(viewer)
            shown = viewer.shown if is_shown else None
            changes = shown.changes if shown and peer.wants_changes else None
            key = is_secret and sight, id(changes or shown), id(offered), peer.encoding is JSON
            if not (line := lines.get(key)):
                event = happening.seen_by(sight) if isinstance(happening, Secret) else happening
                event = (
                    self._with_board(event, viewer, changes) if shown else replace(event, seq=seq)
                )
                if offered is not None:
                    event = replace(event, **_offering(offered))
                line = lines[key] = encode(event, peer.encoding)
            peer.write(line)
        for viewer, renewed in new_offers.items():
            viewer.offers = renewed

    def _with_board(
        self, event: TableEvent, viewer: _Viewer, changes: Changes | None
    ) -> TableEvent:
        """The event with its number, and with the viewer's changes or else a whole board."""
        if changes and viewer.peer.wants_changes:
            return replace(event, seq=self._table.seq, changes=changes)
        assert self._presenter
        with speaking(viewer.peer.language):
            return replace(event, seq=self._table.seq, board=self._presenter.board(viewer.sight))

    def _new_offers(self, is_same_table: bool = False) -> dict[_Viewer, list[Offer]]:
        """Those that differ from what was last sent. Watchers who have no role share one list."""
        table, lists, renewed = self._table, dict[object, list[Offer]](), {}
        with_a_role = roles.holders(table)
        for who, viewer in self._viewers.items():
            if viewer.offers is not None and isinstance(who, Account):
                key = who if who.id in with_a_role else viewer.peer.language
                if key not in lists:
                    with speaking(viewer.peer.language):
                        lists[key] = (
                            offers_as_play_goes_on(self._actions, table, who, viewer.offers)
                            if is_same_table
                            else offers(self._actions, table, who)
                        )
                if lists[key] != viewer.offers:
                    renewed[viewer] = lists[key]
        return renewed


def _offering(offered: list[Offer]) -> dict[str, Any]:
    return {"offers": offered, "allowed": [offer.request for offer in offered]}
