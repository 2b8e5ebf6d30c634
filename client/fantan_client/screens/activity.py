"""What goes on at a table at one time: waiting for players, playing cards, or betting."""

from collections.abc import Awaitable
from functools import partial

from fantan_client.drawing.canvas import Action, Canvas
from fantan_client.drawing.lists import draw_upwards
from fantan_client.model.commands import Command
from fantan_client.model.form import Field
from fantan_client.model.moves import advice_in_words, waiting_words
from fantan_client.model.scene import Scene
from fantan_client.model.visit import Visit
from fantan_client.model.words import Paragraph, minutes
from fantan_client.screens.dialogs import Question, Typing
from fantan_client.screens.layer import Key, Layer, Screen
from fantan_protocol.messages.replies import Advice
from fantan_protocol.messages.requests import Hint


class Activity(Layer):
    """The part of the table's screen that changes with the state of play."""

    def __init__(self, visit: Visit, screen: Screen[None]) -> None:
        self.visit = visit
        self.screen = screen

    def command_key(self, keys: str, words: str, label: str = "") -> Key:
        """A key that works while the table offers that command."""
        command = self.visit.commands.get(words)
        if command is None:
            return Key(keys, lambda: None, when=False)
        return Key(keys, partial(self.begin, command), label or command.title)

    def begin(self, command: Command) -> Awaitable[None] | None:
        run = partial(self.visit.carry_out, command)
        if command.question:
            self.ask(command.question, run)
        elif command.takes:
            self.screen.open(Typing(Field(f"Its {command.takes} (or none)", command.title), run))
        else:
            return run()
        return None

    def ask(self, question: str, on_yes: Action, *others: Key) -> None:
        self.screen.open(
            Question(question, on_yes, *others, yes="y" if self.visit.is_solo else "enter")
        )

    async def ask_for_hint(self) -> Advice:
        _, prompt = self.visit.own_turn()
        self.screen.notice = Paragraph("Thinking...", "dim")
        advice = await self.visit.turns.player.ask(Hint(prompt.number), Advice)
        self.screen.notice = Paragraph(advice_in_words(advice), "heading")
        return advice

    def idle_status(self, scene: Scene) -> Paragraph:
        """For when there is nothing for this keyboard to do."""
        party = self.visit.party
        if party.in_demo:
            return Paragraph(
                "Demo mode: the computer plays for you until you press F2 or o.", "dim"
            )
        watching = "" if party.seated else "You are watching. "
        return Paragraph(watching + waiting_words(scene), "dim")

    def draw_status(self, line: Canvas, status: Paragraph) -> None:
        """More urgent things take the status's place. The clock runs at its right."""
        party = self.visit.party
        if party.outage:
            draw_upwards(line, Paragraph(party.outage, "warning"))
            return
        if party.is_away:
            status = Paragraph(
                "A stand-in is playing for you. Press any key to take over.", "warning"
            )
        if (seconds := self.visit.seconds_left) is not None:
            line.right(0, f"{minutes(seconds)} ", "warning" if seconds < 11 else "dim")
            line.redraw_in(seconds % 1 + 0.01)
        draw_upwards(line.inset(0 if seconds is None else 6), status)
        self.screen.draw_notice(line)
