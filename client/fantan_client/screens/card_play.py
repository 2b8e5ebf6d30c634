"""A hand of cards in play."""

from collections.abc import Awaitable, Iterable
from functools import partial

from fantan_client.drawing.canvas import Canvas
from fantan_client.drawing.cards import Holding, draw_hand, draw_layout
from fantan_client.drawing.results import draw_hand_result, panel
from fantan_client.drawing.table import Plan, draw_seats, draw_side
from fantan_client.model import moves
from fantan_client.model.card_picker import CardPicker
from fantan_client.model.scene import Scene
from fantan_client.model.visit import Visit
from fantan_client.model.words import Paragraph
from fantan_client.screens.activity import Activity
from fantan_client.screens.dialogs import Question
from fantan_client.screens.layer import Key, Screen
from fantan_protocol.cards import GIVE, PASS, pretty
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.requests import Move


class CardPlay(Activity):
    def __init__(self, visit: Visit, screen: Screen[None]) -> None:
        super().__init__(visit, screen)
        self._picker = CardPicker()

    def bindings(self) -> Iterable[Key]:
        turns, scene, prompt = self.visit.turns, self.visit.scene, self.visit.turns.prompt
        yield Key("enter space", turns.take_keyboard, "Show my cards", turns.awaits_keyboard)
        if scene and prompt:
            yield from self._keys_on_turn(scene, prompt)
        yield Key("escape backspace", self._picker.clear, when=self._picker.typed)
        for character in self._picker.next_characters:
            yield Key(character, partial(self._spell, character))
        yield Key("p", self._pass)
        yield Key("i", self._hint, "Hint" if prompt else "")
        yield Key("u", self.toggle_auto_pass)

    def _keys_on_turn(self, scene: Scene, prompt: Prompt) -> Iterable[Key]:
        if card := self._picker.selected(prompt):
            verb = "Give" if scene.view.turn_kind == "give" else "Play"
            choice = "Choose" if len(moves.offered_cards(prompt)) > 1 else ""
            yield Key("right pad-6", partial(self._picker.step, prompt, 1), choice, shown_as="←→")
            yield Key("left pad-4", partial(self._picker.step, prompt, -1))
            is_meant = self._picker.rank in ("", card[0])
            yield Key("enter", partial(self._play, card), f"{verb} {pretty(card)}", is_meant)
        if prompt.pass_cost is not None:
            yield Key("p" if card else "enter p", self._pass, moves.pass_terms(scene, prompt))

    def type(self, key: str) -> None:
        self._picker.clear()

    def start_hand(self) -> None:
        self._picker.clear()

    def _spell(self, character: str) -> Awaitable[None] | None:
        card = self._picker.type(character)
        prompt, rank = self.visit.turns.prompt, self._picker.rank
        if prompt and (of_rank := [c for c in moves.offered_cards(prompt) if c[0] == rank]):
            self._picker.point_at(of_rank[0], prompt)
        return self._play(card) if card else None

    def _play(self, card: str) -> Awaitable[None]:
        self._picker.clear()
        scene, prompt = self.visit.own_turn()
        move = moves.move_with(card, scene, prompt)
        return self.visit.turns.player.request(Move(prompt.number, move))

    def _pass(self) -> Awaitable[None] | None:
        self._picker.clear()
        scene, prompt = self.visit.own_turn()
        turns = self.visit.turns
        make_pass = partial(turns.player.request, Move(prompt.number, PASS))
        if question := moves.pass_question(scene, prompt):
            self.screen.open(
                Question(question, make_pass, yes="y", stands=lambda: turns.prompt is prompt)
            )
            return None
        return make_pass()

    async def _hint(self) -> None:
        _, prompt = self.visit.own_turn()
        advice = await self.ask_for_hint()
        self._picker.point_at(advice.move.removeprefix(GIVE), prompt)

    def toggle_auto_pass(self) -> None:
        self.screen.notice = Paragraph(self.visit.turns.toggle_auto_pass(), "heading")

    def draw(self, canvas: Canvas) -> None:
        scene = self.visit.scene
        if scene is None:
            return
        plan, holding = Plan.of(canvas), self._holding(scene)
        draw_seats(plan.seats, scene)
        draw_layout(plan.board, scene, plan.board_card, holding)
        draw_side(plan.side, scene, self.visit.log.entries)
        if ended := scene.view.hand_ended:
            draw_hand_result(plan.above_status, scene, ended)
        elif self.visit.turns.awaits_keyboard:
            name = self.visit.turns.player.welcome.name
            panel(plan.hand, 60, 3, "").centre(1, f"Pass the keyboard to {name}", "heading")
            plan.hand.on_click(self.visit.turns.take_keyboard)
        else:
            draw_hand(plan.hand, holding, plan.hand_card)
        self.draw_status(plan.status, self._status(scene))

    def _holding(self, scene: Scene) -> Holding:
        turns = self.visit.turns
        if not turns.shows_hand:
            return Holding([], [], hidden=len(scene.view.hand))
        return Holding(
            scene.view.hand,
            moves.offered_cards(turns.prompt) if turns.prompt else [],
            self._picker.selected(turns.prompt),
            moves.card_received(scene),
            on_card=lambda card: partial(self._play, card),
        )

    def _status(self, scene: Scene) -> Paragraph:
        prompt = self.visit.turns.prompt
        if scene.view.hand_ended:
            return Paragraph(self.visit.between_hands, "dim")
        if self._picker.typed:
            return Paragraph(f"{self._picker.typed} of which suit? Type s, h, d or c.", "heading")
        if prompt:
            return Paragraph(f"{self.visit.your_turn} {moves.instruction(scene, prompt)}", "focus")
        if self.visit.turns.awaits_keyboard:
            return Paragraph("Press Enter when nobody else is looking.", "strong")
        return self.idle_status(scene)
