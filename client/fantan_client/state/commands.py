"""What can be done at a table besides moving. Both interfaces offer exactly this list."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial

from msgspec import structs

from fantan_client.state.players import LocalPlayers
from fantan_client.text import joining, key_labels, leaving, playing, rankings, replays
from fantan_protocol.errors import Refusal
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Request
from fantan_protocol.messages.codec import FROM_CLIENT
from fantan_protocol.messages.table import Snapshot
from fantan_protocol.net.session import Session

Run = Callable[[str], Awaitable[None]]

# What each person at a shared keyboard decides for themselves.
_PERSONAL = ask.Sit | ask.Stand | ask.Claim | ask.Leave
_NOT_IN_SOLO = _PERSONAL | ask.AddComputer | ask.Remove | ask.HandOver
_BY_SEAT = ask.Sit | ask.AddComputer | ask.Remove | ask.Replay | ask.HandOver


class Errand(Enum):
    """What takes a player from the lobby's or the table's screen to menus and forms."""

    NEW_TABLE = auto()
    CHANGE_TABLE = auto()
    SHARE_KEYBOARD = auto()
    REVIEW = auto()
    LEARN = auto()
    LEAGUE = auto()
    PASSPHRASE = auto()
    LEAVE = auto()


@dataclass(frozen=True)
class Command:
    """`words` is what plain mode types for it.

    If there is a `question`, it is asked first. If it `takes` something, a name say, the player's
    text is what `run` gets. Somebody is waiting for one that `is_awaited`. It sends `request` from
    each of us who may, unless it is `only_for` one.
    """

    words: str
    title: str
    run: Run = field(compare=False)
    question: str = ""
    takes: str = ""
    is_awaited: bool = False
    request: Request | None = None
    only_for: Session | None = None

    @property
    def is_one_of_many(self) -> bool:
        """There is one like it for each seat, or each person."""
        return bool(self.only_for) or isinstance(self.request, _BY_SEAT)


@dataclass(frozen=True)
class Detour:
    """Offered like a command, but a flow carries it out."""

    words: str
    title: str
    errand: Errand


def table_commands(
    players: LocalPlayers, is_solo: bool, kind: type[Request] = Request
) -> dict[str, Command]:
    """Those that the server allows any of us now, by their words."""
    commands: dict[str, Command] = {}
    for session in players.sessions:
        for request in _allowed(session):
            if isinstance(request, kind) and not (is_solo and isinstance(request, _NOT_IN_SOLO)):
                for command in _commands_for(request, session, players):
                    commands.setdefault(command.words, command)
    return commands


def table_detours(players: LocalPlayers, is_solo: bool) -> dict[str, Detour]:
    may_change = players.host and ask.Configure() in _allowed(players.host)
    is_idle = not (players.is_playing or players.is_practising)
    is_watching = not (players.seated or is_solo)
    board, view = (players.table.board, players.table.view) if players.table else (None, None)
    has_hands = board and board.cards and view and (view.hand_ended or view.hand_number > 1)
    offered = {
        Detour("review", replays.REVIEW_WITH_COACH, Errand.REVIEW): has_hands,
        Detour("learn", replays.LEARN_TO_PLAY, Errand.LEARN): is_idle and not is_solo,
        Detour("change", playing.CHANGE_TABLE, Errand.CHANGE_TABLE): may_change,
        Detour("league", rankings.LEAGUE, Errand.LEAGUE): is_idle or is_watching,
        Detour("share", joining.SHARE_KEYBOARD, Errand.SHARE_KEYBOARD): not is_solo,
        Detour("passphrase", joining.PROTECT_NAME, Errand.PASSPHRASE): not is_solo,
    }
    return {detour.words: detour for detour, holds in offered.items() if holds}


def _allowed(session: Session) -> Iterator[Request]:
    """A request of a later release is passed over."""
    for fields in (session.table and session.table.allowed) or []:
        with suppress(Refusal):
            if isinstance(request := FROM_CLIENT.parse(fields), Request):
                yield request


def _commands_for(request: Request, session: Session, players: LocalPlayers) -> Iterator[Command]:
    """Where people share the keyboard, it must be clear whom a personal command is for."""
    table, name = session.table, session.welcome.name
    is_personal = isinstance(request, _PERSONAL) and len(players.sessions) > 1
    run: Run = partial(_send, players, request)
    command = table and _command(request, table, session.welcome.player, players, run)
    if not (table and command):
        return
    command = replace(command, request=request)
    if not is_personal:
        yield command
        return
    title = playing.FOR_ONE_OF_US.format(name=name, title=command.title)
    run = partial(_send, players, request, only=session)
    yield replace(command, words=f"{command.words} {name}", title=title, run=run, only_for=session)
    if isinstance(request, ask.Leave):
        question = leaving.leave_question(table.table, players.numbers)
        yield replace(command, title=playing.ALL_LEAVE, question=question)


def _command(
    request: Request, table: Snapshot, player: int, players: LocalPlayers, run: Run
) -> Command | None:
    seats = dict(enumerate(table.table.seats))
    match request:
        case ask.Ready():
            return Command("ready", playing.GO_ON, run)
        case ask.StandIn(on=on) if on != players.in_demo:
            return Command("demo", key_labels.DEMO_ON if on else key_labels.DEMO_OFF, run)
        case ask.Sit(seat=int(seat)) if sitter := seats.get(seat):
            return Command(f"sit {seat + 1}", playing.take_seat(sitter, player), run)
        case ask.Sit(seat=int(seat)):
            return Command(f"sit {seat + 1}", playing.SIT.format(number=seat + 1), run)
        case ask.Claim(seat=None):
            return Command("unclaim", playing.WITHDRAW_CLAIM, run)
        case ask.Claim(seat=int(seat)) if sitter := seats.get(seat):
            return Command(f"claim {seat + 1}", playing.CLAIM.format(name=sitter.name), run)
        case ask.Stand():
            return Command("stand", playing.STAND, run, leaving.stand_question(table.table))
        case ask.Leave():
            question = leaving.leave_question(table.table, [player])
            return Command("leave", playing.LEAVE, run, question)
    return _hosts_command(request, table, run)


def _hosts_command(request: Request, table: Snapshot, run: Run) -> Command | None:
    info = table.table
    seats = dict(enumerate(info.seats))
    watchers = {watcher.player: watcher.name for watcher in info.watchers}
    claims = {claim.player: claim for claim in info.claims}
    people = watchers | {sitter.player: sitter.name for sitter in info.seats if sitter}
    loss = playing.COUNTS_AS_LOSS * bool(info.options.get("rated") and table.seat is not None)
    match request:
        case ask.Restart() | ask.Rematch() if info.practice:
            return Command("again", replays.START_AGAIN, run)
        case ask.Start():
            title = key_labels.START if all(seats.values()) else playing.START_AND_FILL
            return Command("start", title, run, leaving.start_question(info))
        case ask.Rematch():
            return Command("rematch", playing.REMATCH, run, leaving.start_question(info))
        case ask.Pause(on=True):
            return Command("pause", playing.PAUSE, run)
        case ask.Pause():
            return Command("resume", playing.PLAY_ON, run, is_awaited=True)
        case ask.End():
            return Command("end", playing.END, run, playing.END_QUESTION + loss)
        case ask.Restart() if question := leaving.start_question(info):
            question = playing.RESTART_WITHOUT.format(question=question)
            return Command("restart", playing.RESTART, run, question + loss)
        case ask.Restart():
            return Command("restart", playing.RESTART, run, playing.RESTART_QUESTION + loss)
        case ask.Consent(player, yes) if claim := claims.get(player):
            words = f"{'allow' if yes else 'refuse'} {claim.name}"
            return Command(
                words, playing.consent(claim, info, yes), run, is_awaited=not claim.agreed
            )
        case ask.Replay(dealer=seat) if sitter := seats.get(seat):
            return Command(f"replay {seat + 1}", playing.SAME_DECK.format(name=sitter.name), run)
        case ask.AddComputer(seat=int(seat)):
            return Command(
                f"add {seat + 1}", playing.ADD_COMPUTER.format(number=seat + 1), run, takes="name"
            )
        case ask.Remove(seat=int(seat)) if sitter := seats.get(seat):
            question = "" if sitter.is_computer else playing.BAR_QUESTION.format(name=sitter.name)
            return Command(
                f"remove {seat + 1}", playing.REMOVE.format(name=sitter.name), run, question
            )
        case ask.Remove(player=int(player)) if name := watchers.get(player):
            title = playing.REMOVE_WATCHER.format(name=name)
            return Command(f"bar {player}", title, run, playing.BAR_QUESTION.format(name=name))
        case ask.HandOver(player) if name := people.get(player):
            question = playing.HAND_OVER_QUESTION.format(name=name)
            return Command(f"host {name}", playing.HAND_OVER_TO.format(name=name), run, question)
    return None


async def _send(
    players: LocalPlayers, request: Request, text: str, only: Session | None = None
) -> None:
    """From each of us who may. A replay is the host's `ready`, so the others then say theirs."""
    named = {"name": text.strip() or None} if isinstance(request, ask.AddComputer) else {}
    senders = [s for s in ([only] if only else players.sessions) if request in _allowed(s)]
    # Leaving last, the owner does not first pass the table to somebody who is leaving too.
    for session in reversed(senders) if isinstance(request, ask.Leave) else senders:
        await session.request(structs.replace(request, **named))
    if isinstance(request, ask.Replay):
        await _send(players, ask.Ready(), "")
