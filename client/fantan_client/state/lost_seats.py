"""The server's word that one of us lost their seat while they were away."""

from fantan_client.state.players import LocalPlayers
from fantan_protocol.messages.table import Said
from fantan_protocol.net.session import Session, Update


class LostSeats:
    """`unread` has the notices that the player has yet to be shown."""

    def __init__(self, players: LocalPlayers) -> None:
        self.unread: list[str] = []
        players.listeners.append(self._hear)

    def take_unread(self) -> list[str]:
        notices, self.unread = self.unread, []
        return notices

    def _hear(self, session: Session, update: Update) -> None:
        if isinstance(update, Said) and update.concerns == session.welcome.player:
            self.unread.append(update.line.text)
