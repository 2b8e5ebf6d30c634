"""People who play on a server that keeps dying, and who remember all that they were told."""

import json
from collections import Counter
from functools import partial
from typing import NamedTuple

from fantan_rules import GAMES
from tests.benchmarks.load import Lines, TlsLines, TlsWebSocket, WebSocket
from tests.benchmarks.pages import MOVES, Page

ROUNDS = 2
_ONE_CUP_IN_SO_MANY_HAS_PAR = 5

_PLAIN = {"protocol": 1}
CLIENTS = (
    {"link": Lines, "hello": _PLAIN},
    {"link": WebSocket},
    {"link": TlsLines, "hello": _PLAIN},
    {"link": TlsWebSocket},
)


class Told(NamedTuple):
    value: object
    at: float


class Memory(dict):
    """Each `Told` of one kind, in the order of hearing."""

    def forget_since(self, moment):
        while self and next(reversed(self.values())).at >= moment:
            self.popitem()


class Witness(Page):
    """`events` are by table and number, and `moves` by match, hand and step."""

    excused = ("wrong_state", "not_your_turn", "stale_deal", "already_entered")

    def __init__(self, crowd, name, faults, **client):
        super().__init__(crowd, name, **client)
        self.events, self.moves, self.endings, self.seats = Memory(), Memory(), Memory(), Memory()
        self.counts, self._faults = Counter(), faults
        self.lost_since = None
        self._doubted = []

    def connect(self, port):
        self.table = None
        super().connect(port)

    def doubt_since(self, moment):
        """What came from then on may be lost. The next snapshot shows from when it really was."""
        self._doubted = [(*key, told.at) for key, told in self.events.items() if told.at >= moment]
        self.lost_since = None
        for memory in self.events, self.moves, self.endings, self.seats:
            memory.forget_since(moment)

    def hear(self, message):
        super().hear(message)
        kind = message["type"]
        if kind == "snapshot":
            self._resume(message)
        elif "seq" in message:
            self.expect(message["seq"] == self._seq + 1, f"event {self._seq + 1} did not come")
            self._seq = message["seq"]
            self._note(self.events, (self.table["name"], self._seq), kind)
            self.counts.update(["events", *["events over TLS"] * isinstance(self.link, TlsLines)])
        if kind in ("dealt", "covered"):
            self._hand, self._step = message["hand_number"], 0
        elif kind in MOVES:
            card = message["card"] if kind == "played" else None
            self._note(self.moves, (self.table["match"], self._hand, self._step), card)
            self._step += 1
        elif kind == "match_ended":
            self._note(self.endings, self.table["match"], message["totals"][self.seat])

    def _note(self, memory, key, value):
        self.expect(key not in memory, f"{key} was told twice")
        memory[key] = Told(value, self.heard_at)

    def _resume(self, snapshot):
        name, self._seq = self.table["name"], snapshot["seq"]
        is_lost = (name, self._seq + 1) in self.events
        self.expect(not is_lost, f"at {name}, events after {self._seq} were told, and lost")
        lost = (at for table, seq, at in self._doubted if table == name and seq > self._seq)
        self.lost_since, self._doubted = next(lost, self.lost_since), []
        if view := snapshot["view"]:
            self._hand, self._step = view["hand_number"], len(view["history"])
        if place := self.table.get("tournament"):
            given = Told((place["table"], self.seat, self.table["match"]), self.heard_at)
            first = self.seats.setdefault((place["tournament"], place["round"]), given)
            self.expect(first.value == given.value, f"was seated twice in {place}")

    def move(self, prompt):
        if prompt["betting"]:
            bet = {"kind": "fan", "win": [self.crowd.rng.randint(1, 4)], "stake": 1}
            self.ask("bet", prompt=prompt["number"], bets=[bet])
        else:
            super().move(prompt)

    def expect(self, holds, fault):
        if not holds:
            self._faults.append(f"{self.name}: {fault}")

    def faults_in(self, database):
        """What was told, against what is on disk at the end."""
        records = {}
        for (match, hand, step), (card, _) in self.moves.items():
            if (match, hand) not in records:
                query = "SELECT record FROM records WHERE match = ? AND hand_number = ?"
                row = database.execute(query, (match, hand)).fetchone()
                records[match, hand] = row and json.loads(row[0])
            if record := records[match, hand]:
                if card not in (None, record["moves"][step]):
                    yield f"move {step} of {match} was not the {card} that was told"
            elif match != self.table["match"]:
                yield f"the record of {match} is lost"
        rows = database.execute(
            "SELECT match, total, rating, rating_change FROM finishes"
            " JOIN matches ON id = match_id WHERE player = ? ORDER BY id",
            (self.player,),
        ).fetchall()
        totals = {match: total for match, total, *_ in rows}
        if len(totals) < len(rows):
            yield "a match is entered twice"
        for match, ending in self.endings.items():
            if totals.get(match) != ending.value:
                yield f"{match} is not entered as it ended"
        rated = [(rating, change) for *_, rating, change in rows if rating is not None]
        query = "SELECT rated_matches FROM players WHERE id = ?"
        if database.execute(query, (self.player,)).fetchone() != (len(rated),):
            yield "a match is rated twice, or not at all"
        if rated and rated[-1][0] != 1500 + sum(change for _, change in rated):
            yield "a rating is not the sum of its changes"
        self.counts.update({"results": len(rows), "rated results": len(rated)})


class Host(Witness):
    """The host of a table of computers, who plays a new game each match, and sometimes pauses."""

    _was_paused, _asked_pause = False, None

    def welcomed(self, welcome):
        is_new = self.welcome is None
        super().welcomed(welcome)
        self.expect(is_new or welcome["table"], "the table is lost")
        if is_new:
            self.ask("create", table=self.name, seats=4)
            self.ask("sit")

    def doubt_since(self, moment):
        super().doubt_since(moment)
        self._asked_pause = not self._was_paused

    def hear(self, message):
        before = self.table
        super().hear(message)
        if message["type"] not in ("snapshot", "table_changed") or self.seat is None:
            return
        is_paused = self.table["on_hold"]
        if not before:
            is_right = is_paused in (self._was_paused, self._asked_pause)
            self.expect(is_right, "a pause changed by itself")
            self.counts["resumed in a pause"] += is_paused
            self._asked_pause = None
        self._was_paused = is_paused
        if not before or _phase(before) != _phase(self.table):
            self._go_on()

    def _go_on(self):
        rng = self.crowd.rng
        if self.table["on_hold"]:
            self.crowd.later(rng.uniform(0, 0.2), partial(self._pause, False))
        elif self.table["state"] != "playing":
            game = rng.choice(list(GAMES))
            options = {"level": 2, "hands": 1 + (game == "bank"), "pace_ms": 0}
            options |= {"rated": rng.random() < 0.7} if game != "bank" else {}
            self.ask("configure", game=game, options=options)
            self.ask("start", fill=True)

    def _pause(self, on):
        self._asked_pause = on
        self.ask("pause", on=on)

    def move(self, prompt):
        if self.crowd.rng.random() < 0.01:
            self._pause(True)
        else:
            super().move(prompt)


def _phase(table):
    return table["state"] == "playing", table["on_hold"], bool(table["seats"][0])


class Director(Page):
    """Runs one rated tournament after another, for as long as it `goes_on`.

    `begun` has each round that was said to have begun, and `finals` each one's last standings.
    """

    excused = ("wrong_state", "unknown_tournament")

    def __init__(self, crowd, entrants):
        super().__init__(crowd, "Director", link=TlsWebSocket)
        self.begun, self.finals = Memory(), Memory()
        self.goes_on, self.shown = True, None
        self._entrants = entrants
        self.cups = []

    def doubt_since(self, moment):
        self.begun.forget_since(moment)
        self.finals.forget_since(moment)

    def connect(self, port):
        self.shown = None
        super().connect(port)

    def welcomed(self, welcome):
        super().welcomed(welcome)
        self._follow_the_next()

    def _follow_the_next(self):
        """That is the first that has no final standings, or else a new one."""
        self.shown = None
        name = next((name for name in self.cups if name not in self.finals), None)
        if name:
            self.ask("show_tournament", self._found, tournament=name, live=True)
        elif self.goes_on or not self.cups:
            self.cups.append(f"Cup {len(self.cups) + 1}")
            self._follow_the_next()

    def _found(self, reply):
        if reply["type"] == "error":
            name = next(name for name in self.cups if name not in self.finals)
            assert (name, 1) not in self.begun, f"{name} had begun, and is lost"
            has_par = self.cups.index(name) % _ONE_CUP_IN_SO_MANY_HAS_PAR == 1
            self.ask(
                "create_tournament",
                lambda _: self._follow_the_next(),
                tournament=name,
                rounds=ROUNDS,
                scoring="par" if has_par else "total",
                options={"hands": 1, "rated": True},
            )

    def hear(self, message):
        super().hear(message)
        if message["type"] == "tournament" and message["tournament"] not in self.finals:
            self._advance(message)

    def _advance(self, shown):
        self.shown, name, number = shown, shown["tournament"], shown["round"]
        assert (name, number + 1) not in self.begun, f"round {number + 1} of {name} is lost"
        self.begun.setdefault((name, number), Told(None, self.heard_at))
        entered = {line["player"] for line in shown["standings"]}
        if missing := [entrant for entrant in self._entrants if entrant.player not in entered]:
            for entrant in missing:
                entrant.ask("enter", tournament=name)
        elif shown["state"] in ("open", "between"):
            self.ask("next_round", tournament=name)
        elif shown["state"] == "finished" and not shown["pending"]:
            self.finals[name] = Told(shown["standings"], self.heard_at)
            self._follow_the_next()
