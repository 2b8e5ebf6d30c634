"""Every request, drops, returns, the clock and restarts in any order, and what must always hold."""

import logging
import random
import tempfile
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec import to_builtins

from fantan_protocol.cards import DECK
from fantan_protocol.messages.codec import FROM_CLIENT
from fantan_rules import CARD_GAMES, GAMES
from fantan_server.table.actions import offers
from fantan_server.table.describing import snapshot_for
from tests.server.any_request import (
    EVERY_REQUEST,
    FAMILY_TABLES,
    FIELDS,
    JUNK_REQUEST,
    OPTIONS,
    could_be_offered,
)
from tests.server.bench import BotProcess, Server, first_move, timeless

GRACE, PAUSE, EXPIRY = 30, 200, 2400
SCREEN = {"understands": ["boards"], "reviews": True}
# Three players, of whom the last is a bot; then two who come later.
HELLOS = [SCREEN, SCREEN, {}, SCREEN | {"contributes": True}, SCREEN]
WHO = st.integers(0, len(HELLOS) - 1)
RANDOM = st.integers(0, 2**32).map(random.Random)
WAYS_ON = {"start", "rematch", "pause", "end"}
FOR_ANYONE = {"ready", "stand_in", "sit", "claim", "stand", "leave"}


def test_the_random_test_knows_every_request():
    assert FIELDS.keys() == FROM_CLIENT.types.keys()


def cards_in(value):
    if isinstance(value, dict):
        # What a finished hand was is public, and a board also has the places of unplayed cards.
        public = ("hand_ended", "match_ended", "rows", "fits", "guide", "tip", "options")
        value = [item for key, item in value.items() if key not in public]
    if isinstance(value, list):
        return {card for item in value for card in cards_in(item)}
    # The joker may name whatever fits, which tells nothing of who holds it.
    is_telling = isinstance(value, str) and not value.startswith("joker ")
    return {value[-2:]} & set(DECK) if is_telling else set()


def offers_of(client):
    return [{k: v for k, v in each.items() if v is not None} for each in client.table.allowed or ()]


class Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.texts = []

    def emit(self, record):
        self.texts.append(self.format(record))


class Evening(RuleBasedStateMachine):
    """The steps. `t` is the table that all share; anyone may also wander off to practise."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.faults = Faults()
        logging.getLogger().addHandler(self.faults)
        waits = {"grace_seconds": GRACE, "pause_seconds": PAUSE, "expiry_seconds": EXPIRY}
        self.server = Server(Path(self.folder.name), request_burst=10**6, **waits)
        self.server.coaches = False
        self.clients = [self.server.join(f"P{n}", **hello) for n, hello in enumerate(HELLOS)]
        self.clerk = self.server.join("Clerk")
        self.dropped_at = {}

    def teardown(self):
        logging.getLogger().removeHandler(self.faults)
        self.server.stores.close()
        self.folder.cleanup()

    @property
    def runner(self):
        return self.server.router.tables.by_name.get("t")

    def live(self):
        return [client for client in self.clients if not client.hung_up]

    def present(self):
        return [client for client in self.live() if client.table and client.info.name == "t"]

    def connected(self, who):
        if self.clients[who].hung_up:
            self.resume(who)
            self.check_all()
        return self.clients[who]

    @initialize(
        table=st.tuples(st.sampled_from(["sevens", *GAMES]), st.just(4), OPTIONS)
        | st.sampled_from(FAMILY_TABLES),
        pace=st.sampled_from([0, 900]),
        watchers=st.integers(0, 2),
        rng=RANDOM,
    )
    def open_a_table(self, table, pace, watchers, rng):
        game, seats, options = table
        options = {"hands": 2} | (options if game in CARD_GAMES else {}) | {"pace_ms": pace}
        self.clients[0].do("create", table="t", game=game, seats=seats, options=options)
        for client in self.clients[: min(seats, 3)]:
            client.do("sit", table="t")
        for client in self.clients[3 : 3 + watchers]:
            client.do("watch", table="t")
        self.clients[0].do("start", fill=True)
        self.check_all()
        self.take_offers(rng)

    def send(self, who, request):
        client = self.connected(who)
        before, heard = self.what_anyone_can_see(), len(client.seen)
        client.post(**request, id="sent")
        self.server.settle()
        replies = [fields for fields in client.seen[heard:] if fields.get("re") == "sent"]
        if replies and replies[0]["type"] == "error":
            assert replies[0]["message"] and self.what_anyone_can_see() == before

    @rule(requests=EVERY_REQUEST, rng=RANDOM)
    def send_every_request(self, requests, rng):
        # After `sign_out` a player could not come back, as these must.
        requests = [request for request in requests if request["type"] != "sign_out"]
        for request in rng.sample(requests, len(requests)):
            self.send(rng.choice([0, rng.randrange(len(HELLOS))]), request)
            self.check_all()

    @rule(who=WHO, request=JUNK_REQUEST, line=st.binary(max_size=12))
    def send_junk(self, who, request, line):
        self.send(who, request)
        assert self.clients[who].send_line(line)[0]["type"] == "error"

    @rule(rng=RANDOM)
    def take_offers(self, rng):
        """Each kind of offer is as likely as any other, and must be accepted."""
        for _ in range(12):
            self.disturb(rng)
            by_kind = defaultdict(list)
            for client in self.live():
                if not (client.table or self.runner):
                    client.do("create", table="t", options={"hands": 2, "pace_ms": 0})
                elif not client.table:
                    client.ask(rng.choice(["sit", "watch"]), table="t")
            self.check_all()
            for client in self.live():
                for offer in offers_of(client) if client.table else ():
                    by_kind[offer["type"], offer.get("yes")].append((client, offer))
            if by_kind:
                client, offer = rng.choice(rng.choice(list(by_kind.values())))
                client.do(**offer)
                self.check_all()

    def disturb(self, rng):
        """Hypothesis leaves rules out of each run, and the worst faults need several together."""
        who, yes = rng.randrange(len(HELLOS)), rng.random() < 0.7
        rng.choice(
            [
                lambda: self.drop({who}),
                lambda: self.resume(who),
                lambda: self.crash(come_back=yes),
                lambda: self.wait(GRACE + 1),
                lambda: self.play(5),
                lambda: self.pass_seats_round(who, "stand" if yes else "remove", rng),
                lambda: self.pass_seats_round(who, "remove", rng),
                lambda: self.all_but_some_leave(set() if yes else {who}),
                lambda: self.go_to_dinner({3, 4} if yes else set()),
                *[lambda: None] * 3,
            ]
        )()
        self.check_all()

    @rule(who=WHO)
    def ask_for_what_is_not_offered(self, who):
        client = self.clients[who]
        if client in self.present() and client.table.allowed:
            offered = offers_of(client)
            for request in could_be_offered(client):
                if request not in offered:
                    client.refused(**request)

    @rule(
        victim=WHO,
        way_out=st.sampled_from(["stand", "remove"]),
        rng=RANDOM,
    )
    def pass_seats_round(self, victim, way_out, rng):
        """Somebody loses their seat, and then each watcher claims one that the host allows."""
        victim = self.clients[victim]
        for client in self.present():
            if way_out == "remove":
                client.ask("remove", player=victim.id)
            elif client is victim:
                client.ask("stand")
        self.check_all()
        for claimant in sorted(self.present(), key=lambda client: client is victim):
            seats = claimant.info.seats
            abandoned = [n for n, seat in enumerate(seats) if seat and seat.presence == "left"]
            claimant.ask("claim", seat=rng.choice(abandoned or range(len(seats))))
            for client in self.present():
                client.ask("consent", player=claimant.id, yes=True)
            self.check_all()

    @rule(some=st.sets(WHO, max_size=2))
    def all_but_some_leave(self, some):
        for who, client in enumerate(self.clients):
            if who not in some and client in self.present():
                client.do("leave")
                self.check_all()

    @rule(moves=st.sampled_from([1, 5, 30, 70, 140]))
    def play(self, moves):
        for _ in range(moves):
            for client in self.live():
                if client.prompt:
                    client.ask(**first_move(client.prompt))
                elif client.table and client.id in client.table.waiting_for:
                    self.check_all()
                    client.do("ready")

    @rule(who=WHO)
    def ask_for_a_hint(self, who):
        if prompt := self.connected(who).prompt:
            self.send(who, {"type": "hint", "prompt": prompt.number})

    @rule(some=st.sets(WHO, min_size=1, max_size=1) | st.sets(WHO, min_size=1))
    def drop(self, some):
        for who in some:
            self.dropped_at.setdefault(self.clients[who].id, self.server.now)
            self.clients[who].drop()

    @rule()
    def all_come_back(self):
        for who in range(len(HELLOS)):
            self.connected(who)

    @rule(who=WHO)
    def resume(self, who):
        self.clients[who] = self.server.resume(self.clients[who], **HELLOS[who])
        self.dropped_at.pop(self.clients[who].id, None)

    @rule(seconds=st.sampled_from([1, GRACE + 1, 100, EXPIRY - 200]))
    def wait(self, seconds):
        self.server.wait(seconds)

    @rule(staying=st.sets(WHO))
    def go_to_dinner(self, staying):
        """With a turn clock, which a rated table must have, a match always comes to an end."""
        self.drop(set(range(len(HELLOS))) - staying)
        for seconds in (0, EXPIRY - 200, PAUSE + 200 + 2 * GRACE):
            self.server.wait(seconds)
            self.check_all()
        assert not self.runner or self.runner.info.state != "playing"
        self.all_come_back()

    @rule()
    def kill_the_bots(self):
        self.server.bots.kill()
        self.server.bots = BotProcess(self.server)
        self.server.settle()

    @rule(come_back=st.booleans())
    def crash(self, come_back):
        """Saving and restoring changes nothing that anyone can see, but who is connected."""
        before, live = self.what_anyone_can_see(connected=False), self.live()
        for client in live:
            client.hung_up = True
        self.dropped_at = dict.fromkeys((client.id for client in self.clients), self.server.now)
        self.server.crash_and_restart()
        assert self.what_anyone_can_see(connected=False) == before
        self.clerk = self.server.resume(self.clerk)
        for client in live if come_back else ():
            self.resume(self.clients.index(client))

    def what_anyone_can_see(self, connected=True):
        if not (runner := self.runner):
            return None
        table, info = runner.table, runner.describe()
        seen = [to_builtins(snapshot_for(table, info, who)) for who in table.everyone()]
        for snapshot in () if connected else seen:
            snapshot |= {"seq": 0, "seconds_left": 0}
            snapshot["table"] |= {"paused": 0, "awaits_players": 0}
            for seat in filter(None, snapshot["table"]["seats"]):
                seat |= {"presence": seat["presence"] == "left", "available": 0}
        return seen

    def check_all(self):
        raise NotImplementedError


class CheckedEvening(Evening):
    """What must always hold. Each check remembers what it needs from step to step."""

    def __init__(self):
        super().__init__()
        self.began, self.rated = {}, set()
        self.seats_seen = defaultdict(set)
        self.sitters, self.told = {}, {}
        self.table_id, self.seen_at = None, self.server.now
        self.belonging, self.kept_until = set(), 0
        self.entered, self.points, self.wins = [], Counter(), Counter()

    @invariant()
    def check_all(self):
        assert not self.faults.texts, self.faults.texts[0]
        self.everyone_is_up_to_date()
        self.the_table_lasts()
        if self.runner:
            self.nobody_absent_is_dealt_in()
            self.nobody_sees_what_they_should_not()
            self.somebody_can_go_on()
            self.nobody_is_offered_too_much()
        self.one_ranking_feeds_everything()

    def everyone_is_up_to_date(self):
        for client in self.live():
            runner = client.runner
            assert (client.table is None) == (runner is None)
            if runner:
                assert timeless(client.table) == client.true_snapshot()
            if runner and client.table.allowed:
                self.offers_are_whole(client)
            if runner and (view := client.view) and GAMES[view.game].unit == "chips":
                assert sum(view.totals) + view.pool == 100 * len(view.totals)

    def offers_are_whole(self, client):
        runner, told = client.runner, client.table.offers
        assert told == offers(runner.actions, runner.table, client.peer.identity)
        assert client.table.allowed == [offer.request for offer in told]
        assert all(offer.label and bool(offer.question) == bool(offer.confirm) for offer in told)
        assert len({offer.command for offer in told} - {""}) == len(told)

    def the_table_lasts(self):
        """It closes when it expires, or when all have left and no match is kept for them."""
        runner, now, present = self.runner, self.server.now, self.present()
        left = {client.id for client in self.live() if client not in present}
        if self.table_id and (not runner or runner.id != self.table_id):
            has_expired = now - self.seen_at >= EXPIRY
            assert has_expired or (self.belonging <= left and now >= self.kept_until)
            self.points, self.wins, self.belonging = Counter(), Counter(), set()
            self.entered = self.clerk.do("list_matches")["matches"][:1]
        self.table_id = runner and runner.id
        if not runner:
            return
        self.seen_at = now if present else self.seen_at
        assert runner.info.paused == (not present)
        # A restart may lengthen the wait, but only by the time since it was last saved.
        assert now - max([self.seen_at, *self.dropped_at.values()]) <= EXPIRY + 1
        self.belonging = (self.belonging | {client.id for client in present}) - left
        self.belonging -= set(runner.info.barred)
        info = runner.info
        people = [s for s in info.seats if s and s.player and s.player not in info.barred]
        if info.state != "playing" or not people or info.options.get("rated"):
            self.kept_until = 0
        elif not info.awaits_players:
            self.kept_until = now + EXPIRY

    def nobody_absent_is_dealt_in(self):
        info = self.runner.info
        if info.state == "playing" and info.match not in self.began:
            self.began[info.match] = {seat.player for seat in info.seats}
            assert self.began[info.match] <= {None, *(client.id for client in self.present())}

    def nobody_sees_what_they_should_not(self):
        match, info = self.runner.table.phase.match, self.runner.info
        if not (match and match.turns and info.game in CARD_GAMES):
            return
        hand, key = match.engine.hand, (match.id, match.hand.first_prompt)
        sitters = self.sitters.setdefault(key, [seat.player for seat in info.seats])
        is_open = [info.options["open_hands"] and seat.is_computer for seat in info.seats]
        for client in self.present():
            seat, seen = client.table.seat, self.seats_seen[key, client.id]
            if seat is not None and seat not in seen:
                seen.add(seat)
                assert len(seen) == 1
                if sitters[seat] not in (None, client.id):
                    assert sitters[seat] not in info.barred
            told = self.cards_told_to(client)
            may_know = {past.move[-2:] for past in client.view.history}
            may_know.update(*(hand.deal.hands[n] for n in range(len(is_open)) if is_open[n]))
            may_know.update(*(hand.deal.hands[n] for n in seen))
            may_know.update(
                *(hand.hands[n] for n in range(len(is_open)) if is_open[n] or n in seen)
            )
            assert told & {*hand.stock}.union(*hand.hands) <= may_know

    def cards_told_to(self, client):
        """Since its last deal or snapshot. Each message is read once."""
        already_read, told = self.told.get(client, (0, set()))
        for fields in client.seen[already_read:]:
            if fields["type"] in ("dealt", "snapshot"):
                told = set()
            if "seq" in fields or "hand" in fields:
                told |= cards_in(fields)
        self.told[client] = len(client.seen), told
        return told

    def somebody_can_go_on(self):
        """Unless the match is waiting for its own players, which a stranger may not end."""
        info, present = self.runner.info, self.present()
        if not present or info.awaits_players:
            return
        host = next(client for client in self.clients if client.id == info.host.player)
        if host.hung_up:
            assert self.server.now - self.dropped_at[host.id] <= GRACE
            return
        screens = [client for client in present if client.table.allowed]
        can_go_on = {c.id for c in screens if WAYS_ON & {each["type"] for each in offers_of(c)}}
        has_used_pauses = info.pauses_left == 0 and not info.on_hold
        if host in screens:
            assert host.id in can_go_on or has_used_pauses
        elif any(c.table.seat is not None or info.state != "playing" for c in screens):
            assert info.co_host.player in can_go_on | self.dropped_at.keys()

    def nobody_is_offered_too_much(self):
        info = self.runner.info
        hosts = {host.player for host in (info.host, info.co_host) if host}
        people = {seat.player for seat in info.seats if seat} - {None, *info.barred}
        is_kept = info.state == "playing" and people and not people & self.belonging
        assert info.options["turn_seconds"] or not info.options.get("rated")
        for client in self.present():
            kinds = {offer["type"] for offer in offers_of(client)}
            assert client.id in hosts or kinds <= FOR_ANYONE
            assert not (is_kept and "claim" in kinds)

    def places_are_fair(self, finishes):
        """For a match that has just been entered. Everyone starts with the same rating."""
        rated = [each for each in finishes if each["rating_change"] is not None]
        new = [each for each in rated if each["player"] not in self.rated]
        self.rated.update(each["player"] for each in rated)
        for better, worse in pairwise(new):
            assert better["place"] == worse["place"] or (
                better["rating_change"] >= worse["rating_change"]
            )
        computers = [f["place"] for f in finishes if f["player"] is None]
        left = [f["place"] for f in finishes if f["player"] not in {None, *self.belonging}]
        assert not (computers and left) or min(left) > max(computers)

    def one_ranking_feeds_everything(self):
        past = self.clerk.do("list_matches")["matches"]
        if not self.runner:
            self.rated.update(each["player"] for match in past for each in match["finishes"])
        if not past or past[:1] == self.entered or not self.runner:
            return
        self.places_are_fair(past[0]["finishes"])
        self.entered, info = past[:1], self.runner.info
        for match in (each for each in past if each["match"] in self.began):
            rated = {f["player"] for f in match["finishes"] if f["rating_change"] is not None}
            assert rated <= self.began[match["match"]]
        ids = [each["match"] for each in past if each["match"]]
        assert len(ids) == len(set(ids))
        finishes, ending = past[0]["finishes"], self.runner.table.phase.match
        ending = ending and ending.ending
        if ending and ending.hands and past[0]["match"] == info.match:
            by_seat = zip(ending.names, ending.places, strict=True)
            told = [(name, at, n in ending.winners) for n, (name, at) in enumerate(by_seat)]
            assert sorted(told) == sorted((f["name"], f["place"], f["won"]) for f in finishes)
            for finish in finishes:
                self.points[finish["name"]] += sum(f["place"] > finish["place"] for f in finishes)
                self.wins[finish["name"]] += finish["won"]
            assert +self.points == +Counter({row.name: row.points for row in info.evening})
            assert +self.wins == +Counter({row.name: row.wins for row in info.evening})
        for leader in self.clerk.do("list_leaders")["leaders"]:
            page = self.clerk.do("show_player", player=leader["player"])
            assert leader["wins"] <= sum(game["wins"] for game in page["games"])
            for row in info.evening:
                if row.rating and row.player == leader["player"]:
                    assert row.rating.rating == page["player"]["rating"]


TestAnyOrder = CheckedEvening.TestCase
TestAnyOrder.settings = settings(max_examples=30, stateful_step_count=10)
