"""Many watchers, many computer players and bursts of requests hold nobody else up."""

import trio

from fantan_boards import edition
from fantan_protocol.messages.replies import Leaders, Pong
from fantan_protocol.messages.requests import ListLeaders, Ping
from fantan_server.bots.lateness import WINDOW_SECONDS
from fantan_server.runners.audience import CROWD, GATHER_SECONDS
from fantan_server.sessions.outbox import LINGER_SECONDS
from tests.protocol.loopback import network, settled
from tests.server.bench import BotProcess, finish_match, first_move, mover

BOARDS = {"understands": ["variants", "boards"]}


def crowd_at(server, size, **hello):
    crowd = [server.join(f"W{number}", **hello) for number in range(size)]
    for watcher in crowd:
        watcher.do("watch", table="t")
    return crowd


def test_a_crowds_comings_and_goings_are_told_together(server):
    ann, *_ = server.seat(3)
    before = len(ann.of_type("table_changed"))
    crowd = crowd_at(server, CROWD + 30)
    crowd.pop().do("leave")
    assert len(ann.of_type("table_changed")) - before == CROWD
    server.wait(GATHER_SECONDS)
    assert len(ann.of_type("table_changed")) - before == CROWD + 1
    assert all(len(client.info.watchers) == CROWD + 29 for client in (ann, *crowd))


def test_a_change_of_seats_is_never_gathered(server):
    ann, bob, _ = server.seat(3)
    crowd_at(server, CROWD + 2)
    bob.drop()
    assert ann.info.seats[1].presence == "dropped" and len(ann.info.watchers) == CROWD + 2


def test_watchers_share_one_board_and_each_has_their_own_choices(server, monkeypatch):
    clients = server.seat(2, 1, hands=2)
    early = crowd_at(server, 5, **BOARDS)
    mover(clients).move()
    late = server.join("Late", **BOARDS)
    late.do("watch", table="t")
    early[0].do("claim", seat=2)
    assert {"type": "claim", "seat": None} in early[0].table.allowed
    assert {"type": "claim", "seat": 2} in late.table.allowed
    early[1].do("claim", seat=2)
    clients[0].do("consent", player=early[1].id, yes=True)
    assert early[1].table.board.cards.hand and not late.table.board.cards.hand
    early[1].do("leave")
    drawn, real = [], edition.shared_board
    monkeypatch.setattr(edition, "shared_board", lambda *terms: drawn.append(1) or real(*terms))
    seen = len(late.seen)
    finish_match(clients)
    assert len(drawn) == sum("board" in message for message in late.seen[seen:]) > 50
    assert early[0].table.board == late.table.board and late.table.board.standings


def test_a_computer_thinks_during_the_pause_and_moves_at_its_end(server):
    (ann,) = server.seat(1, 2, pace_ms=800, turn_seconds=0)
    server.wait(5)
    ann.move()
    moves, (next_up, _) = len(ann.view.history), server.bots.players
    assert next_up.prompt
    server.wait(0.79)
    assert len(ann.view.history) == moves
    server.wait(0.02)
    assert len(ann.view.history) == moves + 1


def test_computers_are_shared_among_the_processes_and_hold_no_connection(server):
    people = [server.seat(1, 3, table=f"t{number}", hands=1)[0] for number in range(10)]
    second = BotProcess(server)
    server.settle()
    assert len(second.players) == 15 == sum(not each.hung_up for each in server.bots.players)
    assert len(server.router.admission.peers) == len(people) + 2
    server.bots.kill()
    for person in people:
        assert finish_match([person]).stand_in_moves == [0] * 4


def test_while_most_computers_are_late_a_new_table_is_refused(server):
    ann, lateness = server.join("Ann"), server.router.bots.lateness
    for _ in range(300):
        lateness.add(server.now, 0.1)
    ann.do("create")
    ann.do("leave")
    for _ in range(301):
        lateness.add(server.now, 0.9)
    assert "running late" in ann.ask("create")["message"]
    server.wait(WINDOW_SECONDS + 1)
    ann.do("create")


async def test_a_ping_overtakes_a_burst_of_errands(autojump_clock, tmp_path):
    async with network(tmp_path) as net:
        *crowd, bystander = [await net.join(f"P{number}") for number in range(101)]
        await settled()
        answered = []

        async def ask(player, request, reply):
            await player.session.ask(request, reply)
            answered.append(player)

        async with trio.open_nursery() as nursery:
            for player in crowd:
                nursery.start_soon(ask, player, ListLeaders(), Leaders)
            await trio.lowlevel.checkpoint()
            await trio.lowlevel.checkpoint()
            nursery.start_soon(ask, bystander, Ping(), Pong)
        assert answered.index(bystander) < 20 and len(answered) == 101


def test_events_wait_a_moment_for_a_peer_that_was_just_sent_something(server):
    clients, outbox = server.seat(3), server.router.outbox
    up = mover(clients)
    following, last = (clients[(up.table.seat + step) % 3] for step in (1, 2))
    up.post(**first_move(up.prompt))
    outbox.flush(may_linger=True)
    assert following.prompt and following.view.history and not last.view.history
    server.now += LINGER_SECONDS
    assert server.router.clock.next_alarm <= server.now
    outbox.flush(may_linger=True)
    assert last.view.history
    server.now += LINGER_SECONDS
    following.post(**first_move(following.prompt))
    outbox.flush(may_linger=True)
    assert len(up.view.history) == 2
