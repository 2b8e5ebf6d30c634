"""Who may ask a table for what, and when."""

from collections.abc import Callable
from functools import partial

from fantan_protocol.cards import READY, parse_move
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Reply
from fantan_protocol.messages.replies import Advice, Contributed, Error, Left, Ok
from fantan_protocol.messages.table import TableState
from fantan_protocol.rules import Move, Wager
from fantan_server.match.live_match import Play
from fantan_server.names import checked_text
from fantan_server.sessions.accounts import Player
from fantan_server.sessions.rate_limits import Bucket
from fantan_server.table.table import Table

_STATE_WORDS = {
    "waiting": "no match has started yet",
    "playing": "a match is being played",
    "finished": "the match is over",
}


def is_awaited(table: Table, player: Player, request: object) -> bool:
    """Whether the table is waiting for just this, in which case no rate limit may hold it up."""
    play, seat = table.play, player.seat
    if type(request) is ask.Move or (type(request) is ask.PlaceBets and request.ready):
        return play is not None and seat in play.turns.open
    if type(request) is ask.Contribute:
        return seat is not None and not table.dealer.has_contribution(seat)
    return type(request) is ask.Ready and play is not None and player.id in play.state.waiting_for


def handle(
    table: Table, player: Player, request: ask.TableRequest, reply_later: Callable[[Reply], None]
) -> Reply | None:
    """The reply, or None if it will go to `reply_later`. Raises `Refusal`."""
    match request:
        case ask.Move():
            _move(table, player, request.prompt, parse_move(request.move))
        case ask.PlaceBets():
            _move(table, player, request.prompt, Wager(tuple(request.bets), request.ready))
        case ask.Contribute():
            return _contribute(table, player, request)
        case ask.Ready():
            if table.play:
                table.play.review.excuse(player)
        case ask.Hint():
            _hint(table, player, request.prompt, reply_later)
            return None
        case ask.StandIn():
            seat = _seat_of(player)
            _match_in_play(table)
            table.set_stand_in(seat, "demo" if request.on else None)
        case ask.Chat():
            _chat(table, player, request.text)
        case ask.Sit():
            table.sit(player, request.seat)
        case ask.Stand():
            _seat_of(player)
            table.stand(player)
        case ask.Leave():
            table.remove(player, Left("asked", "you left the table"))
        case _:
            _for_the_host(table, player, request)
    return Ok()


def _for_the_host(table: Table, player: Player, request: ask.TableRequest) -> None:
    host = table.seating.host
    if player is not host:
        raise Refusal(
            Code.NOT_HOST, f"only the host{f', {host.name},' if host else ''} may do that"
        )
    match request:
        case ask.AddComputer():
            _require(table, "waiting", "finished")
            longest = table.services.config.limits.name_length
            name = checked_text(request.name, longest, "a name") if request.name else None
            table.add_computer(request.seat, name, request.strategy)
        case ask.Remove():
            _remove(table, player, request)
        case ask.Start():
            _require(table, "waiting")
            table.start_match(request.fill)
        case ask.Restart():
            _require(table, "playing")
            table.start_match()
        case ask.Rematch():
            _require(table, "finished")
            table.start_match(request.fill)
        case ask.Replay():
            _match_in_play(table).replay(player, request.dealer)


def _move(table: Table, player: Player, number: int, move: Move) -> None:
    seat = _seat_of(player)
    if table.play is None:
        raise Refusal(Code.NOT_YOUR_TURN, _STATE_WORDS["waiting"])
    was_away = table.seating[seat].stand_in == "away"
    try:
        table.play.answer(seat, number, move)
    except Refusal as refusal:
        if was_away:
            refusal.message += " (a stand-in has your seat until you move in time, or dismiss it)"
        raise
    if was_away and table.is_playing:
        table.set_stand_in(seat, None)


def _contribute(table: Table, player: Player, request: ask.Contribute) -> Contributed:
    seat = _seat_of(player)
    if player.is_computer:
        raise Refusal(Code.NOT_SEATED, "the server's own computer players do not contribute")
    table.dealer.contribute(seat, request.deal, request.value)
    table.save()
    if table.play:
        table.play.review.attend_soon()
    return Contributed(request.deal, seat, request.value)


def _hint(table: Table, player: Player, number: int, reply_later: Callable[[Reply], None]) -> None:
    seat = _seat_of(player)
    play = _match_in_play(table)
    turn = play.turn_for(seat, number)
    play.turns.consult(turn, partial(_advise, play, reply_later))


def _advise(play: Play, reply: Callable[[Reply], None], move: Move | None) -> None:
    if move is None:
        reply(Error(Code.NO_BOTS, "no computer player is available to ask"))
        return
    play.state.assisted = True
    play.table.save()
    reply(Advice(READY, list(move.bets)) if isinstance(move, Wager) else Advice(move))


def _chat(table: Table, player: Player, text: str) -> None:
    limits = table.services.config.limits
    text = checked_text(text, limits.chat_length, "a chat line")
    if player.chats is None:
        player.chats = Bucket("chat lines", limits.chats_per_minute / 60, limits.chat_burst)
    player.chats.spend(table.services.clock.now())
    table.say(player, text)


def _remove(table: Table, host: Player, request: ask.Remove) -> None:
    seating = table.seating
    if (request.seat is None) == (request.player is None):
        raise Refusal(Code.BAD_FIELD, 'remove: give one of "seat" and "player"')
    if request.seat is None:
        target = next((member for member in seating.members if member.id == request.player), None)
    else:
        seating.check_exists(request.seat)
        target = next((who for who in seating.everyone() if who.seat == request.seat), None)
    if target is None:
        raise Refusal(Code.BAD_SEAT, "there is no such player at the table")
    if target is host:
        raise Refusal(Code.BAD_SEAT, "you cannot remove yourself: stand, or leave")
    if target.is_computer:
        _require(table, "waiting", "finished")
        table.remove_computer(target)
    else:
        seating.barred.add(target.id)
        table.remove(target, Left("removed", f"{host.name} removed you from the table"))


def _seat_of(player: Player) -> int:
    if player.seat is None:
        raise Refusal(Code.NOT_SEATED, "you are watching, and have no seat")
    return player.seat


def _require(table: Table, *states: TableState) -> None:
    if table.state not in states:
        raise Refusal(Code.WRONG_STATE, f"not now: {_STATE_WORDS[table.state]}")


def _match_in_play(table: Table) -> Play:
    _require(table, "playing")
    assert table.play
    return table.play
