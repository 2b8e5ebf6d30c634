"""The options that change how a table is run. The engine never sees them."""

from msgspec import Struct

from fantan_protocol.rules.options import number, switch


class TableOptions(Struct, frozen=True):
    """Those in force. One that the table lacks keeps the value here, which does nothing."""

    open_hands: bool = False
    replay: bool = False
    pace_ms: int = 0
    turn_seconds: int = 0
    review_seconds: int = 0
    auto_start: bool = False


CARD_TABLE = (
    switch(
        "open_hands",
        "Open hands",
        "People see the computers' cards, and so can work out each other's.",
    ),
    switch("replay", "Replay", "Between hands the host may have the same deck dealt again."),
)
ANY_TABLE = (
    number(
        "pace_ms",
        "Computers' pause",
        "How long a computer waits before it moves.",
        800,
        range(10_001),
        unit="ms",
        step=100,
        zero="none",
    ),
    number(
        "turn_seconds",
        "Turn clock",
        "The time for a move, after which a stand-in plays.",
        90,
        range(3601),
        unit="s",
        step=10,
        zero="off",
    ),
    number(
        "review_seconds",
        "Time for results",
        "The longest that the table waits for people between hands.",
        30,
        range(3601),
        unit="s",
        step=10,
        zero="none",
    ),
    switch("auto_start", "Start when full", "The match starts when the last seat is taken."),
)
