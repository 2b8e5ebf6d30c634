"""Applying an event's `changes` always gives the board that would be drawn from nothing."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import convert
from msgspec.structs import replace

from fantan_boards.board import board_of
from fantan_boards.guide import guide_to
from fantan_boards.scene import Scene
from fantan_protocol.language import speaking
from fantan_protocol.messages.changes import Reasons, changed
from fantan_protocol.messages.game import Prompt
from fantan_rules import CARD_GAMES, GAMES
from tests.protocol.playouts import random_options
from tests.server.bench import Server, advised, finish_hand, mover

WHOLE = {"understands": ["boards"]}
CHANGES = {"understands": ["boards", "changes"]}


def check(client):
    """The client's own view knows nothing of the presenter."""
    table = client.table
    if table.view is None:
        assert table.board is None
        return
    names = [sitter.name for sitter in table.table.seats]
    scene = Scene(table.view, names, table.table.practice or None)
    with speaking(client.peer.language):
        assert table.board == board_of(scene, table.board.news)
        if client.prompt:
            assert whole_guide(client) == guide_to(client.prompt, scene)


def whole_guide(client):
    reasons = Reasons()
    prompts = [reasons.restored_to(convert(each, Prompt)) for each in client.of_type("prompt")]
    return prompts[-1].guide


def news(client):
    shown = filter(None, (each.get("changes") or each.get("board") for each in client.seen))
    line = {"style": "", "card": None}
    return [[line | {"text": it["moved"][-1]}] if "moved" in it else it["news"] for it in shown]


def move_at_random(clients, rng):
    up = mover(clients)
    if not up.prompt.betting:
        return up.move(rng.choice(up.prompt.moves))
    bets = [{"kind": "fan", "win": [rng.randint(1, 4)], "stake": 1}] * rng.randrange(3)
    return up.ask("bet", prompt=up.prompt.number, bets=bets, ready=rng.random() < 0.5)


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=2)
@given(seed=st.integers(0, 2**32))
def test_changes_give_the_whole_board(tmp_path_factory, name, seed):
    rng, server = random.Random(seed), Server(tmp_path_factory.mktemp("journal"))
    options = random_options(GAMES[name], rng) | {"hands": 2}
    if name in CARD_GAMES:
        options["open_hands"] = rng.random() < 0.5
    clients = server.seat(2, rng.randint(1, 3), name, hello=CHANGES, **options)
    watchers = [server.join("Whole", **WHOLE), server.join("Parts", **CHANGES)]
    watchers.append(server.join("Pupu", language="fi", **CHANGES))
    for watcher in watchers:
        watcher.do("watch", table="t")
    for _ in range(45):
        if clients[0].info.state != "playing":
            clients[0].do("rematch")
        elif rng.random() < 0.05:
            hello = rng.choice([WHOLE, CHANGES]) | {"language": rng.choice(["en", "fi", "ar"])}
            clients[1] = server.resume(clients[1], **hello)
        elif rng.random() < 0.01:
            clients[0].do("restart")
        else:
            move_at_random(clients, rng)
        for client in [*clients, *watchers]:
            check(client)
    assert news(watchers[0]) == news(watchers[1])
    server.stores.close()


@pytest.mark.parametrize("game", ["sevens", "bank"])
def test_changes_keep_a_lessons_tip_and_survive_starting_again(server, game):
    ann = server.join("Ann", **CHANGES)
    ann.do("learn", game=game)
    for again in (False, True):
        if again:
            ann.do("rematch")
        while ann.info.state == "playing":
            check(ann)
            assert ann.table.board.tip
            ann.move() if ann.prompt else server.wait(5)


def test_a_seat_that_changes_hands_is_renamed_on_every_board(server):
    (ann,) = server.seat(1, 2, hello=CHANGES)
    cy = server.join("Cy", **CHANGES)
    cy.do("watch", table="t")
    cy.do("claim", seat=2)
    ann.do("consent", player=cy.id, yes=True)
    assert ann.table.board.seats[2].name == "Cy" and cy.table.board.cards.hand
    check(ann)
    check(cy)


def test_a_new_match_may_change_what_lies_open_to_a_viewer(server):
    (ann,) = server.seat(1, 2, hello=CHANGES, hands=1, open_hands=True)
    finish_hand([ann])
    server.join("Cy").do("sit", table="t", seat=2)
    ann.do("rematch")
    assert [bool(seat.cards) for seat in ann.table.board.seats] == [True, True, False]
    check(ann)


def test_only_the_first_deal_has_a_whole_board_and_a_move_has_what_it_changed(server):
    clients = server.seat(4, game="british", hands=2, hello=CHANGES)
    up = mover(clients)
    seat, onlooker = up.table.seat, clients[up.table.seat - 1]
    up.move("7D")
    assert onlooker.of_type("played")[0]["changes"] == {
        "moved": [seat, "7D", (seat + 1) % 4, ["played 7♦", "7♦"], f"P{seat} played 7♦"],
        "status": f"P{(seat + 1) % 4} to play.",
        "cards.fits": ["7S", "7H", "6D", "8D", "7C"],
    }
    finish_hand(clients)
    assert [event["type"] for event in onlooker.seen if event.get("board")] == ["dealt"]
    prompts = up.of_type("prompt")
    held = sum(len(prompt["hand"]) for prompt in prompts)
    assert sum(len(prompt["guide"]["why_not"]) for prompt in prompts) < held / 2


def test_a_tunnel_that_closes_one_way_strands_no_card_that_was_played(server):
    clients = server.seat(3, game="shichi-narabe", hello=CHANGES, hands=1, tunnel="one-way")
    while clients[0].info.state == "playing":
        up = mover(clients)
        up.move(advised(up.prompt.moves))
        check(up)
        played = {event["card"] for event in up.of_type("played")}
        assert not played.intersection(up.table.board.cards.stranded)
    assert any(event["changes"].get("cards.rows") for event in up.of_type("played"))


def test_the_pass_that_takes_a_last_chip_shows_the_seat_as_out(server):
    clients = server.seat(3, hello=CHANGES, level=1, stalling=True)
    while not clients[0].of_type("hand_ended"):
        up = mover(clients)
        up.move(up.prompt.moves[-1])
    seat = (last := up.of_type("passed")[-1])["seat"]
    assert last["changes"][f"seats.{seat}.is_out"] is True
    check(up)


def test_a_part_that_a_later_release_adds_is_passed_over_and_nonsense_is_not(server):
    (ann,) = server.seat(1, 2, hello=CHANGES)
    board = ann.table.board
    later = {"weather": "fine", "cards.jokers.0": "red", "status": "Go"}
    assert changed(board, later) == replace(board, status="Go")
    for nonsense in ({"seats.9.count": 1}, {"seats.0.count": "many"}, {"seats.x.count": 1}):
        with pytest.raises((LookupError, TypeError, ValueError)):
            changed(board, nonsense)
