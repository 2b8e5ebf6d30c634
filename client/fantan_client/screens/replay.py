"""The replay viewer."""

from collections.abc import Iterable
from functools import partial

from fantan_client.drawing.bank import draw_square
from fantan_client.drawing.canvas import Canvas
from fantan_client.drawing.cards import Holding, draw_hand, draw_layout
from fantan_client.drawing.lists import draw_upwards
from fantan_client.drawing.results import draw_hand_result
from fantan_client.drawing.table import Plan, draw_seats, draw_side
from fantan_client.model.help import rules_page
from fantan_client.model.replay import Replay
from fantan_client.model.scene import Scene
from fantan_client.model.words import Paragraph, Tone
from fantan_client.screens.layer import Key, Screen
from fantan_protocol.cards import BIT


class ReplayScreen(Screen[None]):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay = replay

    @property
    def title(self) -> str:
        scene = self._replay.moment().scene
        pool = f" · Pool {scene.view.pool}" if scene.has_pool else ""
        return f"{scene.game.title} · {self._replay.position}{pool}"

    @property
    def badge(self) -> Paragraph:
        if self._replay.proof_fault:
            return Paragraph("THE PROOF IS WRONG", "warning")
        return Paragraph("✓ proof" if self._replay.has_proof else "", "dim")

    def draw(self, canvas: Canvas) -> None:
        moment, plan = self._replay.moment(), Plan.of(canvas)
        scene, view = moment.scene, moment.scene.view
        draw_seats(plan.seats, scene)
        draw_side(plan.side, scene, [entry for step in moment.story for entry in step])
        if scene.game.has_cards:
            holding = _hand_to_move(scene)
            draw_layout(plan.board, scene, plan.board_card, holding)
            draw_hand(plan.hand, holding, plan.hand_card)
            if view.hand_ended:
                draw_hand_result(plan.above_status, scene, view.hand_ended)
        else:
            draw_square(plan.board, scene, view.recent[-1] if view.heap else None, [])
        latest = moment.story[-1][-1]
        to_move = "" if view.turn is None else f". Above: {scene.names[view.turn]}'s cards"
        tone: Tone = "warning" if latest.tone == "warning" else "strong"
        draw_upwards(plan.status, Paragraph(latest.text + to_move * (tone != "warning"), tone))

    def bindings(self) -> Iterable[Key]:
        replay = self._replay
        yield Key("right space enter", replay.forward, "Move", shown_as="←→")
        yield Key("left backspace", replay.back)
        yield Key("down pagedown", partial(replay.turn_hand, 1), "Hand", shown_as="↑↓")
        yield Key("up pageup", partial(replay.turn_hand, -1))
        yield Key("home", replay.to_start, "Deal")
        yield Key("end", replay.to_end, "Result")
        yield Key("escape q", partial(self.close, None), "Close")

    def help(self) -> list[Paragraph]:
        scene = self._replay.moment().scene
        return rules_page(scene.game, scene.view.options)


def _hand_to_move(scene: Scene) -> Holding:
    cards = [] if scene.view.turn is None else scene.view.cards_of(scene.view.turn) or []
    return Holding(cards, [card for card in cards if BIT[card] & scene.layout.fits])
