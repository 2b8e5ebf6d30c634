import re

from msgspec.structs import replace

from fantan_protocol.cards import pretty
from fantan_protocol.messages.game import BetsChanged
from fantan_protocol.messages.record import Bet
from fantan_protocol.messages.table import TableChanged
from fantan_protocol.records.audit import Finding, Verdict
from tests.client.staging import at_table, dealt_match, play_until, snapshot_of


async def test_somebody_who_comes_back_reads_the_hand_so_far():
    match = play_until(dealt_match(), lambda hand: hand.turns == 4)
    async with at_table(match) as staging:
        await staging.press("l")
        assert all(f"played {pretty(card)}" in staging.text for card in match.hand.layout.cards)
        assert len(re.findall(r"(Ann|Bo|Cy|Di) (played|passed)", staging.text)) >= 4


async def test_a_bet_is_logged_once():
    bets = [Bet("fan", (2,), 10)]
    async with at_table(dealt_match("bank", 3)) as staging:
        staging.ui.preferences.meet("bank")
        await staging.tell(*(BetsChanged(1, bets, ready) for ready in (False, True)))
        await staging.tell(BetsChanged(2, bets, ready=True))
        assert staging.text.count("10 on 2") == 2
        assert "Bo is ready" in staging.text and "Cy bet 10 on 2" in staging.text


async def test_the_mark_of_a_fair_deal_ends_with_its_match():
    match = dealt_match()
    async with at_table(match) as staging:
        staging.client.players.lead.on_update(Verdict(Finding.PROVED, 1))
        assert "deal 1 proved fair" in staging.text
        await staging.tell(TableChanged(replace(snapshot_of(match).table, match="m2")))
        assert "proved fair" not in staging.text


async def test_the_winners_row_adds_up():
    match = play_until(dealt_match(), lambda hand: hand.ending)
    ended = match.hand.ending
    async with at_table(match) as staging:
        name = snapshot_of(match).table.seats[ended.winner].name
        row = re.search(rf"│ {name} +([-+\d ]+)│", staging.text.partition("is over")[2])[1]
        *parts, net, chips = map(int, row.split())
        assert (sum(parts), parts[-1], chips) == (net, ended.won, 100 + net)
