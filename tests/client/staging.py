"""The client's screens without a terminal, at a pretend server that says what a test wants."""

import random
from contextlib import asynccontextmanager, suppress

import msgspec
import trio
import trio.testing
from msgspec.structs import replace

from fantan_client.drawing.canvas import Sheet
from fantan_client.look import Look
from fantan_client.plain.interface import Plain
from fantan_client.screens.interface import FullScreen
from fantan_client.state.client import open_client
from fantan_client.storage.tokens import claim_store, solo_stores
from fantan_client.tasks import background
from fantan_protocol.boards.catalogue import OWN_GAMES
from fantan_protocol.boards.presenter import Presenter
from fantan_protocol.cards import DECK
from fantan_protocol.messages.codec import FROM_CLIENT
from fantan_protocol.messages.record import Bet
from fantan_protocol.messages.replies import Limits, Ok, Tables, Welcome
from fantan_protocol.messages.requests import BOARDS, Contribute, Hint, Move
from fantan_protocol.messages.table import Commitment, Person, SeatInfo, Snapshot, TableInfo
from fantan_protocol.net.address import Address
from fantan_protocol.net.connection import Connection, ConnectionLost
from fantan_protocol.net.framing import frame
from fantan_protocol.net.session import Login
from fantan_protocol.rules import GAMES, Deal, Shuffle, Sight, Wager, seen_by
from tests.protocol.playouts import ToldMatch

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def dealt_match(game="sevens", seats=4, seed=0, **options):
    match = ToldMatch.new(GAMES[game], GAMES[game].rules(options), seats)
    deck = random.Random(seed).sample(DECK, len(DECK))
    match.deal(Shuffle(deck, heap=87, first_dealer=seats - 1))
    return match


def play_until(match, condition):
    """Everybody makes the first move on offer."""
    while not condition(match.hand):
        seat = match.hand.movers[0]
        match.play(seat, match.hand.prompt(seat).moves[0])
    return match


def snapshot_of(match, seat=0, names=NAMES, stand_in=None, host=0):
    seats = [
        SeatInfo(name, number, None, "here", stand_in if number == seat else None)
        for number, name in enumerate(names[: len(match.hand.totals)])
    ]
    view = match.view(Sight(seat))
    state = "finished" if match.ending else "playing"
    boss = Person(host, names[host])
    table = TableInfo("t", view.game, view.options, state, seats, boss, [], False, False, "m1")
    return Snapshot(1, table, seat, view, [], None, Commitment(2, "0" * 64), [], None)


def holding(cards, game="sevens", **options):
    """A match of three in which seat 0 holds these cards and is to move."""
    match = dealt_match(game, 3, **options)
    mine = cards.split()
    rest = [card for card in DECK if card not in mine]
    deal = Deal(2, match.progress.totals, hands=[mine, rest[::2], rest[1::2]])
    match.hand = match.game.start(match.rules, deal)
    match.happenings = list(match.hand.opening)
    return match


def moves(staging):
    return [request.move for request in staging.requests if isinstance(request, Move)]


def listing(*names, barred=()):
    table = snapshot_of(dealt_match()).table
    seats = [None, *table.seats[1:]]
    tables = [replace(table, name=n, seats=seats, barred=[0] * (n in barred)) for n in names]
    return Tables(0, 1, tables)


class Staging:
    """`requests` are those that the client has sent; each but a hint is answered at once.

    The answer is `ok`, unless `replies` has another for its type.
    """

    def __init__(self, look, games=OWN_GAMES, sends_boards=False, limits=None):
        self.limits = limits or Limits()
        self.games = games
        self.sends_boards = sends_boards
        self.look = look
        self.bells = 0
        self.has_quit = False
        self.requests = []
        self.answers = []
        self.replies = {}
        self.ui = FullScreen(lambda: None, self._quit, self._ring)
        self.client_end, server_end = trio.testing.memory_stream_pair()
        self._connection = Connection(server_end, FROM_CLIENT)

    def _ring(self):
        self.bells += 1

    def _quit(self):
        self.has_quit = True

    def sheet(self, columns=80, lines=24):
        sheet = Sheet(columns, lines, self.look)
        self.ui.draw(sheet)
        return sheet

    def lines(self, columns=80, lines=24):
        return ["".join(text for _, text in row) for row in self.sheet(columns, lines).cells]

    @property
    def text(self):
        return "\n".join(self.lines())

    async def press(self, *keys):
        for key in keys:
            self.ui.press(key)
            self.ui.release_held()
            await trio.testing.wait_all_tasks_blocked()

    async def type(self, text):
        """Faster than `press`, which leaves a moment after each key."""
        for character in text:
            self.ui.press({" ": "space", "\n": "enter"}.get(character, character))
            await trio.testing.wait_all_tasks_blocked()

    async def begin(self, step, *arguments):
        """Start one of the interface's steps. Its result will be added to `answers`."""

        async def run():
            self.answers.append(await step(*arguments))

        self.nursery.start_soon(run)
        await trio.testing.wait_all_tasks_blocked()

    async def click(self, text, from_line=0):
        lines = self.lines()
        row = next(y for y in range(from_line, len(lines)) if text in lines[y])
        self.ui.perform(self.sheet().action_at(lines[row].index(text), row))
        await trio.testing.wait_all_tasks_blocked()

    async def tell(self, *messages):
        """Each is a message, or the plain map of one."""
        lines = (frame(msgspec.msgpack.encode(message)) for message in messages)
        await self._connection.send_lines(b"".join(lines))
        await trio.testing.wait_all_tasks_blocked()

    def go_plain(self):
        self.ui = Plain(self.look, trio.CancelScope())

    async def say(self, *lines):
        """Type lines in plain mode."""
        for line in lines:
            with suppress(trio.WouldBlock):
                self.ui._send_line.send_nowait(line)
            await trio.testing.wait_all_tasks_blocked()

    async def show(self, match, seat=0, **table):
        prompts = [match.hand.prompt(seat, 5)] if seat in match.hand.movers else []
        await self.tell(snapshot_of(match, seat, **table), *prompts)

    async def serve(self):
        await self._connection.receive()
        welcome = Welcome(1, "test", 0, "Ann", "token", None, self.limits, [], self.games)
        welcome.understands = [BOARDS] * self.sends_boards
        await self._connection.send(welcome)
        with suppress(ConnectionLost):
            await self._answer()

    async def _answer(self):
        while True:
            request = await self._connection.receive()
            if not isinstance(request, Contribute):
                self.requests.append(request)
            if not isinstance(request, Hint):
                reply = self.replies.get(type(request), Ok())
                await self._connection.send(replace(reply, re=request.id))


@asynccontextmanager
async def connected(look=None, audited=False, **server):
    staging = Staging(look or Look(), **server)
    ui = staging.ui

    async def dial(address, tls):
        return staging.client_end

    with claim_store(solo_stores(), ui.warn) as store:
        async with (
            open_client(store, ui.preferences, ui.ring, ui.warn) as client,
            background() as nursery,
        ):
            staging.client, staging.nursery = client, nursery
            nursery.start_soon(staging.serve)
            login = Login(Address("127.0.0.1"), "Ann", contributes=audited, dial=dial, patience=0)
            await client.players.connect(login)
            yield staging


@asynccontextmanager
async def at_table(match, seat=0, look=None, audited=False, **table):
    async with connected(look, audited) as staging:
        await staging.show(match, seat, **table)
        await staging.begin(staging.ui.play, staging.client)
        yield staging


def everything_sent(game, seed=0, boards=True, **options):
    """For each step of a one-hand match: the snapshot that seat 0 would get, and what follows."""
    match = dealt_match(game, 4, seed, hands=1, **options)
    present, rng = Presenter() if boards else lambda message: message, random.Random(seed)

    def prompts():
        return [present(match.hand.prompt(0, 5))] if 0 in match.hand.movers else []

    while match.hand.movers:
        opening = [present(snapshot_of(match)), *prompts()]
        seat = match.hand.movers[0]
        prompt = match.hand.prompt(seat)
        bet = Wager((Bet("fan", (rng.randint(1, 4),), 10),))
        happenings = match.play(seat, bet if prompt.betting else rng.choice(prompt.moves))
        events = [present(seen_by(happening, Sight(0))) for happening in happenings]
        yield opening, [*events, *prompts()]
