"""What can be done at a table besides moving. Both interfaces offer exactly this list."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial

from fantan_client.model.party import Party
from fantan_protocol.messages.base import Request
from fantan_protocol.messages.requests import (
    AddComputer,
    Leave,
    Ready,
    Rematch,
    Remove,
    Replay,
    Restart,
    Sit,
    Stand,
    StandIn,
    Start,
)
from fantan_protocol.messages.table import Snapshot
from fantan_protocol.net.session import Session


@dataclass(frozen=True)
class Command:
    """`words` is what plain mode types for it.

    If there is a `question`, it is asked first. If it `takes` something, a name say, the player's
    text is what `run` gets.
    """

    words: str
    title: str
    run: Callable[[str], Awaitable[None]]
    question: str = ""
    takes: str = ""


def table_commands(party: Party, is_solo: bool) -> dict[str, Command]:
    """Those that make sense now, by their words."""
    table = party.table
    if table is None:
        return {}
    commands = list(_for_players(party, table))
    if party.host:
        commands += _for_the_host(party, party.host, table)
    if not is_solo:
        commands += _for_guests(party.lead, table)
        if party.host:
            commands += _seating(party.host, table)
    return {command.words: command for command in commands}


def _by(
    sessions: list[Session], request: Callable[[], Request]
) -> Callable[[str], Awaitable[None]]:
    async def run(_: str) -> None:
        for session in sessions:
            await session.request(request())

    return run


def _for_players(party: Party, table: Snapshot) -> Iterator[Command]:
    if awaited := [s for s in party.sessions if s.welcome.player in table.waiting_for]:
        yield Command("ready", "Go on", _by(awaited, Ready))
    if table.table.state != "playing" or not party.seated:
        return
    if party.in_demo:
        yield Command("demo", "Demo off", _by(party.seated, lambda: StandIn(False)))
    else:
        yield Command("demo", "Demo on", _by(party.seated, lambda: StandIn(True)))


def _for_the_host(party: Party, host: Session, table: Snapshot) -> Iterator[Command]:
    view = table.view
    match table.table.state:
        case "waiting":
            title = "Start" if all(table.table.seats) else "Start, with computers in free seats"
            yield Command("start", title, _by([host], lambda: Start(fill=True)))
        case "finished":
            yield Command("rematch", "Rematch", _by([host], lambda: Rematch(fill=True)))
        case "playing":
            question = "Abandon this match and start again?"
            yield Command("restart", "Restart the match", _by([host], Restart), question)
    if view and view.hand_ended and not view.match_ended and view.options.get("replay"):
        for seat, sitter in enumerate(table.table.seats):
            if sitter and (view.totals[seat] or "length" not in view.options):
                title = f"Same deck again, dealt by {sitter.name}"
                yield Command(f"replay {seat + 1}", title, _replay(party, host, seat))


def _replay(party: Party, host: Session, dealer: int) -> Callable[[str], Awaitable[None]]:
    async def run(_: str) -> None:
        await host.request(Replay(dealer))
        for session in party.sessions:
            if session is not host:
                await session.request(Ready())

    return run


def _for_guests(me: Session, table: Snapshot) -> Iterator[Command]:
    playing = table.table.state == "playing"
    for seat, sitter in enumerate(table.table.seats):
        mine = sitter and sitter.player == me.welcome.player and table.seat is None
        if mine or not (sitter or playing):
            sit = _by([me], partial(Sit, seat=seat))
            yield Command(f"sit {seat + 1}", f"Sit in seat {seat + 1}", sit)
    mid_match = playing and table.seat is not None
    question = "Give up your seat? A stand-in will play it on." if mid_match else ""
    if table.seat is not None:
        yield Command("stand", "Stand up and watch", _by([me], Stand), question)
    yield Command("leave", "Leave the table", _by([me], Leave), question)


def _seating(host: Session, table: Snapshot) -> Iterator[Command]:
    playing = table.table.state == "playing"
    for seat, sitter in enumerate(table.table.seats):
        if sitter is None:
            title = f"Put a computer in seat {seat + 1}"
            yield Command(f"add {seat + 1}", title, _add_computer(host, seat), takes="name")
            continue
        must_stay = playing and (sitter.is_computer or sitter.presence == "left")
        if seat != table.seat and not must_stay:
            question = "" if sitter.is_computer else f"Bar {sitter.name} from this table?"
            remove = _by([host], partial(Remove, seat=seat))
            yield Command(f"remove {seat + 1}", f"Remove {sitter.name}", remove, question)
    for watcher in table.table.watchers:
        if watcher.player != host.welcome.player:
            remove = _by([host], partial(Remove, player=watcher.player))
            title, question = f"Remove {watcher.name}", f"Bar {watcher.name} from this table?"
            yield Command(f"bar {watcher.player}", f"{title}, who is watching", remove, question)


def _add_computer(host: Session, seat: int) -> Callable[[str], Awaitable[None]]:
    return lambda name: host.request(AddComputer(seat, name.strip() or None))
