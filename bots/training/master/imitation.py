"""Fits a taste to what `expert` plays, by maximum likelihood."""

import numpy as np

from fantan_bots.simulation import Array
from fantan_bots.strategies.expert.network import best_actions
from fantan_bots.strategies.master.features import weight_count
from training.master.scoring import Ascent, Options
from training.practice_hands import PracticeHands, Variant, deal

_STEPS, _BATCH, _RATE, _DAMPING = 250, 4096, 0.12, 1e-3


def imitate(tables: list[Variant], deals: int, rng: np.random.Generator) -> Array:
    """From that many deals at each table."""
    met, cards = zip(*(_watch(table, deals, rng) for table in tables), strict=True)
    options, chosen = Options.joining(list(met)), np.concatenate(cards)
    ascent = Ascent(np.zeros(weight_count()), _DAMPING)
    steps = min(_STEPS, deals)
    for step in range(steps):
        which = rng.integers(len(chosen), size=_BATCH)
        batch = options.take(which)
        misses = (batch.cards == chosen[which]) * batch.legal - batch.chances(ascent.weights)
        ascent.step(batch.gradient(misses, weight_count()), _RATE * (1 - step / steps))
    return ascent.weights


def _watch(variant: Variant, deals: int, rng: np.random.Generator) -> tuple[Options, Array]:
    """The real choices at tables of `expert`, and the card of each."""
    hands = PracticeHands(variant, deal(variant, deals, rng), rng)
    met, chosen = [], []
    while len(hands):
        turn = hands.look()
        actions, which = turn.first_actions(), np.flatnonzero(turn.are_choices())
        actions[which] = best_actions(hands.positions(turn, which))
        cards = hands.cards(turn, actions)
        options = Options.of(hands.batch)
        which = np.flatnonzero(
            options.real_choices() & ((options.cards == cards) & options.legal).any(axis=0)
        )
        met.append(options.take(which))
        chosen.append(cards[which])
        hands.move(turn, cards)
        hands = hands.select(np.flatnonzero(~hands.batch.over))
    return Options.joining(met), np.concatenate(chosen)
