"""Table options: how each is described to clients, and the checked values."""

import json
from typing import Annotated, Literal

from msgspec import Struct

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.fields import OptionValue, doc


class Option(Struct, frozen=True):
    """An option of a game, with all that a form needs to offer it."""

    name: Annotated[str, doc("Its key in `options`.")]
    title: Annotated[str, doc("A label for people.")]
    help: Annotated[str, doc("What it does, in a sentence.")]
    kind: Annotated[Literal["boolean", "integer", "choice"], doc("The type of its value.")]
    default: Annotated[OptionValue, doc("Its value if `create` does not name it.")]
    min: Annotated[int | None, doc("The least value of an integer.")] = None
    max: Annotated[int | None, doc("The greatest value of an integer.")] = None
    choices: Annotated[tuple[str, ...], doc("The values of a choice.")] = ()

    def check(self, value: object) -> None:
        match self.kind:
            case "boolean":
                allowed, wanted = type(value) is bool, "true or false"
            case "integer":
                allowed = type(value) is int and (self.min or 0) <= value <= (self.max or 0)
                wanted = f"a whole number from {self.min} to {self.max}"
            case "choice":
                allowed, wanted = value in self.choices, "one of " + ", ".join(self.choices)
        if not allowed:
            given = json.dumps(value, default=str)[:40]
            raise Refusal(Code.BAD_OPTION, f"option {self.name} must be {wanted}, not {given}")


class Settings(Struct, frozen=True):
    """The options in force. One that the game lacks keeps the value here, which does nothing."""

    level: int = 1
    length: str = "hands"
    hands: int = 10
    equity: bool = False
    must_play: bool = False
    booty: bool = False
    wrap: bool = False
    ace_high: bool = False
    odds: str = "classic"
    banker: str = "house"
    open_hands: bool = False
    replay: bool = False
    pace_ms: int = 0
    turn_seconds: int = 0
    review_seconds: int = 0
    auto_start: bool = False


def _switch(name: str, title: str, help: str, default: bool = False) -> Option:
    return Option(name, title, help, "boolean", default)


def _number(name: str, title: str, help: str, default: int, least: int, most: int) -> Option:
    return Option(name, title, help, "integer", default, least, most)


def _choice(name: str, title: str, help: str, *choices: str) -> Option:
    return Option(name, title, help, "choice", choices[0], choices=choices)


LEVEL = _number(
    "level", "Level", "How well computers play. Stacks start at 100 chips a level.", 1, 1, 9
)
POINTS_LEVEL = _number("level", "Level", "How well computers play.", 1, 1, 9)
LENGTH = _choice(
    "length",
    "Match length",
    "A number of hands; classic, until two players are left; or last-chip, until one is.",
    "hands",
    "classic",
    "last-chip",
)
HANDS = _number("hands", "Hands", "The number of hands in the match.", 10, 1, 1_000_000)
ROUNDS = _number("hands", "Rounds", "The number of rounds in the match.", 20, 1, 1_000_000)
EQUITY = _switch("equity", "Equity", "Whoever is dealt fewer cards antes one chip more.")
MUST_PLAY = _switch("must_play", "Must play", "Nobody may pass while able to play.")
BOOTY = _switch("booty", "Booty", "A sole winner of the match takes everyone's chips.")
WRAP = _switch("wrap", "Round the corner", "King and ace touch, so each row is a ring.", True)
ACE_HIGH = _switch("ace_high", "Ace high", "Rows run from the two up to the ace.")
ODDS = _choice(
    "odds",
    "Odds",
    "Classic pays 2.75 to 1 on single numbers; macau has five kinds of bet.",
    "classic",
    "macau",
)
BANKER = _choice(
    "banker", "Banker", "The house banks, or each player does in turn.", "house", "rotate"
)
OPEN_HANDS = _switch(
    "open_hands",
    "Open hands",
    "People see the computers' cards, and so can work out each other's.",
)
REPLAY = _switch("replay", "Replay", "Between hands the host may have the same deck dealt again.")

CARD_TABLE = (OPEN_HANDS, REPLAY)
ANY_TABLE = (
    _number("pace_ms", "Pace (ms)", "How long a computer waits before it moves.", 800, 0, 10_000),
    _number(
        "turn_seconds",
        "Turn clock (s)",
        "The time for a move, after which a stand-in plays; 0 for no clock.",
        90,
        0,
        3600,
    ),
    _number(
        "review_seconds",
        "Review (s)",
        "The longest that the table waits for people between hands.",
        30,
        0,
        3600,
    ),
    _switch("auto_start", "Start when full", "The match starts when the last seat is taken."),
)
