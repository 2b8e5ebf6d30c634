"""Reads out what happens at a table, and what the player is asked to do."""

from collections.abc import Iterator

from fantan_client.model import moves
from fantan_client.model.help import game_title
from fantan_client.model.lobby import table_terms
from fantan_client.model.results import bet_outcomes, score_page
from fantan_client.model.scene import Scene
from fantan_client.model.visit import Visit
from fantan_client.model.words import counted, spelt_out
from fantan_client.plain import describe
from fantan_client.plain.console import Console
from fantan_protocol.messages.game import HandEnded, MatchEnded, Prompt
from fantan_protocol.messages.table import Snapshot
from fantan_protocol.net.session import Session, Update
from fantan_protocol.records.audit import Finding, Verdict


class Announcer:
    def __init__(self, console: Console, visit: Visit) -> None:
        self._console = console
        self._visit = visit
        self._log_read = visit.log.written
        self._last_call: object = None

    def arrive(self) -> None:
        coming = self._call()[1]
        self._console.say_lines([line for line in self.overview() if line not in coming])
        entries = self._visit.log.entries
        self._console.say_all([entry for entry in entries if entry.tone in ("chat", "warning")])
        self._console.say("Type help for the commands, or rules for how to play.")
        self.call_on_player()

    def hear(self, session: Session, update: Update) -> None:
        log = self._visit.log
        self._console.say_all(log.since(self._log_read))
        self._log_read = log.written
        if session is self._visit.party.lead and session.table:
            self._console.say_lines(list(self._details(update, session.table)))
        self.call_on_player()

    def overview(self) -> list[str]:
        table, scene = self._visit.party.table, self._visit.scene
        if table is None:
            return []
        if scene is None:
            details = [paragraph.text for paragraph in table_terms(table.table)]
            heading = f"Table {table.table.name}: {game_title(table.table.game)}."
            return [heading, *details, *describe.seating(table.table)]
        lines = describe.position(scene)
        if scene.view.match_ended:
            return lines + self._match_result(scene, scene.view.match_ended)
        if scene.view.hand and self._visit.turns.shows_hand:
            lines.append(f"Your hand: {spelt_out(scene.view.hand)}.")
        return lines

    def call_on_player(self) -> None:
        """Say what is wanted of the player, unless that has been said already."""
        occasion, lines = self._call()
        if occasion != self._last_call:
            self._last_call = occasion
            self._console.say_lines(lines)

    def _details(self, update: Update, table: Snapshot) -> Iterator[str]:
        scene = Scene.at(table)
        match update:
            case HandEnded() if scene:
                yield from (paragraph.text for paragraph in bet_outcomes(scene))
                yield from describe.hand_result(scene, update)
            case MatchEnded() if scene:
                yield from self._match_result(scene, update)
            case Verdict() if update.finding is not Finding.FAILED:
                yield f"The {'heap' if scene and not scene.game.has_cards else 'deal'} checks out."
            case Snapshot():
                yield from self.overview()

    def _match_result(self, scene: Scene, ending: MatchEnded) -> list[str]:
        lines, keeper = describe.match_result(scene, ending), self._visit.keeper
        if keeper.score:
            lines.append(f"You score {keeper.score.score}. High scores:")
            lines += [line.text for line in score_page({keeper.score.contest: keeper.best})]
        return lines

    def _call(self) -> tuple[object, list[str]]:
        visit, turns = self._visit, self._visit.turns
        scene, prompt, commands = visit.scene, turns.prompt, visit.commands
        if scene and prompt:
            ask = self._card_turn if scene.game.has_cards else self._bank_turn
            seconds = visit.seconds_left
            clock = [] if seconds is None else [f"You have {counted(round(seconds), 'second')}."]
            return (turns.player, prompt), ask(scene, prompt) + clock
        if turns.awaits_keyboard:
            name = turns.player.welcome.name
            return name, [f"Pass the keyboard to {name}, who presses Enter."]
        if scene and "ready" in commands:
            replay = " Or replay N deals the same deck from seat N." * ("replay 1" in commands)
            return "ready", [f"Press Enter for the next {scene.hand_word}.{replay}"]
        for words in ("start", "rematch"):
            if words in commands:
                return words, [f"Type {words} when you are ready to play."]
        return visit.before_match, [visit.before_match] * bool(visit.before_match)

    def _card_turn(self, scene: Scene, prompt: Prompt) -> list[str]:
        lines = [describe.layout(scene), *describe.open_hands(scene)]
        received = moves.card_received(scene)
        given = f" You were given the {spelt_out([received])}." if received else ""
        lines.append(f"Your hand: {spelt_out(prompt.hand)}.{given}")
        passing = "" if prompt.pass_cost is None else f" p: {moves.pass_terms(scene, prompt)}."
        return [*lines, f"{self._visit.your_turn} {moves.instruction(scene, prompt)}{passing}"]

    def _bank_turn(self, scene: Scene, prompt: Prompt) -> list[str]:
        stack = scene.amount(scene.view.totals[prompt.seat])
        lines = [describe.recent_numbers(scene)]
        if scene.view.hand_number == 1:
            lines += describe.bets_on_offer(scene)
        return [*lines, f"{self._visit.your_turn} You have {stack}. Bet, as 10 on 3; then ready."]
