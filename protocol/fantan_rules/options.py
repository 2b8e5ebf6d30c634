"""The options that change how a game is played, and their checked values."""

import json
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from msgspec import UNSET, Struct
from msgspec.structs import replace

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.fields import Options
from fantan_protocol.language import listed, marked, one_of, sentences, tr
from fantan_protocol.messages.catalogue import Option, OptionForm


def check_options(game: str, options: Iterable[Option], given: Mapping[str, object]) -> None:
    """Raises `Refusal`, naming any that is wrong."""
    known = {option.name: option for option in options}
    for name, value in given.items():
        if name not in known:
            raise Refusal(Code.BAD_OPTION, _no_such_option(game, name, list(known)))
        if not known[name].allows(value):
            raise Refusal(Code.BAD_OPTION, _wrong_value(known[name], value))


def with_length(given: Mapping[str, object]) -> Mapping[str, object]:
    """A target with no `length` asks for a match to it. Raises `Refusal` if that is in doubt."""
    if "target" not in given or "length" in given:
        return given
    if "hands" in given:
        raise Refusal(
            Code.BAD_OPTION,
            tr("Give only one of the options {options}.", options=listed(["hands", "target"])),
        )
    return {**given, "length": "target"}


def _no_such_option(game: str, name: str, known: list[str]) -> str:
    fault = tr("The game {game} has no option {name}.", game=game, name=repr(name[:40]))
    if near := get_close_matches(name, known, n=1):
        return sentences(fault, tr("Did you mean {option}?", option=near[0]))
    return sentences(fault, tr("It has {options}.", options=listed(known)))


def _wrong_value(option: Option, value: object) -> str:
    about = {"name": option.name, "given": json.dumps(value, default=str)[:40]}
    if option.kind == "boolean":
        return tr("The option {name} must be true or false, not {given}.", **about)
    if option.kind == "integer":
        return tr(
            "The option {name} must be a whole number from {least} to {most}, not {given}.",
            least=option.min,
            most=option.max,
            **about,
        )
    choices = one_of(option.choices)
    return tr("The option {name} must be {choices}, not {given}.", choices=choices, **about)


def switch(name: str, title: str, help: str, default: bool = False, **form: object) -> Option:
    return Option(name, title, help, "boolean", default, form=_form(form))


def number(name: str, title: str, help: str, default: int, span: range, **form: object) -> Option:
    return Option(name, title, help, "integer", default, span[0], span[-1], form=_form(form))


def choice(name: str, title: str, help: str, labels: dict[str, str], **form: object) -> Option:
    """`labels` has the choices, of which the first is the default."""
    choices, form = tuple(labels), form | {"labels": labels}
    return Option(name, title, help, "choice", choices[0], choices=choices, form=_form(form))


def _form(fields: dict[str, object]) -> OptionForm:
    return replace(OptionForm(), **fields)


def skipping(option: Option, alike: dict[int, int]) -> Option:
    """`alike` has the values that menus skip, each with the one that it is much like."""
    form = replace(option.form, alike={str(skipped): like for skipped, like in alike.items()})
    return replace(option, form=form)


_LEVELS, _HANDS = range(1, 10), range(1, 1_000_001)

POINTS_LEVEL = number(
    "level", marked("Level"), marked("How well computers play."), 1, _LEVELS, basic=True
)
LEVEL = replace(
    POINTS_LEVEL, help=marked("How well computers play. Stacks start at 100 chips a level.")
)
LENGTH = choice(
    "length",
    marked("Match length"),
    marked("Play a set number of hands, until two players are left (classic), or until one is."),
    labels={
        "hands": marked("Set number of hands"),
        "classic": marked("Classic"),
        "last-chip": marked("Last chip"),
    },
    notes={
        "classic": marked("hundreds of hands: many evenings"),
        "last-chip": marked("longer still"),
    },
)
HANDS = number(
    "hands",
    marked("Hands"),
    marked("The number of hands in the match."),
    10,
    _HANDS,
    basic=True,
    suggested=3,
    when={"length": "hands"},
)
# A default target takes about this many hands to reach, with four players.
HANDS_TO_TARGET = 5


def point_length(
    target: int, suggested: int | None = None, **by_scoring: int
) -> tuple[Option, Option, Option]:
    """`length`, `hands` and `target`. With a `suggested` target, menus start at playing to it."""
    length = choice(
        "length",
        LENGTH.title,
        marked("Play a set number of hands, or until somebody's points reach a target."),
        labels={"hands": LENGTH.form.labels["hands"], "target": marked("To a target")},
        varies=True,
        suggested="target" if suggested else None,
    )
    points = number(
        "target",
        marked("Target"),
        marked("The match ends after the hand in which somebody reaches this many points."),
        target,
        range(1, 10_001),
        basic=True,
        varies=True,
        suggested=suggested,
        when={"length": "target"},
    )
    return (
        length,
        HANDS,
        replace(points, default_by={"scoring": by_scoring} if by_scoring else UNSET),
    )


ROUNDS = number(
    "hands",
    marked("Rounds"),
    marked("The number of rounds in the match."),
    20,
    _HANDS,
    basic=True,
    suggested=10,
)
EQUITY = switch(
    "equity",
    marked("Equity (short hands pay)"),
    marked("Whoever is dealt fewer cards antes one chip more."),
    varies=True,
)
MUST_PLAY = switch(
    "must_play", marked("Must play"), marked("Nobody may pass while able to play."), varies=True
)
STALLING = switch(
    "stalling",
    marked("Stalling"),
    marked(
        "A player who can play may pass again though no card has been laid since their last pass."
    ),
    True,
    suggested=False,
    when={"must_play": False, "rated": False},
)
BOOTY = switch(
    "booty",
    marked("Booty (winner takes all)"),
    marked("A sole winner of the match takes everyone's chips."),
    varies=True,
)
WRAP = switch(
    "wrap",
    marked("Round the corner"),
    marked("King and ace touch, so each row is a ring."),
    True,
    varies=True,
)
ACE_HIGH = switch(
    "ace_high", marked("Ace high"), marked("Rows run from the two up to the ace."), varies=True
)
FREE_PASSES = range(1, 6)
PASSES = number(
    "passes",
    marked("Passes"),
    marked("How many passes are free. One more puts a player out."),
    3,
    FREE_PASSES,
    varies=True,
)
TUNNEL = choice(
    "tunnel",
    marked("Tunnel"),
    marked(
        "A run that reaches its king or ace goes round the corner. One way closes the other side."
    ),
    labels={"off": marked("Off"), "open": marked("Both ways"), "one-way": marked("One way")},
    varies=True,
)
JOKER = switch(
    "joker",
    marked("Joker"),
    marked("Its holder can make another player lay a card that fits, and take the joker."),
    varies=True,
    when={"rated": False},
)
ORDER = choice(
    "order",
    marked("Order of a row"),
    marked("Which cards must follow a seven before the rest of its row may be built."),
    labels={
        "strict": marked("Six, then eight"),
        "six-first": marked("Six first"),
        "free": marked("Either side"),
    },
    varies=True,
)
ANY_LEAD = "any"
_ANY_OF = {"5": marked("Any five"), "7": marked("Any seven")}


def lead(*choices: str) -> Option:
    """The first is the game's own. A card needs no label, since its deck names it."""
    return choice(
        "lead",
        marked("Opening card"),
        marked("Its holder leads it, and its rank starts every row."),
        labels={each: _ANY_OF[choices[0][0]] if each == ANY_LEAD else "" for each in choices},
        varies=True,
    )


_SCORINGS = {
    "cards": marked("A point a card"),
    "faces": marked("Face value"),
    "pips": marked("Pictures 10, ace 15"),
    "winner": marked("The winner scores"),
}


def scoring(*choices: str, **form: object) -> Option:
    """The first is the game's own."""
    return choice(
        "scoring",
        marked("Scoring"),
        marked("How the cards that are left at the end of a hand are counted."),
        labels={each: _SCORINGS[each] for each in choices},
        varies=True,
        **form,
    )


ODDS = choice(
    "odds",
    marked("Odds"),
    marked("Classic pays 2.75 to 1 on single numbers. Macau has five kinds of bet."),
    labels={"classic": marked("Classic"), "macau": marked("Macau")},
    basic=True,
)
BANKER = choice(
    "banker",
    marked("Banker"),
    marked("The house banks, or each player does in turn."),
    labels={"house": marked("The house"), "rotate": marked("Each in turn")},
)


class Rules(Struct, frozen=True):
    """A game's options in force. It takes no notice of those that it lacks.

    `stated` is what a record says of them: those that are not the default. `has_stock` is no
    option: it follows from the number of seats, and `Game.seated` sets it.
    """

    game: str = ""
    stated: Options = {}
    has_stock: bool = False
    level: int = LEVEL.default
    length: str = LENGTH.default
    hands: int = HANDS.default
    target: int = 0
    equity: bool = EQUITY.default
    must_play: bool = MUST_PLAY.default
    stalling: bool = STALLING.default
    booty: bool = BOOTY.default
    wrap: bool = WRAP.default
    ace_high: bool = ACE_HIGH.default
    passes: int = PASSES.default
    tunnel: str = TUNNEL.default
    joker: bool = JOKER.default
    order: str = ORDER.default
    lead: str = ANY_LEAD
    scoring: str = "cards"
    odds: str = ODDS.default
    banker: str = BANKER.default

    @property
    def points_are_won(self) -> bool:
        """Such points are negative, so that the lowest total wins here too."""
        return self.scoring == "winner"

    def __hash__(self) -> int:
        # msgspec's own would fail on `stated`.
        return hash(self.game)
