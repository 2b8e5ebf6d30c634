"""Who is at a table, who sits where, and who is host. It sends nothing."""

from collections.abc import Callable, Iterator

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.table import SeatInfo
from fantan_protocol.text import name_key
from fantan_server.match.seat import AWAY, Seat
from fantan_server.names import COMPUTER_NAMES, distinct
from fantan_server.sessions.identities import Account, Computer, Identity
from fantan_server.sessions.peer import Online
from fantan_server.storage.checkpoints import SavedSeat, SavedTable


class Seating:
    """`members` are the people at the table, seated or watching, in order of arrival.

    A host who only came to it for want of anyone better is a caretaker: a big screen, say, or
    somebody who has dropped.
    """

    def __init__(
        self, saved: SavedTable, recall: Callable[[int], Account], online: Online, name_length: int
    ) -> None:
        self._name_length = name_length
        self._online = online
        by_id = {player: recall(player) for player in saved.members}
        self.members = list(by_id.values())
        self.host = by_id.get(saved.host or 0)
        self.host_is_caretaker = saved.host_is_caretaker
        self.barred = set(saved.barred)
        self.seats: list[Seat | None] = [None] * len(saved.seats)
        self.seat_of: dict[Identity, int] = {}
        for number, seat in enumerate(saved.seats):
            if seat and seat.left:
                self.seats[number] = Seat(seat.name, seat.player, None, seat.stand_in)
            elif seat:
                who = (
                    by_id[seat.player]
                    if seat.player
                    else Computer(seat.name, seat.strategy or "", seat.follows_level)
                )
                self.take(number, who).stand_in = seat.stand_in

    @property
    def computers(self) -> list[Computer]:
        return [who for who in self.seat_of if isinstance(who, Computer)]

    @property
    def watchers(self) -> list[Account]:
        return [member for member in self.members if member not in self.seat_of]

    @property
    def free_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat is None]

    def everyone(self) -> Iterator[Identity]:
        yield from self.members
        yield from self.computers

    def seat_held_by(self, who: Identity) -> Seat | None:
        return self.seats[self.seat_of[who]] if who in self.seat_of else None

    def described(self) -> list[SeatInfo | None]:
        return [
            SeatInfo(seat.name, seat.player, _strategy(seat), self._presence(seat), seat.stand_in)
            if seat
            else None
            for seat in self.seats
        ]

    def saved(self) -> list[SavedSeat | None]:
        return [
            SavedSeat(
                seat.name,
                seat.player,
                _strategy(seat),
                not seat.occupant,
                seat.stand_in,
                isinstance(seat.occupant, Computer) and seat.occupant.follows_level,
            )
            if seat
            else None
            for seat in self.seats
        ]

    def check_exists(self, number: int) -> None:
        if not 0 <= number < len(self.seats):
            raise Refusal(Code.BAD_SEAT, f"the seats are 0 to {len(self.seats) - 1}, not {number}")

    def choose(self, wanted: int | None, account: Account | None = None) -> int:
        """The seat that a request would get. Raises `Refusal`."""
        owned = (n for n, s in enumerate(self.seats) if s and account and s.player == account.id)
        own = next(owned, None)
        if wanted is None:
            if own is None and not self.free_seats:
                raise Refusal(Code.TABLE_FULL, "every seat is taken; you can watch")
            return self.free_seats[0] if own is None else own
        self.check_exists(wanted)
        if (seat := self.seats[wanted]) and wanted != own:
            raise Refusal(Code.SEAT_TAKEN, f"{seat.name} has seat {wanted}")
        return wanted

    def admit(self, account: Account) -> None:
        if account not in self.members:
            self.members.append(account)
            self.host = self.host or account

    def take(self, number: int, who: Identity) -> Seat:
        """From anyone who has it. It stays the same `Seat`, since a match in play holds it."""
        seat = self.seats[number] or Seat("", None, None)
        if seat.occupant:
            del self.seat_of[seat.occupant]
        seat.name, seat.player = who.name, who.id if isinstance(who, Account) else None
        seat.occupant, seat.stand_in = who, None
        self.seats[number], self.seat_of[who] = seat, number
        return seat

    def seat_computer(
        self, number: int, name: str | None, strategy: str, follows_level: bool
    ) -> None:
        taken = {name_key(who.name) for who in self.everyone()}
        name = name or next((n for n in COMPUTER_NAMES if name_key(n) not in taken), "Computer")
        self.take(
            number, Computer(distinct(name, taken, self._name_length), strategy, follows_level)
        )

    def follow_level(self, strategy: str) -> None:
        """The computers whose strategy nobody chose are replaced by namesakes who play this one."""
        for computer in self.computers:
            if computer.follows_level and computer.strategy != strategy:
                self.take(self.seat_of[computer], Computer(computer.name, strategy, True))

    def resize(self, count: int) -> None:
        """Drop free seats, then computers, the last first. Never a person: raises `Refusal`."""
        spare = [n for n, seat in enumerate(self.seats) if seat is None or seat.player is None]
        if (people := len(self.seats) - len(spare)) > count:
            raise Refusal(
                Code.BAD_SEAT, f"{people} people are seated, so {count} seats are too few"
            )
        spare.sort(key=lambda number: (self.seats[number] is not None, -number))
        dropped = spare[: max(len(self.seats) - count, 0)]
        self.seats = [seat for number, seat in enumerate(self.seats) if number not in dropped]
        self.seats += [None] * (count - len(self.seats))
        self.seat_of = {s.occupant: n for n, s in enumerate(self.seats) if s and s.occupant}

    def vacate(self, who: Identity, in_match: bool) -> None:
        number = self.seat_of.pop(who)
        if in_match and (seat := self.seats[number]):
            seat.occupant, seat.stand_in = None, AWAY
        else:
            self.seats[number] = None

    def clear_after_match(self) -> None:
        for number, seat in enumerate(self.seats):
            if seat and seat.occupant:
                seat.stand_in = None
            else:
                self.seats[number] = None

    def pass_host(self, in_match: bool) -> None:
        """To the longest-present of those best placed: connected, seated, and at a screen.

        In a match even a player who has dropped comes before a watcher, who as host could take
        that player's seat and cards.
        """

        def fitness(member: Account) -> tuple[bool, ...]:
            peer = self._online.get(member)
            return bool(peer), member in self.seat_of, bool(peer and peer.dialect.reviews)

        players = [member for member in self.members if in_match and member in self.seat_of]
        self.host = max(players or self.members, key=fitness, default=None)
        self.host_is_caretaker = self.host is not None and not (
            self.host in self._online and any(fitness(self.host)[1:])
        )

    def _presence(self, seat: Seat) -> str:
        if seat.occupant is None:
            return "left"
        return "here" if seat.occupant in self._online or seat.player is None else "dropped"


def _strategy(seat: Seat) -> str | None:
    return seat.occupant.strategy if isinstance(seat.occupant, Computer) else None
