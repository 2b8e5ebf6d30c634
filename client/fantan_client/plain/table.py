"""What can be typed at a table."""

import re
from collections.abc import Awaitable, Callable
from functools import partial

from fantan_client.flows.table import unless
from fantan_client.keyboard.layouts import as_latin
from fantan_client.model import moves
from fantan_client.model.bet_slip import BetSlip
from fantan_client.model.commands import Command
from fantan_client.model.help import options_page, rules_page
from fantan_client.model.scene import Scene, known_game
from fantan_client.model.visit import Visit
from fantan_client.model.words import Paragraph, bet_in_words, listed, spelt_out
from fantan_client.plain import describe
from fantan_client.plain.announcer import Announcer
from fantan_client.plain.card_names import written
from fantan_client.plain.console import Console
from fantan_client.storage.preferences import Preferences
from fantan_client.trouble import EXPECTED, Trouble, sentence
from fantan_protocol.cards import PASS, READY, parse_card
from fantan_protocol.errors import Refusal
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.replies import Advice
from fantan_protocol.messages.requests import Hint, Move

_CARD_HELP = ["7h, 10s or ten of spades: Play that card, or give it", "p: Pass"]
_BANK_HELP = [
    "10 on 3: Say what that bet would pay; then Enter places it",
    "ready: Place any bet just named, and stop betting",
    "repeat: Bet as last time",
    "withdraw: Take back your last bet",
]
# Enough to scroll a hand of cards off any ordinary screen.
_CURTAIN_LINES = 60
_LOG_LINES = 10


class PlainTable:
    def __init__(self, console: Console, visit: Visit, preferences: Preferences) -> None:
        self._console = console
        self._visit = visit
        self._preferences = preferences
        self._announcer = Announcer(console, visit)

    async def run(self) -> None:
        self._announcer.arrive()
        with self._visit.party.heard_by(self._announcer.hear):
            while as_latin(line := await self._console.line()) != "menu" or not self._visit.is_solo:
                self._visit.party.come_back()
                try:
                    await self._obey(line)
                except EXPECTED as problem:
                    self._console.say(sentence(problem))
                self._announcer.call_on_player()

    def _commands(self) -> dict[str, Command]:
        def command(
            words: str, title: str, run: Callable[[str], Awaitable[None]], takes: str = ""
        ) -> tuple[str, Command]:
            return words, Command(words, title, run, takes=takes)

        return self._visit.commands | dict(
            [
                command("table", "Describe the whole table", self._describe),
                command("hand", "Your cards, or your bets", self._hand),
                command("scores", "Everybody's chips or points", self._scores),
                command("log", f"The last {_LOG_LINES} events, or that many", self._log, "number"),
                command("hint", "What a strong player would do", self._hint),
                command("say", "Chat", self._visit.say, takes="text"),
                command("save", "Save this match's hands", self._save),
                command("autopass", "Pass for you when stuck, or stop", self._auto_pass),
                command("sound", "The bell on or off", self._sound),
                command("rules", "The rules and options in force", self._rules),
                command("help", "This list", self._help),
            ]
        )

    async def _obey(self, line: str) -> None:
        typed = "help" if as_latin(line) == "?" else as_latin(line)
        for words, command in self._commands().items():
            if typed == words or (command.takes and typed.startswith(words + " ")):
                if not command.question:
                    await command.run(line[len(words) :].strip())
                elif await self._console.confirm(command.question):
                    await self._visit.carry_out(command)
                return
        if not line and self._visit.turns.awaits_keyboard:
            self._visit.turns.take_keyboard()
        elif not line and (ready := self._visit.commands.get("ready")):
            await ready.run("")
        elif line or self._visit.turns.prompt:
            await self._move(line)

    async def _move(self, line: str) -> None:
        scene = self._visit.scene
        if scene is None or scene.view.match_ended:
            raise _unknown(line)
        if not scene.game.has_cards:
            await self._bet(as_latin(line), self._visit.slip(scene), self._visit.own_turn()[1])
        elif move := await self._card_move(line):
            turns = self._visit.turns
            if turns.keeps_secrets:
                self._console.say_lines([""] * _CURTAIN_LINES)
            await turns.player.request(move)

    async def _card_move(self, line: str) -> Move | None:
        typed = as_latin(line)
        if typed in ("p", PASS, ""):
            scene, prompt = self._visit.own_turn()
            if not typed and prompt.moves != [PASS]:
                raise Trouble(moves.instruction(scene, prompt))
            question = moves.pass_question(scene, prompt)
            agreed = not question or await self._confirm_on_turn(question, prompt)
            return Move(prompt.number, PASS) if agreed else None
        try:
            card = parse_card(written(re.sub("^(give|play) ?(the )?", "", typed)))
        except Refusal:
            raise _unknown(line) from None
        scene, prompt = self._visit.own_turn()
        return Move(prompt.number, moves.move_with(card, scene, prompt))

    async def _confirm_on_turn(self, question: str, prompt: Prompt) -> bool:
        """The question ends with its turn, or it would take the line that is meant for the next."""
        visit, ask = self._visit, partial(self._console.confirm, question)
        answer = await unless(visit, lambda: visit.turns.prompt is not prompt, ask)
        if answer is None:
            self._console.say("That turn is over, and its question with it.")
        return bool(answer)

    async def _bet(self, typed: str, slip: BetSlip, prompt: Prompt) -> None:
        if slip.enter(typed):
            terms = f"{slip.terms()}. {slip.warning}".strip()
            self._console.say(f"{terms} Press Enter to place it, or name another.")
        elif typed in ("repeat", "r"):
            await slip.repeat(prompt)
        elif typed == "withdraw":
            await slip.withdraw(prompt)
        elif typed == "" and slip.is_complete:
            await slip.place(prompt)
        elif typed == READY:
            if slip.is_complete:
                await slip.place(prompt)
            await self._visit.turns.player.request(Move(prompt.number, READY))
        else:
            raise Trouble("name a bet, as 10 on 3, or type ready; help lists the commands")

    async def _describe(self, _: str) -> None:
        self._console.say_lines(self._announcer.overview())

    def _match(self) -> Scene:
        if scene := self._visit.scene:
            return scene
        raise Trouble("the match has not begun")

    async def _hand(self, _: str) -> None:
        view = self._match().view
        if view.seat is None:
            raise Trouble("you are only watching")
        if not self._visit.turns.shows_hand:
            raise Trouble("hands are hidden until the keyboard has been passed")
        if view.bets:
            bets = listed(map(bet_in_words, view.bets[view.seat]))
            self._console.say(f"Your bets: {bets or 'none'}.")
        else:
            self._console.say(f"Your hand: {spelt_out(view.hand) or 'empty'}.")

    async def _scores(self, _: str) -> None:
        self._console.say_lines(describe.scores(self._match()))

    async def _log(self, number: str) -> None:
        if number and not (number.isdecimal() and len(number) < 10 and int(number)):
            raise Trouble("type log, or log and how many events, as log 30")
        latest = list(self._visit.log.entries)[-int(number or _LOG_LINES) :]
        self._console.say_all(latest or [Paragraph("Nothing has happened yet.")])

    async def _hint(self, _: str) -> None:
        prompt = self._visit.own_turn()[1]
        advice = await self._visit.turns.player.ask(Hint(prompt.number), Advice)
        self._console.say(moves.advice_in_words(advice))

    async def _save(self, _: str) -> None:
        self._console.say(await self._visit.keeper.save_hands())

    async def _auto_pass(self, _: str) -> None:
        self._console.say(self._visit.turns.toggle_auto_pass())

    async def _sound(self, _: str) -> None:
        self._preferences.toggle("sound")
        self._console.say("Sound is on." if self._preferences.now.sound else "Sound is off.")

    async def _rules(self, _: str) -> None:
        if table := self._visit.party.table:
            game, options = known_game(table.table.game), table.table.options
            self._console.say_all(rules_page(game, options) + options_page(game, options))

    async def _help(self, _: str) -> None:
        lines, scene = [], self._visit.scene
        if scene:
            lines += _CARD_HELP if scene.game.has_cards else _BANK_HELP
            lines += [] if scene.game.has_cards else describe.bets_on_offer(scene)
        for words, command in self._commands().items():
            if words != "autopass" or not scene or scene.game.has_cards:
                lines.append(f"{words} {command.takes.upper()}".strip() + f": {command.title}")
        lines += ["menu: Put the match aside"] * self._visit.is_solo
        self._console.say_lines([*lines, "quit: Quit"])


def _unknown(typed: str) -> Trouble:
    return Trouble(f'"{typed[:40]}" is no card or command now: type help for the list')
