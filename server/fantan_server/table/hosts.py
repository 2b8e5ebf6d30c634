"""Who is host. It follows from who is at the table, so a host who comes back has the role again."""

from fantan_server.table.model import Table
from fantan_server.table.people import Member, Presence


def appoint(table: Table) -> None:
    members = table.members
    seated = [members[person.player] for person in table.players if person.is_sitting]
    in_order = [member for member in members.values() if member in seated]
    if table.chosen_host not in members:
        heir = max(in_order, key=lambda member: member.account.wishes.has_screen, default=None)
        table.chosen_host = heir.account.id if heir else None
    # In a match, even a player who is gone comes before a watcher, who could give their seat away.
    insiders = {person.player for person in table.players if table.in_match}

    def fitness(member: Member) -> tuple[bool, ...]:
        is_chosen = member.account.id == table.chosen_host
        return (
            not insiders or is_chosen or member.account.id in insiders,
            member.presence is not Presence.GONE,
            is_chosen,
            member in seated,
            member.account.wishes.has_screen,
        )

    candidates = [member for member in members.values() if not member.is_passer_by]
    host = max(candidates, key=fitness, default=None)
    table.host, table.co_host = host.account if host else None, None
    if host and not host.account.wishes.has_screen:
        # A bot may never start the next match, so the first player at a screen can do so too.
        around = (member.account for member in in_order if member.presence is not Presence.GONE)
        table.co_host = next((account for account in around if account.wishes.has_screen), None)
