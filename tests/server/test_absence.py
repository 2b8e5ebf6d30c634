"""Drops, resumes, clocks, stand-ins and hints, on a clock turned by hand."""

import pytest

from fantan_server.bots.bot_pool import PATIENCE_SECONDS
from tests.deals import SeededDeals
from tests.server.bench import BotProcess, advised, finish_match, mover, timeless


def strings_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return {text for item in value for text in strings_in(item)}
    return {str(value)}


def lasting_part(snapshot):
    return (
        snapshot.view,
        snapshot.seat,
        snapshot.next_deal,
        snapshot.this_deal,
        snapshot.waiting_for,
    )


def play_with_interruptions(server, game, interrupt):
    """A two-hand match in which `interrupt` may replace the clients before every step."""
    clients = server.seat(3, game=game, hands=2, hello={"reviews": True})
    while clients[0].info.state == "playing":
        before = [(lasting_part(client.table), client.prompt) for client in clients]
        clients = interrupt(clients)
        for client, (snapshot, prompt) in zip(clients, before, strict=True):
            assert lasting_part(client.table) == snapshot
            assert (client.prompt and client.prompt.number) == (prompt and prompt.number)
        if waiting := clients[0].table.waiting_for:
            next(client for client in clients if client.id == waiting[0]).do("ready")
        elif (up := mover(clients)).prompt.betting and not up.view.bets[up.table.seat]:
            bet = {"kind": "fan", "win": [up.table.seat + 1], "stake": 8}
            up.do("bet", prompt=up.prompt.number, bets=[bet], ready=False)
        else:
            up.move()
    return clients[0].view.match_ended.chart


@pytest.mark.parametrize("game", ["sevens", "ristiseiska", "shichi-narabe", "bank"])
@pytest.mark.parametrize("trouble", ["drop", "crash"])
def test_trouble_at_every_step_changes_nothing(make_server, game, trouble):
    undisturbed = play_with_interruptions(make_server(), game, lambda clients: clients)
    server = make_server()

    def interrupt(clients):
        if trouble == "crash":
            server.crash_and_restart()
        resumed = []
        for client in clients:
            if trouble == "drop":
                client.drop()
            resumed.append(server.resume(client, reviews=True))
            assert [fields["type"] for fields in resumed[-1].seen[:2]] == ["welcome", "snapshot"]
        return resumed

    assert play_with_interruptions(server, game, interrupt) == undisturbed


def test_a_resume_wins_over_a_live_socket_and_the_loser_is_told(server):
    ann, bob, _ = server.seat(3)
    again = server.resume(ann)
    assert ann.hung_up and (ann.seen[-1]["reason"], ann.seen[-1]["reconnect"]) == (
        "replaced",
        False,
    )
    assert again.view.hand == ann.view.hand and bob.info.seats[0].presence == "here"


def test_no_value_that_was_ever_broadcast_is_a_token(make_server):
    server = make_server(request_burst=10_000)
    clients = server.seat(2, 1, hands=1)
    finish_match(clients)
    ann, bob = clients
    overheard = strings_in(bob.seen[1:]) | strings_in(bob.do("list_leaders")) | {""}
    assert len(overheard) > 100 and ann.token not in overheard
    thief = server.connect()
    for value in overheard:
        assert thief.refused("hello", protocol=1, name="P0", token=value) == "bad_token"
    stored = b"".join(path.read_bytes() for path in server.folder.iterdir())
    assert b"P0" in stored and ann.token.encode() not in stored


def test_namesakes_are_told_apart_and_cannot_take_each_others_seat(server):
    ann, *_ = server.seat(3)
    ann.drop()
    namesake = server.join("ｐ0\u200d")
    assert namesake.name.endswith(" 2") and namesake.id != ann.id
    assert namesake.refused("sit", table="t", seat=0) == "seat_taken"


def test_the_turn_clock_is_not_reset_by_reconnecting(server):
    clients = server.seat(3, turn_seconds=60)
    up = mover(clients)
    assert up.prompt.seconds_left == 60
    server.wait(40)
    up.drop()
    server.wait(5)
    up = server.resume(up)
    assert up.prompt.seconds_left == up.table.seconds_left == 15


def test_a_stand_in_plays_after_the_clock_until_the_owner_moves(server):
    clients = server.seat(3, turn_seconds=60)
    late = mover(clients)
    seat, prompt = late.table.seat, late.prompt
    server.wait(59.9)
    assert late.view.history == []
    server.wait(0.2)
    assert late.info.seats[seat].stand_in == "away"
    assert late.view.history[0].move == advised(prompt.moves)
    error = late.ask("move", prompt=prompt.number, move=advised(prompt.moves))
    assert error["code"] == "stale_prompt" and "stand-in" in error["message"]
    while mover(clients) is not late:
        mover(clients).move()
    late.move()
    assert late.info.seats[seat].stand_in is None


def test_an_owner_back_before_the_stand_in_has_moved_keeps_the_seat(server):
    up = mover(server.seat(3, turn_seconds=60))
    server.bots.answers = False
    server.wait(61)
    up.do("stand_in", on=False)
    server.wait(PATIENCE_SECONDS)
    assert len(up.view.history) == 1 and up.info.seats[up.table.seat].stand_in is None


def test_a_stand_in_plays_after_the_grace_time_and_the_host_passes_on(server):
    ann, bob, cy = server.seat(3, turn_seconds=0, hands=50)
    ann.drop()
    assert bob.info.seats[0].presence == "dropped"
    server.wait(29)
    assert (bob.info.seats[0].stand_in, bob.info.host.name) == (None, "P0")
    server.wait(2)
    assert (bob.info.seats[0].stand_in, bob.info.host.name) == ("away", "P1")
    for _ in range(6):
        mover([bob, cy]).move()
    assert any(past.seat == 0 for past in bob.view.history)
    ann = server.resume(ann)
    assert (ann.table.seat, bob.info.seats[0].stand_in) == (0, None)


@pytest.mark.parametrize("bots", [True, False])
@pytest.mark.parametrize("game", ["sevens", "ristiseiska", "bank"])
def test_a_table_where_everyone_idles_finishes(make_server, bots, game):
    server = make_server(bots=bots)
    clients = server.seat(2, 1, game=game, hands=2, hello={"reviews": True})
    server.wait(1000)
    assert clients[0].view.match_ended.hands == 2


def test_when_the_clock_closes_the_betting_the_bets_stand(server):
    (ann,) = server.seat(1, game="bank", hands=1)
    bets = [{"kind": "fan", "win": [side], "stake": 4} for side in (1, 2, 3, 4)]
    ann.do("bet", prompt=ann.prompt.number, bets=bets, ready=False)
    server.wait(91)
    assert ann.view.match_ended.totals == [99]


def test_a_killed_bot_process_costs_only_a_pause(server):
    (ann,) = server.seat(1, 2, hands=1, turn_seconds=0)
    server.bots.kill()
    ann.move()
    moves = len(ann.view.history)
    server.wait(PATIENCE_SECONDS - 1)
    assert len(ann.view.history) == moves
    server.bots = BotProcess(server)
    server.settle()
    assert len(ann.view.history) == moves + 2


def test_a_bot_that_never_answers_is_moved_for(server):
    (ann,) = server.seat(1, 2, hands=1, turn_seconds=0)
    for computer in server.bots.players:
        computer.plays = False
    ann.play_on()
    server.wait(PATIENCE_SECONDS * 100)
    assert ann.view.match_ended


def test_a_table_of_computers_pauses_and_then_expires(server):
    (ann,) = server.seat(1, 2, pace_ms=500)
    ann.do("leave")
    computer = server.bots.players[0]
    moves = len(computer.view.history)
    server.wait(server.config.limits.expiry_seconds - 1)
    assert computer.info.paused and len(computer.view.history) == moves
    server.wait(2)
    assert server.tables == [] and computer.hung_up


def test_a_solo_match_waits_indefinitely(make_server):
    server = make_server(solo=True, grace_seconds=None, expiry_seconds=None)
    (ann,) = server.seat(1, 2, turn_seconds=0)
    before = ann.view
    ann.drop()
    server.wait(20_000)
    assert server.resume(ann).view == before


def test_demo_mode_and_hints_come_from_the_bot_process(server):
    (ann,) = server.seat(1, 2, pace_ms=100, turn_seconds=0)
    server.wait(1)
    for _ in range(3):
        assert ann.do("hint", prompt=ann.prompt.number)["move"] == advised(ann.prompt.moves)
    assert len(server.bots.of_type("consult")) == 1
    ann.do("stand_in", on=True)
    server.wait(1)
    ann.do("stand_in", on=False)
    server.wait(60)
    assert sum(past.seat == 0 for past in ann.view.history) == 4 and ann.prompt
    assert timeless(ann.table) == ann.true_snapshot()


def test_a_hint_with_no_bots_is_refused(make_server):
    server = make_server(bots=False)
    server.wait(PATIENCE_SECONDS)
    up = mover(server.seat(3))
    assert up.refused("hint", prompt=up.prompt.number) == "no_bots"


def test_heartbeats_are_only_for_those_who_ask(server):
    careful, plain = server.join("A", heartbeats=True), server.join("B")
    server.wait(10.1)
    assert careful.seen[-1] == {"type": "ping"}
    careful.post(type="pong")
    server.wait(24.9)
    assert not careful.hung_up
    server.wait(0.2)
    assert careful.hung_up and careful.seen[-1]["reason"] == "silent"
    server.wait(10_000)
    assert not plain.hung_up and len(plain.seen) == 1


def winning_match(make_server, act=lambda server, ann: ann, **options):
    """The first of the seeded matches that the person wins."""
    for seed in range(20):
        server = make_server(deals=SeededDeals(seed))
        (ann,) = server.seat(1, 2, hands=1, turn_seconds=0, **options)
        server.wait(40)
        ended = finish_match([act(server, ann)])
        if ended.winners == [0]:
            return ended
        assert ended.score is None
    raise AssertionError("the person never wins")


def test_a_high_score_counts_chips_and_playing_time_only(make_server):
    def close_the_game_for_a_day(server, ann):
        ann.drop()
        server.now += 86_400
        server.crash_and_restart()
        return server.resume(ann)

    ended = winning_match(make_server, close_the_game_for_a_day)
    assert ended.seconds == 40
    assert ended.score == (ended.totals[0] - 100) * 10


@pytest.mark.parametrize("help", ["hint", "demo", "open_hands"])
def test_help_forfeits_the_high_score(make_server, help):
    def get_help(server, ann):
        if help == "hint":
            ann.do("hint", prompt=ann.prompt.number)
        elif help == "demo":
            ann.post(type="stand_in", on=True)
            ann.do("stand_in", on=False)
        server.crash_and_restart()
        return server.resume(ann)

    ended = winning_match(make_server, get_help, open_hands=help == "open_hands")
    assert ended.score is None
