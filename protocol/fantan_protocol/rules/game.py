"""The definition of a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

import msgspec

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.fields import Options
from fantan_protocol.rules.hand import Deal, Hand
from fantan_protocol.rules.layout import Layout
from fantan_protocol.rules.options import ANY_TABLE, Option, Settings
from fantan_protocol.rules.scoring import Scoring, Unit

MAX_SEATS = 8


@dataclass(frozen=True)
class Game:
    """`summary` is a line for a menu, and `help` the rules in a few paragraphs.

    `layout` makes the empty layout; a game without cards has none.
    """

    name: str
    title: str
    summary: str
    help: tuple[str, ...]
    hand: type[Hand]
    layout: Callable[[Settings], Layout] | None
    own_options: tuple[Option, ...]
    min_seats: int = 3
    max_seats: int = MAX_SEATS

    @property
    def options(self) -> tuple[Option, ...]:
        return self.own_options + ANY_TABLE

    @property
    def scoring(self) -> Scoring:
        return self.hand.scoring

    @property
    def unit(self) -> Unit:
        return self.scoring.unit

    @property
    def has_cards(self) -> bool:
        return self.layout is not None

    def settings(self, given: Mapping[str, object]) -> Settings:
        """The given options over the defaults. Raises `Refusal`, naming any that is wrong."""
        known = {option.name: option for option in self.options}
        for name, value in given.items():
            if name not in known:
                near = get_close_matches(name, known, n=1)
                advice = f"did you mean {near[0]}?" if near else "it has " + ", ".join(known)
                raise Refusal(Code.BAD_OPTION, f"{self.name} has no option {name[:40]!r}; {advice}")
            known[name].check(value)
        defaults = {name: option.default for name, option in known.items()}
        return msgspec.convert(defaults | dict(given), Settings)

    def all_options(self, settings: Settings) -> Options:
        return {option.name: getattr(settings, option.name) for option in self.options}

    def rule_options(self, settings: Settings) -> Options:
        """The options that a record states: the game's own, where they are not the default."""
        return {
            option.name: value
            for option in self.own_options
            if (value := getattr(settings, option.name)) != option.default
        }

    def check_seats(self, seats: int, settings: Settings) -> None:
        if not self.min_seats <= seats <= self.max_seats:
            raise Refusal(
                Code.BAD_SEAT,
                f"{self.name} takes {self.min_seats} to {self.max_seats} seats, not {seats}",
            )
        if settings.banker == "rotate" and seats < 2:
            raise Refusal(Code.BAD_SEAT, "a rotating banker needs two seats or more")

    def start(self, settings: Settings, deal: Deal) -> Hand:
        return self.hand(self, settings, deal)

    def layout_after(self, settings: Settings, cards: Iterable[str]) -> Layout:
        """The layout that these cards make, laid in this order."""
        if self.layout is None:
            raise TypeError(f"{self.name} has no cards")
        layout = self.layout(settings)
        for card in cards:
            layout.lay(card)
        return layout
