"""From hand to hand: the deal, what follows from a move, and the time for results."""

from collections.abc import Iterable
from itertools import chain

from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.table import Committed, ReviewChanged
from fantan_rules import Move, Wager, parse_move
from fantan_server.match.hand_log import HandLog
from fantan_server.match.live_match import Outcome
from fantan_server.table import results
from fantan_server.table.effects import Effects, Signal
from fantan_server.table.model import Table
from fantan_server.table.people import Hold, Member, Presence
from fantan_server.table.settling import settle

# Only a match's first deal waits for contributions: for later ones there was a whole hand's time.
CONTRIBUTION_SECONDS = 2.0
# With nobody to say ready, a result stays up for this many of the table's paces.
_PACES_TO_SHOW_A_RESULT = 4


def move_in(request: ask.Move | ask.PlaceBets) -> Move:
    if isinstance(request, ask.Move):
        return parse_move(request.move)
    return Wager(tuple(request.bets), request.ready)


def follow(table: Table, outcomes: Iterable[Outcome]) -> Effects:
    """Tell what came of a deal or a move. If it has ended the hand, go on to what comes next."""
    return iter(outcomes) if table.match.turns else chain(outcomes, _after_hand(table))


def _after_hand(table: Table) -> Effects:
    match = table.match
    assert match.hand
    match.hand.ended_seq = table.seq
    yield match.last_record
    yield Signal.SAVE
    if match.engine.ending or table.is_playing_out:
        yield from results.finish(table)
        yield from settle(table)
        return
    match.waiting_for = [player for player, m in table.members.items() if _reviews(table, m)]
    match.is_reviewed = bool(match.waiting_for)
    if match.is_reviewed:
        yield ReviewChanged(match.waiting_for, None)
    if table.claims:
        yield from settle(table)
    yield from deal_if_due(table)


def _reviews(table: Table, member: Member) -> bool:
    """A host who only watches holds nobody up, unless they may want the deck again."""
    account, options = member.account, table.terms.table
    if not (options.review_seconds and account.wishes.reviews and member.presence is Presence.HERE):
        return False
    if own := table.own_seat(account.id):
        return own[1].hold is Hold.OWN
    return account is table.host and (options.replay or not table.match.people)


def next_deal_at(table: Table) -> float:
    """By the match's stopwatch."""
    match, options = table.match, table.terms.table
    if match.hand is None:
        return match.called_at + CONTRIBUTION_SECONDS * _awaits_contribution(table)
    if match.is_reviewed:
        return match.called_at + options.review_seconds * bool(match.waiting_for)
    return match.called_at + _PACES_TO_SHOW_A_RESULT * options.pace_ms / 1000


def _awaits_contribution(table: Table) -> bool:
    return any(
        member.presence is Presence.HERE
        and member.account.wishes.contributes
        and (seat := table.seat_of(member.account)) is not None
        and table.shuffler.contributions[seat] is None
        for member in table.members.values()
    )


def deal_if_due(table: Table) -> Effects:
    match = table.match
    if not match.stopwatch.running or match.stopwatch.read() < next_deal_at(table):
        return
    dealer, match.replay_dealer, match.waiting_for = match.replay_dealer, None, []
    yield Signal.SAVE
    if dealer is not None and match.hand:
        proof = match.hand.proof
    else:
        proof = table.shuffler.draw()
        yield Committed(table.shuffler.next_deal)
    log = HandLog(match.engine.progress, proof, dealer, match.next_prompt)
    yield from follow(table, match.deal(log, table.world.deals.shuffle(proof)))
