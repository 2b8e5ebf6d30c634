"""Watchers who ask to take over a seat in mid-match."""

from collections.abc import Iterator

from msgspec.structs import replace

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.table import SeatClaim
from fantan_server.sessions.identities import Account
from fantan_server.table.seating import Seating


class Claims:
    """Each watcher has one at most."""

    def __init__(self, saved: list[SeatClaim], seating: Seating) -> None:
        self._seating = seating
        self._by_player = {claim.player: claim for claim in saved}

    def described(self) -> list[SeatClaim]:
        return list(self._by_player.values())

    def make(self, account: Account, number: int | None) -> None:
        """None withdraws it. Raises `Refusal`."""
        if number is None:
            self._by_player.pop(account.id, None)
            return
        self._seating.check_exists(number)
        if any(seat and seat.player == account.id for seat in self._seating.seats):
            raise Refusal(Code.BAD_SEAT, "you have a seat in this match: sit takes it back")
        if not self._may_be_claimed(number):
            raise Refusal(Code.SEAT_TAKEN, f"seat {number} is neither a computer's nor abandoned")
        self._by_player[account.id] = SeatClaim(account.id, account.name, number, agreed=False)

    def answer(self, player: int, yes: bool) -> None:
        """Raises `Refusal`."""
        if player not in self._by_player:
            raise Refusal(Code.UNKNOWN_PLAYER, "that player has no claim open")
        if yes:
            self._by_player[player] = replace(self._by_player[player], agreed=True)
        else:
            del self._by_player[player]

    def review(self, in_match: bool) -> Iterator[tuple[Account, int]]:
        """Drop those that no longer hold, and give each that the host has agreed to or made."""
        for claim in self.described():
            watcher = next((w for w in self._seating.watchers if w.id == claim.player), None)
            if not (in_match and watcher and self._may_be_claimed(claim.seat)):
                del self._by_player[claim.player]
            elif claim.agreed or watcher is self._seating.host:
                self.answer(claim.player, yes=True)
                yield watcher, claim.seat

    def _may_be_claimed(self, number: int) -> bool:
        seat = self._seating.described()[number]
        return seat is not None and seat.may_be_claimed
