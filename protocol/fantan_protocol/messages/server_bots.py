"""Between a server and the bot process that it started, over a private loopback port.

Both ends are of one release, so these are no part of the public protocol. Computer players use
the same port with the ordinary messages.
"""

from fantan_protocol.messages.base import Message
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.record import Bet
from fantan_protocol.messages.view import View

SECRET_VARIABLE = "FANTAN_SUPPLY_SECRET"


class Offer(Message):
    """The bot process's first message: the names of its strategies, and their fixed ratings."""

    secret: str
    strategies: list[str]
    by_level: list[str]
    ratings: dict[str, int] = {}


class Summon(Message):
    """Connect a computer player: `hello` with this token puts it in its seat."""

    token: str
    name: str
    strategy: str


class Consult(Message):
    """What should this seat do? A hint is the strongest player's; a stand-in is a modest one."""

    question: int
    prompt: Prompt
    view: View
    for_stand_in: bool


class Answer(Message):
    """`move` is None if the strategy failed."""

    question: int
    move: str | None
    bets: list[Bet] = []
