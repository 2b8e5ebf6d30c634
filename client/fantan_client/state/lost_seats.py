"""The server's word that one of us lost their seat while they were away."""

from fantan_client.state.players import LocalPlayers
from fantan_protocol.messages.table import SERVER, Said, Snapshot
from fantan_protocol.net.session import Session, Update


class LostSeats:
    """`unread` has the notices that the player has yet to be shown.

    Nothing marks such a notice, but it names the player, and follows their snapshot at once.
    """

    def __init__(self, players: LocalPlayers) -> None:
        self.unread: list[str] = []
        self._due_at: dict[Session, int] = {}
        players.listeners.append(self._hear)

    def take_unread(self) -> list[str]:
        notices, self.unread = self.unread, []
        return notices

    def _hear(self, session: Session, update: Update) -> None:
        match update:
            case Snapshot(seat=None):
                self._due_at[session] = update.seq + 1
            case Said(line=line) if self._due_at.pop(session, None) == update.seq:
                if line.player == SERVER and session.welcome.name in line.text:
                    self.unread.append(line.text)
