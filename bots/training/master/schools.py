"""Sorts the field into schools of players who play alike, and fits a policy to each.

One policy for all would be too vague: a stranger keeps to the same rule from turn to turn. So each
player joins the school that explains its choices best, each school is fitted again, and so on.
"""

import numpy as np

from fantan_bots.simulation import Array, dealt
from fantan_bots.simulation.masks import lowest
from fantan_bots.strategies.master.features import weight_count
from fantan_bots.strategies.master.policies import SCHOOLS
from fantan_rules import CARD_GAMES
from training.master.field import Field, draw_field
from training.master.imitation import fit
from training.master.scoring import Options
from training.practice_hands import Variant

_PLAYERS = 400
# Between them, these have arms of every length.
_TABLES = (
    *(Variant("sevens", seats, (("must_play", True),)) for seats in (4, 4, 3, 6)),
    Variant("five-or-nine", 4, (("must_play", True),)),
    Variant("original", 4, (("must_play", True), ("wrap", False))),
)
# The steps of fitting after each sorting.
_STEPS = (40, 25, 25, 25, 25, 150)
# No choice is taken to be less likely than this, so that one lapse cannot decide a school.
_LEAST_CHANCE = 0.01


def learn_schools(deals: int, rng: np.random.Generator) -> Array:
    """Watch about that many deals at each table, and return the weights by school."""
    field = draw_field(min(_PLAYERS, 4 * deals), rng)
    met, cards, movers = zip(*(watch(field, table, deals, rng) for table in _TABLES), strict=True)
    options, chosen, players = Options.joining(list(met)), *map(np.concatenate, (cards, movers))

    def fit_by_player(weights: Array) -> Array:
        chances = (options.chances(weights) * (options.cards == chosen)).sum(axis=0)
        return np.bincount(players, np.log(chances + _LEAST_CHANCE), len(field.scores))

    schools = np.zeros((len(SCHOOLS), weight_count()))
    # Blank weights play at random. Those whom they explain best are left to the careless styles.
    careless = fit_by_player(schools[0])
    joined = rng.integers(len(SCHOOLS), size=len(field.scores))
    for steps in _STEPS:
        for school, weights in enumerate(schools):
            if (own := np.flatnonzero(joined[players] == school)).size:
                weights[:] = fit(weights, options.take(own), chosen[own], min(steps, deals), rng)
        joined = np.argmax([*map(fit_by_player, schools), careless], axis=0)
    return schools


def watch(
    field: Field, table: Variant, deals: int, rng: np.random.Generator
) -> tuple[Options, Array, Array]:
    """The real choices in some hands between players of the field, their cards and their makers."""
    hands = dealt(CARD_GAMES[table.game], table.rules, table.shuffled(deals, rng))
    seated = rng.integers(len(field.scores), size=hands.held.shape)
    met, chosen, makers = [], [], []
    while len(hands):
        options, movers = Options.of(hands), seated[hands.turn, hands.numbers]
        scores = field.scores[movers, options.kinds]
        scores[:4] += scores[4:] * options.joined
        # A tie goes to the first card in the deck.
        scores -= options.cards[:-1] / 100
        lapses = rng.random(len(hands)) < field.lapses[movers]
        scores = np.where(lapses, rng.random(scores.shape), scores)
        best = np.where(options.legal[:-1], scores, -np.inf).argmax(axis=0)
        cards = options.cards[best, np.arange(len(hands))]
        cards = np.where(options.legal.any(axis=0), cards, lowest(hands.legal_cards()))
        which = np.flatnonzero(options.real_choices())
        met.append(options.take(which))
        chosen.append(cards[which])
        makers.append(movers[which])
        hands.move(cards)
        hands = hands.select(np.flatnonzero(~hands.over))
    return Options.joining(met), np.concatenate(chosen), np.concatenate(makers)
