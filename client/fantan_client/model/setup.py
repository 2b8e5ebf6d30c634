"""Setting up a table, from what a server offers and what was chosen last time."""

from collections.abc import Sequence

import msgspec

from fantan_client.model.form import Field, Form, OptionField, SeatField
from fantan_client.model.help import rules_page
from fantan_client.model.menu import Item, Menu
from fantan_client.model.words import Paragraph
from fantan_client.storage.preferences import Preferences, Sitter, TableChoices
from fantan_client.trouble import Trouble
from fantan_protocol.fields import Options
from fantan_protocol.messages.catalogue import GameInfo, Option
from fantan_protocol.messages.requests import Create
from fantan_protocol.rules import GAMES, Rules
from fantan_protocol.text import name_key, tidy

_FIXED_IN_SOLO: Options = {"turn_seconds": 0, "auto_start": False}


def game_menu(offered: Sequence[GameInfo], last: str) -> Menu[GameInfo]:
    """A game that only a newer release could draw is left out."""
    games = [game for game in offered if game.name in GAMES]
    items = [Item(game, game.title, game.summary, _family(game)) for game in games]
    default = next((place for place, game in enumerate(games) if game.name == last), 0)
    return Menu("Which game?", items, default=default)


def _family(game: GameInfo) -> str:
    if not GAMES[game.name].has_cards:
        return "A different game of the same name: beans and bets, no cards"
    return "Card games for chips" if game.unit == "chips" else "Sevens around the world, for points"


def _switch(title: str, help: str, on: bool) -> OptionField:
    return OptionField(Option("", title, help, "boolean", on))


class TableSetup:
    """What solo and shared tables have in common: the game's options and the number of seats."""

    def __init__(
        self, game: GameInfo, preferences: Preferences, fixed: Options, remembered_as: str
    ) -> None:
        self.game = game
        self._remembered_as = remembered_as
        self._preferences = preferences
        self._fixed = fixed
        self._last = preferences.now.tables.get(remembered_as, TableChoices())
        self._options = {
            option.name: OptionField(option, self._last.options.get(option.name))
            for option in game.options
            if option.name not in fixed
        }
        usual = min(max(TableChoices().seats, game.min_seats), game.max_seats)
        help = "How many play, computers included."
        seats = Option("seats", "Seats", help, "integer", usual, game.min_seats, game.max_seats)
        self._seats = OptionField(seats, self._last.seats)

    @property
    def seats(self) -> int:
        return int(self._seats.value)

    @property
    def options(self) -> Options:
        return {name: field.value for name, field in self._options.items()}

    def request(self) -> Create:
        return Create(game=self.game.name, seats=self.seats, options=self.options | self._fixed)

    def remember(self) -> None:
        chosen = TableChoices(self.seats, self._last.options | self.options)
        tables = self._preferences.now.tables | {self._remembered_as: chosen}
        self._preferences.change(game=self.game.name, tables=tables)

    def _check(self) -> None:
        GAMES[self.game.name].check_seats(self.seats, msgspec.convert(self.options, Rules))

    def _help(self) -> list[Paragraph]:
        return rules_page(GAMES[self.game.name], self.options)

    def _option_fields(self) -> list[Field]:
        by_hands = self.options.get("length", "hands") == "hands"
        return [field for name, field in self._options.items() if by_hands or name != "hands"]


class SoloSetup(TableSetup):
    def __init__(self, game: GameInfo, preferences: Preferences) -> None:
        super().__init__(game, preferences, _FIXED_IN_SOLO, game.name)
        sitters = _remembered_sitters(preferences) + [Sitter()] * game.max_seats
        self._sitters = [SeatField(seat, sitters[seat]) for seat in range(game.max_seats)]
        self._hide_hands = _switch(
            "Hide hands",
            "Show each person's cards only after the keyboard has been passed to them.",
            preferences.now.hide_hands,
        )
        self._auto_pass = _switch(
            "Auto-pass", "Pass for you when nothing fits.", preferences.now.auto_pass
        )

    @property
    def sitters(self) -> list[Sitter]:
        return [field.sitter for field in self._sitters[: self.seats]]

    def form(self) -> Form:
        return Form(
            self.game.title, self.game.summary, "Play", self._columns, self._check, self._help
        )

    def remember(self) -> None:
        super().remember()
        people = [sitter.name for sitter in self.sitters if sitter.is_person]
        self._preferences.change(
            name=people[0] if people else self._preferences.now.name,
            sitters=[field.sitter for field in self._sitters],
            hide_hands=self._hide_hands.value,
            auto_pass=self._auto_pass.value,
        )

    def _check(self) -> None:
        super()._check()
        names = [name_key(sitter.name) for sitter in self.sitters if sitter.name]
        if len(set(names)) < len(names):
            raise Trouble("two seats have the same name: change one")

    def _columns(self) -> dict[str, list[Field]]:
        players: list[Field] = [self._seats, *self._sitters[: self.seats]]
        if GAMES[self.game.name].has_cards:
            shared = sum(sitter.is_person for sitter in self.sitters) > 1
            players += [self._auto_pass, self._hide_hands] if shared else [self._auto_pass]
        return {"Options": self._option_fields(), "Players": players}


class SharedSetup(TableSetup):
    def __init__(self, game: GameInfo, preferences: Preferences, longest_name: int) -> None:
        # Kept apart, or open hands from a solo game would be the default among friends.
        super().__init__(game, preferences, {}, f"{game.name}, shared")
        self._name = Field(
            "Table name", "What the lobby calls it.", blank="(after you)", longest=longest_name
        )
        self._password = Field(
            "Password", "Only those who know it may sit or watch.", blank="(none)", is_secret=True
        )
        self._sit = _switch("Take a seat", "Turn this off to host and watch.", True)

    @property
    def takes_seat(self) -> bool:
        return bool(self._sit.value)

    def form(self) -> Form:
        table: list[Field] = [self._seats, self._name, self._password, self._sit]
        return Form(
            f"New table: {self.game.title}",
            self.game.summary,
            "Open the table",
            lambda: {"Options": self._option_fields(), "Table": table},
            self._check,
            self._help,
        )

    def request(self) -> Create:
        request = super().request()
        request.table = tidy(self._name.text) or None
        request.password = self._password.text or None
        return request


def _remembered_sitters(preferences: Preferences) -> list[Sitter]:
    """The first person is the owner of the terminal, whose name may have changed since."""
    me = Sitter(preferences.name)
    sitters = list(preferences.now.sitters) or [me]
    first = next((seat for seat, sitter in enumerate(sitters) if sitter.is_person), None)
    if first is not None:
        sitters[first] = me
    return sitters
