"""The schools of the field, and then two policies for each game with rows."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from fantan_bots.simulation import Array
from fantan_bots.simulation.positions import row_table_for
from fantan_bots.strategies.expert.features import KNOWN_GAMES
from fantan_bots.strategies.master.policies import FIELD, weights_name
from fantan_rules import CARD_GAMES, CardGame
from training.master.imitation import imitate
from training.master.practice import practise
from training.master.schools import learn_schools
from training.practice_hands import Variant

# Weights serve every size of table, and are learned mostly at the usual one.
_SEATS = (4, 3, 4, 5, 8, 4, 6, 7, 4)
# For a game that the network never learned, `expert` is watched at this one.
_PLAINEST = "british"


def train_and_save(seed: int, rounds: int, hands: int, output: Path) -> Iterator[str]:
    """Yields reports of progress."""
    by_name: dict[str, Any] = {}
    for name, weights in train(seed, rounds, hands):
        by_name[name] = weights
        yield f"{name} is done"
    with output.open("wb") as file:
        np.savez_compressed(file, **by_name)


def train(seed: int, rounds: int, hands: int) -> Iterator[tuple[str, Array]]:
    """Yields each set of weights, with its name."""
    schools = learn_schools(hands, np.random.default_rng(seed))
    yield FIELD, schools.astype(np.float16)
    for number, game in enumerate(CARD_GAMES.values()):
        if not row_table_for(game.rules({})):
            continue
        rng, own = np.random.default_rng([seed, number]), None
        for watched, practised in _tables(game):
            strong = imitate(watched, (hands + 1) // 2, rng)
            # Training with stalling starts from weights that already know when to pay for a pass.
            own = practise(practised, strong, strong if own is None else own, rounds, hands, rng)
            yield weights_name(practised[0].rules), np.array([strong, own], np.float16)


def _tables(game: CardGame) -> Iterator[tuple[list[Variant], list[Variant]]]:
    """For each set of weights: the tables at which `expert` is watched, and those for practice."""
    name = game.name
    if game.unit == "chips":
        # With stalling off `expert` never pays to pass, though it could.
        yield _all_sizes(name, must_play=True), _all_sizes(name, stalling=False)
    yield _all_sizes(name if name in KNOWN_GAMES else _PLAINEST), _all_sizes(name)


def _all_sizes(game: str, **options: bool) -> list[Variant]:
    return [Variant(game, seats, tuple(options.items())) for seats in _SEATS]
