"""Whose turn it is at this keyboard, and whose cards may be on the screen."""

from collections.abc import Callable

from fantan_client.state.commands import table_commands
from fantan_client.state.players import LocalPlayers, sitter_of
from fantan_client.storage.preferences import Preferences
from fantan_protocol.cards import DRAW, PASS
from fantan_protocol.language import tr
from fantan_protocol.messages.base import Event
from fantan_protocol.messages.game import Dealt, HandEnded, MatchEnded, Prompt
from fantan_protocol.messages.requests import Move
from fantan_protocol.net.session import Session, Update
from fantan_protocol.net.verdicts import Finding, Verdict


class HotSeat:
    """It also rings the bell, and passes for a player who has nothing that fits.

    It passes if they asked for that, or to spare them taking the keyboard only to pass. While it
    `is_among_others`, at a shared table, hands are hidden whatever was chosen for solo play.
    """

    def __init__(
        self, players: LocalPlayers, preferences: Preferences, ring: Callable[[], None]
    ) -> None:
        self.is_among_others = False
        self._players = players
        self._preferences = preferences
        self._ring = ring
        self._latest: Session | None = None
        self._at_keyboard: Session | None = None
        self._passed_at: dict[Session, Prompt] = {}
        self._awaited: set[str] = set()
        players.listeners.append(self._hear)

    @property
    def player(self) -> Session:
        """Whoever has a move to make now, or else whoever had the last one."""
        latest = self._latest if self._latest in self._players.seated else None
        latest = latest or next(iter(self._players.seated), self._players.lead)
        return next((s for s in (latest, *self._players.sessions) if self._must_move(s)), latest)

    @property
    def prompt(self) -> Prompt | None:
        """What the person at the keyboard may answer now."""
        return self.player.prompt if self._must_move(self.player) and self.shows_hand else None

    @property
    def shows_hand(self) -> bool:
        player = self.player
        return not self.keeps_secrets or (player is self._at_keyboard and self._must_move(player))

    @property
    def awaits_keyboard(self) -> bool:
        return self._must_move(self.player) and not self.shows_hand

    def take_keyboard(self) -> None:
        self._at_keyboard = self.player

    @property
    def auto_pass(self) -> bool:
        return self._preferences.now.auto_pass

    def toggle_auto_pass(self) -> str:
        """Returns what to tell the player."""
        self._preferences.toggle("auto_pass")
        self._pass_for_the_stuck()
        return (
            tr("You now pass whenever nothing fits.") if self.auto_pass else tr("Auto-pass is off.")
        )

    @property
    def keeps_secrets(self) -> bool:
        seated = self._players.seated
        hides = self.is_among_others or self._preferences.now.hide_hands
        has_cards = any(s.table and s.table.board and s.table.board.cards for s in seated)
        return hides and len(seated) > 1 and has_cards

    def _must_move(self, session: Session) -> bool:
        sitter = sitter_of(session)
        in_demo = sitter is not None and sitter.stand_in == "demo"
        return session.prompt is not None and not in_demo and not self._passes_itself(session)

    def _passes_itself(self, session: Session) -> bool:
        sitter, prompt = sitter_of(session), session.prompt
        # A move would take the seat back from a stand-in, for somebody who is not there.
        present = sitter is not None and sitter.stand_in is None
        stuck = prompt is not None and prompt.moves in ([PASS], [DRAW])
        wanted = self.auto_pass and not self._players.is_practising
        return stuck and present and (wanted or self.keeps_secrets)

    def _pass_for_the_stuck(self) -> None:
        for session in filter(self._passes_itself, self._players.sessions):
            if session.prompt and session.prompt is not self._passed_at.get(session):
                self._passed_at[session] = session.prompt
                session.send(Move(session.prompt.number, session.prompt.moves[0]))

    def _hear(self, session: Session, update: Update) -> None:
        # Any update may allow a pass, since a prompt can come before the others are reseated.
        self._pass_for_the_stuck()
        # Each connection hears of a deal in its own time, so only its own news hides its hand.
        if isinstance(update, Dealt) and session is self._at_keyboard:
            self._at_keyboard = None
        elif isinstance(update, Prompt):
            self._latest = self.player
        is_called = isinstance(update, Event) and update.offers and self._is_newly_awaited()
        if self._preferences.now.sound and (is_called or self._deserves_bell(session, update)):
            self._ring()

    def _is_newly_awaited(self) -> bool:
        commands, known = table_commands(self._players, is_solo=False), self._awaited
        self._awaited = {words for words, command in commands.items() if command.calls_for_answer}
        return bool(self._awaited - known)

    def _deserves_bell(self, session: Session, update: Update) -> bool:
        seat = session.table.seat if session.table else None
        match update:
            case Prompt():
                return self._must_move(session)
            case HandEnded():
                return seat is not None and update.winner == seat
            case MatchEnded():
                is_latecomer = dict(enumerate(update.latecomers)).get(seat or 0)
                return seat in update.winners and not is_latecomer
            case Verdict():
                return update.finding is Finding.FAILED
        return False
