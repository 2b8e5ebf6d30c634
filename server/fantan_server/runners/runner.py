"""The owner of an ordinary table: it carries out the effects of each step there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from fantan_protocol.messages.base import Event, Reply
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.replies import Ok
from fantan_protocol.messages.table import TableInfo
from fantan_rules import Secret
from fantan_server.clock import Alarm
from fantan_server.runners.audience import Audience
from fantan_server.sessions.peer import Online
from fantan_server.storage.checkpoints import SavedMove, pack
from fantan_server.storage.leaderboard import Credit
from fantan_server.storage.league import PastResult
from fantan_server.storage.stores import Stores
from fantan_server.table import absence, duties, saving
from fantan_server.table.actions import ACTIONS, Actions
from fantan_server.table.describing import described
from fantan_server.table.effects import (
    Advise,
    Ask,
    Dismiss,
    Effects,
    Joined,
    Late,
    Say,
    Signal,
    Step,
    ToKeep,
)
from fantan_server.table.model import Table, World

_TOLD = Event | Secret

Guard = Callable[["Runner", Step], None]


@dataclass(frozen=True, slots=True)
class Services(World):
    """What every runner relies on and none owns."""

    stores: Stores
    online: Online


class Runner:
    """`guard` takes each step that nobody has asked for: an alarm's, or a computer's answer's.

    `origin` is the address that the table was made from. `rated` has those whose ratings have
    changed here, until whoever holds the runner has told the other tables.
    """

    def __init__(
        self,
        table_id: int,
        table: Table,
        origin: str | None,
        services: Services,
        guard: Guard,
        actions: Actions = ACTIONS,
    ) -> None:
        self.id = table_id
        self.table = table
        self.origin = origin
        self.actions = actions
        self.audience = Audience(table, self.describe(), actions, services.online)
        self.is_closed = False
        self.rated: list[int] = []
        self._services = services
        self._guard = partial(guard, self)
        self._absence_due = absence.due(table)
        self._alarm = Alarm(services.clock, partial(self._guard, self._attend))
        self._alarm.ring_by(self._absence_due)

    @property
    def info(self) -> TableInfo:
        return self.audience.info

    def must_give_way(self) -> bool:
        """Whether its players' requests should wait their turn, behind other tables' moves."""
        return False

    def describe(self) -> TableInfo:
        return described(self.table)

    def carry_out(
        self, step: Step, reply_later: Callable[[Reply], None] | None = None
    ) -> Reply | None:
        """Returns the reply to the step's request, unless that is to come later."""
        audience, reply = self.audience, None
        # An `if` chain, commonest first: class patterns are slow, and every move comes this way.
        for effect in step() or ():
            if isinstance(effect, Prompt):
                audience.prompt(effect)
            elif isinstance(effect, _TOLD):
                audience.tell(effect)
            elif isinstance(effect, ToKeep):
                self.keep(effect)
            elif isinstance(effect, Signal):
                self._obey(effect)
            elif isinstance(effect, Late):
                self._services.bots.lateness.add(self._services.clock.now(), effect.seconds)
            elif isinstance(effect, Ask):
                self._services.bots.ask(effect.question, partial(self._guard, effect.then))
            elif isinstance(effect, Say):
                audience.say(effect)
            elif isinstance(effect, Dismiss):
                audience.forget(effect.who)
                if effect.notice and (peer := self._services.online.get(effect.who)):
                    peer.send(effect.notice)
            else:
                reply = effect
        self._alarm.ring_by(min(self._absence_due, audience.due, duties.due(self.table)))
        if isinstance(reply, Advise):
            assert reply_later
            reply.question.advise(reply_later)
            return None
        return reply or Ok()

    def keep(self, effect: ToKeep) -> None:
        stores = self._services.stores
        if type(effect) is SavedMove:
            stores.journal.add_move(self.id, self.table.seq, effect)
        elif isinstance(effect, Record):
            stores.archive.add(effect)
        elif isinstance(effect, Credit):
            stores.leaderboard.add(effect)
        elif isinstance(effect, PastResult):
            stores.league.add(effect)
            self.rated += effect.skills
        elif isinstance(effect, Joined):
            effect.who.last_match = self.table.match.id
            stores.accounts.began_match(effect.who.id, self.table.match.id)
            if self.table.is_rated and self.table.own_seat(effect.who.id):
                stores.accounts.began_rated_match(effect.who.id)

    def save(self) -> None:
        self._services.stores.journal.save(self.id, self._checkpoint)

    def close(self) -> None:
        self.is_closed = True
        self._alarm.discard()
        self.save()

    def _obey(self, signal: Signal) -> None:
        match signal:
            case Signal.SAVE:
                self.save()
            case Signal.ANNOUNCE:
                self.save()
                self._absence_due = absence.due(self.table)
                self.audience.announce(self.describe())
            case Signal.REFRESH:
                self.audience.refresh()
            case Signal.CLOSE:
                self.close()

    def _attend(self) -> Effects:
        now = self._services.clock.now()
        if now >= self.audience.due:
            self.audience.tell_table()
            yield Signal.SAVE
        yield from (absence.attend if now >= self._absence_due else duties.attend)(self.table)

    def _checkpoint(self) -> bytes | None:
        """None if the table has closed, or closes now for a fault in saving it."""
        made: list[bytes] = []
        self._guard(lambda: made.append(pack(saving.saved(self.table))))
        return made[0] if made else None
