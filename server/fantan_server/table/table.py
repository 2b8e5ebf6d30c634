"""A table: people coming and going, and its matches starting and ending.

Everything here is synchronous and touches no socket or disk. A method checks first and raises
`Refusal`, or else changes the table and queues what to journal and what to send. Whoever holds the
table looks at `info`, `closed` and `due` afterwards.
"""

from collections.abc import Callable, Iterable
from math import inf

from msgspec import UNSET

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.coach import Practice
from fantan_protocol.messages.replies import Left
from fantan_protocol.messages.table import (
    SERVER,
    ChatLine,
    Person,
    Snapshot,
    TableInfo,
)
from fantan_server.bots.bot_pool import Question
from fantan_server.match.seat import AWAY
from fantan_server.match.terms import Terms
from fantan_server.sessions.identities import Account, Computer, Identity
from fantan_server.storage.checkpoints import SavedPlay, SavedTable
from fantan_server.table.absence import Absence
from fantan_server.table.audience import Audience
from fantan_server.table.claims import Claims
from fantan_server.table.match_runner import RATED_PAUSE_SECONDS, MatchRunner, new_state
from fantan_server.table.scorekeeper import Scorekeeper
from fantan_server.table.seating import Seating
from fantan_server.table.services import Services
from fantan_server.table.shuffler import Shuffler


class Table:
    """Made from its saved form, whether it is new or comes from the journal."""

    practice: Practice | None = None

    def __init__(
        self, table_id: int, saved: SavedTable, recall: Callable[[int], Account], services: Services
    ) -> None:
        self.id = table_id
        self.name = saved.name
        self.password_hash = saved.password_hash
        self.terms = Terms.of(saved.game, saved.options, len(saved.seats))
        self.limits = services.config.limits
        self.seating = Seating(saved, recall, services.online, self.limits.name_length)
        self.shuffler = Shuffler(len(saved.seats), saved.dealer, services.deals)
        self.claims = Claims(saved.claims, self.seating)
        self.closed = False
        self._next_prompt = saved.next_prompt
        self._scorekeeper = Scorekeeper(saved.evening, saved.password_hash is not None, services)
        self._services = services
        self._audience = Audience(saved.seq, saved.chat)
        self._absence = Absence(self.limits, services.online, services.clock)
        self.match = self._run(saved.play) if saved.play else None
        self._update_absence()
        self.info = self._describe()

    @property
    def state(self) -> str:
        if self.match is None:
            return "waiting"
        return "finished" if self.match.is_over else "playing"

    @property
    def is_playing(self) -> bool:
        return self.state == "playing"

    @property
    def has_hand_in_play(self) -> bool:
        return self.match is not None and bool(self.match.live.prompts.open)

    @property
    def on_hold(self) -> bool:
        return self.match is not None and self.match.state.on_hold

    @property
    def has_had_a_match(self) -> bool:
        return self.match is not None or self._next_prompt > 1

    @property
    def due(self) -> float:
        """When to call `attend`."""
        return min(self._absence.due, self._audience.due, self.match.due if self.match else inf)

    def attend(self) -> None:
        now = self._services.clock.now()
        if now >= self._audience.due:
            self._audience.tell_table(self.info)
            self.save()
        elif now < self._absence.due:
            if self.match and self.match.attend():
                self.changed()
        elif now >= self._absence.pause_ends:
            self.pause(False, "The pause has run out, and play goes on.")
        elif self._absence.expires:
            self._close()
        else:
            for member in self._absence.lapsed(now):
                self._give_up_on(member)

    def answered(self, question: Question) -> None:
        if self.match and self.match.answered(question):
            self.changed()

    # Telling and saving

    def changed(self, *newcomers: Identity) -> None:
        """Draw the consequences of a change in the seating or the state, and then tell of it.

        Newcomers get a snapshot instead.
        """
        seating, online = self.seating, self._services.online
        # A match against computers is kept a while for whoever left it, who may come back.
        is_over_when_left = self._services.config.solo or self.practice or self.terms.table.rated
        if not seating.members and (
            is_over_when_left or not (self.is_playing and seating.computers)
        ):
            self._close()
            return
        if seating.host_is_caretaker:
            seating.pass_host(self.is_playing)
        newcomers += self._grant_claims()
        self._update_absence()
        if self.match:
            self.match.set_paused(self._absence.paused)
        present = (who for who in seating.everyone() if who in online and who not in newcomers)
        self._audience.peers = {who: online[who] for who in present}
        if (info := self._describe()) != self.info:
            self._audience.tell_change(self.info, info, self._services.clock.now())
            self.info = info
            self.save()
        self._show_afresh(newcomers)
        if self._is_paused_for_good():
            self.pause(False, "The host has gone, and play goes on.")

    def _update_absence(self) -> None:
        longest_pause = self.limits.pause_seconds
        if self.match and self.match.pauses_left is not None:
            longest_pause = min(longest_pause, RATED_PAUSE_SECONDS)
        # A passer-by must not set a rated match going, and so forfeit it for a player who dropped.
        is_rated = self.is_playing and self.terms.table.rated
        awaited = [who for who in self.seating.seat_of if is_rated and isinstance(who, Account)]
        self._absence.update(
            self.seating,
            awaited or self.seating.members,
            self.is_playing,
            longest_pause if self.on_hold else None,
        )

    def _show_afresh(self, viewers: Iterable[Identity]) -> None:
        for who in viewers:
            if peer := self._services.online.get(who):
                self._audience.show(who, peer, self.snapshot_for(who))
                if self.match and who in self.seating.seat_of:
                    self.match.repeat_prompt(self.seating.seat_of[who])

    def snapshot_for(self, who: Identity) -> Snapshot:
        match = self.match
        return Snapshot(
            seq=self._audience.seq,
            table=self.info,
            seat=self.seating.seat_of.get(who),
            view=match.view_of(who) if match else None,
            chat=self._audience.chat,
            this_deal=self.shuffler.state.this_deal,
            next_deal=self.shuffler.next_deal,
            waiting_for=match.state.waiting_for if match else [],
            replay_dealer=match.state.replay_dealer if match else None,
            seconds_left=match.seconds_left() if match else None,
        )

    def save(self) -> None:
        self._services.stores.journal.table_changed(self.id)

    def saved(self) -> SavedTable:
        seating = self.seating
        return SavedTable(
            name=self.name,
            game=self.terms.game.name,
            options=self.terms.options,
            password_hash=self.password_hash,
            seats=seating.saved(),
            members=[member.id for member in seating.members],
            host=seating.host.id if seating.host else None,
            host_is_caretaker=seating.host_is_caretaker,
            barred=sorted(seating.barred),
            chat=self._audience.chat,
            seq=self._audience.seq,
            dealer=self.shuffler.state,
            play=self.match.saved() if self.match else None,
            next_prompt=self._next_prompt,
            evening=self._scorekeeper.evening,
            claims=self.claims.described(),
        )

    def _describe(self) -> TableInfo:
        host = self.seating.host
        return TableInfo(
            name=self.name,
            game=self.terms.game.name,
            options=self.terms.options,
            state=self.state,
            seats=self.seating.described(),
            host=Person(host.id, host.name) if host else None,
            watchers=[Person(watcher.id, watcher.name) for watcher in self.seating.watchers],
            locked=self.password_hash is not None,
            paused=self._absence.is_deserted,
            match=self.match.state.match if self.match else None,
            barred=sorted(self.seating.barred),
            on_hold=self.on_hold,
            pauses_left=self.match.pauses_left if self.match and self.is_playing else None,
            claims=self.claims.described(),
            evening=self._scorekeeper.evening,
            practice=self.practice or UNSET,
        )

    # People coming and going

    def watch(self, account: Account) -> None:
        self._check_not_barred(account)
        self._check_room_to_watch()
        self.seating.admit(account)
        self.changed(account)

    def sit(self, account: Account, wanted: int | None) -> None:
        self._check_not_barred(account)
        number = self.seating.choose(wanted, account)
        if number != self.seating.seat_of.get(account):
            self.seating.admit(account)
            self._unseat(account)
            self.seating.take(number, account)
        self.changed(account)
        self._start_if_due()

    def stand(self, account: Account) -> None:
        self._check_room_to_watch()
        self._unseat(account)
        self.changed(account)

    def remove(self, account: Account, notice: Left | None = None) -> None:
        self._unseat(account)
        self.seating.members.remove(account)
        if (peer := self._audience.peers.pop(account, None)) and notice:
            peer.send(notice)
        if self.match:
            self.match.excuse(account)
        if account is self.seating.host:
            self.seating.pass_host(self.is_playing)
        self.changed()

    def bar(self, account: Account, notice: Left) -> None:
        self.seating.barred.add(account.id)
        self.remove(account, notice)

    def claim(self, account: Account, seat: int | None) -> None:
        self.claims.make(account, seat)
        self.changed()

    def consent(self, player: int, yes: bool) -> None:
        self.claims.answer(player, yes)
        self.changed()

    def contribute(self, seat: int, deal: int, value: str) -> None:
        self.shuffler.contribute(seat, deal, value)
        self.save()

    def reconnected(self, who: Identity) -> None:
        if (seat := self.seating.seat_held_by(who)) and seat.stand_in == AWAY:
            seat.stand_in = None
        self.changed(who)

    def say(self, account: Account, text: str) -> None:
        self._audience.say(ChatLine(account.id, account.name, text))
        self.save()

    def set_stand_in(self, account: Account, reason: str | None) -> None:
        if seat := self.seating.seat_held_by(account):
            seat.stand_in = reason
        if reason:
            self._note_absence(account)
        self.changed()

    def _unseat(self, account: Account) -> None:
        if account in self.seating.seat_of:
            self.shuffler.withdraw(self.seating.seat_of[account])
            self.seating.vacate(account, self.is_playing)
            self._note_absence(account)

    def _note_absence(self, account: Account) -> None:
        if self.match and self.is_playing:
            self.match.note_absence(account)

    def _give_up_on(self, member: Account) -> None:
        seat = self.seating.seat_held_by(member)
        if self.on_hold:
            self.seating.pass_host(self.is_playing)
            self.changed()
            return
        if not (seat and self.is_playing):
            self.remove(member)
            return
        if member is self.seating.host:
            self.seating.pass_host(self.is_playing)
        self.set_stand_in(member, seat.stand_in or AWAY)

    def _close(self) -> None:
        if self.match and self.is_playing:
            self.match.enter_results()
        self.closed = True

    def _check_not_barred(self, account: Account) -> None:
        if account.id in self.seating.barred:
            raise Refusal(Code.BARRED, "the host has removed you from this table")

    def _check_room_to_watch(self) -> None:
        if len(self.seating.watchers) >= (most := self.limits.watchers):
            raise Refusal(Code.TABLE_FULL, f"a table takes {most} watchers, and this has them")

    # Computer players and matches

    def add_computer(self, wanted: int | None, name: str | None, strategy: str | None) -> None:
        self._seat_computer(self.seating.choose(wanted), name, strategy)
        self.changed()
        self._start_if_due()

    def remove_computer(self, computer: Computer) -> None:
        self.seating.vacate(computer, in_match=False)
        self.changed()

    def start_match(self, fill: bool = False) -> None:
        free = self.seating.free_seats
        if free and not fill:
            raise Refusal(
                Code.SEATS_FREE, f"{len(free)} of the seats are free: wait, or add computer players"
            )
        for number in free:
            self._seat_computer(number, None, None)
        if self.match and self.is_playing:
            self.match.enter_results(by=self.seating.host)
        self._clear_match()
        self.match = self._run(new_state(self.seating, self._next_prompt))
        for member in self.seating.members:
            member.last_match = self.match.state.match
            self._services.stores.accounts.began_match(member.id, member.last_match)
        self.changed()
        if self.match.attend():
            self.changed()

    def end_match(self, match: MatchRunner, host: Account) -> None:
        match.end(by=host)
        self.changed()
        # For clients that cannot imagine a hand ending with no result.
        self._show_afresh(list(self._audience.peers))

    def pause(self, on: bool, notice: str) -> None:
        if self.match is None or on == self.on_hold:
            return
        self.match.hold(self.seating.host if on else None)
        if len(self.seating.members) > 1:
            self._audience.say(ChatLine(SERVER, "Server", notice))
        self.changed()
        if not on:
            self._show_afresh(list(self._audience.peers))

    def configure(self, terms: Terms, seats: int) -> None:
        for member in self.seating.members:
            if peer := self._services.online.get(member):
                peer.dialect.check_follows(terms.game, terms.options, f"{member.name} must")
        before = dict(self.seating.seat_of)
        self.seating.resize(seats)
        self.terms = terms
        self._clear_match()
        moved = [who for who, seat in before.items() if self.seating.seat_of.get(who) != seat]
        for who in moved:
            self.shuffler.withdraw(before[who])
        self.shuffler.resize(seats)
        self.seating.follow_level(self._services.bots.strategy_for(None, terms.rules.level))
        self.changed(*(who for who in moved if who in self.seating.seat_of))

    def _is_paused_for_good(self) -> bool:
        """Whoever paused is gone, and the player who is host now has no way to play on."""
        host = self.seating.host
        if not (self.match and self.on_hold and host) or host.id == self.match.state.paused_by:
            return False
        peer = self._services.online.get(host)
        return host in self.seating.seat_of and peer is not None and not peer.dialect.knows_pauses

    def _clear_match(self) -> None:
        if self.match:
            self._next_prompt, self.match = self.match.state.next_prompt, None

    def _grant_claims(self) -> tuple[Identity, ...]:
        """Returns those whose seat has changed."""
        moved: list[Identity] = []
        for account, number in self.claims.review(self.is_playing):
            if self.match and self.match.may_take_over(account):
                self.match.hand_over(number, account)
                self.shuffler.withdraw(number)
                self.seating.take(number, account)
                moved.append(account)
        if moved:
            # Theirs is met, and any other for that seat no longer holds.
            moved += self._grant_claims()
        if self.match:
            self.match.holds_next_deal = any(claim.agreed for claim in self.claims.described())
        return tuple(moved)

    def _run(self, state: SavedPlay) -> MatchRunner:
        parts = self.seating, self._audience, self.shuffler, self._scorekeeper
        return MatchRunner(self.id, self.terms, state, *parts, self._services)

    def _seat_computer(self, number: int, name: str | None, wanted_strategy: str | None) -> None:
        strategy = self._services.bots.strategy_for(wanted_strategy, self.terms.rules.level)
        self.seating.seat_computer(number, name, strategy, follows_level=wanted_strategy is None)

    def _start_if_due(self) -> None:
        if self.terms.table.auto_start and self.match is None and not self.seating.free_seats:
            self.start_match()
