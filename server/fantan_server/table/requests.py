"""Who may ask a table for what, and when."""

from collections.abc import Callable

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Reply
from fantan_protocol.messages.replies import Contributed, Left, Ok
from fantan_protocol.rules import Move, Wager, parse_move
from fantan_server.match.seat import DEMO
from fantan_server.names import checked_text
from fantan_server.sessions.identities import Account, Computer, Identity
from fantan_server.table.match_runner import MatchRunner
from fantan_server.table.table import Table

_STATE_WORDS = {
    "waiting": "no match has started yet",
    "playing": "a match is being played",
    "finished": "the match is over",
}
_AT_PRACTICE = ask.Ready | ask.Chat | ask.Pause | ask.Restart | ask.Rematch | ask.Leave


def is_awaited(table: Table, who: Account, request: object) -> bool:
    """Whether the table is waiting for just this, in which case no rate limit may hold it up."""
    match, seat = table.match, table.seating.seat_of.get(who)
    if isinstance(request, ask.Move) or (type(request) is ask.PlaceBets and request.ready):
        return match is not None and match.awaits_move(seat)
    if type(request) is ask.Contribute:
        return seat is not None and not table.shuffler.has_contribution(seat)
    return type(request) is ask.Ready and match is not None and match.awaits_ready(who)


def handle(table: Table, who: Account, request: object) -> Reply:
    """Raises `Refusal`."""
    match request:
        case ask.Move() | ask.PlaceBets():
            seat = _seat_of(table, who)
            if table.match is None:
                raise Refusal(Code.NOT_YOUR_TURN, _STATE_WORDS["waiting"])
            if table.match.move(seat, request.prompt, _move_in(request)):
                table.changed()
        case ask.Contribute():
            seat = _seat_of(table, who)
            table.contribute(seat, request.deal, request.value)
            return Contributed(request.deal, seat, request.value)
        case _:
            _for_a_person(table, who, request)
    return Ok()


def hint(table: Table, who: Account, prompt: int, reply_later: Callable[[Reply], None]) -> None:
    """Raises `Refusal`."""
    seat = _seat_of(table, who)
    _match_in_play(table).hint(seat, prompt, reply_later, table.practice)


def handle_computer(table: Table, who: Computer, request: ask.Move | ask.PlaceBets) -> None:
    if table.match:
        table.match.keep(_seat_of(table, who), request.prompt, _move_in(request))


def _move_in(request: ask.Move | ask.PlaceBets) -> Move:
    if isinstance(request, ask.Move):
        return parse_move(request.move)
    return Wager(tuple(request.bets), request.ready)


def _for_a_person(table: Table, account: Account, request: object) -> None:
    if table.practice and not isinstance(request, _AT_PRACTICE):
        raise Refusal(Code.WRONG_STATE, "not at a practice table")
    match request:
        case ask.Ready():
            if table.match:
                table.match.excuse(account)
        case ask.StandIn():
            _seat_of(table, account)
            _match_in_play(table)
            if request.on:
                _require_unrated(table, "play your own moves")
            table.set_stand_in(account, DEMO if request.on else None)
        case ask.Chat():
            table.say(account, checked_text(request.text, table.limits.chat_length, "a chat line"))
        case ask.Claim():
            _match_in_play(table)
            _require_unrated(table, "no seat changes hands")
            table.claim(account, request.seat)
        case ask.Sit():
            table.sit(account, request.seat)
        case ask.Stand():
            _seat_of(table, account)
            table.stand(account)
        case ask.Leave():
            table.remove(account, Left("asked", "you left the table"))
        case _:
            _for_the_host(table, account, request)


def _for_the_host(table: Table, account: Account, request: object) -> None:
    host = table.seating.host
    if account is not host:
        raise Refusal(
            Code.NOT_HOST, f"only the host{f', {host.name},' if host else ''} may do that"
        )
    match request:
        case ask.AddComputer():
            _require(table, "waiting", "finished")
            longest = table.limits.name_length
            name = checked_text(request.name, longest, "a name") if request.name else None
            table.add_computer(request.seat, name, request.strategy)
        case ask.Remove():
            _remove(table, account, request)
        case ask.Start():
            _require(table, "waiting")
            table.start_match(request.fill)
        case ask.Restart():
            _match_to_cut_short(table, account)
            table.start_match()
        case ask.Rematch():
            _require(table, "finished", *["waiting"] * table.has_had_a_match)
            table.start_match(request.fill)
        case ask.Configure():
            _require(table, "waiting", "finished")
            seats = len(table.seating.seats) if request.seats is None else request.seats
            table.configure(table.terms.changed(request.game, request.options, seats), seats)
        case ask.Pause():
            _match_in_play(table)
            does = "has paused the match" if request.on else "has ended the pause"
            table.pause(request.on, f"{account.name} {does}.")
        case ask.End():
            table.end_match(_match_to_cut_short(table, account), account)
        case ask.Consent():
            table.consent(request.player, request.yes)
        case ask.Replay():
            _match_in_play(table).replay(account, request.dealer)


def _remove(table: Table, host: Account, request: ask.Remove) -> None:
    seating = table.seating
    target: Identity | None
    if (request.seat is None) == (request.player is None):
        raise Refusal(Code.BAD_FIELD, 'remove: give one of "seat" and "player"')
    if request.seat is None:
        target = next((member for member in seating.members if member.id == request.player), None)
    else:
        seating.check_exists(request.seat)
        target = seat.occupant if (seat := seating.seats[request.seat]) else None
    if target is None:
        raise Refusal(Code.BAD_SEAT, "there is no such player at the table")
    if target is host:
        raise Refusal(Code.BAD_SEAT, "you cannot remove yourself: stand, or leave")
    if isinstance(target, Computer):
        _require(table, "waiting", "finished")
        table.remove_computer(target)
    else:
        if table.is_playing and target in seating.seat_of:
            _require_unrated(table, "no player can be removed")
        table.bar(target, Left("removed", f"{host.name} removed you from the table"))


def _seat_of(table: Table, who: Identity) -> int:
    if who not in table.seating.seat_of:
        raise Refusal(Code.NOT_SEATED, "you are watching, and have no seat")
    return table.seating.seat_of[who]


def _require(table: Table, *states: str) -> None:
    if table.state not in states:
        raise Refusal(Code.WRONG_STATE, f"not now: {_STATE_WORDS[table.state]}")


def _require_unrated(table: Table, rule: str) -> None:
    if table.terms.table.rated:
        raise Refusal(Code.WRONG_STATE, f"not in a rated match: {rule}")


def _match_in_play(table: Table) -> MatchRunner:
    _require(table, "playing")
    assert table.match
    return table.match


def _match_to_cut_short(table: Table, host: Account) -> MatchRunner:
    match = _match_in_play(table)
    if host not in table.seating.seat_of:
        # It would cost them nothing, and could spare a friend a loss.
        _require_unrated(table, "a host who only watches cannot stop it")
    return match
