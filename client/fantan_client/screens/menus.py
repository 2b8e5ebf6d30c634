"""The screens away from a table: menus, forms, questions and the lobby."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from fantan_client.drawing.canvas import Action, Canvas
from fantan_client.drawing.lists import draw_form, draw_lobby, draw_menu, draw_typing
from fantan_client.drawing.results import panel
from fantan_client.model.form import CTRL_D, Field, Form, OptionField, SeatField
from fantan_client.model.help import rules_page
from fantan_client.model.lobby import Errand, GoTo, Lobby
from fantan_client.model.menu import Menu
from fantan_client.model.visit import Visit
from fantan_client.model.words import Paragraph
from fantan_client.screens.dialogs import Cursor, Page
from fantan_client.screens.layer import Key, Screen, edited
from fantan_client.trouble import sentence
from fantan_protocol.messages.replies import GameInfo
from fantan_protocol.rules import GAMES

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
        yield Key("enter", self._choosing(self._cursor.at), "Go")
        yield Key("escape", partial(self.close, None), "Back", when=not self._menu.is_home)

    def help(self) -> list[Paragraph]:
        chosen = self._menu.items[self._cursor.at].value
        return rules_page(GAMES[chosen.name if isinstance(chosen, GameInfo) else "sevens"], {})

    def _choosing(self, index: int) -> Action:
        return partial(self.close, self._menu.items[index].value)


class FormScreen(Screen[bool]):
    """The first character typed into a field replaces what it held."""

    def __init__(self, form: Form) -> None:
        super().__init__(form.title)
        self._form = form
        self._cursor = Cursor(lambda: len(form.fields))
        self._editing: Field | None = None

    @property
    def _field(self) -> Field:
        return self._form.fields[self._cursor.at]

    @property
    def takes_text(self) -> bool:
        return not isinstance(self._field, OptionField)

    def draw(self, canvas: Canvas) -> None:
        if self._editing is not self._field:
            self._editing = None
        draw_form(canvas, self._form, self._field, lambda index: partial(self._click, index))
        self.draw_notice(canvas.row(-1))

    def bindings(self) -> Iterable[Key]:
        field = self._field
        yield Key("enter", self._submit, self._form.action)
        yield from self._cursor.bindings("Field")
        if isinstance(field, OptionField):
            yield Key("right space", partial(field.step, 1), "Change", shown_as="←→")
            yield Key("left", partial(field.step, -1))
        yield Key("c-d", self._name_computer, "Name a computer", isinstance(field, SeatField))
        yield Key("tab s-tab", self._other_column, "Column")
        yield Key("escape", partial(self.close, False), "Back")

    def type(self, key: str) -> None:
        field = self._field
        is_stray = len(key) == 1 and isinstance(field, OptionField) and not key.isdecimal()
        if field.takes_text and not is_stray:
            is_fresh = len(key) == 1 and self._editing is not field
            field.text = edited("" if is_fresh else field.text, key)[: field.longest]
            self._editing = field

    def help(self) -> list[Paragraph]:
        return self._form.help()

    def _name_computer(self) -> None:
        self._editing = self._field
        self._field.text = CTRL_D

    def _other_column(self) -> None:
        first = len(next(iter(self._form.columns().values())))
        self._cursor.move_to(first if self._cursor.at < first else 0)

    def _click(self, index: int) -> None:
        if index == self._cursor.at and isinstance(self._field, OptionField):
            self._field.step(1)
        self._cursor.move_to(index)

    def _submit(self) -> None:
        self._form.check()
        self.close(True)


class FieldScreen(Screen[str | None]):
    takes_text = True

    def __init__(self, field: Field) -> None:
        super().__init__(field.label)
        self._field = field

    def draw(self, canvas: Canvas) -> None:
        inside = panel(canvas, 62, 6, self._field.label).inset(1, 1)
        inside.paragraphs([Paragraph(self._field.help)])
        draw_typing(inside.row(-1).filled("focus").inset(1), self._field.shown)

    def bindings(self) -> Iterable[Key]:
        yield Key("enter", lambda: self.close(self._field.text), "Done")
        yield Key("escape", partial(self.close, None), "Back")

    def type(self, key: str) -> None:
        self._field.text = edited(self._field.text, key)[: self._field.longest]


class PageScreen(Screen[None]):
    def __init__(self, title: str, page: list[Paragraph]) -> None:
        super().__init__("Fan Tan")
        self._page = Page(title, lambda: page)

    def draw(self, canvas: Canvas) -> None:
        self._page.draw(canvas)

    def bindings(self) -> Iterable[Key]:
        yield Key("enter escape", partial(self.close, None), "Back")
        yield from (key for key in self._page.bindings() if key.action != self._page.dismiss)


class LobbyScreen(Screen[GoTo | Errand]):
    def __init__(self, lobby: Lobby, visit: Visit) -> None:
        lead = visit.party.lead
        super().__init__(f"Lobby of {lead.login.address} · you are {lead.welcome.name}")
        self._lobby = lobby
        self._visit = visit
        self._cursor = Cursor(lambda: len(lobby.tables))
        if lobby.news:
            self.notice, lobby.news = Paragraph(sentence(lobby.news), "warning"), ""

    def draw(self, canvas: Canvas) -> None:
        tables = canvas.area(0, 0, height=canvas.height - 1)
        draw_lobby(tables, self._lobby.tables, self._cursor.at, lambda i: partial(self._click, i))
        if outage := self._visit.party.outage:
            canvas.centre(-1, f" {outage} ", "warning")
        elif invitation := self._visit.invitation():
            canvas.centre(-1, f"Friends join with: {invitation}", "heading")
        self.draw_notice(canvas.row(-1))

    def bindings(self) -> Iterable[Key]:
        lobby, new_table = self._lobby, partial(self.close, Errand.NEW_TABLE)
        if lobby.tables:
            table = lobby.tables[self._cursor.at]
            may_sit = lobby.has_seat_for_us(table)
            yield Key("enter", self._enter, "Sit" if may_sit else "Watch")
            yield Key("w", partial(self.close, GoTo(table, False)), "Watch" * may_sit)
        yield Key("n enter", new_table, "New table")
        yield Key("l", partial(self.close, Errand.LEADERBOARD), "Leaderboard")
        if lobby.listing and lobby.listing.pages > 1:
            page = f"Page {lobby.listing.page + 1}/{lobby.listing.pages}"
            yield Key("right pagedown", partial(lobby.turn_page, 1), page, shown_as="←→")
            yield Key("left pageup", partial(lobby.turn_page, -1))
        yield Key("escape", partial(self.close, Errand.LEAVE), "Leave")
        yield from self._cursor.bindings()

    def _enter(self) -> None:
        table = self._lobby.tables[self._cursor.at]
        self.close(GoTo(table, self._lobby.has_seat_for_us(table)))

    def _click(self, index: int) -> None:
        if index == self._cursor.at and self._lobby.tables:
            self._enter()
        self._cursor.move_to(index)
