"""Answering a prompt, and asking for a hint about it."""

from functools import partial
from itertools import chain

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import sentences, tr, trn
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.table import Hinted
from fantan_rules import Wager
from fantan_server.bots.bot_pool import Question
from fantan_server.match.live_match import LiveMatch
from fantan_server.sessions.identities import Account
from fantan_server.table.effects import Advise, Ask, Effects, Signal
from fantan_server.table.model import Table
from fantan_server.table.people import Hold
from fantan_server.table.play import follow, move_in
from fantan_server.table.settling import settle


def move(table: Table, who: Account, request: ask.Move | ask.PlaceBets) -> Effects | None:
    (seat, person), match, move = table.sitting(who), table.match, move_in(request)
    if match.repeats(seat, request.prompt, move):
        return None
    was_away = person.hold is Hold.STOOD_IN_FOR
    try:
        turn = match.turn_for(seat, request.prompt)
        most = table.world.config.limits.bet_changes
        if turn.changes >= most and isinstance(move, Wager) and not move.ready:
            why = trn(
                "You have changed your bets {count} time: say ready.",
                "You have changed your bets {count} times: say ready.",
                most,
            )
            raise Refusal(Code.BAD_BET, why)
        outcomes = match.play(turn, move, is_own=True)
    except Refusal as refusal:
        if was_away:
            note = tr("A stand-in has your seat until you move in time, or dismiss it.")
            refusal.message = sentences(refusal.message, note)
        raise
    if not was_away:
        return follow(table, outcomes)
    person.hold = Hold.OWN
    return chain(follow(table, outcomes), settle(table))


def hint(table: Table, who: Account, request: ask.Hint) -> Effects:
    """However often a hint is asked for, the computer players are asked once."""
    if not table.terms.table.hints:
        raise Refusal(Code.BAD_OPTION, tr("This table has no hints."))
    match = table.match
    turn = match.turn_for(table.sitting(who)[0], request.prompt)
    if turn.hint is None or not (turn.hint.askers or turn.hint.answer):
        turn.hint = match.question(turn, for_stand_in=False)
        yield Ask(turn.hint, partial(_tell_of_hint, table, match, turn.hint))
    yield Advise(turn.hint)


def _tell_of_hint(table: Table, match: LiveMatch, hint: Question) -> Effects:
    if hint.answer and table.in_match and table.match is match:
        part = match.parts[hint.prompt.seat]
        part.hints, match.assisted = part.hints + 1, True
        yield Hinted(hint.prompt.seat, part.holder.name)
        yield Signal.SAVE
