"""A table's boards in one language, which must be spoken whenever an edition is called."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from fantan_boards.board import shared_board
from fantan_boards.narration import move_line, news_of, status
from fantan_boards.own_part import OwnPart, own_part
from fantan_boards.scene import Scene
from fantan_boards.seats import doing_after
from fantan_protocol.messages.board import Board, Changes, Line
from fantan_protocol.messages.changes import MOVED, changes_between
from fantan_protocol.messages.game import Discarded, Drew, GameEvent, Gave, Passed, Played
from fantan_rules import Sight

PUBLIC = Sight()


@dataclass(eq=False, slots=True)
class Shown:
    """What was last drawn for one sight. `changes` is None if it had no board before."""

    own: OwnPart | None = None
    news: list[Line] = field(default_factory=list)
    changes: Changes | None = None


class Edition:
    """`scenes` has one for `PUBLIC` and for each sight in `shown`, once the match has been dealt.

    A routine move leaves the boards out of date. They are drawn again only when they are needed.
    """

    def __init__(self, scenes: Mapping[Sight, Scene]) -> None:
        self.shown: dict[Sight, Shown] = {}
        self._scenes = scenes
        self._shared: Board | None = None
        self._statuses: dict[tuple[int | None, str], str] = {}
        self._last_move: list[Line] = []

    def board(self, sight: Sight) -> Board:
        shared, shown = self.catch_up(), self.shown[sight]
        assert shown.own
        return shown.own.added_to(replace(shared, news=shown.news))

    def forget(self) -> None:
        self._shared = None

    def catch_up(self) -> Board:
        """Draw the scenes as they stand, if that is still to do. Returns what all may see."""
        if self._shared is None:
            self._shared = shared_board(self._scenes[PUBLIC], ())
            for sight, shown in self.shown.items():
                shown.own, shown.news = own_part(self._scenes[sight]), self._last_move
        return self._shared

    def word(self, move: Played | Passed, public: Scene, figures: Changes) -> Changes:
        """Add the words to a routine move's figures. These changes are the same for all sights."""
        view, seat = public.view, move.seat
        past, card = view.history[-1], move.card if type(move) is Played else None
        line = move_line(public, len(view.history) - 1, view.passes[seat])
        doing = doing_after(past.move, past.paid, public.pattern)
        if (turn := (move.turn, move.turn_kind)) not in self._statuses:
            self._statuses[turn] = status(public)
        self._shared, self._last_move = None, [line]
        moved = seat, card, move.turn, doing, line.text
        return {MOVED: moved, "status": self._statuses[turn], **figures}

    def redraw(self, event: GameEvent | None) -> None:
        """After anything else. Its changes are found by comparing, so `catch_up` before it."""
        before, public = self._shared, self._scenes[PUBLIC]
        shared = shared_board(public, news_of(event, public, before) if event else ())
        common = changes_between(before, shared) if before else None
        self._shared, self._statuses = shared, {}
        for sight, shown in self.shown.items():
            scene, old = self._scenes[sight], shown.own
            shown.own, shown.news, shown.changes = own_part(scene), shared.news, common
            if isinstance(event, Gave | Discarded | Drew):
                # The line in the log comes with the card, for those who saw it.
                shown.news = list(news_of(event, scene, before))
            if common and old and (shown.own, shown.news) != (old, shared.news):
                shown.changes = common | changes_between(old.added_to(shared), self.board(sight))
