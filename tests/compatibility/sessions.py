"""Sessions of protocol 1, recorded as JSON lines, and what it takes to still satisfy one.

A recording is a list of steps: a secret that the server drew, a line that a client sent, a line
that it heard, an action of the owner, or time passing. Released recordings never change. To add
one, give it a script below and run `python -m tests.compatibility.sessions`, which records those
that are missing.
"""

import json
import secrets
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from unittest import mock

import msgpack

from fantan_protocol.net.framing import decode
from fantan_rules import CARD_GAMES
from fantan_server.owner.messages import OwnerAsks
from fantan_server.sessions import accounts, greeting, links
from fantan_server.table import matches
from fantan_server.table.shuffler import DealSource
from tests.server import bench

FOLDER = Path(__file__).parent / "sessions"
# These may differ between releases, or between runs. They must only keep their type.
FREE_TO_CHANGE = {"message", "server", "time", "seq", "title", "help", "summary", "limits"}
# Words for people, and figures that rest on a model.
FREE_TO_CHANGE |= {"about", "form", "news", "doing", "status", "progress", "headline", "guide"}
FREE_TO_CHANGE |= {"rating", "rating_change", "course"}
FREE_TO_CHANGE |= {"decisions", "mistakes", "tally", "so_far", "chart_title", "tip"}
FREE_TO_CHANGE |= {"advice", "estimate", "corrections", "note", "label"}


class Deals(DealSource):
    def __init__(self, new_secret):
        self.new_secret = new_secret


def repeatable():
    """Within it, a server's ids and tokens are counted."""
    tokens, numbers = count(1), count(1)
    stack = ExitStack()
    stack.enter_context(mock.patch.object(greeting, "new_token", lambda: f"token-{next(tokens)}"))
    stack.enter_context(mock.patch.object(accounts, "new_key", lambda: "a-key-of-six-plain-words"))
    stack.enter_context(mock.patch.object(links, "new_link_code", lambda: "7KQM-X2PD-94TH"))
    stack.enter_context(
        mock.patch.object(matches, "new_match_id", lambda: f"match-{next(numbers)}")
    )
    return stack


def satisfies(now, then, key=None):
    """Whether what is sent now says all that was said then. It may say more."""
    if key in FREE_TO_CHANGE:
        return type(now) is type(then) and (key != "limits" or then.keys() <= now.keys())
    if key == "moved":
        return now[:3] == then[:3] and [*map(type, now)] == [*map(type, then)]
    if key == "min_seats":
        return now <= then
    if isinstance(then, dict) and then.get("type") == "hand_review":
        then = then | {"chart": [{"index": point["index"]} for point in then["chart"]]}
    if isinstance(then, dict):
        return isinstance(now, dict) and all(
            k in now and satisfies(now[k], then[k], k) for k in then
        )
    if isinstance(then, list) and key in ("games", "options", "choices", "allowed"):
        return all(any(satisfies(item, old) for item in now) for old in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(satisfies, now, then))
    return type(now) is type(then) and now == then


class Recorder(bench.Server):
    def __init__(self, folder, steps, deals):
        self.steps, self.clients = steps, []
        super().__init__(folder, deals=deals)

    def connect(self, address="127.0.0.1"):
        self.clients.append(RecordedClient(self, address))
        return self.clients[-1]

    def as_owner(self, action, **values):
        self.steps.append({"owner": action, "values": values})
        self.router.owner.answer(OwnerAsks(action, values))
        self.settle()

    def wait(self, seconds):
        self.steps.append({"wait": seconds})
        super().wait(seconds)


class RecordedClient(bench.Client):
    """Only what the first client hears is kept whole; of the others, replies and prompts."""

    def send_line(self, line):
        self.server.steps.append({"client": self.server.clients.index(self), "sends": decode(line)})
        return super().send_line(line)

    def hear(self, fields):
        super().hear(fields)
        number = self.server.clients.index(self)
        if fields["type"] == "welcome" and (number or self.server.steps[0]["session"] != "lobby"):
            fields = {key: value for key, value in fields.items() if key != "games"}
        if number == 0 or "seq" not in fields or fields["type"] == "snapshot":
            self.server.steps.append({"client": number, "hears": fields})


def replay(steps, folder):
    """For each client: what it heard then, and what it hears now."""
    drawn = iter(step["secret"] for step in steps if "secret" in step)
    with repeatable():
        server, wires, then = bench.Server(folder, deals=Deals(drawn.__next__)), {}, {}
        for step in steps:
            if "wait" in step:
                server.wait(step["wait"])
            elif "owner" in step:
                server.router.owner.answer(OwnerAsks(step["owner"], step["values"]))
                server.settle()
            elif "sends" in step:
                if step["client"] not in wires:
                    wires[step["client"]] = bench.Wire(server)
                wires[step["client"]].send_line(bench.frame(msgpack.packb(step["sends"]))[:-1])
            elif "hears" in step:
                then.setdefault(step["client"], []).append(step["hears"])
        server.stores.close()
    return [(then[number], wire.seen) for number, wire in wires.items()]


def lobby(server):
    ann, bob, cy = (server.join(name, reviews=True) for name in ("Ann", "Bob", "ann"))
    ann.do("list_tables", live=True)
    bob.do("create", table="den", seats=3, password="key", options={"hands": 2, "replay": True})
    server.wait(1)
    ann.ask("watch", table="den")
    for client in (ann, cy):
        client.do("sit", table="den", password="key")
    ann.ask("start")
    bob.do("remove", player=cy.id)
    bob.do("add_computer", name="Hal", strategy="strong")
    bob.do("sit", seat=2)
    ann.do("stand")
    ann.do("sit")
    ann.do("contribute", deal=1, value="ab" * 32)
    bob.do("start")
    bob.do("restart")
    ann.do("chat", text="good luck")
    ann.ask("move", prompt=0, move="7H")
    for client in (ann, bob):
        client.do("stand_in", on=client is ann)
    server.wait(250)
    bob.ask("stand_in", on=False)
    ann.do("list_records")
    ann.do("list_leaders")
    server.resume(ann).do("leave")
    bob.do("ping")


def review(server):
    clients = server.seat(3, hello={"reviews": True}, hands=2, replay=True, turn_seconds=0)
    up = bench.mover(clients)
    up.do("hint", prompt=up.prompt.number)
    bench.finish_hand(clients)
    clients[0].do("replay", dealer=1)
    clients[1].do("ready")
    server.wait(31)
    bench.finish_hand(clients)
    clients[0].do("rematch")


def bank(server):
    clients = server.seat(3, game="bank", hands=2, odds="macau", banker="rotate")
    while clients[0].info.state == "playing":
        up = bench.mover(clients)
        for stake in (0, 500, 90, 7):
            bets = [{"kind": "nim", "win": [up.table.seat + 1], "push": [4], "stake": stake}]
            up.ask("bet", prompt=up.prompt.number, bets=bets, ready=False)
        up.move()


def boards(server):
    (ann,) = server.seat(1, 2, hello={"understands": ["variants", "boards"]}, hands=1)
    ann.do("invite")
    bench.finish_hand([ann])
    ann.do("show_hand", hand_number=1)


def evening(server):
    ann, bob = server.seat(2, 1, hands=2)
    cy = server.join("Cy")
    cy.do("list_tables", live=True)
    cy.do("lobby_chat", text="room for one more?")
    cy.do("watch", table="t")
    cy.do("claim", seat=2)
    ann.do("consent", player=cy.id, yes=True)
    for on in (True, False):
        ann.do("pause", on=on)
    up = bench.mover([ann, bob, cy])
    up.do("hint", prompt=up.prompt.number)
    ann.do("end")
    ann.do("configure", game="cinquillo", seats=3, options={"hands": 1, "rated": True})
    ann.do("start")
    bench.finish_hand([ann, bob, cy])
    ann.do("protect", passphrase="seven of hearts")
    server.join(ann.name, passphrase="seven of hearts").do("list_league")
    bob.do("show_player", player=ann.id)
    bob.do("list_matches")


def coach(server):
    (ann,) = server.seat(1, 3, hands=1, turn_seconds=0)
    ann.move(ann.prompt.moves[-1])
    bench.finish_hand([ann])
    review = ann.do("review_hand")
    ann.do("leave")
    ann.do("try_again", index=review["decisions"][-1]["index"])
    ann.move()
    ann.do("leave")
    ann.do("learn", game="bank")


def hosting(server):
    ann, bob = clients = server.seat(2, 1, hands=1)
    ann.do("hand_over", player=bob.id)
    bench.finish_hand(clients)
    server.join("Cy").do("sit", table="t")
    bob.do("rematch")


def seating(server):
    ann, _ = server.seat(2, 2, start=False, hands=1)
    ann.do("swap_seats", first=0, second=1)
    ann.do("swap_seats", first=1, second=3)


def devices(server):
    ann = server.join("Ann")
    phone = server.join("", link=ann.do("link_device")["code"])
    server.join("Ann", passphrase=phone.do("make_key")["key"]).do("sign_out")


def owner(server):
    (ann,) = server.seat(1, 2, start=False)
    server.as_owner("announce", text="Last hands, please")
    server.as_owner("mute", target=ann.name)
    ann.ask("chat", text="why?")


def family(server):
    options = {"lead": "6D", "scoring": "winner", "length": "target", "target": 1}
    hello = {"understands": ["variants", "boards", "changes"]}
    (ann,) = server.seat(1, 1, "cinquillo", hello=hello, turn_seconds=0, **options)
    bench.finish_hand([ann])
    ann.do("leave")
    options = {"hands": 1, "joker": True, "pace_ms": 0, "turn_seconds": 0}
    ann.do("create", game="shichi-narabe", seats=3, options=options)
    ann.do("sit")
    ann.do("start", fill=True)
    bench.finish_hand([ann])


def tournament(server):
    cup = {"tournament": "Cup"}
    dee, ann, bob, cy = (server.join(name) for name in ("Dee", "Ann", "Bob", "Cy"))
    plan = {"seats": 3, "rounds": 3, "options": {"hands": 1, "pace_ms": 0}}
    dee.do("plan_tournament", **plan)
    dee.do("create_tournament", **cup, **plan, scoring="total", minutes=30)
    dee.do("invite", **cup)
    for client in (ann, bob):
        client.do("enter", **cup)
    dee.do("add_entrant", **cup, player=cy.id)
    dee.do("next_round", **cup)
    dee.do("visit_table", **cup, table=1)
    for on in (True, False):
        dee.do("pause_tournament", **cup, on=on)
    bench.finish_hand([ann, bob, cy])
    dee.do("correct_score", **cup, player=ann.id, change=-1.5, note="Showed a card")
    dee.do("remove_entrant", **cup, player=cy.id)
    dee.do("next_round", **cup)
    bob.do("withdraw", **cup)
    dee.do("end_table", **cup, table=1)
    ann.do("list_tables")
    dee.do("hand_over_tournament", **cup, player=ann.id)
    ann.do("end_tournament", **cup)
    ann.do("show_tournament", **cup, round=1)
    ann.do("export_tournament", **cup)
    ann.do("show_player", player=ann.id)
    ann.do("list_league", season=1)


def one_hand_of(game):
    return lambda server: bench.finish_hand(server.seat(1, 3, game, hands=1, turn_seconds=0))


SCRIPTS = {"lobby": lobby, "review": review, "bank": bank, "boards": boards, "evening": evening}
SCRIPTS |= {"coach": coach, "hosting": hosting, "seating": seating, "devices": devices}
SCRIPTS |= {"owner": owner, "family": family, "tournament": tournament}
SCRIPTS |= {name: one_hand_of(name) for name in CARD_GAMES}


def record(name):
    steps = [{"session": name}]

    def new_secret():
        steps.append({"secret": secrets.token_hex(32)})
        return steps[-1]["secret"]

    with tempfile.TemporaryDirectory() as folder, repeatable():
        server = Recorder(Path(folder), steps, Deals(new_secret))
        SCRIPTS[name](server)
        server.stores.close()
    return "".join(json.dumps(step, separators=(",", ":")) + "\n" for step in steps)


if __name__ == "__main__":
    for name in SCRIPTS:
        if not (path := FOLDER / f"{name}.jsonl").exists():
            path.write_text(record(name))
