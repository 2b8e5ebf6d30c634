"""Improves a policy by policy gradient, with every choice played out on the same cards and luck."""

import numpy as np

from fantan_bots.simulation import Array, dealt, play_out, shuffled
from fantan_bots.simulation.positions import row_table_for
from fantan_bots.strategies.master.estimates import lead_of
from fantan_bots.strategies.master.features import weight_count
from fantan_bots.strategies.master.policies import SCHOOLS, make_policies
from fantan_bots.strategies.master.styles import SELF, Players
from fantan_rules import CARD_GAMES
from training.master.scoring import Adam, Options
from training.practice_hands import Variant

_RATE, _DAMPING = 0.12, 1e-4
# The share of tables of each of the first styles. The schools are left out.
_STYLE_SHARES = (0.1, 0.15, 0.35, 0.4)


def practise(
    tables: list[Variant],
    strong: Array,
    start: Array,
    rounds: int,
    deals: int,
    rng: np.random.Generator,
) -> Array:
    adam, schools = Adam(start, _DAMPING), np.zeros((len(SCHOOLS), weight_count()))
    for done in range(rounds):
        table = tables[done % len(tables)]
        options, results = _try_everything(
            table, np.array([*schools, strong, adam.weights]), deals, rng
        )
        chances = options.chances(adam.weights)
        gains = results - (chances * results).sum(axis=0)
        gains /= np.sqrt((chances * gains**2).sum(axis=0).mean()) + 1e-9
        adam.step(options.gradient(chances * gains, weight_count()), _RATE * (1 - done / rounds))
    return adam.weights


def _try_everything(
    variant: Variant, weights: Array, deals: int, rng: np.random.Generator
) -> tuple[Options, Array]:
    """The choices that the learner meets, and by action the result that each one brings."""
    game, rules = CARD_GAMES[variant.game], variant.rules
    table = row_table_for(rules)
    assert table
    learner, dealer = rng.integers(variant.seats, size=2).tolist()
    styles = np.tile(rng.choice(len(_STYLE_SHARES), deals, p=_STYLE_SHARES), (variant.seats, 1))
    styles[learner] = SELF
    policies = make_policies(game.name, table, weights)
    players = Players(policies, styles, rng)
    hands = dealt(game, rules, shuffled(game, variant.seats, deals, rng), dealer)
    met, results = [], []
    while not hands.over.all():
        choosing = hands.select(np.flatnonzero((hands.turn == learner) & ~hands.over))
        options = Options.of(choosing)
        if (which := np.flatnonzero(options.real_choices())).size:
            met.append(options := options.take(which))
            actions, places = np.nonzero(options.legal)
            copies = choosing.select(which[places])
            copies.move(options.cards[actions, places])
            results.append(np.zeros(options.legal.shape))
            results[-1][actions, places] = lead_of(learner, play_out(copies, players))
        hands.move(players(hands))
    return Options.joining(met), np.concatenate(results, axis=1)
