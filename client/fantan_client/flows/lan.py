"""Play with others: finding a server or hosting one, getting in, and its lobby."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial

from fantan_client import discovery
from fantan_client.child_server import ChildServer
from fantan_client.flows.account import SignedOut, joins_again, manage_accounts
from fantan_client.flows.admission import (
    Admission,
    accepts_key,
    secret_field,
    with_password,
)
from fantan_client.flows.choosing_rules import RuleBook
from fantan_client.flows.coach import Coach
from fantan_client.flows.finding_tournaments import choose_tournament
from fantan_client.flows.interface import Interface, apologising, confirm, unless
from fantan_client.flows.language import choose_language
from fantan_client.flows.league import LeagueVisit
from fantan_client.flows.muting import choose_whom_to_mute
from fantan_client.flows.table import run_errand, stay_at_table, submit
from fantan_client.flows.tournament import attend
from fantan_client.forms.fields import Field
from fantan_client.forms.menu import Item, Menu
from fantan_client.forms.rules import rules_in, table_in, tournament_in
from fantan_client.forms.setup import SharedSetup
from fantan_client.state.client import ClientState, open_client
from fantan_client.state.commands import Errand
from fantan_client.state.lobby import GoTo, Lobby, way_in
from fantan_client.state.notices import pass_on_notices
from fantan_client.storage.files import data_folder
from fantan_client.tasks import background
from fantan_client.text.tournaments import why_not_shared
from fantan_client.text.words import in_a_row
from fantan_client.trouble import EXPECTED, Trouble
from fantan_protocol.language import marked, sentences, tr, trc
from fantan_protocol.messages.requests import Sit, Watch
from fantan_protocol.net.address import BadAddress, Destination, parse_destination
from fantan_protocol.net.session import Login, Session
from fantan_protocol.net.tls import Trust
from fantan_protocol.process.known_keys import Acquaintance, meet
from fantan_rules.records.audit import Auditor


@dataclass(frozen=True)
class Access:
    """What the command line and the environment gave us to get in with.

    `link` is the query of a link to rules, a table or a tournament, which opens once we are in.
    """

    password: str | None = None
    table_password: str | None = None
    tls: Trust | None = None
    link: str = ""


async def host(ui: Interface, access: Access, server_arguments: list[str]) -> None:
    if "--no-web" in server_arguments:
        how = tr("Friends on your network run fantan join, and find your game.")
    else:
        how = tr(
            "Friends play on their phones, with nothing to install: open a table, and they "
            "scan its QR code. In a terminal, they run fantan join."
        )
    warning = partial(tr, marked("This is your server: quitting stops it for everyone."))
    intro = sentences(how, warning())
    items = [Item(False, tr("Start the server")), Item(True, tr("Start it with a password"))]
    password = access.password
    locked = await ui.choose(Menu(tr("Host a LAN game"), items[:1] if password else items, intro))
    if locked:
        password = await ui.ask(secret_field(tr("Choose the password that friends must give.")))
    if locked is None or (locked and not password):
        return
    ui.busy(tr("Starting the server"))
    async with background() as nursery:
        server = ChildServer(nursery, server_arguments, password, data_folder() / "hosting.log")
        login = await server.login(ui.preferences.name)
        hosted = Acquaintance(login.address, login.tls, inherits="hosted")
        ui.quit_warning = warning
        try:
            async with server.relied_on():
                await _connect(ui, hosted, replace(access, password=password), server)
        finally:
            ui.quit_warning = str


async def join(ui: Interface, access: Access, address: Destination | None = None) -> None:
    """With no address, the player chooses among the servers on the LAN, or types one."""
    announced = None
    choice = address or await _find_server(ui)
    if choice is None:
        return
    if isinstance(choice, discovery.FoundServer):
        address, announced = choice.address, (choice.name, choice.key)
    else:
        address = choice
    ui.busy(tr("Connecting to {address}", address=address))
    server = await meet(address, access.tls, announced)
    if await accepts_key(ui, server):
        await _connect(ui, server, access)


async def _find_server(ui: Interface) -> discovery.FoundServer | Destination | None:
    while True:
        ui.busy(tr("Looking for games on your network"))
        try:
            servers = await discovery.find_servers()
            intro = "" if servers else tr("No game was found. Has anybody started a server?")
        except Trouble as trouble:
            servers, intro = [], str(trouble)
        items: list[Item[discovery.FoundServer | str]] = [
            Item(server, server.name, _details(server)) for server in servers
        ]
        items += [Item("again", tr("Search again")), Item("type", tr("Type an address"))]
        choice = await ui.choose(Menu(tr("Join a LAN game"), items, intro))
        if not isinstance(choice, str):
            return choice
        if choice == "type" and (address := await _ask_address(ui)):
            return address


def _details(server: discovery.FoundServer) -> str:
    password = trc("a server has one", "password") if server.needs_password else ""
    return in_a_row(str(server.address), password)


async def _ask_address(ui: Interface) -> Destination | None:
    help = tr("The server shows it: HOST, HOST:PORT, or a URL that begins with https://.")
    field = Field(tr("Address"), help, ui.preferences.now.address, longest=300)
    while typed := await ui.ask(field):
        try:
            address = parse_destination(typed)
        except BadAddress as error:
            field.help = str(error)
        else:
            ui.preferences.change(address=typed.strip())
            return address
    return None


async def _connect(
    ui: Interface, server: Acquaintance, access: Access, own_server: ChildServer | None = None
) -> None:
    """Signing out ends a visit, and with it every password that was typed in it."""
    while True:
        try:
            await _visit(ui, server, access, own_server)
        except SignedOut:
            if await joins_again(ui):
                continue
        return


async def _visit(
    ui: Interface, server: Acquaintance, access: Access, own_server: ChildServer | None
) -> None:
    name, address = ui.preferences.name, server.address
    login = Login(address, name, access.password, tls=server.trust, reviews=True, auditor=Auditor)
    with ExitStack() as stack:
        async with open_client(None, ui.preferences, ui.ring, ui.warn, server.identity) as client:
            pass_on_notices(client, ui.announce)
            if own_server:
                client.join_command = lambda: own_server.invitation
            admission = Admission(ui, client, login, server, stack)
            if await admission.open():
                async with background() as nursery:
                    nursery.start_soon(client.follow_address)
                    await _Stay(ui, client, admission, access).run()


class _Stay:
    """Goes back and forth between the lobby and its tables."""

    def __init__(
        self, ui: Interface, client: ClientState, admission: Admission, access: Access
    ) -> None:
        self._ui = ui
        self._client = client
        self._players = client.players
        self._admission = admission
        self._access = access
        self._lobby = Lobby(client.players, client.muting)
        # By table, so that a second person at this keyboard is not asked again.
        self._passwords: dict[str, str | None] = {}

    async def run(self) -> None:
        ui, client = self._ui, self._client
        link, invited_to = self._access.link, tournament_in(self._access.link)
        if name := invited_to or client.players.owner.welcome.tournament:
            async with apologising(ui):
                await client.following.follow(name)
        if table := table_in(link):
            self._lobby.focus = table
        elif link and not invited_to:
            if client.players.table:
                ui.announce(tr("The rules in the link open when you leave this table."))
                await stay_at_table(ui, client, self._carry_out)
            async with apologising(ui):
                await self._open_table(link)
        while True:
            await stay_at_table(ui, client, self._carry_out)
            if client.following.latest:
                await self._attend()
                continue
            await self._lobby.refresh()
            # A reconnect may show that a request to sit, which seemed lost, went through.
            browse = partial(ui.browse, self._lobby, client)
            wish = await unless(client, lambda: client.players.table, browse)
            if wish is Errand.LEAVE and await self._may_leave():
                return
            try:
                await run_errand(client, wish, partial(self._carry_out, wish))
            except EXPECTED as problem:
                self._lobby.news = str(problem)

    async def _attend(self) -> None:
        """Away from the tables, the followed tournament takes the lobby's place."""
        ui, client = self._ui, self._client
        if news := self._lobby.news:
            self._lobby.news = ""
            ui.announce(news)
        await unless(client, lambda: client.players.table, partial(attend, ui, client))
        if not client.players.table:
            client.following.stop()

    async def _may_leave(self) -> bool:
        warning = self._ui.quit_warning()
        return not warning or await confirm(
            self._ui, tr("Stop hosting"), warning, tr("Stop the server")
        )

    async def _carry_out(self, wish: GoTo | Errand | None) -> None:
        owner = self._players.owner
        match wish:
            case GoTo():
                await self._go(owner, wish, self._access.table_password)
            case Errand.NEW_TABLE:
                await self._open_table()
            case Errand.TOURNAMENTS:
                if name := await choose_tournament(owner, self._lobby, await self._rule_book()):
                    await self._client.following.follow(name)
            case Errand.LEAGUE:
                await LeagueVisit(self._ui, owner).look_around()
            case Errand.LEARN:
                await Coach(self._ui, owner).offer_lessons()
            case Errand.ACCOUNT:
                await manage_accounts(self._ui, self._client, self._admission)
            case Errand.MUTE:
                await choose_whom_to_mute(self._ui, self._client.muting)
            case Errand.LANGUAGE:
                await choose_language(self._ui, self._players)
            case Errand.SHARE_KEYBOARD:
                await self._share_keyboard()

    async def _go(self, who: Session, way: GoTo, password: str | None) -> None:
        table = way.table

        async def attempt(password: str | None) -> None:
            sit, watch = Sit(table.name, way.seat, password), Watch(table.name, password)
            await who.request(sit if way.to_sit else watch)
            self._passwords = {table.name: password}

        first_try = password if table.locked else None
        await with_password(self._ui, tr("This table has a password."), first_try, attempt)

    async def _share_keyboard(self) -> None:
        """The newcomer takes a seat if there is one. Otherwise they watch, and can ask for one."""
        if self._players.info.tournament:
            raise Trouble(why_not_shared())
        companion = await self._admission.add_companion()
        if companion is None:
            return
        try:
            ours, theirs = self._players.table, companion.table
            if ours and theirs and ours.table.name != theirs.table.name:
                name, table = companion.welcome.name, theirs.table.name
                raise Trouble(tr("{name} is at another table, {table}.", name=name, table=table))
            if ours and not theirs:
                info = ours.table
                password = self._passwords.get(info.name, self._access.table_password)
                await self._go(companion, way_in(companion, info), password)
        finally:
            self._admission.keep_if_at_table(companion)

    async def _rule_book(self) -> RuleBook:
        client = self._client
        await client.ask_for_invitation()
        page = client.invitation.url if client.invitation else ""
        return RuleBook(self._ui, self._players.owner.welcome.games, page)

    async def _open_table(self, link: str = "") -> None:
        """`link` is the query of a link to rules, which takes the place of the list of games."""
        ui, owner, book = self._ui, self._players.owner, await self._rule_book()

        async def create(setup: SharedSetup) -> None:
            await book.save(setup.to_save)
            setup.remember()
            await owner.request(request := setup.request())
            self._passwords = {owner.table.table.name: request.password} if owner.table else {}

        linked = rules_in(link, book.games) if link else None
        while rules := linked or await book.choose(ui.preferences.now.game):
            linked = None
            setup = SharedSetup(rules, ui.preferences, owner.welcome.limits.name_length)
            if await submit(ui, setup.form(), partial(create, setup)):
                if setup.takes_seat:
                    await owner.request(Sit())
                return
