"""A round of the bank game: the betting, and then the count."""

from collections.abc import Awaitable, Iterable
from dataclasses import replace
from functools import partial

import trio
from msgspec import structs

from fantan_client.drawing.bank import draw_recent, draw_slip, draw_square
from fantan_client.drawing.canvas import Canvas
from fantan_client.drawing.table import Plan, draw_seats, draw_side
from fantan_client.model.bet_slip import BetSlip
from fantan_client.model.form import Field
from fantan_client.model.results import bet_outcomes
from fantan_client.model.scene import Scene
from fantan_client.model.visit import Visit
from fantan_client.model.words import Paragraph
from fantan_client.screens.activity import Activity
from fantan_client.screens.dialogs import Typing
from fantan_client.screens.layer import Key, Screen
from fantan_protocol.cards import READY
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.requests import Move
from fantan_protocol.rules.bets import NUMBERS

_COUNT_SECONDS = 2.0
_FRAME_SECONDS = 0.05


class BankPlay(Activity):
    """The result is known as soon as the bowl is lifted, and held back until the beans are gone."""

    def __init__(self, visit: Visit, screen: Screen[None]) -> None:
        super().__init__(visit, screen)
        self._count_ends = 0.0
        self._log_before_count = 0

    def start_count(self) -> None:
        """Call when the log's last entry is the count's."""
        self._count_ends = trio.current_time() + _COUNT_SECONDS
        self._log_before_count = self.visit.log.written - 1

    def end_count(self) -> None:
        self._count_ends = 0.0

    @property
    def is_counting(self) -> bool:
        return trio.current_time() < self._count_ends

    def bindings(self) -> Iterable[Key]:
        scene, prompt = self.visit.scene, self.visit.turns.prompt
        yield Key("enter space escape", self.end_count, "Skip the count", self.is_counting)
        if not (scene and prompt):
            return
        slip = self.visit.slip(scene)
        if slip.is_complete:
            yield Key("enter", partial(slip.place, prompt), "Place the bet")
        elif not slip.numbers:
            yield Key("enter", partial(self._ready, prompt), "Ready" if slip.placed else "Sit out")
        for number in NUMBERS:
            label = "Number" if number == 1 else ""
            yield Key(str(number), partial(slip.pick, number), label, shown_as="1-4")
        yield Key("up + =", slip.raise_stake, "Stake", shown_as="↑↓")
        yield Key("down -", slip.lower_stake)
        yield Key("right", partial(slip.step_kind, 1), "Kind", len(slip.kinds) > 1, "←→")
        yield Key("left", partial(slip.step_kind, -1))
        yield Key("r", partial(slip.repeat, prompt), "Repeat" * slip.can_repeat * (not slip.placed))
        yield Key("backspace escape", slip.clear, when=slip.numbers)
        yield Key(
            "backspace delete", partial(slip.withdraw, prompt), "Withdraw" * bool(slip.placed)
        )
        yield Key("s", partial(self._type_stake, slip))
        yield Key("i", self._hint)

    def _ready(self, prompt: Prompt) -> Awaitable[None]:
        return self.visit.turns.player.request(Move(prompt.number, READY))

    def _type_stake(self, slip: BetSlip) -> None:
        self.screen.open(Typing(Field("Stake", "Set the stake", longest=9), slip.enter_stake))

    async def _hint(self) -> None:
        await self.ask_for_hint()

    def draw(self, canvas: Canvas) -> None:
        scene, prompt = self.visit.scene, self.visit.turns.prompt
        if scene is None:
            return
        plan, beans, log = Plan.of(canvas), self._beans(scene), list(self.visit.log.entries)
        if self.is_counting:
            canvas.redraw_in(_FRAME_SECONDS)
            del log[self._log_before_count - self.visit.log.written :]
            scene = _before_payment(scene)
        draw_seats(plan.seats, scene)
        draw_side(plan.side, scene, log)
        below = plan.hand.middle(plan.hand.width, 5)
        draw_recent(below.row(0), scene.view.recent)
        if prompt:
            slip = self.visit.slip(scene)
            draw_square(plan.board, scene, beans, slip.numbers, lambda n: partial(slip.pick, n))
            draw_slip(below.area(0, 1), slip, partial(slip.place, prompt))
        else:
            draw_square(plan.board, scene, beans, [])
            below.area(1, 2).paragraphs(bet_outcomes(scene))
        self.draw_status(plan.status, self._status(scene))

    def _beans(self, scene: Scene) -> int | None:
        """How many lie uncounted. The count slows as it nears its end."""
        heap = scene.view.heap
        if heap is None:
            return None
        fours, rest = divmod(heap - 1, 4)
        to_go = max(0.0, self._count_ends - trio.current_time()) / _COUNT_SECONDS
        return rest + 1 + 4 * min(fours, int(fours * to_go**2) + (to_go > 0))

    def _status(self, scene: Scene) -> Paragraph:
        if self.is_counting:
            return Paragraph("Counting off in fours...", "heading")
        if scene.view.hand_ended:
            return Paragraph(self.visit.between_hands, "dim")
        if not self.visit.turns.prompt:
            return self.idle_status(scene)
        slip = self.visit.slip(scene)
        if slip.is_complete:
            step = "Press Enter to place this bet."
        elif slip.numbers:
            is_push = len(slip.numbers) >= slip.odds.win_count
            step = f"Pick {'the number to push' if is_push else 'another number to win'}."
        else:
            step = "Bet again, or press Enter." if slip.placed else "Pick a number, 1 to 4."
        return Paragraph(f"{self.visit.your_turn} {step}", "focus")


def _before_payment(scene: Scene) -> Scene:
    view = scene.view
    if view.hand_ended is None:
        return scene
    ended = view.hand_ended
    totals = [total - change for total, change in zip(ended.totals, ended.change, strict=True)]
    earlier = structs.replace(view, totals=totals, hand_ended=None, recent=view.recent[:-1])
    return replace(scene, view=earlier)
