"""What goes on at a table at one time: waiting for players, playing cards, or betting."""

from collections.abc import Awaitable, Iterable
from functools import partial

from fantan_client.drawing.canvas import Action, Canvas
from fantan_client.drawing.lists import draw_upwards
from fantan_client.forms.fields import Field
from fantan_client.keyboard.bindings import Key
from fantan_client.screens.dialogs import Question, Typing
from fantan_client.screens.layer import Dialog, Layer, Screen
from fantan_client.state.client import ClientState
from fantan_client.state.commands import Command, Errand
from fantan_client.state.moment import Moment
from fantan_client.text import playing
from fantan_client.text.words import Paragraph, Tone, minutes


class Activity(Layer):
    """The part of the table's screen that changes with the state of play."""

    def __init__(self, client: ClientState, screen: Screen[Errand | None]) -> None:
        self.client = client
        self.screen = screen

    def command_key(self, keys: str, command: Command | None, label: str = "") -> Key:
        """A key that works while the table offers that command."""
        if command is None:
            return Key(keys, lambda: None, when=False)
        return Key(keys, partial(self.begin, command), label or command.title)

    def begin(self, command: Command) -> Awaitable[None] | None:
        run = partial(self.client.carry_out, command)
        if command.question:
            self.ask(command.question, run)
        elif command.takes:
            self.screen.open(
                Typing(Field(playing.ASK_FOR.format(what=command.takes), command.title), run)
            )
        else:
            return run()
        return None

    def ask(self, question: str, on_yes: Action, *others: Key) -> None:
        self.screen.open(
            Question(question, on_yes, *others, yes="y" if self.client.is_solo else "enter")
        )

    def open_for_turn(self, dialog: Dialog) -> None:
        hot_seat, prompt = self.client.hot_seat, self.client.hot_seat.prompt
        self.screen.open(dialog.only_while(lambda: hot_seat.prompt is prompt))

    def change_keys(self, label: str) -> Iterable[Key]:
        """The letter begins `gg`, so among people it asks first."""
        if self.client.may_run(Errand.CHANGE_TABLE):
            change = partial(self.screen.close, Errand.CHANGE_TABLE)
            yield Key("f3", change, label)
            asking = partial(self.ask, playing.CHANGE_QUESTION, change)
            yield Key("g", change if self.client.is_solo else asking)

    async def ask_for_hint(self) -> str:
        """Returns the move that is advised."""
        self.screen.notice = Paragraph(playing.THINKING, "dim")
        move, words = await self.client.ask_for_hint()
        self.screen.notice = Paragraph(words, "heading")
        return move

    def idle_status(self, moment: Moment) -> Paragraph:
        """For when there is nothing for this keyboard to do."""
        client = self.client
        if client.players.in_demo:
            return Paragraph(playing.IN_DEMO, "dim")
        if client.own_claim:
            return Paragraph(client.own_claim, "strong")
        watching = [] if client.players.seated else [playing.WATCHING, self._way_to_a_seat]
        return _joined([*watching, moment.board.status], "dim")

    @property
    def status_before_match(self) -> Paragraph:
        """A host's own words fill the line, so they are not told how to sit."""
        way_to_a_seat = "" if self.client.players.host else self._way_to_a_seat
        return _joined([self.client.before_match, way_to_a_seat], "strong")

    @property
    def _way_to_a_seat(self) -> str:
        client = self.client
        if client.seats_to_take:
            return playing.HOW_TO_SIT_AGAIN if client.players.is_playing else playing.HOW_TO_SIT
        return playing.HOW_TO_CLAIM if client.seats_to_claim else client.own_claim

    def draw_status(self, line: Canvas, status: Paragraph) -> None:
        """More urgent things take the status's place. The clock runs at its right."""
        players = self.client.players
        if players.outage:
            draw_upwards(line, Paragraph(players.outage, "warning"))
            return
        if players.is_away:
            status = Paragraph(playing.AWAY, "warning")
        elif players.awaits_players:
            status = _joined([playing.AWAITS_PLAYERS, self._way_to_a_seat], "strong")
        elif players.is_paused:
            status = Paragraph()
        if (seconds := self.client.seconds_left) is not None:
            line.right(0, f"{minutes(seconds)} ", "warning" if seconds < 11 else "dim")
            line.redraw_in(seconds % 1 + 0.01)
        draw_upwards(line.inset(0 if seconds is None else 6), status)
        self.screen.draw_notice(line)


def _joined(sentences: list[str], tone: Tone) -> Paragraph:
    return Paragraph(" ".join(filter(None, sentences)), tone)
