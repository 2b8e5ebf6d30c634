"""The boards of one table, as its events come.

What all may see is drawn once for each language, from the view of a watcher who sees no cards. Each
viewer's own part is then added from that viewer's view, which has been told only what the viewer
has. So a board cannot tell anyone more than their events did.
"""

from collections.abc import Callable

from fantan_boards.board import board_of
from fantan_boards.edition import PUBLIC, Edition, Shown
from fantan_boards.guide import guide_to
from fantan_boards.narration import recap
from fantan_boards.routine import Figures, is_routine
from fantan_boards.scene import Scene
from fantan_protocol.language import Language, speaking, spoken
from fantan_protocol.messages.board import Board, Changes, Guide
from fantan_protocol.messages.game import Covered, Dealt, GameEvent, Prompt
from fantan_protocol.messages.table import TableChanged, TableEvent, TableInfo
from fantan_protocol.messages.view import View
from fantan_rules import Happening, Secret, Sight, seen_by


class Presenter:
    """Tell it every event, by `follow_if_routine` or else by `follow`.

    What it is asked for, it gives in the language that is being spoken. `view_for` gives the match
    as a sight has it now, for a viewer who arrives in the middle.
    """

    def __init__(self, table: TableInfo, view_for: Callable[[Sight], View | None]) -> None:
        self._table = table
        self._view_for = view_for
        self._editions: dict[Language, Edition] = {}
        # Empty until the match has been dealt.
        self._scenes: dict[Sight, Scene] = {}
        self._figures: Figures | None = None

    def admit(self, sight: Sight) -> Shown:
        edition = self._editions.setdefault(spoken(), Edition(self._scenes))
        if sight not in edition.shown:
            edition.shown[sight] = Shown()
            edition.forget()
        for each in self._sights() - self._scenes.keys():
            if not (view := self._view_for(each)):
                # Any scenes are of the last match, whose successor is about to be announced.
                self._forget_match()
                break
            self._scenes[each] = self._scene(view)
        if self._scenes:
            edition.catch_up()
        return edition.shown[sight]

    def keep_only(self, wanted: set[Shown]) -> None:
        for language, edition in list(self._editions.items()):
            edition.shown = {sight: each for sight, each in edition.shown.items() if each in wanted}
            if not edition.shown:
                del self._editions[language]
        for sight in self._scenes.keys() - self._sights():
            del self._scenes[sight]

    def board(self, sight: Sight) -> Board:
        return self._editions[spoken()].board(sight)

    def recapped(self, sight: Sight) -> Board | None:
        """The board for a snapshot, whose news is the whole hand so far."""
        scene = self._scenes.get(sight)
        return board_of(scene, recap(scene)) if scene else None

    def guide_to(self, prompt: Prompt) -> Guide:
        return guide_to(prompt, self._scenes[PUBLIC])

    def follow_if_routine(self, move: TableEvent) -> dict[Language, Changes] | None:
        """The changes, if it is a move that makes the same ones on every viewer's board."""
        if not (is_routine(move) and self._scenes) or self._table.practice:
            return None
        self._figures = self._figures or Figures(self._scenes[PUBLIC])
        if move.seat in self._figures.receivers:
            return None
        for scene in self._scenes.values():
            scene.view.apply(move)
        public, figures, changes = self._figures.scene, self._figures.changed_by(move), {}
        for language, edition in self._editions.items():
            with speaking(language):
                changes[language] = edition.word(move, public, figures)
        return changes

    def follow(self, happening: TableEvent | Secret) -> bool:
        """Whether it has changed what is shown."""
        if isinstance(happening, TableChanged):
            return self._follow_table(happening.table)
        return isinstance(happening, Happening) and self._follow_game(happening)

    def _follow_game(self, happening: Happening) -> bool:
        event, table = seen_by(happening, PUBLIC), self._table
        if self._scenes:
            self._catch_up()
            views = {sight: scene.view for sight, scene in self._scenes.items()}
        elif isinstance(event, Dealt | Covered):
            views = {sight: View(table.game, table.options, sight.seat) for sight in self._sights()}
        else:
            return False
        for sight, view in views.items():
            view.apply(seen_by(happening, sight))
        self._redraw(views, event)
        return True

    def _follow_table(self, table: TableInfo) -> bool:
        before, self._table = self._table, table
        if table.match != before.match:
            self._forget_match()
        if is_renamed := bool(self._scenes) and _names(table) != _names(before):
            self._catch_up()
            self._redraw({sight: scene.view for sight, scene in self._scenes.items()}, None)
        return is_renamed

    def _forget_match(self) -> None:
        self._scenes.clear()
        self._figures = None
        for edition in self._editions.values():
            edition.forget()

    def _catch_up(self) -> None:
        for language, edition in self._editions.items():
            with speaking(language):
                edition.catch_up()

    def _redraw(self, views: dict[Sight, View], event: GameEvent | None) -> None:
        self._scenes |= {sight: self._scene(view) for sight, view in views.items()}
        self._figures = None
        for language, edition in self._editions.items():
            with speaking(language):
                edition.redraw(event)

    def _sights(self) -> set[Sight]:
        return {PUBLIC}.union(*(edition.shown for edition in self._editions.values()))

    def _scene(self, view: View) -> Scene:
        return Scene(view, _names(self._table), self._table.practice or None)


def _names(table: TableInfo) -> list[str]:
    return [sitter.name if sitter else "" for sitter in table.seats]
