"""Valid and invalid messages in any order: no crash, no leak, no chips made or lost."""

import logging
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from fantan_protocol.cards import DECK
from fantan_protocol.messages.codec import FROM_CLIENT
from fantan_protocol.rules import CARD_GAMES, GAMES
from tests.server.bench import BotProcess, Server, first_move, timeless

WHO = st.integers(0, 3)
SMALL = st.integers(-1, 4)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 9) | st.sampled_from(["t", "7H", "pass", "", 0.5]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("stake"), inner),
    max_leaves=3,
)
FIELDS = ["table", "seat", "prompt", "move", "bets", "options", "text", "on", "dealer", "player"]
PLAUSIBLE = st.one_of(
    st.fixed_dictionaries(
        {"type": st.just("sit"), "table": st.just("t"), "seat": st.none() | SMALL}
    ),
    st.fixed_dictionaries({"type": st.just("watch"), "table": st.just("t")}),
    st.fixed_dictionaries({"type": st.just("create"), "table": st.just("t")}),
    st.fixed_dictionaries({"type": st.sampled_from(["remove", "add_computer"]), "seat": SMALL}),
    st.fixed_dictionaries({"type": st.sampled_from(["start", "rematch"]), "fill": st.just(True)}),
    st.fixed_dictionaries({"type": st.sampled_from(["stand", "leave", "restart", "ready"])}),
    st.fixed_dictionaries({"type": st.just("stand_in"), "on": st.booleans()}),
    st.fixed_dictionaries({"type": st.just("replay"), "dealer": SMALL}),
    st.fixed_dictionaries({"type": st.just("chat"), "text": st.text(max_size=4)}),
    st.fixed_dictionaries(
        {"type": st.just("contribute"), "deal": SMALL, "value": st.just("0a" * 32)}
    ),
)


def cards_in(value):
    if isinstance(value, dict):
        # What a finished hand was is public.
        value = [item for key, item in value.items() if key not in ("hand_ended", "match_ended")]
    if isinstance(value, list):
        return {card for item in value for card in cards_in(item)}
    return {value[-2:]} & set(DECK) if isinstance(value, str) else set()


class Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.texts = []

    def emit(self, record):
        self.texts.append(self.format(record))


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.faults = Faults()
        logging.getLogger().addHandler(self.faults)
        self.server = Server(Path(self.folder.name), request_burst=10**6)
        self.clients = []

    def teardown(self):
        logging.getLogger().removeHandler(self.faults)
        self.server.stores.close()
        self.folder.cleanup()

    @initialize(game=st.sampled_from(list(GAMES)), pace=st.sampled_from([0, 900]))
    def open_a_table(self, game, pace):
        options = {"replay": True} if (game in CARD_GAMES) else {"banker": "rotate"}
        self.clients = self.server.seat(
            3, 1, game, hello={"reviews": True}, hands=2, pace_ms=pace, **options
        )
        self.clients.append(self.server.join("Extra"))

    def connected(self, who):
        if self.clients[who].hung_up:
            self.clients[who] = self.server.resume(self.clients[who], reviews=True)
        return self.clients[who]

    @rule(who=WHO, message=PLAUSIBLE)
    def send_something_plausible(self, who, message):
        self.connected(who).ask(**message)

    @rule(
        who=WHO,
        type=st.sampled_from([name for name in FROM_CLIENT.types if name not in ("pong", "hint")]),
        fields=st.dictionaries(st.sampled_from(FIELDS), JUNK, max_size=3),
    )
    def send_junk(self, who, type, fields):
        client = self.connected(who)
        before = [other.table and other.true_snapshot() for other in self.live()]
        if client.ask(type, **fields)["type"] == "error":
            assert [other.table and other.true_snapshot() for other in self.live()] == before

    @rule(who=WHO, line=st.binary(max_size=12))
    def send_bytes(self, who, line):
        assert self.connected(who).send_line(line)[0]["type"] == "error"

    @rule(moves=st.integers(1, 40))
    def play(self, moves):
        for _ in range(moves):
            for client in self.live():
                if client.prompt:
                    client.ask(**first_move(client.prompt))
                    break

    @rule(who=WHO)
    def ask_for_a_hint(self, who):
        client = self.connected(who)
        client.post(type="hint", prompt=client.prompt.number if client.prompt else 0)
        self.server.settle()

    @rule(who=WHO)
    def drop(self, who):
        self.clients[who].drop()

    @rule(who=WHO)
    def resume(self, who):
        self.clients[who] = self.server.resume(self.clients[who], reviews=True)

    @rule(seconds=st.sampled_from([1, 31, 100, 4000]))
    def wait(self, seconds):
        self.server.wait(seconds)

    @rule()
    def kill_the_bots(self):
        self.server.bots.kill()
        self.server.bots = BotProcess(self.server)
        self.server.settle()

    @rule()
    def crash(self):
        before = self.server.tables
        for client in self.clients:
            client.hung_up = True
        self.server.crash_and_restart()
        assert self.server.tables == before

    def live(self):
        return [client for client in self.clients if not client.hung_up]

    @invariant()
    def nothing_crashed(self):
        assert not self.faults.texts, self.faults.texts[0]

    @invariant()
    def everyone_knows_what_they_should_and_no_more(self):
        for client in self.live():
            assert (client.table is None) == (client.servers_table is None)
            if client.table is None:
                continue
            assert timeless(client.table) == client.true_snapshot()
            view = client.view
            if view and GAMES[view.game].unit == "chips":
                assert sum(view.totals) + view.pool == 100 * len(view.totals)
            if view and view.counts and not view.hand_ended:
                self.check_no_leak(client)

    def check_no_leak(self, client):
        hand = client.servers_table.match.live.engine.hand
        seat = client.table.seat
        start = max(
            index
            for index, fields in enumerate(client.seen)
            if fields["type"] in ("dealt", "snapshot")
        )
        told = cards_in(
            [fields for fields in client.seen[start:] if fields["type"] not in NO_CARDS]
        )
        once_held = set(hand.deal.hands[seat]) if seat is not None else set()
        once_held |= {past.move[-2:] for past in client.view.history}
        hidden = {card for other, cards in enumerate(hand.hands) if other != seat for card in cards}
        assert told & hidden <= once_held


NO_CARDS = ("records", "said", "error")

TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=40, stateful_step_count=40)
