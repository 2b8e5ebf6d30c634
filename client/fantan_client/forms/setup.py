"""Setting up a table, from what a server offers and what was chosen last time."""

from collections.abc import Sequence

from fantan_client.forms.fields import Field, Form, OptionField, SeatField
from fantan_client.forms.menu import Item, Menu
from fantan_client.storage.preferences import Preferences, Sitter, TableChoices
from fantan_client.text import joining, menus
from fantan_client.text.help import rules_page, summary
from fantan_client.text.words import Paragraph
from fantan_client.trouble import Trouble
from fantan_protocol.fields import Options
from fantan_protocol.messages.catalogue import GameInfo, Option
from fantan_protocol.messages.requests import Configure, Create
from fantan_protocol.messages.table import TableInfo
from fantan_protocol.text import name_key, tidy

_FIXED_IN_SOLO: Options = {"turn_seconds": 0, "auto_start": False}


def game_menu(offered: Sequence[GameInfo], last: str) -> Menu[GameInfo]:
    families = [game.about.family for game in offered]
    games = sorted(offered, key=lambda game: families.index(game.about.family))
    items = [Item(g, g.title, summary(g), g.about.family, rules_page(g, {})) for g in games]
    default = next((place for place, game in enumerate(games) if game.name == last), 0)
    return Menu(menus.WHICH_GAME, items, default=default)


def _switch(title: str, help: str, on: bool) -> OptionField:
    return OptionField(Option("", title, help, "boolean", on))


class TableSetup:
    """What every table's form has: the game's options and the number of seats."""

    def __init__(self, game: GameInfo, last: TableChoices, fixed: Options) -> None:
        self.game = game
        self._fixed = fixed
        self._options = {
            option.name: OptionField(option, last.options.get(option.name), game)
            for option in game.options
            if option.name not in fixed and option.allows(option.default)
        }
        usual = min(max(TableChoices().seats, game.min_seats), game.max_seats)
        help = menus.SEATS_HELP
        seats = Option("seats", menus.SEATS, help, "integer", usual, game.min_seats, game.max_seats)
        self._seats = OptionField(seats, last.seats)

    @property
    def seats(self) -> int:
        return int(self._seats.value)

    @property
    def options(self) -> Options:
        """Without those that another has made idle: a server may refuse the two together."""
        return {name: field.value for name, field in self._applying().items()} | self._fixed

    @property
    def _entered(self) -> Options:
        return {name: field.value for name, field in self._options.items()}

    def _applying(self) -> dict[str, OptionField]:
        values = {o.name: o.default for o in self.game.options} | self._entered | self._fixed
        fields = self._options.items()
        return {name: f for name, f in fields if f.option.form.when.items() <= values.items()}

    def _help(self) -> list[Paragraph]:
        return rules_page(self.game, dict.fromkeys(self._options, False) | self.options)

    def _option_fields(self) -> list[Field]:
        return [*self._applying().values()]


class TableChange(TableSetup):
    """Starts from the table as it is, as far as this game has the same options."""

    def __init__(self, game: GameInfo, table: TableInfo, is_solo: bool) -> None:
        seats = min(max(len(table.seats), game.min_seats), game.max_seats)
        now = TableChoices(seats, table.options)
        super().__init__(game, now, _FIXED_IN_SOLO if is_solo else {})
        self._seats.help = menus.FEWER_SEATS_HELP
        self._action = menus.PLAY if is_solo else menus.CHANGE_THE_TABLE

    def form(self) -> Form:
        return Form(
            menus.NEXT_MATCH.format(game=self.game.title),
            self.game.summary,
            self._action,
            lambda: {menus.OPTIONS: self._option_fields(), menus.TABLE: [self._seats]},
            self._help,
        )

    def request(self) -> Configure:
        return Configure(self.game.name, self.seats, self.options)


class NewTable(TableSetup):
    """Starts from what was chosen last time."""

    def __init__(
        self, game: GameInfo, preferences: Preferences, fixed: Options, remembered_as: str
    ) -> None:
        self._remembered_as = remembered_as
        self._preferences = preferences
        self._last = preferences.now.tables.get(remembered_as, TableChoices())
        super().__init__(game, self._last, fixed)

    def request(self) -> Create:
        return Create(game=self.game.name, seats=self.seats, options=self.options)

    def remember(self) -> None:
        chosen = TableChoices(self.seats, self._last.options | self._entered)
        tables = self._preferences.now.tables | {self._remembered_as: chosen}
        self._preferences.change(game=self.game.name, tables=tables)


class SoloSetup(NewTable):
    def __init__(self, game: GameInfo, preferences: Preferences) -> None:
        super().__init__(game, preferences, _FIXED_IN_SOLO, game.name)
        sitters = _remembered_sitters(preferences) + [Sitter()] * game.max_seats
        self._sitters = [SeatField(seat, sitters[seat]) for seat in range(game.max_seats)]
        self._hide_hands = _switch(
            menus.HIDE_HANDS,
            menus.HIDE_HANDS_HELP,
            preferences.now.hide_hands,
        )
        self._auto_pass = _switch(menus.AUTO_PASS, menus.AUTO_PASS_HELP, preferences.now.auto_pass)

    @property
    def sitters(self) -> list[Sitter]:
        return [field.sitter for field in self._sitters[: self.seats]]

    def form(self) -> Form:
        return Form(
            self.game.title, self.game.summary, menus.PLAY, self._columns, self._help, self._check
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
        names = [name_key(sitter.name) for sitter in self.sitters if sitter.name]
        if len(set(names)) < len(names):
            raise Trouble(menus.SAME_NAME)

    def _columns(self) -> dict[str, list[Field]]:
        players: list[Field] = [self._seats, *self._sitters[: self.seats]]
        if self.game.about.deck:
            shared = sum(sitter.is_person for sitter in self.sitters) > 1
            players += [self._auto_pass, self._hide_hands] if shared else [self._auto_pass]
        return {menus.OPTIONS: self._option_fields(), menus.PLAYERS: players}


class SharedSetup(NewTable):
    def __init__(self, game: GameInfo, preferences: Preferences, longest_name: int) -> None:
        # Kept apart, or open hands from a solo game would be the default among friends.
        super().__init__(game, preferences, {}, f"{game.name}, shared")
        self._name = Field(
            menus.TABLE_NAME, menus.TABLE_NAME_HELP, blank=menus.NO_TABLE_NAME, longest=longest_name
        )
        self._password = Field(
            joining.PASSWORD, menus.PASSWORD_HELP, blank=menus.NO_PASSWORD, is_secret=True
        )
        self._sit = _switch(menus.TAKE_A_SEAT, menus.TAKE_A_SEAT_HELP, True)

    @property
    def takes_seat(self) -> bool:
        return bool(self._sit.value)

    def form(self) -> Form:
        table: list[Field] = [self._seats, self._name, self._password, self._sit]
        return Form(
            menus.NEW_TABLE.format(game=self.game.title),
            self.game.summary,
            menus.OPEN_THE_TABLE,
            lambda: {menus.OPTIONS: self._option_fields(), menus.TABLE: table},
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
