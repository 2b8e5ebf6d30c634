"""The table of actions: for each request, who may make it, in which phases, and what it does.

It refuses requests, and it lists what a person may do, so the two cannot disagree.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Message, Request
from fantan_server.names import checked_text
from fantan_server.sessions.identities import Account
from fantan_server.table import claims, matches, play, seating
from fantan_server.table.effects import Effects, say
from fantan_server.table.model import Finished, Paused, Phase, Playing, Table, Waiting
from fantan_server.table.people import Hold, Presence
from fantan_server.table.settling import settle

_PHASE_WORDS = {
    Waiting: "no match has started yet",
    Playing: "a match is being played",
    Paused: "the host has paused the match",
    Finished: "the match is over",
}
ALWAYS = tuple(_PHASE_WORDS)
IN_MATCH = Playing, Paused
NO_MATCH = Waiting, Finished


@dataclass(frozen=True)
class Action:
    """`role` and `check` raise `Refusal`, and a request in another phase gets `out_of_phase`.

    `offers` are the requests of this kind to offer a person, if they would be accepted. The table
    is settled after the handler, unless the action `is_quiet`: those are too frequent for that.
    """

    role: Callable[[Table, Account], object]
    phases: tuple[type[Phase], ...]
    handler: Callable[[Table, Account, Any], Effects | None]
    check: Callable[[Table, Account, Any], object] = lambda table, who, request: None
    offers: Callable[[Table, Account], Iterable[Request]] = lambda table, who: ()
    is_quiet: bool = False
    out_of_phase: Code = Code.WRONG_STATE


Actions = Mapping[type[Message], Action]


def take(actions: Actions, table: Table, who: Account, request: Message) -> Effects:
    """Raises `Refusal`."""
    action = actions.get(type(request))
    if action is None:
        raise Refusal(Code.WRONG_STATE, "not at this kind of table")
    action.role(table, who)
    if not isinstance(table.phase, action.phases):
        raise Refusal(action.out_of_phase, f"not now: {_PHASE_WORDS[type(table.phase)]}")
    action.check(table, who, request)
    yield from action.handler(table, who, request) or ()
    if not action.is_quiet:
        yield from settle(table)


def allowed(actions: Actions, table: Table, who: Account) -> Iterator[Request]:
    for action in (each for each in actions.values() if isinstance(table.phase, each.phases)):
        try:
            action.role(table, who)
        except Refusal:
            continue
        for request in action.offers(table, who):
            with suppress(Refusal):
                action.check(table, who, request)
                yield request


def is_awaited(table: Table, who: Account, request: object) -> bool:
    """Whether the table is waiting for just this, in which case no rate limit may hold it up."""
    match = table.phase.match
    if type(request) is ask.Move or (type(request) is ask.PlaceBets and request.ready):
        return match is not None and table.seat_of(who) in match.turns
    if type(request) is ask.Contribute:
        seat = table.seat_of(who)
        return seat is not None and table.shuffler.contributions[seat] is None
    return type(request) is ask.Ready and match is not None and who.id in match.waiting_for


# Roles


def _anyone(table: Table, who: Account) -> None:
    if who.id in table.barred:
        raise Refusal(Code.BARRED, "the host has removed you from this table")


def _newcomer(table: Table, who: Account) -> None:
    _anyone(table, who)
    if who.id in table.members:
        raise Refusal(Code.ALREADY_AT_TABLE, "you are at that table already")


def _host(table: Table, who: Account) -> None:
    if who not in (table.host, table.co_host):
        name = f", {table.host.name}," if table.host else ""
        raise Refusal(Code.NOT_HOST, f"only the host{name} may do that")


def _claimant(table: Table, who: Account) -> None:
    matches.check_unrated(table, "no seat changes hands")


_seated = Table.sitting


# Offers


def _always(request: Request) -> Callable[[Table, Account], Iterable[Request]]:
    return lambda table, who: [request]


def _each_seat(make: Callable[[int], Request]) -> Callable[[Table, Account], Iterable[Request]]:
    """But for the person's own."""
    return lambda table, who: [make(n) for n in range(len(table.seats)) if n != table.seat_of(who)]


def _readiness(table: Table, who: Account) -> Iterable[Request]:
    return [ask.Ready()] if table.in_match and who.id in table.match.waiting_for else []


def _rematch(table: Table, who: Account) -> Iterable[Request]:
    """At a waiting table it means the same as `start`."""
    return [ask.Rematch(fill=True)] if isinstance(table.phase, Finished) else []


def _consents(table: Table, who: Account) -> Iterator[Request]:
    for claim in table.claims:
        if not claim.agreed:
            yield ask.Consent(claim.player, yes=True)
        yield ask.Consent(claim.player, yes=False)


def _claims(table: Table, who: Account) -> Iterable[Request]:
    has_one = any(claim.player == who.id for claim in table.claims)
    return [ask.Claim(None)] if has_one else map(ask.Claim, range(len(table.seats)))


def _removals(table: Table, who: Account) -> Iterator[Request]:
    yield from _each_seat(ask.Remove)(table, who)
    around = (each for each in table.watchers if each.presence is not Presence.GONE)
    yield from (ask.Remove(player=watcher.account.id) for watcher in around)


def _chat(table: Table, who: Account, request: ask.Chat) -> Effects:
    longest = table.world.config.limits.chat_length
    yield from say(table, checked_text(request.text, longest, "a chat line"), who)


def _check_stand_in(table: Table, who: Account, request: ask.StandIn) -> None:
    if request.on:
        matches.check_unrated(table, "play your own moves")


# Bots take this code calmly, and after a pause they get their prompt again.
_ON_A_TURN: dict[str, Any] = {"is_quiet": True, "out_of_phase": Code.NOT_YOUR_TURN}
# The move that ended a match may be sent again too.
_MOVE = Action(_seated, (Playing, Finished), play.move, **_ON_A_TURN)
# In the order in which they are offered.
ACTIONS: Actions = {
    ask.Move: _MOVE,
    ask.PlaceBets: _MOVE,
    ask.Hint: Action(_seated, (Playing,), play.hint, play.check_hint, **_ON_A_TURN),
    ask.Contribute: Action(
        _seated, ALWAYS, play.contribute, play.check_contribution, is_quiet=True
    ),
    ask.Chat: Action(_anyone, ALWAYS, _chat, is_quiet=True),
    ask.Watch: Action(_newcomer, ALWAYS, seating.admit, seating.check_room_to_watch),
    ask.Ready: Action(_anyone, ALWAYS, play.ready, offers=_readiness, is_quiet=True),
    ask.StandIn: Action(
        _seated,
        IN_MATCH,
        seating.stand_in,
        _check_stand_in,
        lambda table, who: [ask.StandIn(table.sitting(who)[1].hold is not Hold.DEMO)],
    ),
    ask.Start: Action(
        _host, (Waiting,), matches.start, matches.check_start, _always(ask.Start(fill=True))
    ),
    ask.Rematch: Action(_host, NO_MATCH, matches.start, matches.check_start, _rematch),
    ask.Pause: Action(
        _host,
        IN_MATCH,
        matches.pause,
        matches.check_pause,
        lambda table, who: [ask.Pause(on=isinstance(table.phase, Playing))],
    ),
    ask.End: Action(_host, IN_MATCH, matches.end, matches.check_stop, _always(ask.End())),
    ask.Restart: Action(_host, IN_MATCH, matches.start, matches.check_stop, _always(ask.Restart())),
    ask.Configure: Action(
        _host, NO_MATCH, matches.configure, matches.new_terms, _always(ask.Configure())
    ),
    ask.Consent: Action(_host, ALWAYS, claims.consent, claims.check_consent, _consents),
    ask.Replay: Action(
        _host,
        IN_MATCH,
        play.replay,
        play.check_replay,
        lambda table, who: map(ask.Replay, range(len(table.seats))),
        is_quiet=True,
    ),
    ask.Sit: Action(
        _anyone, ALWAYS, seating.sit, seating.seat_for, _each_seat(lambda n: ask.Sit(seat=n))
    ),
    ask.Claim: Action(_claimant, IN_MATCH, claims.claim, claims.check_claim, _claims),
    ask.Stand: Action(
        _seated, ALWAYS, seating.stand, seating.check_room_to_watch, _always(ask.Stand())
    ),
    ask.Leave: Action(_anyone, ALWAYS, seating.leave, offers=_always(ask.Leave())),
    ask.AddComputer: Action(
        _host,
        NO_MATCH,
        seating.add_computer,
        seating.computer_for,
        _each_seat(ask.AddComputer),
    ),
    ask.Remove: Action(_host, ALWAYS, seating.remove, seating.whom_to_remove, _removals),
    ask.HandOver: Action(
        _host,
        ALWAYS,
        seating.hand_over,
        seating.check_hand_over,
        lambda table, who: map(ask.HandOver, table.members),
    ),
}
