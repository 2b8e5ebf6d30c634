"""A table's secrets. Each is committed to a whole hand before it is used, so that players can
contribute to the next shuffle while they play this one."""

import secrets

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.record import Proof
from fantan_protocol.messages.table import Commitment
from fantan_protocol.records.shuffle import commitment_to
from fantan_server.storage.checkpoints import SavedDealer


def new_secret() -> str:
    return secrets.token_hex(32)


class Shuffler:
    def __init__(self, seats: int, saved: SavedDealer | None) -> None:
        self.state = saved or SavedDealer(1, new_secret(), [None] * seats, None)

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

    def draw(self) -> Proof:
        """Use up the next deal, and commit to the one after it."""
        used, promise = self.state, self.next_deal
        self.state = SavedDealer(
            used.deal + 1, new_secret(), [None] * len(used.contributions), promise
        )
        return Proof(used.deal, promise.commitment, used.secret, used.contributions)
