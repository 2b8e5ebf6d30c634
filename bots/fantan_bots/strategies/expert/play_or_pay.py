"""How `expert` plays play-or-pay, where the only choices are what to lead and when to pay.

At a lead nothing is known of the other hands but their sizes, since every suit is finished or
untouched. So the unseen cards are dealt at random many times, and each lead is played out on all.
"""

import numpy as np

from fantan_bots.strategies.expert.features import Array
from fantan_bots.strategies.expert.position import spare_passes
from fantan_protocol.cards import DECK, INDEX, PASS, mask_of
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.view import View

SAMPLES = 400

_OWN, _LAID = 0, -1


def choose(prompt: Prompt, view: View) -> str:
    if PASS in prompt.moves:
        # Nobody else can move, and the last card brings back the pool with all that was paid in.
        return PASS if len(prompt.hand) == 1 and spare_passes(prompt, view) else prompt.moves[0]
    counts = [n for n in view.counts[prompt.seat :] + view.counts[: prompt.seat] if n]
    leads = np.array([INDEX[card] for card in prompt.moves])
    owners = np.tile(_sample_owners(prompt, counts), (len(leads), 1))
    gains = _play_out(owners, leads.repeat(SAMPLES), counts, view.pool)
    return prompt.moves[int(gains.reshape(len(leads), SAMPLES).sum(axis=1).argmax())]


def _sample_owners(prompt: Prompt, counts: list[int]) -> Array:
    """By sample and card: who holds it, counting to the left from the leader."""
    # Seeded by the position, so that asking twice gives the same answer.
    rng = np.random.default_rng([mask_of(prompt.hand), *counts])
    seen = {*prompt.hand, *prompt.layout}
    unseen = [index for index, card in enumerate(DECK) if card not in seen]
    others = np.repeat(np.arange(1, len(counts)), counts[1:])
    owners = np.full((SAMPLES, len(DECK)), _LAID, np.int8)
    owners[:, [INDEX[card] for card in prompt.hand]] = _OWN
    owners[:, unseen] = rng.permuted(np.tile(others, (SAMPLES, 1)), axis=1)
    return owners


def _play_out(owners: Array, leads: Array, counts: list[int], pool: int) -> Array:
    """The leader's gain from here on in each deal, if later leads are those of `steady`."""
    size, players = len(owners), len(counts)
    deals, owners = np.arange(size), owners.reshape(size, 4, 13)
    left = np.tile(np.array(counts, np.int8), size)
    gains, own_passes, passes = np.zeros((3, size), np.int16)
    playing = np.ones(size, bool)
    for _ in range(sum(counts) // 13):
        suit, rank = np.divmod(leads, 13)
        run = owners[deals, suit, (rank + np.arange(13)[:, None]) % 13]
        owners[deals, suit] = _LAID
        for place, holder in enumerate(run):
            if place:
                skipped = (holder - run[place - 1] - 1) % players
                passes += skipped
                own_passes += run[place - 1] + skipped >= players
            left[deals * players + holder] -= 1
            ended = np.flatnonzero(playing & (left.take(deals * players + holder) == 0))
            in_hand = left.reshape(size, players)[ended]
            won = (holder[ended] == _OWN) * (pool + passes[ended] + in_hand.sum(axis=1))
            gains[ended] = won - own_passes[ended] - in_hand[:, _OWN]
            playing[ended] = False
        leads = _steady_leads(owners, run[-1])
    return gains


def _steady_leads(owners: Array, leaders: Array) -> Array:
    held = owners == leaders[:, None, None]
    scores = 13 * np.roll(held, 1, axis=2).view(np.int8) + held.sum(
        axis=2, keepdims=True, dtype="i1"
    )
    # A leader with no cards has won already; any suit that is left keeps the arrays in step.
    leads: Array = (scores * held + (owners != _LAID)).reshape(len(owners), -1).argmax(axis=1)
    return leads
