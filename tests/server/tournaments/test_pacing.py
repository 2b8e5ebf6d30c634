"""A large tournament does its work a little at a time, and nobody sees it half done."""

import pytest

from fantan_server.clock import Clock
from fantan_server.tournament.pacing import Share
from tests.end_to_end.processes import pack
from tests.server.bench import first_move, mover
from tests.server.test_owner import act
from tests.server.tournaments.hall import Hall


def half_seated(server):
    """The second round of five tables, after the pass in which it began."""
    hall = Hall(server, 15)
    hall.play_round()
    hall.director.post(type="next_round", tournament="Cup", id="next")
    server.router.outbox.flush()
    assert len(places(hall)) == 6 and not replies(hall.director, "next")
    return hall


def places(hall):
    """The table and seat in the second round of each who has been told of one."""
    return {
        client.id: (client.info.tournament.table, client.table.seat)
        for client in hall.people
        if client.info.tournament.round == 2
    }


def replies(client, request_id):
    return [message for message in client.seen if message.get("re") == request_id]


@pytest.mark.parametrize("restarts", [False, True])
def test_a_round_that_has_begun_seats_everyone_once(server, restarts):
    hall = half_seated(server)
    told = places(hall)
    if restarts:
        hall.restart()
    else:
        server.settle()
        assert replies(hall.director, "next") == [{"type": "ok", "re": "next"}]
    assert told.items() < places(hall).items() and len({*places(hall).values()}) == 15
    assert server.tables == [f"Cup 2.{number}" for number in range(1, 6)]
    hall.play_out()
    assert hall.show()["state"] == "finished"


@pytest.mark.parametrize("live", [False, True])
def test_a_reader_waits_until_all_the_tables_are_there(server, live):
    tables = half_seated(server).show(live=live)["tables"]
    assert len({table["match"] for table in tables} - {""}) == 5


def test_a_pause_in_the_middle_of_the_seating_stops_every_table(server):
    hall = half_seated(server)
    hall.do("pause_tournament", on=True)
    assert [client.info.on_hold for client in hall.people] == [True] * 15


@pytest.mark.parametrize("on", [True, False])
def test_a_pause_that_a_crash_cuts_short_begins_or_ends_at_every_table(server, on):
    hall = Hall(server, 15)
    hall.do("next_round")
    hall.do("pause_tournament", on=not on)
    hall.director.post(type="pause_tournament", tournament="Cup", on=on)
    server.router.outbox.flush()
    assert sum(client.info.on_hold is on for client in hall.people) == 6
    hall.restart()
    assert [client.info.on_hold for client in hall.people] == [on] * 15


def test_a_time_call_that_a_crash_cuts_short_reaches_every_table_once(server):
    hall = Hall(server, 15, {"hands": 3, "turn_seconds": 0}, minutes=1)
    hall.do("next_round")
    server.wait(59)
    server.now += 2
    server.router.clock.ring_due()
    server.router.outbox.flush()

    def calls():
        return [sum("Time is up" in line.text for line in c.table.chat) for c in hall.people]

    assert sum(calls()) == 6
    for _ in range(2):
        hall.restart()
        assert calls() == [1] * 15


def test_the_owner_can_remove_somebody_whose_table_has_not_opened_yet(server):
    hall = half_seated(server)
    unseated = next(client for client in hall.people if client.id not in places(hall))
    act(server, "remove-player", player=unseated.name)
    assert hall.line(unseated)["withdrawn"] and len(server.tables) == 5


def test_followers_are_told_a_few_in_each_pass(server):
    hall = Hall(server, 12)
    for client in hall.people:
        hall.show(client, live=True)
    server.wait(1)
    hall.people[0].post(type="withdraw", tournament="Cup")
    for told in 8, 12:
        server.router.clock.ring_due()
        server.router.outbox.flush()
        assert sum(len(client.of_type("tournament")) - 1 for client in hall.people) == told


def test_tables_give_way_after_a_burst_and_only_until_they_have_rested():
    now = 0.0
    clock = Clock(lambda: now)
    share, spent = Share(clock), []
    for _ in range(100):
        now += 0.002
        share.spend(since=now - 0.002)
        spent.append(share.is_spent)
    assert spent == [False] * 2 + [True] * 98
    now += 0.006
    assert share.is_spent
    clock.ring_due()
    assert not share.is_spent


def test_only_the_moves_of_a_tournament_that_has_had_its_share_wait_their_turn(server):
    hall, others = Hall(server, 3), server.seat(3)
    hall.do("next_round")
    server.router.tournaments.find("Cup").share.spend(since=server.now - 1)

    def waits(client):
        line = pack(**first_move(client.prompt))[:-1]
        return callable(server.router.receive(client.peer, line, may_wait=True))

    assert waits(mover(hall.people)) and not waits(mover(others))
    server.wait(0.01)
    assert not waits(mover(hall.people))
