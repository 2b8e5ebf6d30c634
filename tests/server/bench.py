"""The server's real core on a test bench: a clock turned by hand, and clients without sockets."""

from functools import partial

import msgpack
import msgspec
from msgspec import UNSET

from fantan_bots.runner import server_coach
from fantan_protocol.messages.base import Event
from fantan_protocol.messages.codec import FROM_SERVER
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.replies import Left, Limits
from fantan_protocol.messages.server_bots import FindPar, Judge
from fantan_protocol.messages.table import Snapshot
from fantan_protocol.net.framing import LineSplitter, decode, encode, frame
from fantan_rules import CARD_GAMES
from fantan_server.clock import Clock
from fantan_server.config import Config
from fantan_server.router import Router
from fantan_server.storage.stores import Stores
from fantan_server.table.describing import snapshot_for
from tests.deals import SeededDeals
from tests.server.reading import read

WEB_ADDRESS = "http://192.0.2.7:7752/"
RATINGS = {game: {"weak": 1000, "strong": 1600} for game in CARD_GAMES}
STRATEGIES = ["weak", "strong"]


class Wire:
    """One end of a connection. `seen` has every message that came, as a plain map."""

    def __init__(self, server, address="127.0.0.1", private=False):
        self.server = server
        self.received = b""
        self.seen = []
        self.hung_up = False
        self._splitter = LineSplitter(1 << 24)
        self.peer = server.router.connect(self, address, private)

    def deliver(self, data):
        self.received += data
        for line in self._splitter.feed(data):
            self.seen.append(read(line))
            self.hear(self.seen[-1])
        return 0

    def hear(self, fields):
        pass

    def hang_up(self):
        self.server.jobs.append(self._disconnect)

    def _disconnect(self):
        if not self.hung_up:
            self.hung_up = True
            self.server.router.disconnect(self.peer)

    def drop(self):
        self._disconnect()
        self.server.settle()

    def post(self, **fields):
        self.server.router.receive(self.peer, frame(msgpack.packb(fields))[:-1])

    def send_line(self, line):
        """Everything that came of it."""
        before = len(self.seen)
        self.server.router.receive(self.peer, line)
        self.server.settle()
        return self.seen[before:]

    def ask(self, type, **fields):
        """The reply, which must be the only one."""
        request_id = f"r{len(self.seen)}"
        line = frame(msgpack.packb({"type": type, "id": request_id, **fields}))[:-1]
        (reply,) = [fields for fields in self.send_line(line) if fields.get("re") == request_id]
        return reply

    def do(self, type, **fields):
        reply = self.ask(type, **fields)
        assert reply["type"] != "error", reply
        return reply

    def refused(self, type, **fields):
        reply = self.ask(type, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    def of_type(self, type):
        return [fields for fields in self.seen if fields["type"] == type]


class Client(Wire):
    """Keeps `table` by the real reducer, and checks that events are numbered without gaps."""

    table = prompt = None
    plays = False

    def hello(self, name, **fields):
        welcome = self.do("hello", protocol=1, name=name, **fields)
        self.token, self.id, self.name = welcome["token"], welcome["player"], welcome["name"]
        return self

    def hear(self, fields):
        if fields["type"] == "welcome":
            return
        message = FROM_SERVER.parse(fields)
        if isinstance(message, Snapshot):
            self.table, self.prompt = message, None
        elif isinstance(message, Left):
            self.table = self.prompt = None
        elif isinstance(message, Prompt):
            self.prompt = message
            if self.plays:
                self.server.jobs.append(lambda: self.post(**first_move(message)))
        elif isinstance(message, Event):
            assert message.seq == self.table.seq + 1
            self.table.apply(message)
            closes = fields["type"] in (
                "played",
                "passed",
                "gave",
                "discarded",
                "drew",
                "forced",
                "hand_ended",
                "dealt",
            )
            if closes or (fields.get("ready") is True and fields["seat"] == self.table.seat):
                self.prompt = None

    @property
    def view(self):
        return self.table.view

    @property
    def info(self):
        return self.table.table

    def move(self, move=None):
        return self.do("move", prompt=self.prompt.number, move=move or self.prompt.moves[0])

    def play_on(self):
        self.plays = True
        if self.prompt:
            self.move()

    @property
    def runner(self):
        return self.server.router.tables.of.get(self.peer.identity)

    @property
    def servers_table(self):
        return self.runner and self.runner.table

    def true_snapshot(self):
        """What the server would send now."""
        snapshot = snapshot_for(self.servers_table, self.runner.describe(), self.peer.identity)
        return timeless(FROM_SERVER.parse(decode(encode(snapshot)[:-1])))


def timeless(snapshot):
    return msgspec.structs.replace(
        snapshot, seconds_left=None, board=UNSET, offers=UNSET, allowed=UNSET
    )


def first_move(prompt):
    if prompt.betting:
        bet = {"kind": "fan", "win": [prompt.seat % 4 + 1], "stake": 1}
        return {"type": "bet", "prompt": prompt.number, "bets": [bet]}
    return {"type": "move", "prompt": prompt.number, "move": prompt.moves[0]}


class ComputerPlayer(Client):
    """Its lines come and go by its process's connection."""

    plays = True

    def __init__(self, process, number):
        self.server, self.process, self.number = process.server, process, number
        self.received, self.seen, self.hung_up = b"", [], False

    def post(self, **fields):
        moved = {"computer": self.number, "request": fields, "played_as": self.process.played_as}
        self.process.post(type="from", **moved)


class BotProcess(Wire):
    """Its computer players make the first legal move, and it advises the last but `pass`."""

    def __init__(self, server, is_pinged=False):
        super().__init__(server, private=True)
        self.players = []
        self.answers, self.played_as = True, None
        self.advise, self.bets = advised, []
        self._by_number, self._addressee = {}, None
        by_level = ["weak"] * 4 + ["strong"] * 5
        offer = {"strategies": STRATEGIES, "by_level": by_level, "ratings": RATINGS}
        self.post(type="offer", secret=server.router.secret, child=1, **offer)
        if not is_pinged:
            # Pings would be nearly all the work of a wait of hours.
            server.router.admission.peers[self.peer].discard()

    def hear(self, fields):
        if player := self._addressee:
            self._addressee = None
            player.seen.append(self.seen.pop())
            player.hear(fields)
        elif fields["type"] == "to":
            self._addressee = self._by_number[fields["computer"]]
        elif fields["type"] == "summon":
            self.players.append(ComputerPlayer(self, fields["computer"]))
            self._by_number[fields["computer"]] = self.players[-1]
        elif fields["type"] == "dismiss":
            self._by_number.pop(fields["computer"]).hung_up = True
        elif fields["type"] == "ping":
            self.server.jobs.append(lambda: self.post(type="pong"))
        elif fields["type"] == "consult" and self.answers:
            move = self.advise(fields["prompt"]["moves"])
            answer = {"type": "answer", "question": fields["question"], "move": move}
            self.server.jobs.append(lambda: self.post(**answer, bets=self.bets))

    def kill(self):
        self.drop()


def advised(moves):
    return ([move for move in moves if move != "pass"] or moves)[-1]


def judged(order):
    """The real coach's answer."""
    return encode(server_coach.answer(msgspec.convert(decode(order[:-1]), Judge | FindPar)))[:-1]


class Server:
    def __init__(
        self, folder, bots=True, password=None, solo=False, trace=False, deals=None, **limits
    ):
        self.folder = folder
        self.config = Config(Limits(**limits), password, solo, trace, lambda: WEB_ADDRESS)
        self.now = 1000.0
        self.coaches = True
        self.deals = deals or SeededDeals()
        self._start(bots)

    def _start(self, bots):
        self.jobs = []
        self.stores = Stores(self.folder)
        self.router = Router(self.config, self.stores, Clock(lambda: self.now), self.deals)
        self.bots = BotProcess(self) if bots else None
        self.settle()

    def crash_and_restart(self, bots=True):
        """Whatever was not committed is lost."""
        self.stores.close()
        self._start(bots)

    def settle(self):
        """Run until nothing more happens without time passing."""
        for _ in range(200_000):
            self.router.outbox.flush()
            jobs, self.jobs = self.jobs, []
            while self.router.slow_work.jobs:
                jobs.append(self.router.slow_work.jobs.popleft()())
            while self.coaches and (review := self.router.coach.next_job()):
                jobs.append(partial(self.router.coach.finish, review, judged(review.order)))
            for job in jobs:
                job()
            # Alarms for "now" are set a microsecond on.
            if self.router.clock.next_alarm <= self.now + 2e-6:
                self.now = max(self.now, self.router.clock.next_alarm)
                self.router.clock.ring_due()
            elif not jobs:
                return
        raise AssertionError("the server never settles")

    def wait(self, seconds):
        end = self.now + seconds
        while self.router.clock.next_alarm <= end:
            self.now = max(self.now, self.router.clock.next_alarm)
            self.settle()
        self.now = max(self.now, end)
        self.settle()

    def connect(self, address="127.0.0.1"):
        return Client(self, address)

    def join(self, name, address="127.0.0.1", **hello):
        return self.connect(address).hello(name, **hello)

    def resume(self, client, **hello):
        return self.join(client.name, token=client.token, **hello)

    def seat(
        self, people=3, computers=0, game="sevens", table="t", start=True, hello=None, **options
    ):
        """A table with the people in the first seats. The first is its host."""
        clients = [self.join(f"P{seat}", **(hello or {})) for seat in range(people)]
        options = {"pace_ms": 0, **options}
        clients[0].do("create", table=table, game=game, seats=people + computers, options=options)
        for client in clients:
            client.do("sit", table=table)
        if start:
            clients[0].do("start", fill=True)
        return clients

    @property
    def tables(self):
        return sorted(runner.table.name for runner in self.router.tables.by_name.values())


def mover(clients):
    return next(client for client in clients if client.prompt)


def finish_hand(clients):
    ended = len(clients[0].of_type("hand_ended"))
    while len(clients[0].of_type("hand_ended")) == ended:
        mover(clients).move()


def finish_match(clients):
    for client in clients:
        client.play_on()
    return clients[0].view.match_ended
