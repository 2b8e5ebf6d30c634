import copy
import math
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, product
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest

from fantan_bots.simulation import card_of, play_out, positions, read_evidence, sample
from fantan_bots.simulation.sampler import NoSuchDeal
from fantan_bots.strategies import OFFERED, choose_within, load_strategy, prepare
from fantan_bots.strategies.levels import LEVELS
from fantan_bots.strategies.master import FULL, QUICK, Effort, Master, analyse, belief
from fantan_bots.strategies.master.endgame import is_endgame, play_endgames
from fantan_bots.strategies.master.foresight import Foresight
from fantan_bots.strategies.master.network_reading import NetworkReading
from fantan_bots.strategies.master.policies import Policy, policies_for
from fantan_bots.strategies.master.styles import NETWORK, OTHERS, Players
from fantan_bots.strategies.passes import would_stall
from fantan_protocol.cards import BIT, PASS
from fantan_protocol.errors import Refusal
from fantan_protocol.messages.view import PastMove
from fantan_rules import CARD_GAMES
from tests.bots.matches import decisions, new_match
from tests.bots.test_simulation import TABLES, Played, any_table
from tests.bots.test_strategies import position, table_of

TINY = Effort(
    rounds=2, play_outs=16, proposals=32, lines=8, steps=1, foresight=2000, readings=40, endgames=16
)


def turns_of(game, seats=4, options=None, players="steady", seed=0):
    """Each real choice of a hand: the prompt, the view, the move made and everyone's cards."""
    match = new_match(game, seats, {"hands": 1, **(options or {})})
    return [
        (prompt, copy.deepcopy(view), answer, match.hand.held[:])
        for prompt, view, answer in decisions(match, table_of(players, seats), seed)
        if len(prompt.moves) > 1
    ]


def the_truth(evidence, held):
    return np.array([[0 if pile.face_down else held[pile.seat]] for pile in evidence.piles])


@pytest.mark.parametrize(("name", "seats", "given"), TABLES, ids=str)
def test_every_legal_move_gets_a_value_and_every_unseen_card_a_holder(name, seats, given):
    game, chance = CARD_GAMES[name], random.Random(name)
    for _ in range(1 + (game.unit == "chips")):
        played = Played(game, *any_table(game, chance, seats, given), 0, chance)
        while not played.hand.ending:
            view = played.views[played.hand.turn]
            if not view.history or chance.random() < 0.04:
                found = analyse(view, TINY)
                moves, _, errors, losses, loss_errors = zip(*found.values, strict=True)
                assert sorted(moves) == sorted(played.hand.prompt(view.seat).moves)
                assert losses[0] == 0
                assert list(losses) == sorted(losses)
                assert all(0 <= error < math.inf for error in errors + loss_errors)
                assert list(found.holders) == game.unseen_cards(view)
                chances = np.array([*found.holders.values()])
                in_stock = 1 - chances.sum(axis=1)
                assert not chances[:, view.seat].any() and in_stock.min() > -1e-9
                assert in_stock.sum() == pytest.approx(view.stock or 0, abs=1e-6)
            played.move(chance)


@pytest.mark.parametrize(
    ("game", "options"), [*((game, {}) for game in CARD_GAMES), ("shichi-narabe", {"joker": True})]
)
def test_the_play_outs_know_how_steady_plays(game, options):
    """All but exactly: it has lapses, and counts stranded and dead cards more roughly."""
    [style] = [n for n, s in enumerate(OTHERS) if s.policy == Policy.STEADY and s.lapses < 0.1]
    agreed = []
    for prompt, view, answer, held in turns_of(game, 4, options) + turns_of(game, 3, options):
        if view.layout:
            evidence = read_evidence(view)
            hands = positions(evidence, the_truth(evidence, held))
            styles = np.full((hands.seats, 1), style)
            [card] = Players(policies_for(view), styles, np.random.default_rng(0))(hands)
            assert card in map(card_of, prompt.moves)
            agreed.append(card == card_of(answer))
    assert np.mean(agreed) > (0.8 if game in ("shichi-narabe", "pai-qi") else 0.95)


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("sevens", 4, {"stalling": False}),
        ("five-or-nine", 3, {"must_play": True}),
        ("original", 7, {"stalling": False}),
        ("badam-satti", 5, {"ace_high": True}),
        ("shichi-narabe", 4, {"tunnel": "open"}),
        ("cinquillo", 4, {}),
    ],
)
def test_an_endgame_knows_how_expert_has_played_and_will_play(game, seats, options):
    match = new_match(game, seats, {"hands": 1, **options})
    turns = [
        (copy.deepcopy(view), answer, match.hand.held[:])
        for _, view, answer in decisions(match, table_of("expert", seats))
        if is_endgame(view)
    ]
    sign, ruled_out = 1 if CARD_GAMES[game].unit == "chips" else -1, 0
    for view, answer, held in turns[:12:4]:
        evidence, rng = read_evidence(view), np.random.default_rng(0)
        guesses = np.hstack([the_truth(evidence, held), sample(evidence, 30, rng)])
        chances = NetworkReading(evidence).chances(guesses, 10_000).prod(axis=0)
        # One choice that the network would not have made takes a guess under this.
        assert chances[0] > 0.1
        ruled_out += (chances < 0.1).sum()
        players = Players(policies_for(view), np.full((seats, 1), NETWORK), rng)
        hands = positions(evidence, guesses[:, :1])
        results = play_endgames(view, hands, np.array([card_of(answer)]), players)
        assert (sign * results[:, 0]).tolist() == match.hand.ending.change
    assert ruled_out


def test_only_players_like_the_network_are_given_its_endgame():
    def endgames(players):
        views = [turns_of("sevens", 4, {"must_play": True}, players, n)[-4][1] for n in range(8)]
        effort = replace(QUICK, endgames=60)
        assert [analyse(view, effort, deadline=0) for view in views[:3]] == [
            analyse(view, QUICK) for view in views[:3]
        ]
        return sum(analyse(view, effort) != analyse(view, QUICK) for view in views)

    assert endgames("expert") >= 5
    assert endgames("steady") + endgames("random") <= 2


def foresights_gains(view, families, most_forks=100_000):
    """By seat and guess, over plain play-outs. Everyone's usual move is a random one."""
    evidence, size = read_evidence(view), len(families)
    guesses = sample(evidence, size, np.random.default_rng(0))
    players = Players(policies_for(view), np.zeros((4, size), int), np.random.default_rng(0))
    foresight = Foresight(view.seat, most_forks, spread=10)
    foreseen = foresight.play_out(positions(evidence, guesses), players, families)
    return foreseen - play_out(positions(evidence, guesses), players)


def test_foresight_learns_later_moves_without_seeing_the_hidden_cards():
    turns, apart = turns_of("sevens", options={"must_play": True}), np.arange(200)
    views = [view for _, view, _, _ in turns if len(view.hand) in (5, 6)]
    assert np.mean([foresights_gains(view, apart)[view.seat] for view in views]) > 0.5
    for view in views[:2]:
        # Guesses of one family teach each other nothing, so none can gain from its own cards.
        assert not foresights_gains(view, np.zeros_like(apart)).any()
        assert not foresights_gains(view, apart, most_forks=1).any()


def finished_by(strategy, seed, others):
    """The result of a seat of `others` that leaves its last four cards to this strategy."""
    match, seat = new_match("sevens", 3, {"hands": 1, "stalling": False}), seed % 3
    usual = load_strategy(others)()

    def choose(prompt, view):
        is_late = prompt.seat == seat and len(prompt.hand) <= 4
        return (strategy if is_late else usual).choose(prompt, view)

    list(decisions(match, [SimpleNamespace(choose=choose)] * 3, seed))
    return match.hand.ending.change[seat]


@pytest.mark.parametrize(("others", "deals"), [("steady", 60), ("level-7", 16)])
def test_its_search_wins_more_than_the_network_that_advises_it(others, deals):
    """A search that gives the results to the wrong moves still leads by a chip, by paid passes."""
    effort = Effort(1, proposals=256, lines=128, steps=1, foresight=20_000, endgames=120)
    master, expert = Master(effort), load_strategy("expert")()
    leads = [finished_by(master, n, others) - finished_by(expert, n, others) for n in range(deals)]
    assert np.mean(leads) > 2.5


@pytest.mark.parametrize("game", ["sevens", "ristiseiska", "pai-qi"])
def test_exchanging_the_hidden_cards_changes_nothing(game):
    """Late in a hand, two cards that have not moved are dealt to each other's holders instead."""
    match = new_match(game, 4, {"hands": 1})
    made = [move for _, _, move in decisions(match, table_of("steady", 4))]
    first = match.hand.deal.dealer + 1
    hands = match.hand.deal.hands[first:] + match.hand.deal.hands[:first]
    for late in range(len(made) - 8, 20, -1):
        moves = made[:late]
        turn = position(game, hands, moves)
        others = [hand for seat, hand in enumerate(hands) if seat != turn[0].seat]
        unmoved = [[card for card in hand if card not in str(moves)] for hand in others]
        for one, other in product(*unmoved[:2]) if len(turn[0].moves) > 1 else ():
            swap = {one: other, other: one}
            swapped = [[swap.get(card, card) for card in hand] for hand in hands]
            with suppress(Refusal):
                again = position(game, swapped, moves)
                if again[1].history == turn[1].history:
                    assert analyse(turn[1]) == analyse(again[1])
                    assert Master().choose(*turn) == Master().choose(*again)
                    return
    pytest.fail("no two cards could be exchanged")


def test_the_command_keeps_numpy_to_one_thread():
    code = (
        "import os, sys; from fantan_bots.cli import main; is_late = 'numpy' in sys.modules; "
        "main('arena steady steady steady --deals 1 --cores 1'.split()); "
        "print(is_late, os.environ['OMP_NUM_THREADS'])"
    )
    bare = {name: value for name, value in os.environ.items() if "_NUM_THREADS" not in name}
    printed = subprocess.check_output([sys.executable, "-c", code], env=bare, text=True)
    assert printed.endswith("False 1\n")


def test_it_changes_no_view_and_suits_threads():
    turns = [turn[:2] for turn in turns_of("ristiseiska")[::4]]
    before, master = msgspec.msgpack.encode(turns), Master(TINY)
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda turn: master.choose(*turn), turns))
    assert answers == [master.choose(*turn) for turn in turns]
    assert msgspec.msgpack.encode(turns) == before


def surprise(turns, **effort):
    """The mean of minus the log of the chance that was given to each card's true holder."""
    effort = Effort(rounds=1, play_outs=1, **effort)
    chances = [
        np.dot(by_seat, [bool(cards & BIT[card]) for cards in held])
        for prompt, view, _, held in turns
        for card, by_seat in analyse(view, effort, prompt.moves[:1]).holders.items()
    ]
    return -np.log(np.maximum(chances, 0.01)).mean()


def midgames(players):
    return [turns_of("sevens", 4, {"must_play": True}, players, seed)[-8] for seed in range(12)]


def test_reading_the_choices_of_good_players_finds_their_cards():
    turns = midgames("steady")
    assert surprise(turns) < surprise(turns, memory=0) - 0.04


def test_it_does_not_take_bad_players_for_good_ones(monkeypatch):
    turns = midgames("random")
    open_minded = surprise(turns)
    monkeypatch.setattr(belief, "PRIOR", np.eye(len(OTHERS))[2])
    assert open_minded < surprise(turns) - 0.1


def test_values_are_the_hands_results_where_nothing_is_in_doubt():
    match = new_match("sevens", 4, {"hands": 1, "must_play": True})
    *_, (prompt, view, _) = (
        copy.deepcopy(turn) for turn in decisions(match, table_of("steady", 4))
    )
    [last] = analyse(view, TINY).values
    assert last == (prompt.moves[0], match.hand.ending.change[view.seat], 0, 0, 0)


@pytest.mark.parametrize("game", ["badam-satti", "pai-qi"])
def test_a_value_in_points_is_the_same_beside_other_moves_as_alone(game):
    for _, view, _, _ in turns_of(game)[-4:]:
        worst = analyse(view, QUICK).values[-1]
        [alone] = analyse(view, QUICK, [worst.move]).values
        assert abs(worst.value - alone.value) <= 5 * math.hypot(worst.error, alone.error) + 1e-9


def test_it_makes_the_move_that_its_analysis_finds_best():
    clear = 0
    for prompt, view, _, _ in turns_of("sevens", options={"must_play": True})[-20:]:
        best, second, *_ = analyse(view, QUICK).values
        if second.loss > 3 * second.loss_error:
            assert Master(QUICK).choose(prompt, view) == best.move
            clear += 1
    assert clear > 1


def test_it_plays_as_steady_in_a_hand_that_no_deal_explains():
    prompt, view, _, _ = turns_of("sevens", options={"must_play": True})[8]
    passes = [PastMove((view.seat + step) % 4, PASS, 1) for step in (1, 2, 3)]
    view.history[:0] = passes
    with pytest.raises(NoSuchDeal):
        analyse(view)
    assert Master().choose(prompt, view) == load_strategy("steady")().choose(prompt, view)


def test_each_level_plays_otherwise_than_the_one_below():
    turns = [turn[:2] for turn in turns_of("sevens", options={"stalling": False})[::-1]]
    turns += [turn[:2] for seed in (1, 2) for turn in turns_of("sevens", 3, seed=seed)]
    for lower, higher in pairwise(load_strategy(level)() for level in LEVELS):
        assert any(lower.choose(*turn) != higher.choose(*turn) for turn in turns)


def test_with_little_time_master_plays_as_level_8():
    turns = [turn[:2] for turn in turns_of("sevens", options={"stalling": False})[::-1]]
    eighth, ninth = load_strategy("level-8")(), load_strategy("level-9")()
    turn = next(turn for turn in turns if eighth.choose(*turn) != ninth.choose(*turn))
    assert choose_within("master", [turn], 0.02) == [(eighth.choose(*turn), "level-8")]


def test_the_stated_error_is_the_spread_between_independent_analyses():
    scores = []
    for _, view, _, _ in turns_of("sevens", options={"must_play": True})[15:23]:
        # Another number of proposals draws other guesses.
        first, second = (analyse(view, replace(QUICK, proposals=n)).values for n in (1000, 1001))
        [again] = [value for value in second if value.move == first[0].move]
        scores.append(
            (first[0].value - again.value) / (math.hypot(first[0].error, again.error) or 1)
        )
    assert 0.5 < np.sqrt(np.mean(np.square(scores))) < 2


def test_a_deadline_leaves_one_round():
    views = [view for _, view, _, _ in turns_of("british")[8:12]]
    hurried = [analyse(view, TINY, deadline=0) for view in views]
    assert hurried == [analyse(view, replace(TINY, rounds=1)) for view in views]
    assert hurried != [analyse(view, TINY) for view in views]


def test_what_cannot_be_judged_is_refused():
    prompt, view, _, _ = turns_of("british")[10]
    with pytest.raises(ValueError, match="the legal moves are"):
        analyse(view, FULL, [PASS])
    with pytest.raises(ValueError, match="whose turn it is"):
        analyse(msgspec.structs.replace(view, turn=(prompt.seat + 1) % 4))


def test_master_stalls_where_it_may_but_no_default_opponent_does():
    turns = [
        (prompt, view)
        for prompt, view, answer, _ in turns_of("play-or-pay", players="expert")
        if answer == PASS and would_stall(view)
    ]
    assert turns
    assert {Master().choose(*turn) for turn in turns} == {PASS}
    assert PASS in [value.move for value in analyse(turns[0][1], TINY, stalls=False).values]
    for name in set(OFFERED) - {"expert"}:
        assert PASS not in [answer for answer, _ in choose_within(name, turns, 1.0)], name


@pytest.mark.parametrize("seconds", [0.0005, 0.015])
def test_any_computer_player_answers_a_mixed_batch_in_order(seconds):
    turns = [turns_of(game, 3 + n % 2)[n % 3 * 3][:2] for n, game in enumerate(CARD_GAMES)]
    for name in OFFERED if seconds < 0.01 else ["master"]:
        prepare(name, turns[0][1])
        answers, lesser = zip(*choose_within(name, turns, seconds), strict=True)
        assert set(lesser) <= {None, *OFFERED[: OFFERED.index(name) + 1]}
        assert all(move in prompt.moves for move, (prompt, _) in zip(answers, turns, strict=True))


def test_expert_plays_a_batch_as_it_plays_each_turn_and_a_hurried_master_as_level_7():
    turns = [turn[:2] for game in ("sevens", "ristiseiska") for turn in turns_of(game, 5)]
    for name, like in ("expert", "expert"), ("master", "level-7"):
        alone = [load_strategy(like)().choose(*turn) for turn in turns]
        assert [answer for answer, _ in choose_within(name, turns, 0.0005)] == alone


@pytest.mark.parametrize(
    ("name", "game", "seconds", "hurried_as"),
    [
        ("master", "sevens", 0.1, None),
        ("master", "sevens", 0.05, None),
        ("master", "pai-qi", 0.02, "level-8"),
        ("master", "sevens", 0.005, "level-7"),
        ("level-8", "sevens", 0.005, "level-7"),
        ("level-7", "sevens", 0.005, None),
        ("level-7", "play-or-pay", 0.05, None),
        ("level-6", "sevens", 0.005, None),
    ],
)
def test_a_hurried_choice_names_the_level_that_it_plays_like(name, game, seconds, hurried_as):
    first = turns_of(game)[0][:2]
    assert choose_within(name, [first], seconds)[0].hurried_as == hurried_as


@pytest.mark.parametrize(("name", "seconds"), [("level-7", 0.02), ("master", 0.005)])
def test_with_no_time_to_lead_every_choice_of_play_or_pay_is_steadys(name, seconds):
    turns = turns_of("play-or-pay", options={"stalling": False})
    chosen = choose_within(name, [turn[:2] for turn in turns], seconds)
    assert chosen == [(answer, "steady") for _, _, answer, _ in turns]
