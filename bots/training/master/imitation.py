"""Fits a policy to what `expert` plays, by maximum likelihood."""

import numpy as np

from fantan_bots.simulation import Array
from fantan_bots.strategies.expert.network import best_actions
from fantan_bots.strategies.master.features import weight_count
from training.master.scoring import Adam, Options
from training.practice_hands import PracticeHands, Variant

_STEPS, _BATCH, _RATE, _DAMPING = 250, 4096, 0.12, 1e-3


def imitate(tables: list[Variant], deals: int, rng: np.random.Generator) -> Array:
    """Watch that many deals at each table, and return the weights."""
    met, cards = zip(*(_watch(table, deals, rng) for table in tables), strict=True)
    options, chosen = Options.joining(list(met)), np.concatenate(cards)
    return fit(np.zeros(weight_count()), options, chosen, min(_STEPS, deals), rng)


def fit(
    start: Array, options: Options, chosen: Array, steps: int, rng: np.random.Generator
) -> Array:
    """Weights under which these cards are likelier choices."""
    adam = Adam(start, _DAMPING)
    for step in range(steps):
        which = rng.integers(len(chosen), size=min(_BATCH, len(chosen)))
        batch = options.take(which)
        misses = (batch.cards == chosen[which]) * batch.legal - batch.chances(adam.weights)
        adam.step(batch.gradient(misses, weight_count()), _RATE * (1 - step / steps))
    return adam.weights


def _watch(variant: Variant, deals: int, rng: np.random.Generator) -> tuple[Options, Array]:
    """The real choices at tables of `expert`, and the card of each."""
    hands = PracticeHands(variant, variant.shuffled(deals, rng), rng)
    met, chosen = [], []
    while len(hands):
        arms = hands.look()
        actions, which = arms.first_actions(), np.flatnonzero(arms.are_choices())
        actions[which] = best_actions(hands.positions(arms, which))
        cards = hands.cards(arms, actions)
        options = Options.of(hands.batch)
        which = np.flatnonzero(
            options.real_choices() & ((options.cards == cards) & options.legal).any(axis=0)
        )
        met.append(options.take(which))
        chosen.append(cards[which])
        hands.move(arms, cards)
        hands = hands.select(np.flatnonzero(~hands.batch.over))
    return Options.joining(met), np.concatenate(chosen)
