"""Late in a hand, at a table that plays as `expert` does, its network plays the hands out.

The network takes as long over one position as the look-up tables take over a whole play-out. So it
is worth asking only when few moves are left, and when it foretells the others' moves far better.
"""

import numpy as np

from fantan_bots.simulation import PASS_CARD, Array, Evidence, Hands
from fantan_bots.simulation.masks import HASH
from fantan_bots.simulation.positions import BATCHED, row_table_for
from fantan_bots.strategies.expert.actions import Arms
from fantan_bots.strategies.expert.network import best_actions
from fantan_bots.strategies.expert.observed import ObservedHands, play_observed
from fantan_bots.strategies.expert.position import nearest_known
from fantan_bots.strategies.master.belief import Belief, Sample
from fantan_bots.strategies.master.network_reading import NetworkReading
from fantan_bots.strategies.master.styles import NETWORK, SELF, Players
from fantan_protocol.messages.view import View
from fantan_rules import CARD_GAMES, rules_of

_MOST_CARDS = 28
# The network reads the past if the table is this likely to be strong. It then plays the hands out
# if this share of the guessed players are like it.
_WORTH_READING, _WORTH_PLAYING = 0.2, 0.4


def is_endgame(view: View) -> bool:
    """Never where the network cannot play, or where gifts and draws make a few cards last long."""
    if not view.layout or sum(view.counts) > _MOST_CARDS:
        return False
    rules = rules_of(view)
    is_long = rules.has_stock or BATCHED[CARD_GAMES[view.game].hand].parts_with_cards
    return bool(nearest_known(rules) and row_table_for(rules)) and not (rules.joker or is_long)


def among_networks(
    evidence: Evidence, belief: Belief, sample: Sample, readings: int, size: int
) -> Sample | None:
    """Returns `size` better guesses, or None unless the others seem to play as the network does."""
    if belief.chance_of_strong_table <= _WORTH_READING:
        return None
    chances = NetworkReading(evidence).chances(sample.guesses, readings)
    finer = belief.reweigh(sample, chances, size)
    return finer if np.mean(finer.styles == NETWORK) > _WORTH_PLAYING else None


def play_endgames(view: View, hands: Hands, first: Array, players: Players) -> Array:
    """As `play_out`, after the `first` moves."""
    observed = ObservedHands.from_view(hands, view)
    if observed.has_chips:
        # Whether `master` pays for a pass is left to its policy, which was trained for that.
        observed.spare_passes[:, view.seat] = 0
    observed.move(observed.look(), first)
    # By hand, a hash of the moves that have been made in it.
    trails = first.copy()

    def choose(going: ObservedHands, arms: Arms, places: Array) -> Array:
        batch = going.batch
        cards, style = players(batch), players.style_of_movers(batch)
        is_own = (style == SELF) & ~((cards == PASS_CARD) & going.has_chips)
        asked = (style == NETWORK) | is_own
        actions = arms.first_actions()
        if (which := np.flatnonzero(asked & arms.are_choices())).size:
            # Many copies reach the same position by the same moves, and the network reads it once.
            seen = (trails[places] * HASH + batch.layout.laid) * HASH + batch.own
            _, firsts, alike = np.unique(seen[which], return_index=True, return_inverse=True)
            actions[which] = best_actions(going.positions(arms, which[firsts]))[alike]
        cards = np.where(asked, going.cards(arms, actions), cards)
        trails[places] = trails[places] * HASH + cards + 1
        return cards

    return play_observed(observed, choose)
