"""The options that change how a table is run. The engine never sees them."""

from msgspec import Struct

from fantan_protocol.rules.options import number, switch


class TableOptions(Struct, frozen=True):
    """Those in force. One that the table lacks keeps the value here, which does nothing."""

    rated: bool = False
    hints: bool = False
    open_hands: bool = False
    replay: bool = False
    pace_ms: int = 0
    turn_seconds: int = 0
    review_seconds: int = 0
    auto_start: bool = False


_UNRATED = {"rated": False}
CARD_TABLE = (
    switch(
        "open_hands",
        "Open hands",
        "People see the computers' cards, and so can work out each other's.",
        when=_UNRATED,
    ),
    switch(
        "replay",
        "Replay",
        "Between hands the host may have the same deck dealt again.",
        when=_UNRATED,
    ),
)
RATED = switch(
    "rated",
    "Rated",
    "The match counts for the league, with no stalling, hints, open hands or replays.",
    basic=True,
)
OFF_WHEN_RATED = ("stalling", "hints", "open_hands", "replay")
ANY_TABLE = (
    switch(
        "hints", "Hints", "Players may ask for a hint, and the table is told.", True, when=_UNRATED
    ),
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
