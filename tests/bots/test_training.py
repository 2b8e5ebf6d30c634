"""What training shows a strategy must be what that strategy sees at a real table."""

import os
import runpy
import sys
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from fantan_bots.arms import shape_of
from fantan_bots.simulation import dealt, play_out, shuffled
from fantan_bots.simulation.positions import row_table_for
from fantan_bots.strategies.expert.features import KNOWN_GAMES, encode
from fantan_bots.strategies.expert.network import trained_weights
from fantan_bots.strategies.expert.position import move_for, position_of
from fantan_bots.strategies.master.features import weight_count
from fantan_bots.strategies.master.policies import FIELD, SCHOOLS, WEIGHTS_FILE, make_policies
from fantan_bots.strategies.master.styles import SELF, Players
from fantan_bots.strategies.steady import Steady
from fantan_protocol.cards import RANKS, cards_in
from fantan_protocol.messages.view import View
from fantan_rules import GAMES, Deal, Sight, parse_move, seen_by

# The trainer is not installed with the package. Appended, so that the installed package wins.
sys.path.append(str(Path(__file__).parents[2] / "bots"))

from training.learning import initial_weights, loss_and_gradients
from training.master.field import draw_field
from training.master.practice import practise
from training.master.schools import watch
from training.master.scoring import Options
from training.master.train import train as train_master
from training.opponents import RANDOM, steady_actions
from training.practice_hands import PracticeHands, Variant
from training.rollouts import gather_examples, play_with_learner
from training.train import train

VARIANTS = [Variant(game, seats) for game in KNOWN_GAMES for seats in (3, 4, 8)] + [
    Variant("sevens", 2),
    Variant("sevens", 5, (("must_play", True),)),
    Variant("original", 4, (("wrap", False),)),
    Variant("badam-satti", 5, (("ace_high", True),)),
]


def engine_hand(variant, held):
    game = GAMES[variant.game]
    settings = game.rules(dict(variant.options))
    seats = range(variant.seats)
    hands = list(map(cards_in, held.tolist()))
    totals = [1000 * (game.unit == "chips")] * variant.seats
    hand = game.start(settings, Deal(variant.seats - 1, totals, hands=hands))
    views = [View(game.name, game.options_in_force(settings.stated), seat) for seat in seats]
    tell(views, hand.opening)
    return hand, views


def as_lists(arrays):
    return {name: np.asarray(array).tolist() for name, array in arrays.items()}


def tell(views, happenings):
    for happening in happenings:
        for view in views:
            view.apply(seen_by(happening, Sight(view.seat)))


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_the_simulator_agrees_with_the_engine_with_steady_and_with_the_view(variant):
    rng = np.random.default_rng(1)
    for held in variant.shuffled(2, rng).T:
        simulated = PracticeHands(variant, held[:, None], rng)
        hand, views = engine_hand(variant, held)
        if simulated.batch.time:
            tell(views, hand.play(hand.turn, parse_move(hand.prompt(hand.turn).moves[0])))
        foundation = RANKS[simulated.foundation[0]]
        while not hand.ending:
            assert not simulated.batch.over[0]
            turn, prompt, view = simulated.look(), hand.prompt(hand.turn), views[hand.turn]
            expected = simulated.positions(turn, np.array([0]))
            read = position_of(prompt, view, shape_of(view), foundation)
            assert as_lists(vars(read)) == as_lists(vars(expected))
            assert as_lists(encode(read)._asdict()) == as_lists(encode(expected)._asdict())

            action = steady_actions(simulated, turn)[0]
            move = move_for(action, prompt, view, shape_of(view), foundation)
            assert move == Steady().choose(prompt, view)
            if turn.legal.any() and rng.random() < 0.4:
                action = rng.choice(np.flatnonzero(turn.legal))
                move = move_for(action, prompt, view, shape_of(view), foundation)
            simulated.move(turn, simulated.cards(turn, np.array([action])))
            tell(views, hand.play(hand.turn, parse_move(move)))
        sign = 1 if simulated.has_chips else -1
        assert simulated.batch.over[0]
        assert (sign * simulated.batch.results[:, 0]).tolist() == hand.ending.change


def test_a_hand_comes_out_the_same_alone_as_in_a_batch():
    for game in ("sevens", "ristiseiska", "shichi-narabe"):
        rng, variant = np.random.default_rng(2), Variant(game, 5)
        hands = PracticeHands(variant, variant.shuffled(6, rng), rng)
        hands.sloppiness[:, 1] = RANDOM
        alone = [play_with_learner(hands.select(np.array([hand])), 0, None)[0] for hand in range(6)]
        np.testing.assert_equal(play_with_learner(hands, 0, None), alone)


def test_the_gradients_are_those_of_the_loss():
    rng, variant = np.random.default_rng(3), Variant("sevens", 4)
    hands = PracticeHands(variant, variant.shuffled(8, rng), rng)
    weights = initial_weights(encode(hands.positions(hands.look(), np.arange(8))), rng)
    examples = gather_examples(hands, 0, weights, rng)
    weights = {name: array.astype(np.float64) for name, array in weights.items()}
    _, gradients = loss_and_gradients(weights, examples)
    assert gradients.keys() == weights.keys()
    for name, gradient in gradients.items():
        step = 1e-4 * gradient / np.linalg.norm(gradient)
        above, _ = loss_and_gradients(weights | {name: weights[name] + step}, examples)
        below, _ = loss_and_gradients(weights | {name: weights[name] - step}, examples)
        assert (above - below) / 2 == pytest.approx((gradient * step).sum(), rel=0.05), name


def test_a_seed_gives_the_same_weights_in_the_shape_of_those_that_we_ship():
    first, again, other = (list(train(seed, rounds=2, hands_a_round=8))[-1] for seed in (1, 1, 2))
    np.testing.assert_equal(first, again)
    assert not np.array_equal(first["arm"], other["arm"])
    shipped = trained_weights()
    assert {name: first[name].shape for name in first} == {
        name: shipped[name].shape for name in shipped
    }


def test_a_seed_gives_master_the_same_weights_in_the_shape_of_those_that_we_ship():
    first, again, other = (
        dict(islice(train_master(seed, rounds=1, hands=2), 2)) for seed in (1, 1, 2)
    )
    np.testing.assert_equal(first, again)
    with np.load(WEIGHTS_FILE) as shipped:
        for name, weights in first.items():
            assert not np.array_equal(weights, other[name])
            assert weights.shape == shipped[name].shape
        assert len({shipped[name].shape for name in shipped if name != FIELD}) == 1
    assert WEIGHTS_FILE.stat().st_size < 2_000_000


def test_the_shipped_schools_explain_new_players_better_than_the_model_of_expert():
    rng, table = np.random.default_rng(7), Variant("sevens", 4, (("must_play", True),))
    options, chosen, players = watch(draw_field(20, rng), table, 200, rng)
    with np.load(WEIGHTS_FILE) as shipped:
        policies = np.array([shipped["sevens"][0], *shipped[FIELD]], float)
    chances = [(options.chances(each) * (options.cards == chosen)).sum(axis=0) for each in policies]
    strong, *schools = (np.bincount(players, np.log(each + 0.01)) for each in chances)
    assert np.max(schools, axis=0).sum() > strong.sum() + 0.1 * len(chosen)


def learners_of(game, weights, size):
    """Fresh hands, and players of whom the first has these weights and the rest are `steady`."""
    rng, rules = np.random.default_rng(4), GAMES[game].rules({})
    policies = make_policies(game, row_table_for(rules), np.array([weights] * (len(SCHOOLS) + 2)))
    styles = np.array([SELF, 2, 2, 2])[:, None].repeat(size, axis=1)
    hands = dealt(GAMES[game], rules, shuffled(GAMES[game], 4, size, rng))
    return hands, Players(policies, styles, rng)


@pytest.mark.parametrize("game", ["sevens", "shichi-narabe"])
def test_the_gradient_of_a_policy_is_that_of_its_chances(game):
    rng = np.random.default_rng(5)
    weights = rng.normal(0, 0.3, weight_count())
    (hands, players), met = learners_of(game, weights, 20), []
    while not hands.over.all():
        met.append(Options.of(hands))
        hands.move(players(hands))
    options = Options.joining(met)
    options = options.take(np.flatnonzero(options.real_choices()))
    assert options.legal[-1].any()
    gains, chances = rng.normal(size=options.legal.shape), options.chances(weights)
    gradient = options.gradient(chances * (gains - (chances * gains).sum(axis=0)), len(weights))
    step = rng.normal(0, 1e-5, len(weights))
    above, below = (
        (options.chances(weights + s) * gains).sum(axis=0).mean() for s in (step, -step)
    )
    assert (above - below) / 2 == pytest.approx(gradient @ step, rel=1e-3)


def test_practice_improves_a_policy():
    blank = np.zeros(weight_count())
    learned = practise([Variant("british", 4)], blank, blank, 4, 200, np.random.default_rng(6))
    before, after = (play_out(*learners_of("british", w, 2000))[0].mean() for w in (blank, learned))
    assert after > before + 0.2


@pytest.mark.parametrize("strategy", ["expert", "master"])
def test_the_command_saves_weights_under_the_names_of_those_that_we_ship(
    strategy, tmp_path, monkeypatch
):
    flags = "--rounds", "1", "--hands", "2", "--output", str(tmp_path / "weights.npz")
    monkeypatch.setattr(sys, "argv", ["training", strategy, *flags])
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr("training.master.train.CARD_GAMES", {"british": GAMES["british"]})
    runpy.run_module("training", run_name="__main__")
    with np.load(tmp_path / "weights.npz") as saved:
        assert set(saved) == (
            set(trained_weights()) if strategy == "expert" else {FIELD, "british"}
        )
