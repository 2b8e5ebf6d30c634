"""What a person may ask of their table now, besides moving and chatting."""

from collections.abc import Iterator

from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Request
from fantan_protocol.messages.table import Snapshot
from fantan_protocol.rules import find_game


def is_onlooker(table: Snapshot, player: int) -> bool:
    """All who are, are allowed the same."""
    info = table.table
    named = (info.host, *info.seats, *info.claims)
    return player not in table.waiting_for and all(not n or n.player != player for n in named)


def allowed(table: Snapshot, player: int) -> Iterator[Request]:
    info = table.table
    if info.practice:
        yield ask.Restart() if info.state == "playing" else ask.Rematch()
        yield ask.Leave()
        return
    playing, is_host = info.state == "playing", info.host and info.host.player == player
    if player in table.waiting_for:
        yield ask.Ready()
    is_rated = playing and info.options.get("rated")
    if playing and not is_rated and table.seat is not None and (sitter := info.seats[table.seat]):
        yield ask.StandIn(on=sitter.stand_in != "demo")
    if is_host:
        yield from _starts(table)
    for seat, sitter in enumerate(info.seats):
        if sitter is None or (sitter.player == player and table.seat is None):
            yield ask.Sit(seat=seat)
    if any(claim.player == player for claim in info.claims):
        yield ask.Claim(None)
    elif playing and not is_rated and all(s and s.player != player for s in info.seats):
        yield from (ask.Claim(n) for n, s in enumerate(info.seats) if s and s.may_be_claimed)
    if table.seat is not None:
        yield ask.Stand()
    yield ask.Leave()
    if is_host:
        for seat, sitter in enumerate(info.seats):
            if sitter is None:
                yield ask.AddComputer(seat)
            elif seat != table.seat and not (
                sitter.presence == "left" or is_rated or (playing and sitter.is_computer)
            ):
                yield ask.Remove(seat=seat)
        yield from (ask.Remove(player=who.player) for who in info.watchers if who.player != player)


def _starts(table: Snapshot) -> Iterator[Request]:
    match table.table.state:
        case "waiting":
            yield ask.Start(fill=True)
        case "finished":
            yield ask.Rematch(fill=True)
        case "playing":
            if table.table.on_hold or table.table.pauses_left != 0:
                yield ask.Pause(on=not table.table.on_hold)
            if table.seat is not None or not table.table.options.get("rated"):
                yield from [ask.End()] * (table.view is not None)
                yield ask.Restart()
    if table.table.state != "playing":
        yield ask.Configure()
    for claim in table.table.claims:
        yield from (
            ask.Consent(claim.player, yes) for yes in (True, False) if not (yes and claim.agreed)
        )
    view = table.view
    if view and view.hand_ended and not view.match_ended and view.options.get("replay"):
        in_match = find_game(view.game).scoring.in_match(view.totals)
        yield from (ask.Replay(seat) for seat, is_in in enumerate(in_match) if is_in)
