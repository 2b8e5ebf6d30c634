"""Play with others: finding a server or hosting one, getting in, and its lobby."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

import trio

from fantan_client import discovery
from fantan_client.child_server import ChildServer
from fantan_client.flows.interface import Interface, confirm
from fantan_client.flows.table import apologise, choose_game, stay_at_table, unless
from fantan_client.forms.fields import Field
from fantan_client.forms.menu import Item, Menu
from fantan_client.forms.setup import SharedSetup
from fantan_client.state.client import ClientState, open_client
from fantan_client.state.lobby import Errand, GoTo, Lobby
from fantan_client.storage.files import data_folder
from fantan_client.storage.tokens import claim_store, server_stores
from fantan_client.tasks import background
from fantan_client.text import joining, menus
from fantan_client.text.rankings import leader_page
from fantan_client.text.words import sentence
from fantan_client.trouble import EXPECTED
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.replies import Leaders
from fantan_protocol.messages.requests import ListLeaders, Sit, Watch
from fantan_protocol.net.address import Address, BadAddress
from fantan_protocol.net.session import Login
from fantan_protocol.net.tls import Trust

_LONGEST_PASSWORD = 200


@dataclass(frozen=True)
class Access:
    """What the command line and the environment gave us to get in with."""

    password: str | None = None
    table_password: str | None = None
    tls: Trust | None = None


async def host(ui: Interface, access: Access, server_arguments: list[str]) -> None:
    how = joining.HOST_WITHOUT_PAGE if "--no-web" in server_arguments else joining.HOST_WITH_PAGE
    intro = f"{how} {joining.HOST_WARNING}"
    items = [Item(False, joining.START_THE_SERVER), Item(True, joining.START_LOCKED)]
    locked = await ui.choose(Menu(menus.HOST, items[: 1 if access.password else 2], intro))
    password = access.password
    if locked:
        password = await ui.ask(_password_field(joining.CHOOSE_PASSWORD))
    if locked is None or (locked and not password):
        return
    ui.busy(joining.STARTING_THE_SERVER)
    async with background() as nursery:
        server = ChildServer(nursery, server_arguments, password, data_folder() / "hosting.log")
        address = await server.address()
        ui.quit_warning = joining.HOST_WARNING
        try:
            async with server.relied_on():
                await _connect(ui, address, replace(access, password=password, tls=None), server)
        finally:
            ui.quit_warning = ""


async def join(ui: Interface, access: Access, address: Address | None = None) -> None:
    """With no address, the player chooses among the servers on the LAN, or types one."""
    if address is None:
        found = await _find_server(ui)
        if found is None:
            return
        address = found.address
        access = replace(access, tls=access.tls or (Trust() if found.uses_tls else None))
    await _connect(ui, address, access)


async def _find_server(ui: Interface) -> discovery.FoundServer | None:
    while True:
        ui.busy(joining.SEARCHING)
        try:
            servers = await discovery.find_servers()
            intro = "" if servers else joining.NONE_FOUND
        except discovery.DiscoveryError as error:
            servers, intro = [], sentence(error)
        items: list[Item[discovery.FoundServer | str]] = [
            Item(s, s.name, joining.server_details(s.address, s.needs_password, s.uses_tls))
            for s in servers
        ]
        items += [Item("again", joining.SEARCH_AGAIN), Item("type", joining.TYPE_AN_ADDRESS)]
        choice = await ui.choose(Menu(menus.JOIN, items, intro))
        if not isinstance(choice, str):
            return choice
        if choice == "type" and (address := await _ask_address(ui)):
            return discovery.FoundServer("", address, needs_password=False, uses_tls=False)


async def _ask_address(ui: Interface) -> Address | None:
    help = joining.ADDRESS_HELP
    field = Field(joining.ADDRESS, help, ui.preferences.now.address, longest=300)
    while typed := await ui.ask(field):
        try:
            address = Address.parse(typed)
        except BadAddress as error:
            field.help = sentence(error)
        else:
            ui.preferences.change(address=typed.strip())
            return address
    return None


async def _connect(
    ui: Interface, address: Address, access: Access, own_server: ChildServer | None = None
) -> None:
    name = ui.preferences.name
    row = server_stores("hosted" if own_server else str(address), name)
    with claim_store(row, ui.warn) as store:
        token = store.contents.tokens.get(name)
        login = Login(address, name, None, token, access.tls, reviews=True, contributes=True)
        async with open_client(store, ui.preferences, ui.ring, ui.warn) as client:
            if own_server:
                client.join_command = lambda: own_server.invitation or f"fantan join {address}"

            async def connect(password: str | None) -> None:
                ui.busy(joining.CONNECTING.format(address=address))
                await client.players.connect(replace(login, password=password))

            if await _with_password(ui, joining.SERVER_IS_LOCKED, access.password, connect):
                await _Guest(ui, client, access).stay()


async def _with_password(
    ui: Interface, why: str, password: str | None, attempt: Callable[[str | None], Awaitable[None]]
) -> bool:
    """Ask for the password for as long as it is refused. False if the player gives up."""
    while True:
        try:
            await attempt(password)
            return True
        except Refusal as refusal:
            if refusal.code == Code.TOO_FAST:
                ui.busy(joining.TOO_MANY_TRIES.format(seconds=refusal.retry_seconds or 1))
                await trio.sleep(refusal.retry_seconds or 1)
                continue
            if refusal.code != Code.BAD_PASSWORD:
                raise
        problem = joining.WRONG_PASSWORD if password else why
        password = await ui.ask(_password_field(problem))
        if not password:
            return False


def _password_field(help: str) -> Field:
    return Field(joining.PASSWORD, help, is_secret=True, longest=_LONGEST_PASSWORD)


class _Guest:
    """Goes back and forth between the lobby and its tables."""

    def __init__(self, ui: Interface, client: ClientState, access: Access) -> None:
        self._ui = ui
        self._client = client
        self._access = access
        self._session = client.players.lead
        self._lobby = Lobby(client.players)

    async def stay(self) -> None:
        ui, client = self._ui, self._client
        while True:
            await stay_at_table(ui, client)
            await self._lobby.refresh()
            # A reconnect may show that a request to sit, which seemed lost, went through.
            browse = partial(ui.browse, self._lobby, client)
            wish = await unless(client, lambda: client.players.table, browse)
            if wish is Errand.LEAVE and await self._may_leave():
                return
            try:
                await self._carry_out(wish)
            except EXPECTED as problem:
                self._lobby.news = str(problem)

    async def _may_leave(self) -> bool:
        warning = self._ui.quit_warning
        return not warning or await confirm(
            self._ui, joining.STOP_HOSTING, warning, joining.STOP_THE_SERVER
        )

    async def _carry_out(self, wish: GoTo | Errand | None) -> None:
        match wish:
            case GoTo(table, to_sit):
                go = Sit if to_sit else Watch
                await _with_password(
                    self._ui,
                    joining.TABLE_IS_LOCKED,
                    self._access.table_password if table.locked else None,
                    lambda password: self._session.request(go(table.name, password=password)),
                )
            case Errand.NEW_TABLE:
                await self._open_table()
            case Errand.LEADERBOARD:
                board = await self._session.ask(ListLeaders(), Leaders)
                await self._ui.read(joining.LEADERBOARD, leader_page(board))

    async def _open_table(self) -> None:
        welcome = self._session.welcome
        while game := await choose_game(self._ui, welcome.games):
            setup = SharedSetup(game, self._ui.preferences, welcome.limits.name_length)
            while await self._ui.fill(setup.form()):
                setup.remember()
                try:
                    await self._session.request(setup.request())
                except Refusal as refusal:
                    await apologise(self._ui, refusal)
                    continue
                if setup.takes_seat:
                    await self._session.request(Sit())
                return
