"""A table's secrets. Each is committed to a whole hand before it is used, so that players can
contribute to the next shuffle while they play this one."""

import secrets

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.record import Proof
from fantan_protocol.messages.table import Commitment
from fantan_protocol.records.shuffle import commitment_to, shuffle_from
from fantan_protocol.rules import Shuffle
from fantan_server.storage.checkpoints import SavedDealer


class DealSource:
    """Where chance comes from. A tutorial or a test hands in a subclass, to supply its own decks.

    `shuffle` is asked again after a restart, and must then give the same. A deck that is not the
    proof's is found out by any client that checks.
    """

    def new_secret(self) -> str:
        return secrets.token_hex(32)

    def shuffle(self, proof: Proof) -> Shuffle:
        return shuffle_from(proof)


class Shuffler:
    def __init__(self, seats: int, saved: SavedDealer | None, source: DealSource) -> None:
        self._source = source
        self.state = saved or SavedDealer(1, source.new_secret(), [None] * seats, None)

    @property
    def next_deal(self) -> Commitment:
        return Commitment(self.state.deal, commitment_to(self.state.secret))

    def has_contribution(self, seat: int) -> bool:
        return self.state.contributions[seat] is not None

    def contribute(self, seat: int, deal: int, value: str) -> None:
        if deal != self.state.deal:
            raise Refusal(Code.STALE_DEAL, f"the next deal is {self.state.deal}, not {deal}")
        self.state.contributions[seat] = value

    def withdraw(self, seat: int) -> None:
        self.state.contributions[seat] = None

    def resize(self, seats: int) -> None:
        self.state.contributions = [*self.state.contributions, *[None] * seats][:seats]

    def draw(self) -> Proof:
        """Use up the next deal, and commit to the one after it."""
        used, promise = self.state, self.next_deal
        self.state = SavedDealer(
            used.deal + 1, self._source.new_secret(), [None] * len(used.contributions), promise
        )
        return Proof(used.deal, promise.commitment, used.secret, used.contributions)
