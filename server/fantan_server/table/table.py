"""A table: the people at it, its match, and what each of them is told.

Everything here is synchronous and touches no socket or disk. A method checks first and raises
`Refusal`, or else changes the table and queues what to journal and what to send.
"""

import logging
import secrets
from collections.abc import Callable
from typing import ParamSpec, Protocol

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.replies import Left
from fantan_protocol.messages.table import (
    RECENT_CHAT,
    ChatLine,
    Person,
    Said,
    Snapshot,
    StandInReason,
    TableChanged,
    TableEvent,
    TableInfo,
    TableState,
)
from fantan_protocol.rules import Secret, find_game
from fantan_protocol.text import name_key
from fantan_server.match.live_match import Play
from fantan_server.names import COMPUTER_NAMES, distinct
from fantan_server.services import Services
from fantan_server.sessions.accounts import Player
from fantan_server.sessions.peer import Peer, broadcast
from fantan_server.storage.checkpoints import SavedPlay, SavedTable, pack
from fantan_server.table.absence import Absence
from fantan_server.table.seating import Seating
from fantan_server.table.shuffler import Shuffler

log = logging.getLogger(__name__)

P = ParamSpec("P")


def new_match_id() -> str:
    """Unguessable, since whoever knows it can fetch the match's records."""
    return secrets.token_hex(12)


class Directory(Protocol):
    """Whoever lists the tables."""

    def table_changed(self) -> None: ...

    def table_closed(self, table: "Table") -> None: ...


class Table:
    """Made from its saved form, whether it is new or comes from the journal."""

    def __init__(
        self, table_id: int, saved: SavedTable, services: Services, directory: Directory
    ) -> None:
        self.id = table_id
        self.name = saved.name
        self.services = services
        self.game = find_game(saved.game)
        self.settings = self.game.settings(saved.options)
        self.password_hash = saved.password_hash
        self.seating = Seating(saved, services.people)
        self.dealer = Shuffler(len(saved.seats), saved.dealer)
        self.closed = False
        self._directory = directory
        self._options = self.game.all_options(self.settings)
        self._chat = saved.chat
        self._seq = saved.seq
        self._listeners: list[Peer] = []
        self.play = Play(self, saved.play) if saved.play else None
        self.absence = Absence(self)
        for player in self.seating.everyone():
            player.table = self
        for computer in self.seating.computers:
            services.computers.summon(computer)
        self.absence.update()
        self.info = self._describe()

    @property
    def state(self) -> TableState:
        if self.play is None:
            return "waiting"
        return "finished" if self.play.is_over else "playing"

    @property
    def is_playing(self) -> bool:
        return self.state == "playing"

    def guarded(self, action: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        """Run something that no request is waiting for. A bug in it ends this table alone."""
        try:
            action(*args, **kwargs)
        except Exception:
            self.fail()

    def fail(self) -> None:
        log.exception("a fault has closed table %r", self.name)
        self.close(Left("internal", "a fault in the server has closed the table"))

    # Telling and saving

    def emit(self, happening: TableEvent | Secret) -> None:
        self._seq += 1
        if not isinstance(happening, Secret):
            happening.seq = self._seq
            broadcast(happening, self._listeners)
        elif self.play:
            for peer in self._listeners:
                if peer.player:
                    event = happening.seen_by(self.play.sight_of(peer.player))
                    event.seq = self._seq
                    peer.send(event)

    def changed(self, newcomer: Player | None = None) -> None:
        """Tell of a change in the seating or the state. The newcomer gets a snapshot instead."""
        self.absence.update()
        if self.play:
            self.play.set_paused(self.absence.paused)
        self._listeners = [
            player.peer
            for player in self.seating.everyone()
            if player.peer and player is not newcomer
        ]
        info = self._describe()
        if info != self.info:
            self.info = info
            self.emit(TableChanged(info))
            self.save()
            self._directory.table_changed()
        if newcomer and newcomer.peer:
            self._listeners.append(newcomer.peer)
            newcomer.send(self.snapshot_for(newcomer))
            if self.play and newcomer.seat is not None:
                self.play.turns.repeat(newcomer.seat)

    def snapshot_for(self, player: Player) -> Snapshot:
        play = self.play
        return Snapshot(
            seq=self._seq,
            table=self.info,
            seat=player.seat,
            view=play.match.view(play.sight_of(player)) if play and play.match.hand else None,
            chat=self._chat,
            this_deal=self.dealer.state.this_deal,
            next_deal=self.dealer.next_deal,
            waiting_for=play.state.waiting_for if play else [],
            replay_dealer=play.state.replay_dealer if play else None,
            seconds_left=play.seconds_left() if play else None,
        )

    def save(self) -> None:
        if not self.closed:
            self.services.journal.save_table(self.id, self._checkpoint)

    def _describe(self) -> TableInfo:
        host = self.seating.host
        return TableInfo(
            name=self.name,
            game=self.game.name,
            options=self._options,
            state=self.state,
            seats=[seat.info() if seat else None for seat in self.seating.seats],
            host=Person(host.id, host.name) if host else None,
            watchers=[Person(watcher.id, watcher.name) for watcher in self.seating.watchers],
            locked=self.password_hash is not None,
            paused=self.absence.paused,
            match=self.play.state.match if self.play else None,
            barred=sorted(self.seating.barred),
        )

    def _checkpoint(self) -> bytes | None:
        try:
            return pack(self._saved())
        except Exception:
            self.fail()
            return None

    def _saved(self) -> SavedTable:
        seating = self.seating
        return SavedTable(
            name=self.name,
            game=self.game.name,
            options=self._options,
            password_hash=self.password_hash,
            seats=[seat.saved() if seat else None for seat in seating.seats],
            members=[member.id for member in seating.members],
            host=seating.host.id if seating.host else None,
            barred=sorted(seating.barred),
            chat=self._chat,
            seq=self._seq,
            dealer=self.dealer.state,
            play=self.play.saved() if self.play else None,
        )

    # People coming and going

    def watch(self, player: Player) -> None:
        self._check_not_barred(player)
        self._check_room_to_watch()
        self._admit(player)
        self.changed(newcomer=player)

    def sit(self, player: Player, wanted: int | None) -> None:
        self._check_not_barred(player)
        number = self.seating.choose(wanted, player)
        if number != player.seat:
            if player.table is None:
                self._admit(player)
            self._unseat(player)
            self.seating.take(number, player)
        self.changed(newcomer=player)
        self._start_if_due()

    def stand(self, player: Player) -> None:
        self._check_room_to_watch()
        self._unseat(player)
        self.changed(newcomer=player)

    def remove(self, player: Player, notice: Left | None = None) -> None:
        self._unseat(player)
        self.seating.members.remove(player)
        self._release(player, notice)
        if self.play:
            self.play.review.excuse(player)
        if player is self.seating.host:
            self.seating.pass_host()
        # A match against computers is kept a while for whoever left it, who may come back.
        is_kept = self.is_playing and self.seating.computers and not self.services.config.solo
        if self.seating.members or is_kept:
            self.changed()
        else:
            self.close()

    def reconnected(self, player: Player) -> None:
        if player.seat is not None and self.seating[player.seat].stand_in == "away":
            self.seating[player.seat].stand_in = None
        self.changed(newcomer=player)

    def say(self, player: Player, text: str) -> None:
        line = ChatLine(player.id, player.name, text)
        self._chat = [*self._chat, line][-RECENT_CHAT:]
        self.emit(Said(line))
        self.save()

    def close(self, notice: Left | None = None) -> None:
        if self.closed:
            return
        self.closed = True
        self.absence.alarm.discard()
        if self.play:
            self.play.discard()
        for player in self.seating.everyone():
            self._release(player, notice)
        self.services.journal.save_table(self.id, None)
        self._directory.table_closed(self)

    def _admit(self, player: Player) -> None:
        player.table = self
        self.seating.members.append(player)
        self.seating.host = self.seating.host or player

    def _unseat(self, player: Player) -> None:
        if player.seat is None:
            return
        self.dealer.withdraw(player.seat)
        self.seating.vacate(player, self.is_playing)
        if self.play and self.is_playing:
            self.play.state.assisted = True
            self.play.review.excuse(player)

    def _release(self, player: Player, notice: Left | None) -> None:
        player.table = player.seat = player.dropped_at = None
        self._listeners = [peer for peer in self._listeners if peer is not player.peer]
        if player.is_computer:
            self.services.computers.dismiss(player)
            return
        if notice:
            player.send(notice)
        self.services.people.release_if_idle(player)

    def _check_not_barred(self, player: Player) -> None:
        if player.id in self.seating.barred:
            raise Refusal(Code.BARRED, "the host has removed you from this table")

    def _check_room_to_watch(self) -> None:
        most = self.services.config.limits.watchers
        if len(self.seating.watchers) >= most:
            raise Refusal(Code.TABLE_FULL, f"a table takes {most} watchers, and this has them")

    # Computer players and stand-ins

    def add_computer(self, wanted: int | None, name: str | None, strategy: str | None) -> None:
        self._seat_computer(self.seating.choose(wanted), name, strategy)
        self.changed()
        self._start_if_due()

    def remove_computer(self, computer: Player) -> None:
        self.seating.vacate(computer, in_match=False)
        self._release(computer, None)
        self.changed()

    def set_stand_in(self, number: int, reason: StandInReason | None) -> None:
        seat = self.seating[number]
        seat.stand_in = reason
        if self.play and reason:
            self.play.state.assisted = True
            self.play.review.excuse(seat.player)
        self.changed()

    def _seat_computer(self, number: int, name: str | None, wanted_strategy: str | None) -> None:
        strategy = self.services.computers.strategy_for(wanted_strategy, self.settings.level)
        taken = {name_key(player.name) for player in self.seating.everyone()}
        name = name or next((n for n in COMPUTER_NAMES if name_key(n) not in taken), "Computer")
        name = distinct(name, taken, self.services.config.limits.name_length)
        computer = Player(0, name, strategy, table=self)
        self.seating.take(number, computer)
        self.services.computers.summon(computer)

    # Matches

    def start_match(self, fill: bool = False) -> None:
        free = self.seating.free_seats
        if free and not fill:
            raise Refusal(
                Code.SEATS_FREE, f"{len(free)} of the seats are free: wait, or add computer players"
            )
        for number in free:
            self._seat_computer(number, None, None)
        if self.play:
            self.play.discard()
        seats = [self.seating[number] for number in range(len(self.seating.seats))]
        state = SavedPlay(
            match=new_match_id(),
            names=[seat.player.name for seat in seats],
            computer_seats=[number for number, seat in enumerate(seats) if seat.player.is_computer],
            next_prompt=self.play.state.next_prompt if self.play else 1,
            assisted=any(seat.stand_in for seat in seats),
        )
        self.play = Play(self, state)
        for member in self.seating.members:
            member.last_match = state.match
            self.services.journal.began_match(member.id, state.match)
        self.changed()
        self.play.review.attend()

    def finish_match(self) -> None:
        self.seating.clear_after_match()
        if self.seating.members:
            self.changed()
        else:
            self.close()

    def _start_if_due(self) -> None:
        if self.settings.auto_start and self.play is None and not self.seating.free_seats:
            self.start_match()
