"""The people at a table, and what a seat can be."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from fantan_server.sessions.identities import Account, Computer


class Presence(Enum):
    HERE = auto()
    # The connection is lost, and they are in their grace time.
    AWAY = auto()
    # That is over. They belong to the table still, but nobody waits for them.
    GONE = auto()


@dataclass(eq=False, slots=True)
class Member:
    """Somebody at the table, seated or watching, until they leave or are removed."""

    account: Account
    presence: Presence = Presence.HERE
    dropped_at: float = 0.0


class Hold(StrEnum):
    """How a person holds their seat. Outside a match, it is always `OWN`."""

    OWN = auto()
    # Their turn clock or their grace time ran out. It ends when they are back.
    STOOD_IN_FOR = auto()
    # They asked for a stand-in.
    DEMO = auto()
    # They stood up or left the table, and may take the seat back.
    LEFT = auto()
    REMOVED = auto()


_NOT_SITTING = Hold.LEFT, Hold.REMOVED


@dataclass(eq=False, slots=True)
class Person:
    """A seat that is a person's. Unless their hold is `OWN`, a stand-in plays it."""

    player: int
    name: str
    hold: Hold = Hold.OWN

    @property
    def is_sitting(self) -> bool:
        return self.hold not in _NOT_SITTING


# None is a free seat.
Seat = Computer | Person | None
