"""The owner of a tournament's table. Its seats are given, it has one match, and it has no host."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol

from msgspec import structs

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import sentences, tr
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Reply
from fantan_protocol.messages.offers import MAIN, Offer
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.table import InTournament, TableInfo
from fantan_rules import Game
from fantan_server.match.live_match import LiveMatch
from fantan_server.match.part import Part
from fantan_server.runners.runner import Guard, Runner, Services
from fantan_server.sessions.identities import Account
from fantan_server.storage.tournaments import ScoredHand, Sitting
from fantan_server.table.actions import ACTIONS, IN_MATCH, Actions, leave, sit
from fantan_server.table.effects import Effects, Step
from fantan_server.table.model import Table
from fantan_server.tournament import table_steps
from fantan_server.tournament.model import Tournament
from fantan_server.tournament.pacing import Share


class Referee(Protocol):
    """Whom a table reports to. That happens in the middle of a step, so it may take none itself."""

    tournament: Tournament
    share: Share

    @property
    def time_is_up(self) -> bool: ...

    def hand_ended(self, sitting: Sitting, record: Record) -> None: ...

    def table_changed(self, sitting: Sitting) -> None: ...


def _own_seat(table: Table, who: Account) -> None:
    """An entrant whose seat is at this table."""
    if not table.has_seat(who.id):
        raise Refusal(Code.TABLE_FULL, sentences(_seats_are_given(), tr("You can watch.")))


def _check_seat(table: Table, who: Account, request: ask.Sit) -> None:
    own = table.own_seat(who.id)
    if not own or request.seat not in (None, own[0]):
        raise Refusal(Code.SEAT_TAKEN, _seats_are_given())


def _seats_are_given() -> str:
    return tr("In a tournament, the server says who sits where.")


def _offer_seat(table: Table, who: Account) -> Iterator[Offer]:
    return (structs.replace(offer, place=MAIN) for offer in sit.offers(table, who))


def _check_stand_in(table: Table, who: Account, request: ask.StandIn) -> None:
    if request.on:
        raise Refusal(Code.WRONG_STATE, tr("In a tournament you must play your own moves."))


def _offer_leave(table: Table, who: Account) -> Iterator[Offer]:
    cost = tr(
        "A stand-in plays for you until you come back, and earns you nothing. You stay in the "
        "tournament."
    )
    for offer in leave.offers(table, who):
        keeps_question = table.is_rated or not offer.question
        question = sentences(tr("Leave this table?"), cost)
        yield offer if keeps_question else structs.replace(offer, question=question)


_AS_AT_ANY_TABLE = ask.Move, ask.PlaceBets, ask.Hint, ask.Contribute, ask.Chat, ask.Watch, ask.Ready
TABLE_ACTIONS: Actions = {
    **{kind: ACTIONS[kind] for kind in _AS_AT_ANY_TABLE},
    ask.StandIn: replace(ACTIONS[ask.StandIn], check=_check_stand_in),
    ask.Sit: replace(
        ACTIONS[ask.Sit], role=_own_seat, phases=IN_MATCH, offers=_offer_seat, check=_check_seat
    ),
    ask.Leave: replace(ACTIONS[ask.Leave], offers=_offer_leave),
}


class TournamentRunner(Runner):
    """It writes each hand, and then the match's places, into its `Sitting`."""

    def __init__(
        self,
        referee: Referee,
        sitting: Sitting,
        table_id: int,
        table: Table,
        origin: str | None,
        services: Services,
        guard: Guard,
    ) -> None:
        self.sitting = sitting
        self._referee = referee
        table.finishes_hands = True
        super().__init__(table_id, table, origin, services, guard, TABLE_ACTIONS)

    def must_give_way(self) -> bool:
        return self._referee.share.is_spent

    def describe(self) -> TableInfo:
        info, sitting = super().describe(), self.sitting
        return structs.replace(
            info,
            seats=[seat and structs.replace(seat, available=False) for seat in info.seats],
            host=None,
            co_host=None,
            pauses_left=None,
            evening=[],
            tournament=InTournament(self._referee.tournament.name, sitting.round, sitting.number),
        )

    def carry_out(
        self, step: Step, reply_later: Callable[[Reply], None] | None = None
    ) -> Reply | None:
        before, began = self.info, self._services.clock.now()
        reply = super().carry_out(partial(self._refereed, step), reply_later)
        if self.info is not before:
            if not self.table.in_match:
                self._note_places()
            self._referee.table_changed(self.sitting)
        self._referee.share.spend(began)
        return reply

    def close(self) -> None:
        super().close()
        self._note_places()
        self.sitting.table_id = None
        self._referee.table_changed(self.sitting)

    def _refereed(self, step: Step) -> Effects:
        for effect in step() or ():
            yield effect
            if type(effect) is Record:
                match = self.table.match
                self.sitting.hands.append(_scored(match))
                self._referee.hand_ended(self.sitting, effect)
                if self.table.is_playing_out and not match.engine.ending:
                    yield from table_steps.say_given_up(self.table)
                elif self._referee.time_is_up and not match.engine.ending:
                    match.engine.end()

    def _note_places(self) -> None:
        match = self.table.phase.match
        if self.sitting.places is None:
            ending = match and match.ending
            self.sitting.places = (
                ending.places if ending else places_so_far(self.sitting, self.table.terms.game)
            )


def places_so_far(sitting: Sitting, game: Game) -> list[int]:
    """For a table that has closed with no result."""
    seats = range(len(sitting.players))
    return game.scoring.places([sum(hand.changes[s] for hand in sitting.hands) for s in seats])


def _scored(match: LiveMatch) -> ScoredHand:
    hand, log = match.engine.hand, match.hand
    assert hand and hand.ending and log
    parts = [Part([]) for _ in match.parts]
    for seat, is_own in log.turns(hand):
        parts[seat].count_move(is_own)
    return ScoredHand(list(hand.ending.change), [not part.is_own for part in parts])
