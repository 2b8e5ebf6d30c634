"""People coming to a table, sitting down, standing up and going; and the host's say in that."""

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.replies import Left
from fantan_server.names import checked_text
from fantan_server.sessions.identities import Account, Computer
from fantan_server.table import seats
from fantan_server.table.effects import Dismiss, Effects
from fantan_server.table.hosts import check_chosen
from fantan_server.table.matches import check_unrated, start_when_full
from fantan_server.table.model import Table
from fantan_server.table.people import Hold, Member, Person, Presence


def check_room_to_watch(table: Table, who: Account, request: object) -> None:
    most = table.world.config.limits.watchers
    if sum(watcher.presence is not Presence.GONE for watcher in table.watchers) >= most:
        raise Refusal(Code.TABLE_FULL, f"a table takes {most} watchers, and this has them")


def admit(table: Table, who: Account, request: object = None) -> None:
    """Watchers who are gone are remembered only as long as there is room."""
    watchers = [each for each in table.watchers if each.account.id != table.chosen_host]
    gone = [each for each in watchers if each.presence is Presence.GONE]
    if gone and len(watchers) >= table.world.config.limits.watchers:
        del table.members[gone[0].account.id]
    table.members[who.id] = Member(who)


def seat_for(table: Table, who: Account, request: ask.Sit) -> int:
    """The seat that they would get. Raises `Refusal`."""
    own = table.own_seat(who.id)
    choices = [*(own[:1] if own else ()), *seats.free(table), *seats.available(table)]
    lost = table.unseated.get(who.id)
    why = f"your seat has been given to {lost}" if lost else "every seat is taken"
    return _one_of(table, choices, request.seat, f"{why}; you can watch")


def _one_of(table: Table, choices: list[int], wanted: int | None, why_none: str) -> int:
    if wanted is None and not choices:
        raise Refusal(Code.TABLE_FULL, why_none)
    number = choices[0] if wanted is None else wanted
    if (seat := table.seat(number)) and number not in choices:
        raise Refusal(Code.SEAT_TAKEN, f"{seat.name} has seat {number}")
    return number


def sit(table: Table, who: Account, request: ask.Sit) -> Effects:
    number, own = seat_for(table, who, request), table.own_seat(who.id)
    if who.id not in table.members:
        admit(table, who)
    if own is None or own[0] != number:
        if own:
            seats.put(table, own[0], None)
        seats.give(table, number, Person(who.id, who.name))
    elif not own[1].is_sitting:
        own[1].hold = Hold.OWN
    yield from start_when_full(table)


def stand(table: Table, who: Account, request: object = None, hold: Hold = Hold.LEFT) -> None:
    if own := table.own_seat(who.id):
        number, person = own
        person.hold = hold
        seats.put(table, number, person if table.in_match else None)


def stand_in(table: Table, who: Account, request: ask.StandIn) -> None:
    table.sitting(who)[1].hold = Hold.DEMO if request.on else Hold.OWN


def leave(table: Table, who: Account, request: ask.Leave) -> Effects:
    yield from part_with(table, who, Hold.LEFT, Left("asked", "you left the table"))


def part_with(table: Table, who: Account, hold: Hold, notice: Left | None) -> Effects:
    stand(table, who, hold=hold)
    del table.members[who.id]
    yield Dismiss(who, notice)


def computer_for(table: Table, who: Account, request: ask.AddComputer) -> tuple[int, Computer]:
    """Its seat, and the computer player. Raises `Refusal`."""
    longest = table.world.config.limits.name_length
    name = checked_text(request.name, longest, "a name") if request.name else None
    computer = seats.new_computer(table, name, request.strategy)
    return _one_of(table, seats.free(table), request.seat, "every seat is taken"), computer


def add_computer(table: Table, who: Account, request: ask.AddComputer) -> Effects:
    seats.put(table, *computer_for(table, who, request))
    yield from start_when_full(table)


def whom_to_remove(table: Table, host: Account, request: ask.Remove) -> Account | Computer:
    """Raises `Refusal`."""
    if (request.seat is None) == (request.player is None):
        raise Refusal(Code.BAD_FIELD, 'remove: give one of "seat" and "player"')
    if request.seat is not None:
        target = table.seat(request.seat) and table.occupant(request.seat)
    else:
        member = table.members.get(request.player or 0)
        target = member.account if member else None
    if isinstance(target, Computer):
        if table.in_match:
            raise Refusal(Code.WRONG_STATE, "not now: a match is being played")
        return target
    if not isinstance(target, Account):
        raise Refusal(Code.BAD_SEAT, "there is no such player at the table")
    if target is host:
        raise Refusal(Code.BAD_SEAT, "you cannot remove yourself: stand, or leave")
    arrivals = list(table.members)
    # Else a stranger could bar people from a table that they had left for dinner.
    if host is not table.host or arrivals.index(target.id) < arrivals.index(host.id):
        check_chosen(table, host, f"remove {target.name}")
    if table.own_seat(target.id):
        check_unrated(table, "no player can be removed")
    return target


def remove(table: Table, host: Account, request: ask.Remove) -> Effects:
    target = whom_to_remove(table, host, request)
    if isinstance(target, Computer):
        seats.put(table, table.seats.index(target), None)
        return
    table.barred.append(target.id)
    notice = Left("removed", f"{host.name} removed you from the table")
    yield from part_with(table, target, Hold.REMOVED, notice)


def check_hand_over(table: Table, host: Account, request: ask.HandOver) -> None:
    check_chosen(table, host, "hand it over")
    if request.player == host.id or table.presence(request.player) is not Presence.HERE:
        raise Refusal(Code.UNKNOWN_PLAYER, "nobody else with that number is here at the table")


def hand_over(table: Table, host: Account, request: ask.HandOver) -> None:
    table.chosen_host = request.player
