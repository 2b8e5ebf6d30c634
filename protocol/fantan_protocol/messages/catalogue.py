"""How `welcome` describes the games on offer and their options."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from fantan_protocol.fields import Card, Options, Pattern, doc

When = Annotated[Options, doc("It applies only while these options have these values.")]


class OptionForm(Struct, frozen=True, omit_defaults=True):
    """How to offer an option to a person. A field that has its default is absent."""

    basic: Annotated[bool, doc("One of the few that a short form shows.")] = False
    varies: Annotated[
        bool, doc("It is a rule that varies the game. A form does not carry it to another.")
    ] = False
    suggested: Annotated[Any, doc("What a menu should start at, if not `default`.")] = None
    unit: Annotated[str, doc("What an integer counts, if time: `ms` or `s`.")] = ""
    step: Annotated[int, Meta(ge=1), doc("How far one press moves an integer.")] = 1
    zero: Annotated[str, doc("What to show in place of 0.")] = ""
    labels: Annotated[dict[str, str], doc("By choice: what to call it.")] = {}
    notes: Annotated[dict[str, str], doc("By choice: a few words to show beside it.")] = {}
    when: When = {}
    alike: Annotated[
        dict[str, int],
        doc("By an integer that a menu skips, though it is allowed: the one that it is much like."),
    ] = {}

    def applies(self, options: Mapping[str, object]) -> bool:
        return self.when.items() <= options.items()


class Option(Struct, frozen=True):
    """An option of a game, with all that a form needs to offer it."""

    name: Annotated[str, doc("Its key in `options`.")]
    title: Annotated[str, doc("A label for people.")]
    help: Annotated[str, doc("What it does, in a sentence.")]
    kind: Annotated[str, doc("`boolean`, `integer` or `choice`. Leave any other at its default.")]
    default: Annotated[Any, doc("Its value if `create` does not name it.")]
    min: Annotated[int | None, doc("The least value of an integer.")] = None
    max: Annotated[int | None, doc("The greatest value of an integer.")] = None
    choices: Annotated[tuple[str, ...], doc("The values of a choice.")] = ()
    form: Annotated[OptionForm, doc("Empty unless you asked for `boards`.")] = OptionForm()
    default_by: Annotated[
        dict[str, Options] | UnsetType,
        doc("By another option's name, and then by its choice: a default in place of `default`."),
    ] = UNSET

    def default_with(self, others: Mapping[str, object]) -> Any:
        for name, defaults in (self.default_by or {}).items():
            if (chosen := str(others.get(name))) in defaults:
                return defaults[chosen]
        return self.default

    def allows(self, value: object) -> bool:
        """False for any value of a kind that this release does not know."""
        match self.kind:
            case "boolean":
                return type(value) is bool
            case "integer":
                return type(value) is int and (self.min or 0) <= value <= (self.max or 0)
        return self.kind == "choice" and value in self.choices


class Passage(Struct, frozen=True, omit_defaults=True):
    """A paragraph of a game's rules. A field that has its default is absent."""

    text: Annotated[str, doc("The paragraph.")]
    heading: Annotated[str, doc("A heading to put above it.")] = ""
    when: When = {}
    seats: Annotated[tuple[int, ...], doc("If any: it applies only with so many seats.")] = ()
    differs: Annotated[bool, doc("It says how such a table differs from the standard game.")] = (
        False
    )

    def applies(self, options: Options, seats: int) -> bool:
        return self.when.items() <= options.items() and (not self.seats or seats in self.seats)


class RuleSet(Struct, frozen=True):
    """A game's options under a name of their own, to be offered beside the games."""

    name: Annotated[str, doc("Its key, which is the same in every language.")]
    title: Annotated[str, doc("What people call it.")]
    summary: Annotated[str, doc("A line on how it differs.")]
    options: Annotated[Options, doc("To be set over the values at which a menu starts.")]


class About(Struct, frozen=True, omit_defaults=True):
    """What a person needs to choose a game and learn it. A field that has its default is absent."""

    family: Annotated[str, doc("A heading that like games share.")] = ""
    other_names: Annotated[tuple[str, ...], doc("What else it is called, and where.")] = ()
    hand_word: Annotated[str, doc("What a match is made of: `hand` or `round`.")] = "hand"
    hand_seconds: Annotated[int, doc("About how long one takes, for an estimate of `hands`.")] = 0
    deck: Annotated[tuple[Card, ...], doc("Its cards; none in the bank game.")] = ()
    pattern: Pattern = "french"
    help: Annotated[tuple[Passage, ...], doc("Its rules.")] = ()
    difference: Annotated[str, doc("How it differs from Sevens, for a first play.")] = ""
    has_lesson: Annotated[bool, doc("`learn` takes it.")] = False
    sets: Annotated[tuple[RuleSet, ...], doc("Its named sets of options.")] = ()


class GameInfo(Struct, frozen=True):
    """A game on offer."""

    name: Annotated[str, doc("What `create` calls it.")]
    title: Annotated[str, doc("What people call it.")]
    summary: Annotated[str, doc("A line on how it differs.")]
    unit: Annotated[str, doc("`chips`, where the most win, or `points`, where the fewest do.")]
    min_seats: Annotated[int, Meta(ge=1), doc("The fewest seats.")]
    max_seats: Annotated[int, Meta(le=64), doc("The most seats.")]
    options: Annotated[tuple[Option, ...], doc("Its options.")]
    about: Annotated[About, doc("Empty unless you asked for `boards`.")] = About()

    def __post_init__(self) -> None:
        if self.min_seats > self.max_seats:
            raise ValueError("min_seats is above max_seats")
