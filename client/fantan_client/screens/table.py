"""The screen of a table: it picks the activity that suits the moment, and adds what all share."""

from collections.abc import Awaitable, Iterable
from functools import partial

from fantan_client.drawing.canvas import Action, Canvas
from fantan_client.model.form import Field
from fantan_client.model.help import game_title, options_page, rules_page
from fantan_client.model.log import cheat_warning
from fantan_client.model.menu import Item, Menu
from fantan_client.model.scene import known_game
from fantan_client.model.visit import Visit
from fantan_client.model.words import Paragraph
from fantan_client.screens.activity import Activity
from fantan_client.screens.bank_play import BankPlay
from fantan_client.screens.card_play import CardPlay
from fantan_client.screens.dialogs import Choice, Page, Question, Typing
from fantan_client.screens.key_help import BANK_KEYS, CARD_KEYS, TABLE_KEYS
from fantan_client.screens.layer import Key, Screen
from fantan_client.screens.match_result import MatchResult
from fantan_client.screens.waiting_room import WaitingRoom
from fantan_client.trouble import Trouble
from fantan_protocol.messages.game import Counted, Covered, Dealt, Gave, HandEnded, Prompt
from fantan_protocol.net.session import Session, Update
from fantan_protocol.records.audit import Finding, Verdict


class TableScreen(Screen[None]):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._waiting_room = WaitingRoom(visit, self)
        self._cards = CardPlay(visit, self)
        self._bank = BankPlay(visit, self)
        self._match_result = MatchResult(visit, self)
        # The last hand's result comes first, and the standings when the player has seen it.
        self._shows_last_hand = False
        self._has_warned = False
        if visit.log.verdict:
            self._note_verdict(visit.log.verdict)

    def hear(self, session: Session, update: Update) -> None:
        is_lead = session is self._visit.party.lead
        match update:
            case Verdict():
                self._note_verdict(update)
            case Counted() if is_lead:
                self._bank.start_count()
            case Dealt() | Covered() if is_lead:
                self._bank.end_count()
                self.notice = Paragraph()
            case HandEnded() if is_lead:
                self._shows_last_hand = not self._visit.party.in_demo
                self.notice = Paragraph()
            case Prompt() | Gave():
                self.notice = Paragraph()

    def _note_verdict(self, verdict: Verdict) -> None:
        if verdict.finding is Finding.FAILED and not self._has_warned:
            self._has_warned = True
            advice = Paragraph("This server may be cheating. Press w to save the evidence.")
            page = [Paragraph(cheat_warning(verdict), "warning"), Paragraph(), advice]
            self.open(Page("WARNING", lambda: page))

    @property
    def _activity(self) -> Activity:
        scene = self._visit.scene
        if scene is None:
            return self._waiting_room
        if scene.view.match_ended and not self._shows_last_hand:
            return self._match_result
        return self._cards if scene.game.has_cards else self._bank

    @property
    def title(self) -> str:
        table, scene = self._visit.party.table, self._visit.scene
        if table is None:
            return ""
        parts = [game_title(table.table.game), scene.progress if scene else table.table.name]
        if scene and scene.has_pool and not scene.view.hand_ended:
            parts.append(f"Pool {scene.view.pool}")
        return " · ".join(parts)

    @property
    def badge(self) -> Paragraph:
        verdict = self._visit.log.verdict
        if verdict is None:
            return Paragraph()
        if verdict.finding is Finding.FAILED:
            return Paragraph(f"DEAL {verdict.hand_number} FAILED ITS CHECK", "warning")
        finding = "proved fair" if verdict.finding is Finding.PROVED else "checks out"
        scene = self._visit.scene
        what = "heap" if scene and not scene.game.has_cards else "deal"
        return Paragraph(f"✓ {what} {verdict.hand_number} {finding}", "dim")

    def stir(self) -> None:
        super().stir()
        self._visit.party.come_back()

    def draw(self, canvas: Canvas) -> None:
        self._activity.draw(canvas)

    def type(self, key: str) -> Awaitable[None] | None:
        return self._activity.type(key)

    def bindings(self) -> Iterable[Key]:
        activity, visit = self._activity, self._visit
        yield from activity.bindings()
        if not self._bank.is_counting:
            match_is_over = visit.scene and visit.scene.view.match_ended
            yield Key(
                "enter space",
                self._to_standings,
                "Standings",
                self._shows_last_hand and match_is_over,
            )
            yield activity.command_key("enter space", "ready")
        yield Key("r", self._offer_replay, "Same deck again", self._items("replay"))
        yield Key("/", self._chat, "" if visit.is_solo else "Chat")
        yield Key("tab", self._offer_more, "More")
        yield Key("l", self._show_log, "Log")
        yield Key("w", self._save_hands, "Save hands" * (activity is self._match_result))

    def legend_bindings(self) -> Iterable[Key]:
        visit = self._visit
        yield Key("f2 o", self._toggle_demo, "Demo off" if visit.party.in_demo else "Demo on")
        way_out = "Menu" if visit.is_solo else "Leave"
        yield Key("escape", self._escape, "Restart" if "restart" in visit.commands else way_out)

    def help(self) -> list[Paragraph]:
        if self._visit.party.table is None:
            return []
        table = self._visit.party.table.table
        game = known_game(table.game)
        keys = CARD_KEYS if game.has_cards else BANK_KEYS
        options = [*options_page(game, table.options), Paragraph()]
        return rules_page(game, table.options) + keys + options + TABLE_KEYS

    def _to_standings(self) -> None:
        self._shows_last_hand = False

    def _toggle_demo(self) -> Awaitable[None]:
        command = self._visit.commands.get("demo")
        if command is None:
            raise Trouble("demo mode needs a seat in a match")
        return command.run("")

    def _escape(self) -> None:
        commands, is_solo = self._visit.commands, self._visit.is_solo
        leave = commands.get("leave")
        go: Action = partial(leave.run, "") if leave else partial(self.close, None)
        if restart := commands.get("restart"):
            way_out = Key("m", go, "Menu (keep the match)") if is_solo else Key("l", go, "Leave")
            self.open(Question(restart.question, partial(restart.run, ""), way_out))
        elif leave:
            self.open(Question(leave.question or "Leave this table?", go))
        else:
            self.close(None)

    def _items(self, first_word: str = "") -> list[Item[Action]]:
        return [
            Item(partial(self._activity.begin, command), command.title)
            for command in self._visit.commands.values()
            if command.words.startswith(first_word)
        ]

    def _offer_replay(self) -> None:
        self.open(Choice(Menu("Who deals?", self._items("replay"))))

    def _offer_more(self) -> None:
        auto_pass = "Stop passing for me" if self._visit.turns.auto_pass else "Pass for me if stuck"
        items: list[Item[Action]] = [
            Item(self._show_log, "Read the log", "l"),
            Item(self._chat, "Chat", "/"),
        ]
        if scene := self._visit.scene:
            items.append(Item(self._save_hands, f"Save this match's {scene.hand_word}s", "w"))
        if self._activity is self._cards:
            items.append(Item(self._cards.toggle_auto_pass, auto_pass, "u"))
        items += self._items()
        if self._visit.is_solo:
            items.append(Item(partial(self.close, None), "Back to the menu"))
        self.open(Choice(Menu("At this table", items)))

    def _chat(self) -> None:
        longest = self._visit.party.lead.welcome.limits.chat_length
        self.open(Typing(Field("Say", "Send", longest=longest), self._visit.say))

    def _show_log(self) -> None:
        self.open(Page("Log", lambda: list(self._visit.log.entries), from_end=True))

    async def _save_hands(self) -> None:
        report = await self._visit.keeper.save_hands()
        self.open(Page("Saved", lambda: [Paragraph(report)]))
