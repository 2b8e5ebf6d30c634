"""The steps that a tournament takes at a table."""

from collections.abc import Container

from fantan_protocol.language import marked, speaking, tr
from fantan_protocol.messages.replies import Left
from fantan_server.sessions.identities import Account
from fantan_server.storage.tournaments import Call, CallKind
from fantan_server.table import results
from fantan_server.table.actions.leave import part_with
from fantan_server.table.actions.pause import play_on
from fantan_server.table.chat import notice, say
from fantan_server.table.effects import Dismiss, Effects, Joined, Signal
from fantan_server.table.matches import new_match
from fantan_server.table.model import Paused, Playing, Table
from fantan_server.table.people import Hold
from fantan_server.table.play import deal_if_due
from fantan_server.table.settling import close, play_out, settle


def begin(table: Table) -> Effects:
    """Whoever has entered is dealt in, whether or not they are connected."""
    table.phase = Playing(new_match(table))
    yield from (Joined(member.account) for member in table.members.values())
    yield from settle(table)
    yield from deal_if_due(table)


def hear(table: Table, call: Call) -> Effects:
    match call.kind, table.phase:
        case CallKind.PAUSE, Playing():
            yield from _pause(table, call.by)
        case CallKind.PLAY_ON, Paused():
            yield from play_on(table, notice(marked("{name} has ended the pause."), name=call.by))
        case CallKind.TIME, _:
            yield from _call_time(table)


def _pause(table: Table, director: str) -> Effects:
    table.match.pauses += 1
    table.phase = Paused(table.match, table.world.clock.now())
    yield from say(table, notice(marked("{name} has paused the tournament."), name=director))
    yield from settle(table)


def _call_time(table: Table) -> Effects:
    match = table.match
    if match.turns or match.hand is None:
        yield from say(table, notice(marked("Time is up, so this hand is the last.")))
        return
    yield from say(table, notice(marked("Time is up.")))
    match.engine.end()
    yield from results.finish(table)
    yield from settle(table)


def stop(table: Table, director: Account) -> Effects:
    """Its players did not choose to stop, so it counts for the tournament alone."""
    table.match.is_void = True
    yield from say(
        table, notice(marked("{name} has ended this table's match."), name=director.name)
    )
    yield from _cut_short(table, director)


def give_up(table: Table) -> Effects:
    """The hand in play is finished first, or the last to leave could be rid of bad cards."""
    if play_out(table):
        yield from settle(table)
    else:
        yield from say_given_up(table)
        yield from _cut_short(table, None)


def say_given_up(table: Table) -> Effects:
    yield from say(table, notice(marked("None of the players was here, so the match has ended.")))


def _cut_short(table: Table, stopped_by: Account | None) -> Effects:
    yield from results.finish(table, stopped_by)
    yield from settle(table)
    # The hand in play has had no `hand_ended`, so a simple client would wait for one.
    yield Signal.REFRESH


def move_away(table: Table, who: Account) -> Effects:
    """The snapshot of their next table is all that they are told."""
    yield from part_with(table, who, Hold.LEFT, None)
    yield from settle(table)


def unseat(table: Table, player: int, is_barred: bool) -> Effects:
    """They have withdrawn. Unless the director did that, they may take the seat back."""
    if is_barred and table.is_rated:
        # As at any table, nobody can be put out of a rated match, and so into last place.
        return
    hold = Hold.REMOVED if is_barred else Hold.LEFT
    if member := table.members.get(player):
        if is_barred:
            left = _left(member.account, "removed", marked("The director has withdrawn you."))
        else:
            left = _left(member.account, "asked", marked("You have withdrawn."))
        yield from part_with(table, member.account, hold, left)
    elif own := table.own_seat(player):
        own[1].hold = hold
    yield from settle(table)


def reseat(table: Table, player: int) -> Effects:
    """They are entered again, and so may take back a seat that they were put out of."""
    if (own := table.own_seat(player)) and own[1].hold is Hold.REMOVED:
        own[1].hold = Hold.LEFT
        yield from settle(table)


def clear(table: Table, moving: Container[int]) -> Effects:
    """Close a table whose round is over. Those who are `moving` get another at once."""
    if table.in_match:
        table.match.is_void = True
    for player, member in table.members.items():
        left = _left(member.account, "round_over", marked("That table's round is over."))
        yield Dismiss(member.account, None if player in moving else left)
    yield from close(table)


def _left(who: Account, reason: str, why: str) -> Left:
    with speaking(who.wishes.language):
        return Left(reason, tr(why))
