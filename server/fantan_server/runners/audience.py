"""Everyone connected at a table: it numbers the events, and gives each what they may see."""

from dataclasses import dataclass, field
from math import inf

from msgspec.structs import replace

from fantan_boards.edition import Shown
from fantan_boards.presenter import Presenter
from fantan_protocol.language import Language, speaking
from fantan_protocol.messages.board import Changes
from fantan_protocol.messages.changes import Reasons
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.table import Said, TableChanged, TableEvent, TableInfo
from fantan_protocol.messages.view import View
from fantan_protocol.net.framing import JSON, encode
from fantan_rules import Secret, Sight
from fantan_server.runners.offering import Offering, offer_fields
from fantan_server.sessions.identities import Account, Identity
from fantan_server.sessions.peer import Online, Peer, broadcast
from fantan_server.table.actions import Actions
from fantan_server.table.chat import worded
from fantan_server.table.describing import sight_of, snapshot_for
from fantan_server.table.effects import Say
from fantan_server.table.model import Playing, Table

# The list of watchers goes to every watcher, so in a crowd their comings and goings are gathered.
CROWD = 20
GATHER_SECONDS = 1.0


@dataclass(eq=False, slots=True)
class _Viewer:
    """If their client asked for boards, it has `shown`."""

    peer: Peer
    sight: Sight
    shown: Shown | None = None
    reasons: Reasons = field(default_factory=Reasons)

    @property
    def likeness(self) -> object:
        """It is equal for viewers who get the same line for a routine move."""
        peer = self.peer
        if not self.shown:
            return peer.encoding
        if peer.wants_changes:
            return peer.encoding, peer.language
        return peer.encoding, peer.language, self.sight


# The connections of viewers with one `likeness`, and one of those viewers.
_Group = tuple[_Viewer, list[Peer]]


class Audience:
    """`info` is the table as it was last announced. At `due`, a gathered change is to be told."""

    def __init__(self, table: Table, info: TableInfo, actions: Actions, online: Online) -> None:
        self.info = info
        self.due = inf
        self._table = table
        self._offering = Offering(table, actions)
        self._online = online
        self._viewers: dict[Identity, _Viewer] = {}
        self._groups: list[_Group] = []
        # There is none while nobody here asks for boards.
        self._presenter: Presenter | None = None

    def tell(self, happening: TableEvent | Secret) -> None:
        self._table.seq += 1
        if isinstance(happening, Secret):
            self._tell_each(happening)
        elif not self._presenter:
            self._tell_groups(happening, {})
        elif changes := self._presenter.follow_if_routine(happening):
            self._tell_groups(happening, changes)
        else:
            self._tell_each(happening)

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
                self._admit(who, new)
        self._drop_unused_boards()
        only_watchers = replace(before, watchers=info.watchers) == info
        if only_watchers and len(info.watchers) > CROWD:
            self.due = min(self.due, table.world.clock.now() + GATHER_SECONDS)
        elif info != before or self._offering.are_outdated():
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
        self._offering.forget(who)
        self._groups = []

    def show(self, who: Identity) -> None:
        table, peer = self._table, self._online[who]
        self.forget(who)
        viewer = self._admit(who, sight_of(table, who))
        with speaking(peer.language):
            snapshot = snapshot_for(table, self.info, who)
            if self._presenter and viewer.shown and isinstance(who, Account):
                board = self._presenter.recapped(viewer.sight)
                snapshot = replace(snapshot, board=board, **offer_fields(self._offering.begin(who)))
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
            groups.setdefault(viewer.likeness, (viewer, []))[1].append(viewer.peer)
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

    def _tell_groups(self, happening: TableEvent, changes: dict[Language, Changes]) -> None:
        for viewer, peers in self._groups or self._regroup():
            if viewer.shown:
                event = self._with_board(happening, viewer, changes[viewer.peer.language])
            else:
                event = replace(happening, seq=self._table.seq)
            line = encode(event, viewer.peer.encoding)
            for peer in peers:
                peer.write(line)

    def _tell_each(self, happening: TableEvent | Secret) -> None:
        """Viewers who are told the same thing share one line."""
        presenter, seq = self._presenter, self._table.seq
        is_shown = presenter and presenter.follow(happening)
        is_secret = isinstance(happening, Secret)
        renewals = self._offering.renew_after(happening)
        lines: dict[object, bytes] = {}
        for who, viewer in self._viewers.items():
            peer, sight, offered = viewer.peer, viewer.sight, renewals.get(who)
            shown = viewer.shown if is_shown else None
            changes = shown.changes if shown and peer.wants_changes else None
            # A line is made of these and no more: the event as seen, its board, and the offers.
            key = is_secret and sight, id(changes or shown), id(offered), peer.encoding is JSON
            if not (line := lines.get(key)):
                event = happening.seen_by(sight) if isinstance(happening, Secret) else happening
                event = (
                    self._with_board(event, viewer, changes) if shown else replace(event, seq=seq)
                )
                if offered is not None:
                    event = replace(event, **offer_fields(offered))
                line = lines[key] = encode(event, peer.encoding)
            peer.write(line)

    def _with_board(
        self, event: TableEvent, viewer: _Viewer, changes: Changes | None
    ) -> TableEvent:
        """The event with its number, and with the viewer's changes or else a whole board."""
        if changes and viewer.peer.wants_changes:
            return replace(event, seq=self._table.seq, changes=changes)
        assert self._presenter
        with speaking(viewer.peer.language):
            return replace(event, seq=self._table.seq, board=self._presenter.board(viewer.sight))
