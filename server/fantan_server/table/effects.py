"""What a step at a table gives back, for the table's runner to carry out in that order.

A step's effects are an iterator, most often a generator, and are carried out as they come. A step
that refuses does so before it has changed anything.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from msgspec import UnsetType

from fantan_protocol.messages.base import Reply
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.replies import Left
from fantan_protocol.messages.table import TableEvent
from fantan_rules import Secret
from fantan_server.bots.bot_pool import Question
from fantan_server.sessions.identities import Account
from fantan_server.storage.checkpoints import SavedLine, SavedMove
from fantan_server.storage.leaderboard import Credit
from fantan_server.storage.league import PastResult


class Signal(Enum):
    SAVE = auto()
    # Save the table and tell how it stands now. Whoever has a new seat gets a snapshot instead.
    ANNOUNCE = auto()
    # Give everyone a snapshot.
    REFRESH = auto()
    CLOSE = auto()


@dataclass(frozen=True, slots=True)
class Ask:
    """Put a question to the computer players. `then` is the step to take once they answer."""

    question: Question
    then: "Step"


@dataclass(frozen=True, slots=True)
class Advise:
    """Reply to the request with this question's answer, now or when it comes."""

    question: Question


@dataclass(frozen=True, slots=True)
class Say:
    """Tell everyone of a line of chat, each in their own language."""

    line: SavedLine
    concerns: int | UnsetType


@dataclass(frozen=True, slots=True)
class Dismiss:
    who: Account
    notice: Left | None


@dataclass(frozen=True, slots=True)
class Joined:
    """The table's match is now this person's last."""

    who: Account


@dataclass(frozen=True, slots=True)
class Late:
    """A computer's move was made this long after it was due."""

    seconds: float


ToTell = TableEvent | Secret | Prompt | Reply | Advise | Say | Dismiss
ToKeep = SavedMove | Record | Credit | PastResult | Joined
Effect = ToTell | ToKeep | Signal | Ask | Late
Effects = Iterator[Effect]
Step = Callable[[], Effects | None]
