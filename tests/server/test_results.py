"""Who is dealt into a match, and the one ranking that comes out of it."""

from itertools import permutations
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fantan_server import administer
from fantan_server.match import ratings
from fantan_server.storage.database import FILE_NAME
from tests.deals import SeededDeals
from tests.server.bench import finish_hand, finish_match, mover

SCREEN = {"understands": ["boards"]}


def league_row(client):
    you = client.do("list_league")["you"]
    return you["rating"], you["matches"]


def wins(client):
    return sum(game["wins"] for game in client.do("show_player", player=client.id)["games"])


@pytest.mark.parametrize("way_out", ["drop", "leave", "stand"])
def test_restarts_rate_somebody_who_is_not_there_once_at_most(server, way_out):
    ann, bob = server.seat(2, 1, rated=True)
    bob.drop() if way_out == "drop" else bob.do(way_out)
    for _ in range(5):
        ann.do("restart")
        assert bob.id not in [seat.player for seat in ann.info.seats]
    assert league_row(server.resume(bob))[1] == (way_out != "drop")


@pytest.mark.parametrize("request_type", ["start", "rematch"])
def test_a_match_does_not_begin_with_somebody_who_is_away(server, request_type):
    ann, bob = clients = server.seat(2, 1, hands=1)
    finish_match(clients)
    ann.plays = False
    ann.do("configure", options={"rated": True, "hands": 1, "pace_ms": 0})
    bob.drop()
    refusal = ann.ask(request_type)
    assert refusal["code"] == "seats_free" and "P1" in refusal["message"]
    ann.do(request_type, fill=True)
    assert finish_match([ann]).names == ["P0", "Lotus", "Jade"]
    bob = server.resume(bob)
    assert league_row(bob) == (1500, 0) and "given to Lotus" in bob.table.chat[-1].text


def test_a_table_that_starts_when_full_waits_for_whoever_is_away(server):
    ann, bob = server.seat(2, 1, start=False, auto_start=True)
    bob.drop()
    ann.do("add_computer")
    assert ann.info.state == "waiting"
    assert server.resume(bob).view.hand


def test_somebody_removed_gets_no_later_match_of_a_locked_table(server):
    ann, bob = server.join("Ann"), server.join("Bob")
    ann.do("create", table="t", seats=3, password="key", options={"hands": 1, "pace_ms": 0})
    for client in (ann, bob):
        client.do("sit", table="t", password="key")
    ann.do("start", fill=True)
    ann.do("remove", player=bob.id)
    ann.do("restart")
    finish_match([ann])
    assert [past["match"] for past in bob.do("list_matches")["matches"]] == [None]
    assert bob.refused("list_records") == "unknown_match"


def changes(places, before=None):
    before = before or [ratings.Estimate()] * len(places)
    after = ratings.after_match(before, places, [False] * len(places))
    return [new.mu - old.mu for old, new in zip(before, after, strict=True)]


def test_a_tie_is_rated_as_the_mean_of_the_orders_that_it_could_stand_for():
    before = [ratings.Estimate(mu, 3 + mu / 20) for mu in (20, 31, 25, 28, 22, 26)]
    orders = [[*first, 4, *last] for first in permutations((1, 2, 3)) for last in ((5, 6), (6, 5))]
    means = [fmean(each) for each in zip(*(changes(o, before) for o in orders), strict=True)]
    assert changes([1, 1, 1, 4, 5, 5], before) == pytest.approx(means)
    assert changes([1] * 8) == pytest.approx([0] * 8, abs=1e-9)


@given(st.lists(st.integers(0, 4), min_size=3, max_size=8))
def test_between_equal_ratings_a_better_place_never_gains_less(totals):
    places = [sorted(totals).index(total) + 1 for total in totals]
    gains = [gain for _, gain in sorted(zip(places, changes(places), strict=True))]
    assert gains == pytest.approx(sorted(gains, reverse=True), abs=1e-9)
    assert sum(gains) == pytest.approx(0, abs=1e-9)


def test_a_rated_table_needs_a_turn_clock_unless_nobody_else_can_be_kept_waiting(make_server):
    no_clock = {"rated": True, "turn_seconds": 0}
    ann = make_server().join("Ann")
    assert "turn clock" in ann.ask("create", options=no_clock)["message"]
    ann.do("create")
    assert ann.refused("configure", options=no_clock) == "bad_option"
    make_server(solo=True).join("Ann").do("create", options=no_clock)


def test_a_stored_rated_table_without_a_clock_gets_one(make_server):
    server = make_server(solo=True)
    clients = server.seat(3, rated=True, turn_seconds=0, hands=1)
    server.config = make_server().config
    server.crash_and_restart()
    ann, *_ = (server.resume(client) for client in clients)
    server.wait(1000)
    assert ann.view.match_ended


def match_led_by_seat_1(make_server, play, first_seed):
    """The first of the seeded matches from there on that ends with the most chips at that seat."""
    for seed in range(first_seed, first_seed + 40):
        server = make_server(deals=SeededDeals(seed))
        clients = play(server)
        totals = clients[0].view.match_ended.totals
        if totals[1] == max(totals) and sorted(totals)[1] > 100:
            return clients
    raise AssertionError("no seed gave that seat the lead")


@pytest.mark.parametrize("rated", [False, True])
def test_somebody_who_left_is_last_in_the_result_the_evening_and_the_league(make_server, rated):
    def play(server):
        ann, bob, cy = server.seat(3, hands=3, rated=rated, hello=SCREEN)
        finish_hand([ann, bob, cy])
        bob.do("leave")
        finish_match([ann, cy])
        return ann, bob, cy

    ann, bob, _ = clients = match_led_by_seat_1(make_server, play, first_seed=9)
    ended, standings = ann.view.match_ended, ann.table.board.standings
    winner = clients[ended.places.index(1)]
    assert (ended.places[1], ended.winners) == (3, [winner.table.seat])
    assert standings.headline.startswith(f"{winner.name} won")
    assert (standings.rows[2].name, standings.rows[2].note) == ("P1", "gave the match up")
    (past,) = ann.do("list_matches")["matches"]
    order = [row.name for row in standings.rows]
    assert order == [row.name for row in ann.info.evening] == [f["name"] for f in past["finishes"]]
    assert (wins(winner), winner.do("list_leaders")["you"]["wins"], wins(bob)) == (1, 1, 0)


def test_a_latecomer_gets_neither_the_computers_win_nor_its_moves(make_server):
    def play(server):
        (ann,) = server.seat(1, 2, hands=3, hello=SCREEN)
        finish_hand([ann])
        finish_hand([ann])
        ann.move()
        di = server.join("Di")
        di.do("watch", table="t")
        di.do("claim", seat=1)
        ann.do("consent", player=di.id, yes=True)
        di.inherited = [n for n, past in enumerate(di.view.history) if past.seat == 1]
        finish_match([ann, di])
        return ann, di

    ann, di = match_led_by_seat_1(make_server, play, first_seed=5)
    best, board = ann.table.board.standings.rows[0], ann.table.board
    assert (best.name, best.note, board.seats[1].name) == ("Jade", "Di took the seat over", "Di")
    assert [row.name for row in ann.info.evening if row.wins] == ["Jade"] and wins(di) == 0
    assert di.view.hand_ended.record.stand_in_moves == di.inherited != []


def test_a_match_ended_before_any_hand_is_nobodys_win(server):
    ann, bob, _ = server.seat(3, rated=True)
    ann.do("end")
    page = bob.do("show_player", player=bob.id)
    assert (page["games"], page["rivals"], bob.info.evening) == ([], [], [])
    assert not any(finish["won"] for finish in bob.do("list_matches")["matches"][0]["finishes"])


def test_nobody_wins_a_match_that_the_house_has_won(make_server):
    for side in range(1, 5):
        (ann,) = make_server().seat(1, game="bank")
        ann.do("bet", prompt=1, bets=[{"kind": "fan", "win": [side], "stake": 100}])
        if ann.view.match_ended:
            assert (ann.info.evening[0].wins, wins(ann)) == (0, 0)
            return
    raise AssertionError("the house never wins")


def test_the_standings_show_todays_rating_wherever_it_was_changed(server):
    ann, bob = clients = server.seat(2, 1, hands=1, rated=True)
    finish_match(clients)
    ann.plays = bob.plays = False

    def shown(client):
        return next(row.rating.rating for row in ann.info.evening if row.player == client.id)

    bob.do("leave")
    bob.do("create", table="u", options={"rated": True})
    bob.do("sit")
    bob.do("start", fill=True)
    bob.do("end")
    assert (shown(bob), 2) == league_row(bob)
    ann.do("rematch", fill=True)
    ann.do("restart")
    assert (shown(ann), 2) == league_row(ann)


def test_a_computer_is_rated_as_it_played_that_game(make_server):
    def rating_after_a_hand(level, played_as=None, strong=1600, crashes=False):
        server = make_server()
        server.router.bots.ratings["sevens"] = {"weak": 1000, "strong": strong}
        server.bots.played_as = played_as
        (ann,) = server.seat(1, 2, hands=1, rated=True, level=level)
        while crashes and len(ann.view.hand) > 8:
            ann.move()
        if crashes:
            server.crash_and_restart()
            ann = server.resume(ann)
        finish_match([ann])
        return league_row(ann)[0]

    against_weak = rating_after_a_hand(1)
    assert rating_after_a_hand(9) == rating_after_a_hand(9, "strong") > against_weak
    assert rating_after_a_hand(9, "weak") == rating_after_a_hand(9, strong=1000) == against_weak
    assert rating_after_a_hand(9, "weak", crashes=True) == against_weak


def test_a_claim_does_not_outlive_its_match(server):
    (ann,) = server.seat(1, 2, open_hands=True)
    di = server.join("Di")
    di.do("watch", table="t")
    di.do("claim", seat=1)
    ann.do("consent", player=di.id, yes=True)
    ann.do("restart")
    assert (di.table.seat, di.info.claims) == (None, [])


def test_a_save_does_not_grow_with_a_rounds_changes_of_bets(make_server):
    server = make_server(request_burst=1000)
    ann, bob = server.seat(2, game="bank")

    def size_after(changes):
        for stake in range(changes):
            bets = [{"kind": "fan", "win": [side], "stake": stake % 9 + 1} for side in (1, 2, 3)]
            ann.do("bet", prompt=1, bets=bets, ready=False)
        bob.do("stand_in", on=False)
        return server.stores.transaction.number("SELECT length(checkpoint) FROM tables")

    assert size_after(2) + 10 > size_after(300)
    server.crash_and_restart()
    assert server.resume(ann).view.bets == ann.view.bets


def test_a_hint_that_comes_after_a_restart_does_not_mark_the_new_match(server):
    up = mover(clients := server.seat(3))
    up.post(type="hint", prompt=up.prompt.number)
    clients[0].do("restart")
    assert up.of_type("advice") and not up.of_type("hinted")


def test_a_restored_backup_deals_no_known_cards_again_and_rates_nothing(make_server, tmp_path):
    server = make_server()
    clients = server.seat(3, hands=2, rated=True)
    server.stores.close()
    (tmp_path / "data1").mkdir()
    administer.back_up(server.folder, str(tmp_path / "data1" / FILE_NAME))
    server.crash_and_restart()
    clients = [server.resume(client) for client in clients]
    finish_match(clients)
    known = clients[0].view.hand_ended.record

    restored = make_server(deals=SeededDeals(1))
    restored.crash_and_restart()
    ann, *_ = clients = [restored.resume(client) for client in clients]
    assert ["backup" in line.text for line in ann.table.chat] == [True]
    finish_match(clients)
    assert ann.view.hand_ended.record.hands != known.hands and league_row(ann) == (1500, 0)
    ann.do("rematch")
    assert league_row(ann)[1] == 1


@pytest.mark.parametrize("locks_first", [True, False])
def test_a_phone_that_went_silent_before_the_start_is_not_rated_for_it(server, locks_first):
    (ann,) = server.seat(1, 2, start=False, rated=True, hands=1)
    bob = server.join("Bob", heartbeats=True)
    bob.do("sit", table="t")
    server.wait(12)
    ann.do("start", fill=True)
    if not locks_first:
        bob.do("ping")
    ann.play_on()
    server.wait(200)
    assert ann.view.match_ended.gave_up == [1]
    assert league_row(server.resume(bob))[1] == (not locks_first)


@pytest.mark.parametrize("way", ["closes", "is replaced"])
def test_a_frozen_client_that_never_answered_the_deal_is_not_rated_for_it(server, way):
    (ann,) = server.seat(1, 2, start=False, rated=True, hands=1, turn_seconds=5)
    bob = server.join("Bob", contributes=True)
    bob.do("sit", table="t")
    server.wait(3)
    ann.do("start", fill=True)
    ann.play_on()
    server.wait(3)
    if way == "closes":
        bob.drop()
    else:
        server.wait(20)
        bob = server.resume(bob)
    server.wait(200)
    assert ann.view.match_ended.gave_up == [1] and not league_row(server.resume(bob))[1]


def test_missing_the_start_is_no_licence_to_leave_later(server):
    (ann,) = server.seat(1, 2, start=False, rated=True, hands=2)
    bob = server.join("Bob", heartbeats=True)
    bob.do("sit", table="t")
    server.wait(20)
    ann.do("start", fill=True)
    server.wait(6)
    assert bob.hung_up
    finish_hand([ann, bob := server.resume(bob)])
    bob.do("leave")
    ann.play_on()
    server.wait(200)
    assert ann.view.match_ended.gave_up == [1] and league_row(bob)[1] == 1


def test_ending_a_rated_match_does_not_make_a_short_absence_a_forfeit(server):
    ann, bob = server.seat(2, 1, rated=True)
    bob.drop()
    server.wait(31)
    for _ in range(4):
        ann.move()
    finish_hand([ann, bob := server.resume(bob)])
    ann.do("end")
    assert bob.view.match_ended.stand_in_moves[1] > 3 and bob.view.match_ended.gave_up == [0]
