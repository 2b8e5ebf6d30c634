"""What is said and can be typed in the lobby."""

from typing import TypeVar

from fantan_client.keyboard.layouts import as_latin
from fantan_client.plain.console import Console
from fantan_client.state.client import ClientState
from fantan_client.state.commands import Errand
from fantan_client.state.lobby import GoTo, Lobby
from fantan_client.text import plain_mode
from fantan_client.text.words import sentence
from fantan_client.trouble import EXPECTED, Trouble
from fantan_protocol.messages.replies import LobbySaid, Tables, Welcome
from fantan_protocol.net.session import Dropped, Session, Update

T = TypeVar("T")

_ERRANDS = {
    "new": Errand.NEW_TABLE,
    "learn": Errand.LEARN,
    "league": Errand.LEAGUE,
    "passphrase": Errand.PASSPHRASE,
    "back": Errand.LEAVE,
}
_CHAT_LINES = 5


class PlainLobby:
    def __init__(self, console: Console, lobby: Lobby, client: ClientState) -> None:
        self._console = console
        self._lobby = lobby
        self._client = client
        # A table keeps its number while the player is here, whichever others come and go.
        self._numbers: dict[str, int] = {}

    async def run(self) -> GoTo | Errand:
        console, lobby, owner = self._console, self._lobby, self._client.players.owner
        if lobby.news:
            console.say(sentence(lobby.news))
            lobby.news = ""
        console.say_lines(
            ["", plain_mode.LOBBY.format(address=owner.login.address, name=owner.welcome.name)]
        )
        console.say_lines(self._client.ways_in)
        console.say_lines([plain_mode.FIRST_VISIT] * self._client.tips.is_first_visit)
        console.say_all(lobby.chat[-_CHAT_LINES:])
        self._list_tables()
        with self._client.players.heard_by(self._hear):
            while True:
                try:
                    if wish := await self._obey(await console.line()):
                        return wish
                except EXPECTED as problem:
                    console.say(f"{sentence(problem)} {plain_mode.LOBBY_HELP}")

    def _hear(self, session: Session, update: Update) -> None:
        match update:
            case Tables():
                self._list_tables()
            case LobbySaid():
                self._console.say_all(self._lobby.chat[-1:])
            case Dropped():
                self._console.say(self._client.players.outage or "")
            case Welcome():
                self._console.say(plain_mode.RECONNECTED)

    def _list_tables(self) -> None:
        lobby = self._lobby
        for table in lobby.tables:
            number = self._numbers.setdefault(table.name, len(self._numbers) + 1)
            facts = ", ".join(lobby.facts_of(table))
            details = " ".join(sentence(paragraph.text) for paragraph in lobby.details_of(table))
            if offer := lobby.seat_on_offer(table):
                details += plain_mode.SIT_FROM_LOBBY.format(number=number, offer=offer)
            self._console.say(f"{number}. {table.name}: {facts}. {details}")
        self._console.say(plain_mode.LOBBY_HELP if lobby.tables else plain_mode.NO_TABLES)

    async def _obey(self, line: str) -> GoTo | Errand | None:
        lobby, typed = self._lobby, as_latin(line)
        verb, _, number = typed.rpartition(" ")
        if errand := _ERRANDS.get(typed):
            return errand
        if typed.partition(" ")[0] == "say":
            await lobby.say(line.partition(" ")[2])
        elif typed in ("more", ""):
            lobby.turn_page(1 if typed else 0)
        elif verb in ("sit", "watch", ""):
            table = numbered({self._numbers[table.name]: table for table in lobby.tables}, number)
            return lobby.go_to(table, verb == "sit" or (not verb and lobby.has_seat_for_us(table)))
        else:
            raise Trouble(plain_mode.NOT_A_COMMAND.format(typed=verb[:20]))
        return None


def numbered(things: dict[int, T], number: str) -> T:
    if number not in map(str, things):
        raise Trouble(plain_mode.NOT_LISTED.format(typed=number[:20]))
    return things[int(number)]
