"""The provable shuffle: from a secret and the players' contributions to a deck.

docs/shuffle.md gives the same procedure for other languages. It may never change.
"""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from msgspec import UNSET

from fantan_protocol.cards import DECK
from fantan_protocol.messages.record import Proof, Record
from fantan_protocol.rules import CardGame, Shuffle, find_game
from fantan_protocol.rules.bets import HEAPS


def commitment_to(secret: str) -> str:
    return sha256(bytes.fromhex(secret)).hexdigest()


def seed_of(proof: Proof) -> bytes:
    seed = sha256(bytes.fromhex(proof.secret))
    for seat, contribution in enumerate(proof.contributions):
        if contribution is not None:
            seed.update(bytes([seat]) + bytes.fromhex(contribution))
    return seed.digest()


def shuffle_from(proof: Proof) -> Shuffle:
    stream = _byte_stream(seed_of(proof))
    deck = list(DECK)
    for last in range(len(deck) - 1, 0, -1):
        chosen = _draw(stream, last + 1)
        deck[last], deck[chosen] = deck[chosen], deck[last]
    heap = HEAPS[_draw(stream, len(HEAPS))]
    return Shuffle(deck, heap, first_dealer=_draw(stream, len(proof.contributions)))


def proof_fault(record: Record, proof: Proof) -> str | None:
    """Why the proof does not give the deal of this well-formed record; None if it does."""
    if commitment_to(proof.secret) != proof.commitment:
        return "the secret is not the one that the server committed to"
    game = find_game(record.game)
    has_cards = isinstance(game, CardGame)
    totals = record.chips or [0] * len(record.hands or ())
    if len(proof.contributions) != len(totals):
        return f"the proof has {len(proof.contributions)} contributions for {len(totals)} seats"
    shuffle = shuffle_from(proof)
    dealer = record.dealer if has_cards else record.banker
    if record.hand_number == 1 and dealer not in (UNSET, None, shuffle.first_dealer):
        return "the first dealer is not the one that the proof draws"
    if not has_cards:
        return None if record.heap == shuffle.heap else "the heap is not the one that was proved"
    proved = game.deal_out(shuffle.deck, dealer or 0, totals)
    if [set(cards) for cards in proved] != [set(cards) for cards in record.hands or ()]:
        return "the hands are not those that the proof deals"
    return None


def _byte_stream(seed: bytes) -> Iterator[int]:
    for block in count():
        yield from sha256(seed + block.to_bytes(4, "big")).digest()


def _draw(stream: Iterator[int], choices: int) -> int:
    # Bytes past the last whole multiple are skipped: keeping them would favour low results.
    limit = 256 - 256 % choices
    while (byte := next(stream)) >= limit:
        pass
    return byte % choices
