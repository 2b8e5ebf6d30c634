"""Reviews and practice tables. The coach's process is played by hand, for speed."""

import random
from itertools import islice

import msgspec
import pytest

from fantan_boards.scene import Scene
from fantan_boards.tips import tip_for
from fantan_bots.coach.judging import judge_hand
from fantan_bots.strategies.levels import at_level
from fantan_protocol.messages.coach import Decision, Expectation, HandReview, Mistake, Tally
from fantan_protocol.net.framing import decode, encode
from fantan_rules import CARD_GAMES, GAMES, Sight, parse_move, seen_by, view_after
from fantan_rules.records.playback import play_back
from fantan_server.bots.coach import MOST_WAITING, MOST_WAITING_EACH
from fantan_server.runners import practice
from tests.server.bench import finish_hand, mover

SCREEN = {"understands": ["variants", "boards"], "reviews": True}


@pytest.fixture
def server(make_server):
    server = make_server(request_burst=1000)
    server.coaches = False
    return server


def answer_next(server, board=None):
    """Returns what the coach was asked."""
    job, tally = server.router.coach.next_job(), Tally(1, "chips", 3.5, -1.5, 1)
    mistakes = [Mistake(5, "", "", board, None, None, {})] if board else []
    decisions = [Decision(5, "", "pass", 1.5, True, "")]
    review = HandReview("", 0, tally, tally, decisions, mistakes, [Expectation(0, 0.0)], "")
    server.router.coach.finish(job, encode(review)[:-1])
    server.settle()
    return decode(job.order[:-1])


def one_hand(server, game="sevens", **options):
    clients = server.seat(3, game=game, hello=SCREEN, **options)
    finish_hand(clients)
    return clients, clients[0].of_type("hand_ended")[0]["record"]


def test_a_review_is_of_your_last_hand_and_seat_and_is_made_once(server):
    (ann, bob, _), record = one_hand(server)
    for asker in (bob, bob):
        asker.post(type="review_hand")
    assert bob.do("ping") and not bob.of_type("hand_review")
    assert answer_next(server) == {"type": "judge", "record": record, "seat": 1, "language": "en"}
    assert server.router.coach.next_job() is None
    first = bob.of_type("hand_review")[0]
    again = ann.do("review_hand", seat=1, so_far=first["so_far"])
    assert len(bob.of_type("hand_review")) == 2 and again["hands"] == 1
    assert again["so_far"]["sentence"].startswith("P1 won 4 chips. That is the total for 2 hands.")


def test_no_hand_in_play_is_reviewed_or_tried_again(server):
    clients = server.seat(3, hello=SCREEN, replay=True)
    ann, stranger = clients[0], server.join("Zed")
    assert ann.refused("review_hand") == "unknown_match"
    finish_hand(clients)
    record = ann.of_type("hand_ended")[0]["record"]
    ann.do("replay", dealer=0)
    server.wait(31)
    assert ann.refused("review_hand", hand_number=2) == "unknown_match"
    assert ann.refused("review_hand", hand_number=1) == "wrong_state"
    assert stranger.refused("review_hand", record=record, seat=0) == "wrong_state"
    assert stranger.refused("try_again", match=ann.info.match, index=0) == "wrong_state"
    assert stranger.refused("review_hand", seat=0) == "unknown_match"


def test_a_rated_player_cannot_consult_the_coach_by_a_record_in_mid_hand(server):
    clients, record = one_hand(server, rated=True)
    for client in clients:
        client.do("ready")
    assert mover(clients).refused("review_hand", record=record) == "wrong_state"
    clients[0].post(type="review_hand")
    assert answer_next(server)["record"] == record


def test_a_record_that_cannot_be_judged_is_told_why(server):
    (ann, *_), record = one_hand(server)
    for change, why in [
        ({"moves": record["moves"][:-1]}, "The hand is not finished."),
        ({"moves": ["KH"]}, "The move at index 0 is illegal"),
        ({"game": "bank"}, "The bank game"),
        ({"game": "whist"}, "There is no game 'whist'"),
        ({"chips": [2**62] * 3}, "totals come to more than"),
    ]:
        refusal = ann.ask("review_hand", record=record | change)
        assert (refusal["code"], why in refusal["message"]) == ("bad_record", True), refusal
    assert ann.refused("review_hand", seat=3) == ann.refused("review_hand", seat=-1) == "bad_seat"
    zed = server.join("Zed")
    assert zed.refused("review_hand", record=record) == "bad_seat"
    assert zed.refused("try_again", record=record, index=len(record["moves"])) == "bad_field"
    assert zed.refused("learn", game="british") == "unknown_game"
    assert ann.refused("learn") == "already_at_table"


def test_askers_take_turns_and_the_queue_is_bounded(server):
    _, record = one_hand(server)
    askers = [server.join("A", f"192.0.2.{n}") for n in range(MOST_WAITING // MOST_WAITING_EACH)]
    for number, asker in enumerate(askers):
        for pool in range(MOST_WAITING_EACH):
            asker.post(type="review_hand", record=record | {"pool": pool * 10 + number}, seat=0)
        assert asker.refused("review_hand", record=record, seat=1) == "coach_busy"
    refusal = server.join("Late").ask("review_hand", record=record, seat=1)
    assert (refusal["code"], refusal["retry_seconds"]) == ("coach_busy", 5)
    askers[1].drop()
    assert [answer_next(server)["record"]["pool"] for _ in range(5)] == [0, 2, 3, 4, 10]


def test_a_coach_that_fails_is_asked_afresh(server):
    (ann, *_), _ = one_hand(server)
    ann.post(type="review_hand")
    server.router.coach.finish(server.router.coach.next_job(), None)
    ann.post(type="review_hand")
    answer_next(server)
    assert [each["type"] for each in ann.seen[-2:]] == ["error", "hand_review"]


@pytest.mark.parametrize("game", CARD_GAMES)
def test_trying_again_puts_you_where_you_were(server, game):
    clients = server.seat(3, game=game)
    for _ in range(7):
        mover(clients).move()
    before = msgspec.to_builtins(mover(clients).view)
    finish_hand(clients)
    zed = server.join("Zed", **SCREEN)
    zed.do("try_again", match=clients[0].info.match, hand_number=1, index=7)
    now = msgspec.to_builtins(zed.view)
    assert now | {"options": None} == before | {"options": None}
    assert zed.prompt and zed.table.board.tip.text.startswith("Last time you")


def test_a_retry_comes_from_a_review_and_leaves_no_trace(server):
    (ann, *_), record = one_hand(server, hands=1)
    ann.post(type="review_hand")
    answer_next(server, ann.table.board)
    request = ann.of_type("hand_review")[0]["mistakes"][0]["try_again"]
    lists = ("list_leaders", "list_matches", "list_tables")
    zed = server.join("Zed", **SCREEN)
    before = [zed.do(each) | {"re": 0} for each in lists]
    zed.do(request.pop("type"), **request)
    assert [past.move for past in zed.view.history] == record["moves"][:5]
    assert ann.refused("watch", table=zed.info.name) == "unknown_table"
    assert {zed.refused(each) for each in ("stand", "end", "configure")} == {"wrong_state"}
    zed.move(record["moves"][5])
    assert "That is what you did last time. The coach would pass." in zed.table.board.tip.text
    zed.play_on()
    server.wait(100)
    assert zed.table.board.tip.text.startswith("This time you")
    assert zed.view.match_ended.score is None and not zed.info.evening
    assert not zed.view.hand_ended.record.proof
    assert zed.refused("show_hand", hand_number=1) == "unknown_match"
    assert [zed.do(each) | {"re": 0} for each in lists] == before
    zed.plays = False
    zed.do("rematch")
    assert len(zed.view.history) == 5 and zed.prompt
    zed.do("leave")
    assert len(server.router.tables.present) == 1 and not len(server.router.bots.roster)


def test_a_stand_ins_moves_before_a_retry_do_not_become_the_learners(server):
    _, record = one_hand(server, hands=1)
    zed = server.join("Zed", **SCREEN)
    zed.do("try_again", record=record | {"stand_in_moves": [2, 8]}, index=5)
    zed.play_on()
    server.wait(100)
    assert zed.view.hand_ended.record.stand_in_moves == [2]


def test_a_hint_in_a_lesson_names_the_lessons_move(server):
    ann = server.join("Ann", **SCREEN)
    ann.do("learn")
    for move in ("7D", "8H", "8S", "JH"):
        hint = ann.do("hint", prompt=ann.prompt.number)
        assert hint["move"] == ann.table.board.tip.move == move
        ann.move(move)
        server.wait(3)


def test_nobody_is_said_to_play_on_after_the_learners_last_card(server):
    ann = server.join("Ann", **SCREEN)
    ann.do("learn")
    while not ann.view.hand_ended:
        ann.move(ann.table.board.tip.move or ann.do("hint", prompt=ann.prompt.number)["move"])
        server.wait(3)
    assert ann.view.hand == []
    assert ann.of_type("played")[-1]["board"]["tip"]["title"] == "You are out"


def test_a_lesson_outlasts_a_drop_but_not_a_restart(server):
    ann = server.join("Ann", **SCREEN)
    ann.do("learn")
    ann.move()
    server.wait(3)
    tip = ann.table.board.tip
    ann.drop()
    assert server.resume(ann, **SCREEN).table.board.tip == tip
    server.crash_and_restart()
    assert server.resume(ann).table is None
    assert not server.stores.transaction.rows("SELECT * FROM moves")


def test_a_practice_table_that_nobody_comes_back_to_closes(make_server):
    server = make_server(solo=True, grace_seconds=None, expiry_seconds=None)
    for plays in (False, True):
        ann = server.join("Ann")
        ann.plays = plays
        ann.do("learn")
        server.wait(100)
        ann.drop()
        server.wait(practice.WAIT_SECONDS + 1)
        assert len(server.router.tables.present) == 0


def test_the_bank_lesson_follows_the_round(server):
    ann = server.join("Ann", **SCREEN)
    ann.do("learn", game="bank")
    titles = [ann.table.board.tip.title]
    for ready in (False, True):
        bets = [{"kind": "fan", "win": [2], "stake": 4}]
        ann.do("bet", prompt=ann.prompt.number, bets=bets, ready=ready)
        titles.append(ann.table.board.tip.title)
    server.wait(2)
    assert titles == ["Place a bet", "Say ready", "The others bet"]
    assert f"bets on {ann.table.board.bank.number} win" in ann.table.board.tip.text
    assert ann.table.board.standings.headline == "The practice is over, and counts for nothing"


def test_every_other_game_says_how_it_differs(server):
    about = {game["name"]: game["about"] for game in server.join("A", **SCREEN).seen[0]["games"]}
    assert {name for name in about if "difference" not in about[name]} == {"sevens"} < set(GAMES)
    assert {name for name in about if "has_lesson" in about[name]} == {"sevens", "bank"}


def take_lesson(choose):
    """Against the real opponents. Returns the tips at the learner's turns, and the hand."""
    lesson, opponent, tips = practice.lesson("sevens"), at_level(1), []
    hand = lesson.terms.game.start(lesson.terms.rules, lesson.deal)
    views = [view_after("sevens", lesson.terms.options, Sight(s), hand.opening) for s in range(4)]
    while True:
        if hand.turn in (0, 1, None):
            tip = tip_for(Scene(views[0], ()), lesson.practice)
            assert 0 < len(tip.text) <= 222
        if hand.ending:
            return tips, hand
        prompt = hand.prompt(hand.turn)
        if hand.turn:
            move = opponent.choose(prompt, views[hand.turn])
        else:
            assert tip.move in (None, *prompt.moves)
            tips.append(tip)
            move = choose(tip, prompt)
        for happening in hand.play(hand.turn, parse_move(move)):
            for view in views:
                view.apply(seen_by(happening, Sight(view.seat)))


def test_the_lesson_teaches_its_five_things_to_one_who_follows_it_and_they_win():
    tips, hand = take_lesson(lambda tip, prompt: tip.move or prompt.moves[0])
    assert [(tip.title, tip.move) for tip in tips if "of 5" in tip.title] == [
        ("Open with a seven (1 of 5)", "7D"),
        ("Build on a row (2 of 5)", "8H"),
        ("Open the way (3 of 5)", "8S"),
        ("Hold back a card that blocks (4 of 5)", "JH"),
        ("Pass when stuck (5 of 5)", "pass"),
    ]
    assert (hand.ending.winner, len(tips)) == (0, 14)
    record = hand.record()
    taught = islice(judge_hand(record, play_back(record), 0), 4)
    assert [turn.loss for turn in taught] == [0] * 4, "the review faults the lesson's advice"


def test_the_lesson_copes_with_any_legal_move():
    rng = random.Random(0)
    learners = [lambda _, prompt: rng.choice(prompt.moves)] * 15
    for learner in [lambda _, prompt: prompt.moves[-1], *learners]:
        taught = [tip.title[:-9] for tip in take_lesson(learner)[0] if "of 5" in tip.title]
        assert len(set(taught)) == len(taught) >= 2
