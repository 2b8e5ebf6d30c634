"""Who is at a table, who sits where, and who is host. It sends nothing."""

from collections.abc import Iterator
from dataclasses import dataclass

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.table import Presence, SeatInfo, StandInReason
from fantan_server.sessions.accounts import People, Player
from fantan_server.storage.checkpoints import SavedSeat, SavedTable


@dataclass(eq=False, slots=True)
class Seat:
    """A seat `left` in mid-match keeps its owner's name, and only they may take it back."""

    player: Player
    left: bool = False
    stand_in: StandInReason | None = None

    @property
    def presence(self) -> Presence:
        if self.left:
            return "left"
        return "here" if self.player.peer or self.player.is_computer else "dropped"

    def info(self) -> SeatInfo:
        player = self.player
        return SeatInfo(
            player.name, player.id or None, player.strategy, self.presence, self.stand_in
        )

    def saved(self) -> SavedSeat:
        player = self.player
        return SavedSeat(player.name, player.id or None, player.strategy, self.left, self.stand_in)


class Seating:
    """`members` are the people at the table, seated or watching, in order of arrival."""

    def __init__(self, saved: SavedTable, people: People) -> None:
        self.members = [people.recall(player) for player in saved.members]
        by_id = {member.id: member for member in self.members}
        self.host = by_id.get(saved.host or 0)
        self.barred = set(saved.barred)
        self.seats: list[Seat | None] = [None] * len(saved.seats)
        for number, seat in enumerate(saved.seats):
            if seat is None:
                continue
            if seat.player is None or seat.left:
                player = Player(seat.player or 0, seat.name, seat.strategy)
            else:
                player = by_id[seat.player]
            player.seat = None if seat.left else number
            self.seats[number] = Seat(player, seat.left, seat.stand_in)

    def __getitem__(self, number: int) -> Seat:
        """A seat that is known to be taken, as all are during a match."""
        seat = self.seats[number]
        assert seat is not None
        return seat

    @property
    def computers(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat and seat.player.is_computer]

    @property
    def watchers(self) -> list[Player]:
        return [member for member in self.members if member.seat is None]

    @property
    def free_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat is None]

    def everyone(self) -> Iterator[Player]:
        yield from self.members
        yield from self.computers

    def check_exists(self, number: int) -> None:
        if not 0 <= number < len(self.seats):
            raise Refusal(Code.BAD_SEAT, f"the seats are 0 to {len(self.seats) - 1}, not {number}")

    def choose(self, wanted: int | None, player: Player | None = None) -> int:
        """The seat that a request would get. Raises `Refusal`."""
        own = self.seat_owned_by(player.id) if player else None
        if wanted is None:
            if own is None and not self.free_seats:
                raise Refusal(Code.TABLE_FULL, "every seat is taken; you can watch")
            return self.free_seats[0] if own is None else own
        self.check_exists(wanted)
        seat = self.seats[wanted]
        if seat and wanted != own:
            raise Refusal(Code.SEAT_TAKEN, f"{seat.player.name} has seat {wanted}")
        return wanted

    def seat_owned_by(self, player_id: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat and seat.player.id == player_id > 0:
                return number
        return None

    def take(self, number: int, player: Player) -> None:
        self.seats[number] = Seat(player)
        player.seat = number

    def vacate(self, player: Player, in_match: bool) -> None:
        if player.seat is not None:
            # The seat keeps a likeness only: the person may go on to another table.
            likeness = Seat(Player(player.id, player.name), left=True, stand_in="away")
            self.seats[player.seat] = likeness if in_match else None
            player.seat = None

    def clear_after_match(self) -> None:
        for number, seat in enumerate(self.seats):
            if seat and seat.left:
                self.seats[number] = None
            elif seat:
                seat.stand_in = None

    def pass_host(self) -> None:
        """To the longest-present of those best placed: connected, seated, and at a screen."""
        self.host = max(
            self.members,
            key=lambda member: (member.peer is not None, member.seat is not None, member.reviews),
            default=None,
        )
