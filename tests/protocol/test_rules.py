import random
from fractions import Fraction

import pytest

from fantan_protocol.cards import DECK, cards_in, pretty
from fantan_protocol.errors import Refusal
from fantan_protocol.messages.record import Bet
from fantan_protocol.records.files import read_path
from fantan_rules import (
    CARD_GAMES,
    GAMES,
    Deal,
    Progress,
    Shuffle,
    Sight,
    Wager,
    parse_move,
)
from fantan_rules.bets import HEAPS, PAYTABLES, house_edge
from fantan_rules.moves import MOVES
from fantan_rules.records.playback import play_back
from tests.cases import case_file
from tests.protocol.playouts import ToldMatch, positions, random_hand, random_match, random_move

CHIP_GAMES = [name for name in CARD_GAMES if GAMES[name].unit == "chips"]
EVERY_MOVE = {text: move for text, move in MOVES.items() if text not in ("give", "discard")}


def is_refused(hand, seat, move):
    try:
        hand.play(seat, move)
    except Refusal:
        return True
    return False


@pytest.mark.parametrize(
    "name", ["cards", "bank", "regional", "house", "ristiseiska-recorded", "family"]
)
def test_reference_records_give_their_results(name):
    entries = list(read_path(case_file(f"{name}.jsonl")))
    assert len(entries) >= 80
    for entry in entries:
        assert play_back(entry.record).result == entry.record.result, entry.line


@pytest.mark.parametrize("name", [*CHIP_GAMES, "bank"])
def test_chips_are_conserved_and_every_match_ends(name):
    for seed in range(60):
        rng = random.Random(seed)
        match = random_match(name, rng)
        # Short stacks, so that players run out of chips in every way that they can.
        match.progress = Progress([rng.randint(2, 25) for _ in match.progress.totals])
        chips = sum(match.progress.totals)
        for moves, hand in enumerate(positions(match, rng)):
            assert sum(hand.totals) + hand.pool == chips and min(hand.totals) >= 0
            assert moves < 200_000
        assert sum(match.ending.totals) + match.ending.pool == chips
        assert (
            len(match.ending.chart) <= 66 and match.ending.chart[-1].totals == match.ending.totals
        )


@pytest.mark.parametrize("name", CARD_GAMES)
def test_exactly_the_offered_moves_are_accepted(name):
    for seed in range(4):
        rng = random.Random(seed)
        match = random_hand(name, rng)
        for hand in positions(match, rng):
            (seat,) = hand.movers
            prompt = hand.prompt(seat)
            assert prompt.moves and ("pass" in prompt.moves) == (prompt.pass_cost is not None)
            for text, move in EVERY_MOVE.items():
                assert text in prompt.moves or is_refused(hand, seat, move), text
            with pytest.raises(Refusal, match="not your turn"):
                hand.play((seat + 1) % len(hand.hands), parse_move(prompt.moves[0]))
            assert hand.prompt(seat) == prompt
            for move in prompt.moves[:3] + prompt.moves[-1:]:
                trial = hand.copy()
                happening = trial.play(seat, parse_move(move))[0]
                assert move != "pass" or happening.paid == prompt.pass_cost
            assert hand.prompt(seat) == prompt


@pytest.mark.parametrize("name", GAMES)
def test_views_and_records_agree_with_the_engine(name):
    rng = random.Random(1)
    match = random_match(name, rng, hands=2, **({"length": "hands"} if name in CHIP_GAMES else {}))
    for hand in positions(match, rng):
        seat = hand.movers[0]
        view, prompt = match.view(Sight(seat)), hand.prompt(seat)
        assert (view.hand, view.layout) == (prompt.hand, prompt.layout)
        assert (view.totals, view.pool) == (hand.totals, hand.pool)
    record = match.hand.record()
    assert play_back(record).result == record.result


def match_at(totals, pool=0, dealer=0, name="sevens", **options):
    game = GAMES[name]
    return ToldMatch(game, game.rules(options), Progress(totals, pool, 0, dealer))


def outcome(totals, pool=0, dealer=0, played=1, **options):
    game = GAMES["sevens"]
    return game.scoring.outcome(game.rules(options), totals, pool, played, dealer)


def test_match_lengths():
    assert outcome([50, 50, 200], played=9) is None
    assert outcome([50, 50, 200], played=10) == ([2], [50, 50, 200], 0)
    assert outcome([0, 100, 200], played=2).winners == [2]
    assert outcome([50, 50, 200], played=500, length="classic") is None
    assert outcome([0, 100, 200], length="classic").winners == [2]
    assert outcome([0, 100, 200], played=500, length="last-chip") is None
    assert outcome([0, 0, 293], pool=7, length="last-chip") == ([2], [0, 0, 300], 0)


def test_shared_winners_split_the_pool_with_odd_chips_from_the_dealers_left():
    assert outcome([90, 10, 90, 90], 8, dealer=2, hands=1) == ([0, 2, 3], [92, 10, 92, 94], 0)


def test_booty_is_for_a_sole_winner():
    assert outcome([90, 10, 80], 3, hands=1, booty=True).totals == [183, 0, 0]
    assert outcome([90, 10, 90], 0, hands=1, booty=True).totals == [90, 10, 90]


def test_an_ante_can_end_the_match_before_the_deal():
    assert outcome([1, 100, 199]) == ([2], [0, 99, 201], 0)
    assert outcome([1, 1, 1, 0], pool=9) == ([0, 1, 2], [4, 4, 4, 0], 0)


def test_a_player_whom_the_ante_breaks_is_not_dealt_in():
    match = match_at([100, 1, 100, 100], dealer=3)
    match.deal(Shuffle(DECK))
    view = match.view(Sight(2))
    assert (view.dealer, view.turn, view.counts) == (0, 2, [17, 0, 18, 17])
    assert (view.totals, view.pool) == ([99, 0, 99, 99], 4)


def test_the_equity_chip_can_kill_a_hand_and_the_pool_stays():
    match = match_at([2, 100, 100, 100, 100], dealer=4, equity=True)
    match.deal(Shuffle(DECK))
    assert (match.hand.ending.winner, match.hand.ending.pool) == (None, 8)
    match.deal(Shuffle(DECK))
    view = match.view(Sight())
    assert (view.hand_number, view.dealer, view.pool) == (2, 1, 12)


def test_what_a_pass_costs():
    game = GAMES["sevens"]
    by_suit = [list(DECK[13 * suit : 13 * suit + 13]) for suit in range(4)]
    by_suit[1][6], by_suit[2][0] = by_suit[2][0], by_suit[1][6]
    hand = game.start(game.rules({}), Deal(3, [100] * 4, hands=by_suit))
    costs = []
    for move in ("7S", "pass", "7D", "7C", "pass"):
        costs.append(hand.prompt(hand.turn).pass_cost)
        hand.play(hand.turn, parse_move(move))
    assert costs == [10, 1, 10, 10, 5]


@pytest.mark.parametrize(
    ("name", "options", "laid", "card", "why"),
    [
        ("sevens", {}, [], "8H", "the 7♥ must be down first"),
        ("sevens", {}, ["7H"], "9H", "the 8♥ must be down first"),
        ("sevens", {}, ["7H"], "2H", "the 3♥ must be down first"),
        ("five-or-nine", {}, [], "7H", "the first card must be a 5 or 9"),
        ("five-or-nine", {}, ["9S"], "5H", "the 9♥ must be down first"),
        ("original", {}, ["5H"], "KH", "the Q♥ or A♥ must be down first"),
        ("play-or-pay", {}, ["KH"], "QH", "the A♥ comes next"),
        ("british", {}, [], "7S", "the 7♦ must be led"),
        ("british", {"ace_high": True}, ["7D"], "AD", "the K♦ must be down first"),
        ("ristiseiska", {}, ["7C"], "8C", "the 6♣ must be down first"),
        ("ristiseiska", {}, ["7C", "6C"], "5C", "the 8♣ must be down first"),
        ("shichi-narabe", {}, ["7C", "9C"], "TC", "the 8♣ must be down first"),
    ],
)
def test_a_card_that_does_not_fit_says_why(name, options, laid, card, why):
    game = GAMES[name]
    layout = game.layout_after(game.rules(options), laid)
    assert (
        card not in cards_in(layout.fits)
        and layout.why_not(card) == f"Not the {pretty(card)}: {why}."
    )


def test_stranded_cards_join_the_row_when_it_reaches_them():
    game = GAMES["shichi-narabe"]
    layout = game.layout_after(game.rules({}), ["7S", "7H", "7D", "7C", "9C", "TC"])
    assert layout.stranded() == ["9C", "TC"] and "JC" not in cards_in(layout.fits)
    layout.lay("8C")
    assert layout.stranded() == [] and "JC" in cards_in(layout.fits)


@pytest.mark.parametrize(
    ("odds", "kind", "percent"),
    [
        ("classic", "fan", "6.25"),
        ("macau", "fan", "3.75"),
        ("macau", "nim", "2.5"),
        ("macau", "kwok", "2.5"),
        ("macau", "nga-tan", "1.25"),
        ("macau", "sheh-sam-hong", "1.25"),
    ],
)
def test_house_edges_follow_exactly_from_the_payouts(odds, kind, percent):
    game, shape = GAMES["bank"], PAYTABLES[odds][kind]
    stake = 1200  # No rounding: every denominator divides it.
    bet = Bet(kind, (1, 2, 3)[: shape.win_count], stake, (4,)[: shape.push_count])
    kept = 0
    for heap in HEAPS:
        hand = game.start(game.rules({"odds": odds}), Deal(0, [stake], heap=heap))
        hand.play(0, Wager((bet,)))
        kept += hand.ending.pool
    assert Fraction(kept, stake * len(HEAPS)) == Fraction(percent) / 100 == house_edge(shape)


def test_the_bank_match_ends_when_nobody_is_left_to_bet():
    match = match_at([5, 0], name="bank")
    match.deal(Shuffle((), heap=61))
    match.play(0, Wager((Bet("fan", (2,), 5),)))
    assert (match.ending.winners, match.ending.hands, match.ending.pool) == ([], 1, 5)


def test_the_banker_rotates_past_those_who_are_out():
    match = match_at([50, 0, 50], name="bank", banker="rotate")
    bankers = []
    for _ in range(3):
        match.deal(Shuffle((), heap=61))
        bankers.append(match.hand.banker)
        match.play(match.hand.movers[0], "ready")
    assert bankers == [2, 0, 2]


def test_the_bankers_cover_counts_every_seats_bets():
    game = GAMES["bank"]
    hand = game.start(game.rules({"banker": "rotate"}), Deal(0, [100] * 3, heap=61))
    hand.play(1, Wager((Bet("fan", (1,), 30),), ready=False))
    with pytest.raises(Refusal, match="would owe 109 if 1 came"):
        hand.play(2, Wager((Bet("fan", (1,), 10),)))
    hand.play(2, Wager((Bet("fan", (1,), 10), Bet("fan", (2,), 10))))


def true_order(game, hand, view):
    """The unseen cards in the order that gives the real position."""
    hidden = [seat for seat in range(len(hand.held)) if seat != view.seat]
    masks = [by_seat[seat] for by_seat in (hand.held, hand.face_down) for seat in hidden]
    return [card for mask in masks for card in cards_in(mask)] + hand.stock


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_position_built_from_a_view_plays_on_as_the_real_one(name):
    game = CARD_GAMES[name]
    for seed in range(8):
        rng = random.Random(seed)
        match = random_hand(name, rng)
        for hand in positions(match, rng):
            if rng.random() < 0.8:
                continue
            view = match.view(Sight(rng.randrange(len(hand.held))))
            real, built = (
                hand.copy(),
                game.position(match.rules, view, true_order(game, hand, view)),
            )
            while not real.ending:
                assert built.prompt(built.turn) == real.prompt(real.turn)
                seat, move = real.turn, random_move(real, real.turn, rng)
                assert built.play(seat, move) == real.play(seat, move)


def test_a_guess_must_hold_each_unseen_card_once():
    game, rng = CARD_GAMES["sevens"], random.Random(0)
    match = random_match("sevens", rng)
    hand = next(positions(match, rng))
    view = match.view(Sight(hand.turn))
    guess = rng.sample(unseen := game.unseen_cards(view), len(unseen))
    built = game.position(match.rules, view, guess)
    assert built.hands != hand.hands and built.prompt(hand.turn) == hand.prompt(hand.turn)
    for wrong in (guess[1:], [*guess[1:], view.hand[0]]):
        with pytest.raises(ValueError, match="each unseen card once"):
            game.position(match.rules, view, wrong)


def test_with_stalling_off_a_second_pass_waits_for_a_card():
    game = GAMES["sevens"]
    sevens = [card for card in DECK if card[0] == "7"]
    rest = [card for card in DECK if card[0] != "7"]
    deal = Deal(3, [100] * 4, hands=[sevens + rest[:9], rest[9:22], rest[22:35], rest[35:]])
    for stalling in (True, False):
        hand = game.start(game.rules({"stalling": stalling}), deal)
        for _ in range(4):
            hand.play(hand.turn, parse_move("pass"))
        assert ("pass" in hand.prompt(0).moves) == stalling
    with pytest.raises(Refusal, match="no card has been laid since your last pass"):
        hand.play(0, parse_move("pass"))
    for move in ("7C", "pass", "pass", "pass"):
        hand.play(hand.turn, parse_move(move))
    assert "pass" in hand.prompt(0).moves


@pytest.mark.parametrize(("tunnel", "fits"), [("off", "5S"), ("open", "AS 5S"), ("one-way", "AS")])
def test_the_tunnel(tunnel, fits):
    game = GAMES["shichi-narabe"]
    layout = game.layout_after(game.rules({"tunnel": tunnel}), [rank + "S" for rank in "7689TJQK3"])
    assert [card for card in cards_in(layout.fits) if card[1] == "S"] == fits.split()
    assert layout.stranded() == ["3S"]


def test_cinquillo_deals_the_proved_order_without_eights_nines_and_tens():
    hands = GAMES["cinquillo"].deal({}, Shuffle(DECK), 2, [0, 0, 0]).hands
    assert [len(cards) for cards in hands] == [14, 13, 13]
    assert hands[1][:4] == ["2S", "5S", "JS", "AH"]
