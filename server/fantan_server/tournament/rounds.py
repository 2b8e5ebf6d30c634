"""Beginning a round: the last one's tables are cleared, and each entrant is taken to a new one."""

from functools import partial
from random import Random

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import tr
from fantan_protocol.text import shortened
from fantan_server.names import distinct
from fantan_server.runners.runner import Runner
from fantan_server.storage.tournaments import Sitting
from fantan_server.table import seats
from fantan_server.table.model import Table
from fantan_server.table.people import Hold, Member, Person, Presence
from fantan_server.table.shuffler import Shuffler
from fantan_server.tournament import fetching, seating, table_steps
from fantan_server.tournament.organiser import Organiser
from fantan_server.tournament.settings import terms_for

_FEWEST_ENTRANTS = 2
_PAR_SECONDS = 2.0


def check(organiser: Organiser) -> None:
    """Raises `Refusal`."""
    tournament, venue = organiser.tournament, organiser.venue
    if len(tournament.entered) < _FEWEST_ENTRANTS:
        raise Refusal(Code.WRONG_STATE, tr("A round needs at least two entrants."))
    if tournament.final_is_next and organiser.pending:
        why = tr("The final is seated by the standings, and par is still being worked out.")
        raise Refusal(Code.WRONG_STATE, why, _PAR_SECONDS)
    needed = len(seating.table_sizes(len(tournament.entered), tournament.settings.seats))
    others = len(venue.tables.present) - len(organiser.runners)
    if others + needed > venue.services.config.limits.tables:
        raise Refusal(Code.TOO_MANY_TABLES, tr("The server has no room for the round's tables."))


def begin(organiser: Organiser) -> None:
    """All the seats are given out in one commit, so a restart cannot seat anybody twice."""
    tournament, number = organiser.tournament, len(organiser.tournament.rounds) + 1
    groups = enumerate(_groups(organiser), 1)
    tournament.rounds.append([Sitting(number, place, [*group]) for place, group in groups])
    organiser.start_clock()
    for sitting in tournament.latest:
        organiser.venue.services.stores.tournaments.save_sitting(tournament.number, sitting)
    open_tables(organiser)


def open_tables(organiser: Organiser) -> None:
    """Open those of the round that are still to be opened, and clear away the last round's."""
    tournament = organiser.tournament
    moving = set(tournament.entered)
    old = [r for each, r in organiser.runners.items() if each.round < len(tournament.rounds)]

    def clear(runner: Runner | None) -> None:
        if runner and runner in old:
            organiser.at_table(runner, table_steps.clear, moving)

    def start(sitting: Sitting) -> None:
        players = [*filter(None, sitting.players)]
        for who in filter(None, map(organiser.venue.accounts.active.get, players)):
            clear(organiser.venue.tables.of.get(who))
            fetching.release(organiser, who)
        runner = _open(organiser, sitting)
        organiser.at_table(runner, table_steps.begin)
        sitting.match = runner.info.match or ""
        organiser.table_changed(sitting)
        for player in players:
            fetching.call(organiser, player)

    starts = [partial(start, sitting) for sitting in tournament.unopened]
    organiser.backlog.add([*starts, *(partial(clear, runner) for runner in old)])


def _groups(organiser: Organiser) -> seating.Seating:
    tournament, size = organiser.tournament, organiser.tournament.settings.seats
    chance = Random(organiser.venue.services.deals.new_secret())
    if tournament.final_is_next:
        ranked = [line.player for line in organiser.standings if tournament.is_entered(line.player)]
        groups = seating.in_order(ranked, size)
    else:
        past = [[[*filter(None, t.players)] for t in tables] for tables in tournament.rounds]
        left = tournament.rounds_left - tournament.settings.has_final
        groups = seating.mixed(tournament.entered, size, past, left, chance)
    return [chance.sample(group, len(group)) for group in groups]


def _open(organiser: Organiser, sitting: Sitting) -> Runner:
    tournament, venue, services = organiser.tournament, organiser.venue, organiser.venue.services
    terms, count = terms_for(tournament.settings, len(sitting.players))
    longest, ending = services.config.limits.name_length, f" {sitting.round}.{sitting.number}"
    name = shortened(tournament.name, longest - len(ending)) + ending
    table = Table(
        services,
        distinct(name, venue.tables.names.has, longest),
        terms,
        [None] * count,
        Shuffler.new(services.deals, count),
        tournament.saved.password_hash,
    )
    for number, player in enumerate(filter(None, sitting.players)):
        table.seats[number] = _seated(organiser, table, player)
    for number in seats.free(table):
        table.seats[number] = seats.new_computer(table)
        sitting.players.append(None)
    sitting.names = [
        seat.name if seat and not isinstance(seat, Person) else "" for seat in table.seats
    ]
    sitting.table_id = services.stores.journal.new_table_id()
    return venue.tables.open(sitting.table_id, table, None, partial(organiser.make_runner, sitting))


def _seated(organiser: Organiser, table: Table, player: int) -> Person:
    """Somebody who is not connected has their grace time. One who is busy may come later."""
    venue, entrant = organiser.venue, organiser.tournament.entrants[player]
    try:
        who = venue.accounts.recall(player)
    except LookupError:
        # The journal forgets those who have played no match, and have not been seen for long.
        entrant.is_withdrawn = True
        return Person(player, entrant.name, Hold.REMOVED)
    entrant.name = who.name
    if who in venue.tables.of:
        return Person(player, who.name, Hold.LEFT)
    presence = Presence.HERE if venue.connected(player) else Presence.AWAY
    table.members[player] = Member(who, presence, venue.services.clock.now())
    return Person(player, who.name)
