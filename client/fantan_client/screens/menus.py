"""The screens away from a table: menus, forms, questions and the lobby."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from fantan_client.drawing.canvas import Action, Canvas, wrapped
from fantan_client.drawing.lists import draw_form, draw_lobby, draw_menu, draw_typing, draw_upwards
from fantan_client.drawing.results import panel
from fantan_client.forms.fields import CTRL_D, Field, Form, OptionField, SeatField
from fantan_client.forms.menu import Menu
from fantan_client.keyboard.editor import EDITING_KEYS, Editor
from fantan_client.screens.dialogs import Cursor, Page
from fantan_client.screens.layer import Key, Screen
from fantan_client.state.client import ClientState
from fantan_client.state.lobby import Errand, GoTo, Lobby
from fantan_client.text import joining, key_labels, menus
from fantan_client.text.words import Paragraph, sentence
from fantan_protocol.messages.table import TableInfo

T = TypeVar("T")


class MenuScreen(Screen[T | None]):
    def __init__(self, menu: Menu[T]) -> None:
        super().__init__(menu.title)
        self._menu = menu
        self._cursor = Cursor(lambda: len(menu.items), menu.default)

    def draw(self, canvas: Canvas) -> None:
        draw_menu(canvas, self._menu, self._cursor.at, self._choosing)

    def bindings(self) -> Iterable[Key]:
        yield from self._cursor.bindings()
        yield Key("enter", self._choosing(self._cursor.at), key_labels.GO)
        yield Key("escape", partial(self.close, None), key_labels.BACK, when=not self._menu.is_home)

    def help(self) -> list[Paragraph]:
        return list(self._menu.items[self._cursor.at].help or self._menu.help)

    def _choosing(self, index: int) -> Action:
        return partial(self.close, self._menu.items[index].value)


class FormScreen(Screen[bool]):
    """The first character typed into a field replaces what it held."""

    def __init__(self, form: Form) -> None:
        super().__init__(form.title)
        self._form = form
        self._cursor = Cursor(lambda: len(form.fields))
        self._last_editor = Editor(self._field, replaces=True)

    @property
    def _field(self) -> Field:
        return self._form.fields[self._cursor.at]

    @property
    def _editor(self) -> Editor:
        if self._last_editor.field is not self._field:
            self._last_editor = Editor(self._field, replaces=True)
        return self._last_editor

    @property
    def editor(self) -> Editor | None:
        return None if isinstance(self._field, OptionField) else self._editor

    def draw(self, canvas: Canvas) -> None:
        draw_form(canvas, self._form, self._editor, lambda index: partial(self._click, index))
        self.draw_notice(canvas.row(-1))

    def bindings(self) -> Iterable[Key]:
        field = self._field
        yield Key("enter", self._submit, self._form.action)
        yield from self._cursor.bindings(key_labels.FIELD)
        if isinstance(field, OptionField):
            yield Key(
                "right space", partial(self._step, field, 1), key_labels.CHANGE, shown_as="←→"
            )
            yield Key("left", partial(self._step, field, -1))
        yield Key(
            "c-d", self._name_computer, key_labels.NAME_A_COMPUTER, isinstance(field, SeatField)
        )
        yield Key("tab s-tab", self._other_column, key_labels.COLUMN)
        yield Key("escape", partial(self.close, False), key_labels.BACK)

    def type(self, key: str) -> None:
        """An option that is a number takes digits, and leaves the letters to the stage."""
        if self._field.takes_text and (key.isdecimal() or key == "."):
            self._editor.insert(key)
        elif self._field.takes_text and key in EDITING_KEYS:
            self._editor.press(key)

    def help(self) -> list[Paragraph]:
        return self._form.help()

    def _step(self, field: OptionField, direction: int) -> None:
        field.step(direction)
        # Fields above it may have come or gone.
        self._cursor.move_to(list(map(id, self._form.fields)).index(id(field)))
        self._last_editor = Editor(field, replaces=True)

    def _name_computer(self) -> None:
        self._field.text = CTRL_D
        self._last_editor = Editor(self._field)

    def _other_column(self) -> None:
        first = len(next(iter(self._form.columns().values())))
        self._cursor.move_to(first if self._cursor.at < first else 0)

    def _click(self, index: int) -> None:
        if index == self._cursor.at and isinstance(self._field, OptionField):
            self._step(self._field, 1)
        self._cursor.move_to(index)

    def _submit(self) -> None:
        self._form.check()
        self.close(True)


class FieldScreen(Screen[str | None]):
    def __init__(self, field: Field) -> None:
        super().__init__(field.label)
        self._field = field
        self._editor = Editor(field)

    @property
    def editor(self) -> Editor:
        return self._editor

    def draw(self, canvas: Canvas) -> None:
        help = wrapped([Paragraph(self._field.help)], 60)[: canvas.height - 6]
        inside = panel(canvas, 62, max(len(help), 2) + 4, self._field.label).inset(1, 1)
        inside.paragraphs(help)
        draw_typing(inside.row(-1).filled("focus").inset(1), self._editor)

    def bindings(self) -> Iterable[Key]:
        yield Key("enter", lambda: self.close(self._field.text), key_labels.DONE)
        yield Key("escape", partial(self.close, None), key_labels.BACK)


class PageScreen(Screen[None]):
    def __init__(self, title: str, page: list[Paragraph]) -> None:
        super().__init__(menus.FAN_TAN)
        self._page = Page(title, lambda: page)

    def draw(self, canvas: Canvas) -> None:
        self._page.draw(canvas)

    def bindings(self) -> Iterable[Key]:
        yield Key("enter escape", partial(self.close, None), key_labels.BACK)
        yield from (key for key in self._page.bindings() if key.action != self._page.dismiss)


class LobbyScreen(Screen[GoTo | Errand]):
    def __init__(self, lobby: Lobby, client: ClientState) -> None:
        lead = client.players.lead
        super().__init__(
            joining.LOBBY_TITLE.format(address=lead.login.address, name=lead.welcome.name)
        )
        self._lobby = lobby
        self._client = client
        if lobby.news:
            self.notice, lobby.news = Paragraph(sentence(lobby.news), "warning"), ""

    @property
    def _row(self) -> int | None:
        """None once the table in focus has gone: the one that took its row was not chosen."""
        lobby, names = self._lobby, [table.name for table in self._lobby.tables]
        if lobby.focus is None or not names:
            lobby.focus = next(iter(names), None)
        return names.index(lobby.focus) if lobby.focus in names else None

    def draw(self, canvas: Canvas) -> None:
        tables = canvas.area(0, 0, height=canvas.height - 1)
        draw_lobby(tables, self._lobby, self._row, self._clicking)
        if outage := self._client.players.outage:
            draw_upwards(canvas.row(-1), Paragraph(outage, "warning"))
        elif self._lobby.tables and self._row is None:
            canvas.centre(-1, joining.TABLE_GONE, "heading")
        elif command := self._client.join_command():
            draw_upwards(
                canvas.row(-1), Paragraph(joining.FRIENDS_JOIN.format(command=command), "heading")
            )
        self.draw_notice(canvas.row(-1))

    def bindings(self) -> Iterable[Key]:
        lobby, row = self._lobby, self._row
        if row is not None:
            table = lobby.tables[row]
            may_sit, is_open = lobby.has_seat_for_us(table), not lobby.is_barred(table)
            enter = partial(self._go, table, may_sit)
            yield Key("enter", enter, (key_labels.SIT if may_sit else key_labels.WATCH) * is_open)
            yield Key(
                "w", partial(self._go, table, False), key_labels.WATCH * (may_sit and is_open)
            )
        new_table = partial(self.close, Errand.NEW_TABLE)
        yield Key("n" if lobby.tables else "n enter", new_table, key_labels.NEW_TABLE)
        yield Key("l", partial(self.close, Errand.LEADERBOARD), joining.LEADERBOARD)
        if lobby.listing and lobby.listing.pages > 1:
            page = key_labels.PAGE.format(page=lobby.listing.page + 1, pages=lobby.listing.pages)
            yield Key("right pagedown", partial(lobby.turn_page, 1), page, shown_as="←→")
            yield Key("left pageup", partial(lobby.turn_page, -1))
        yield Key("escape", partial(self.close, Errand.LEAVE), key_labels.LEAVE)
        if tables := lobby.tables:
            below, above = (0, -1) if row is None else ((row + 1) % len(tables), row - 1)
            label = key_labels.CHOOSE * (below != row)
            yield Key("down", partial(self._look_at, tables[below]), label, shown_as="↑↓")
            for key, place in {"up": above, "home": 0, "end": -1}.items():
                yield Key(key, partial(self._look_at, tables[place]))

    def _look_at(self, table: TableInfo) -> None:
        self._lobby.focus = table.name

    def _go(self, table: TableInfo, to_sit: bool) -> None:
        self.close(self._lobby.go_to(table, to_sit))

    def _clicking(self, row: int) -> Action:
        table = self._lobby.tables[row]
        if row == self._row:
            return partial(self._go, table, self._lobby.has_seat_for_us(table))
        return partial(self._look_at, table)
