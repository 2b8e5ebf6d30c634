"""What can be done at a table besides moving. Both interfaces offer exactly this list."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec import structs

from fantan_client.state.players import LocalPlayers
from fantan_client.text import key_labels, playing
from fantan_protocol.errors import Refusal
from fantan_protocol.messages.base import Request
from fantan_protocol.messages.codec import FROM_CLIENT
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


def table_commands(players: LocalPlayers, is_solo: bool) -> dict[str, Command]:
    """Those that the server allows any of us now, by their words."""
    commands: dict[str, Command] = {}
    for session in players.sessions:
        for request in _allowed(session):
            if is_solo and isinstance(request, Sit | Stand | Leave | AddComputer | Remove):
                continue
            if session.table and (command := _command(request, session.table, players)):
                commands.setdefault(command.words, command)
    return commands


def _allowed(session: Session) -> Iterator[Request]:
    """A request of a later release is passed over."""
    for fields in (session.table and session.table.allowed) or []:
        with suppress(Refusal):
            if isinstance(request := FROM_CLIENT.parse(fields), Request):
                yield request


def _command(request: Request, table: Snapshot, players: LocalPlayers) -> Command | None:
    run = partial(_send, players, request)
    seats = dict(enumerate(table.table.seats))
    watchers = {watcher.player: watcher.name for watcher in table.table.watchers}
    mid_match = table.table.state == "playing" and table.seat is not None
    give_up = playing.GIVE_UP_SEAT if mid_match else ""
    match request:
        case Ready():
            return Command("ready", playing.GO_ON, run)
        case StandIn(on=on) if on != players.in_demo:
            return Command("demo", key_labels.DEMO_ON if on else key_labels.DEMO_OFF, run)
        case Start():
            title = key_labels.START if all(seats.values()) else playing.START_AND_FILL
            return Command("start", title, run)
        case Rematch():
            return Command("rematch", playing.REMATCH, run)
        case Restart():
            return Command("restart", playing.RESTART, run, playing.RESTART_QUESTION)
        case Replay(dealer=seat) if sitter := seats.get(seat):
            return Command(f"replay {seat + 1}", playing.SAME_DECK.format(name=sitter.name), run)
        case Sit(seat=int(seat)):
            return Command(f"sit {seat + 1}", playing.SIT.format(number=seat + 1), run)
        case Stand():
            return Command("stand", playing.STAND, run, give_up)
        case Leave():
            return Command("leave", playing.LEAVE, run, give_up)
        case AddComputer(seat=int(seat)):
            return Command(
                f"add {seat + 1}", playing.ADD_COMPUTER.format(number=seat + 1), run, takes="name"
            )
        case Remove(seat=int(seat)) if sitter := seats.get(seat):
            question = "" if sitter.is_computer else playing.BAR_QUESTION.format(name=sitter.name)
            return Command(
                f"remove {seat + 1}", playing.REMOVE.format(name=sitter.name), run, question
            )
        case Remove(player=int(player)) if name := watchers.get(player):
            title = playing.REMOVE_WATCHER.format(name=name)
            return Command(f"bar {player}", title, run, playing.BAR_QUESTION.format(name=name))
    return None


async def _send(players: LocalPlayers, request: Request, text: str) -> None:
    """From each of us who may. A replay is the host's `ready`, so the others then say theirs."""
    named = {"name": text.strip() or None} if isinstance(request, AddComputer) else {}
    for session in [s for s in players.sessions if request in _allowed(s)]:
        await session.request(structs.replace(request, **named))
    if isinstance(request, Replay):
        await _send(players, Ready(), "")
