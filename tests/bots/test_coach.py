"""A review's figures. Whether they are right on average is for tests/benchmarks/coach.py."""

from itertools import islice
from types import SimpleNamespace

import pytest
from msgspec.structs import astuple, replace

from fantan_boards.verdicts import summed
from fantan_bots.coach import judging, measuring
from fantan_bots.coach import review as reviewing
from fantan_bots.coach.charging import Charges, Credits, going_out
from fantan_bots.coach.habits import habit_of
from fantan_bots.coach.judging import judge_hand
from fantan_bots.coach.measuring import Measure
from fantan_bots.coach.review import review
from fantan_bots.par import par_of
from fantan_bots.strategies.master import MoveValue
from fantan_bots.strategies.passes import MOST_PAID_PASSES
from fantan_bots.strategies.steady import Steady
from fantan_protocol.cards import DECK
from fantan_protocol.messages.coach import Habit, Parts, Tally
from fantan_protocol.messages.view import View
from fantan_rules import GAMES, Deal, Sight, parse_move, view_after
from fantan_rules.records.playback import play_back
from tests.benchmarks.coach import Advised, play


def played_out(hands, first_moves=(), chips=100, **options):
    """The record of a hand of sevens, in which seat 0 leads and all then play their first card."""
    game, seats = GAMES["sevens"], len(hands)
    hand = game.start(game.rules(options), Deal(seats - 1, [chips] * seats, 0, hands))
    given = iter(first_moves)
    while not hand.ending:
        hand.play(hand.turn, parse_move(next(given, None) or hand.prompt(hand.turn).moves[0]))
    return hand.record()


def dealt(seats):
    """In deck order, so seat 0 has the low spades up to its seven, and needs nobody's help."""
    cards = iter(DECK)
    return [list(islice(cards, len(DECK[seat::seats]))) for seat in range(seats)]


@pytest.fixture
def script(monkeypatch):
    """Sets what the searches find, as a function of the move played."""
    monkeypatch.setattr(reviewing, "expected_result", lambda view, move: 0.0)
    return lambda found: monkeypatch.setattr(
        judging, "measure", lambda prompt, view, played: found(played)
    )


def first_view(game, hand, **options):
    """Seat 0 has the hand, and the two others share the rest of the deck."""
    game = GAMES[game]
    rest = [card for card in game.deck.cards if card not in hand]
    options = game.options_in_force(options)
    totals = [game.scoring.starting_total(game.rules(options))] * 3
    going = game.start(game.rules(options), Deal(2, totals, 0, [hand, rest[::2], rest[1::2]]))
    return view_after(game.name, options, Sight(0), going.opening)


def test_a_needless_fine_is_a_mistake_and_the_figures_add_up():
    record = played_out(dealt(8), ["pass"])
    found = review(record, 0)
    first, result = found.decisions[0], record.result.chips[0] - 100
    assert (first.index, first.played, first.best, first.is_mistake) == (0, "pass", "7S", True)
    assert first.loss > 5
    assert found.tally.skill == pytest.approx(-sum(each.loss for each in found.decisions))
    assert found.tally.luck + found.tally.skill == pytest.approx(result)
    deal, played, rest = astuple(found.tally.parts)
    assert deal == round(par_of(record)[0], 2) and deal + played + rest == pytest.approx(result)
    assert played == pytest.approx(sum(each.gain for each in found.decisions))
    assert first.gain == -first.loss, "an ordinary player would not have passed"
    assert found.tally.habits[0].kind == "needless_passes"
    assert (found.chart[0].is_mistake, found.chart[-1].value) == (True, result)
    mistake = found.mistakes[0]
    assert (mistake.index, mistake.played_card, mistake.best_card) == (0, None, "7S")
    assert [seat.cards for seat in mistake.board.seats] == [record.hands[0], *[None] * 7]


def test_a_move_that_was_made_for_the_seat_is_not_its_players_mistake():
    record = played_out(dealt(8), ["pass"])
    record.names, record.stand_in_moves = ["Ann", *"BCDEFGH"], [0, 1]
    found = review(record, 0)
    assert [each.index for each in found.decisions[:2]] == [8, 16]
    assert found.decisions[0].text.startswith("Turn 2: played the 7♠")
    assert 0 not in [each.index for each in found.mistakes] and not found.chart[0].is_mistake
    assert found.tally.skill == pytest.approx(-sum(each.loss for each in found.decisions))
    assert found.tally.luck + found.tally.skill == pytest.approx(record.result.chips[0] - 100)
    assert found.notes == [
        f"Somebody else made 1 of this seat's {len(found.decisions) + 1} choices. Only those that "
        "Ann made are judged."
    ]


def test_a_latecomer_is_charged_in_full_for_a_chance_that_was_missed_before(script):
    script(lambda _: Measure("7S", "7S", 9.0, 2.0))
    record = played_out(dealt(8), ["pass"] * 8 * 3, chips=900)
    record.stand_in_moves = [0]
    turns = islice(judge_hand(record, play_back(record), 0), 3)
    assert [turn.loss for turn in turns] == [0, 2.0, 0]


def test_a_hand_that_a_stand_in_played_throughout_is_all_luck():
    record = played_out(dealt(8), ["pass"])
    record.stand_in_moves = list(range(len(record.moves)))
    found, result = review(record, 0), record.result.chips[0] - 100
    assert (found.decisions, found.mistakes) == ([], [])
    assert (found.tally.luck, found.tally.skill, found.tally.mistakes) == (result, 0, 0)
    assert len(found.chart) > 2 and found.chart[-1].value == result
    assert found.notes == ["Somebody else made every choice for this seat, so none is judged."]


def test_the_same_view_gives_the_same_figures_whatever_the_hidden_cards():
    hands, swap = [list(DECK[(seat + 2) % 4 :: 4]) for seat in range(4)], {"AS": "KC", "KC": "AS"}
    assert not swap.keys() & hands[0]
    one = played_out(hands, ["pass"])
    other = played_out([[swap.get(card, card) for card in hand] for hand in hands], one.moves[:9])
    assert one.hands != other.hands
    turns = [list(islice(judge_hand(each, play_back(each), 0), 3)) for each in (one, other)]
    assert turns[0] == turns[1] and turns[0][0].loss


def test_a_won_hand_is_charged_no_more_than_its_paid_passes_could_have_gained():
    """The win is safe on the last four turns, and each search finds the same chips to be had."""
    record = play(GAMES["sevens"], 26, Steady()).record()
    record.stand_in_moves = list(range(len(record.moves) - 4 * 4))
    missed = list(judge_hand(record, play_back(record), 0))
    assert record.result.winner == 0 and sum(turn.best == "pass" for turn in missed) > 1
    # A pass brings at most a chip from each of the three others.
    assert 0 < sum(turn.loss for turn in missed) <= 3 * MOST_PAID_PASSES + 0.5


@pytest.mark.parametrize(
    ("misses", "charged"),
    [
        # The chance is back at each turn, so it was lost only once.
        ([("pass", 18.3, 3.3)] * 4, [3.3, 0, 0, 0]),
        ([("pass", 18, 3), ("pass", 20, 5)], [3, 2]),
        # What each delay cost does not come back.
        ([("8S", 10, 2), ("8S", 8, 2), ("8S", 6, 2)], [2, 2, 2]),
        ([("8S", 10, 2), ("6H", 10, 2)], [2, 2]),
    ],
)
def test_a_chance_is_charged_once(misses, charged):
    view, charges = first_view("sevens", DECK[:17]), Charges()
    assert [charges.charge(view, *miss) for miss in misses] == charged


def test_keeping_a_card_back_is_credited_once_and_only_if_it_is_not_played_too_soon():
    gains = Credits()
    assert [gains.credit("9C", gain) for gain in (2, 2, 3, -1)] == [2, 0, 1, -1]
    assert (gains.take_back("9C", 2.5), gains.take_back("4H", 2.5)) == (-2.5, 0)


def test_a_hands_losses_end_at_what_going_out_would_gain():
    view, charges = first_view("british", DECK[26:43]), Charges()
    assert [charges.charge(view, best, -1.0, 2.0) for best in ("8S", "6H", "9C")] == [2, 1, 0]
    # The two others' antes, and a chip for each of their cards.
    assert going_out(first_view("sevens", DECK[:17])) == 2 + 35
    assert (
        going_out(
            first_view("cinquillo", list(GAMES["cinquillo"].deck.cards[14:28]), scoring="winner")
        )
        == 5 + 26
    )


@pytest.mark.parametrize(
    ("game", "worse", "loss"),
    [
        ("sevens", MoveValue("8S", -7.0, 0, 2.0, 0.1), 2.0),
        ("sevens", MoveValue("8S", -7.0, 0, 0.2, 0.3), 0),
        # Points that the move spares the others are not the seat's own loss.
        ("pai-qi", MoveValue("8S", -7.0, 0, 11.6, 0.1), 0.5),
        ("pai-qi", MoveValue("8S", -6.0, 0, 11.6, 0.1), 0),
    ],
)
def test_a_loss_is_the_seats_own_and_beyond_the_noise(game, worse, loss):
    assert measuring._loss(worse, MoveValue("6S", -6.5, 0, 0, 0), View(game, {}, 0)) == loss


def test_advice_that_the_second_search_does_not_bear_out_is_not_given(monkeypatch):
    values = [MoveValue("pass", 3.0, 0, 0, 0), MoveValue("7S", 1.0, 0, 2.0, 0.1)]
    monkeypatch.setattr(measuring, "analyse", lambda *_, stalls: SimpleNamespace(values=values))
    record = played_out(dealt(8), ["pass"])
    turn = next(judge_hand(record, play_back(record), 0))
    assert (turn.best, turn.loss) == ("pass", 0)


def test_following_the_hints_is_no_mistake_however_late_in_a_long_hand():
    hand = play(GAMES["play-or-pay"], 5, Advised(), seats=3)
    turns = list(judge_hand(hand.record(), play_back(hand.record()), 0))
    assert sum(turn.is_choice for turn in turns[20:]) > 1
    assert all(turn.best == turn.played and not turn.loss for turn in turns)


def test_stalling_adds_turns_but_no_searches(monkeypatch):
    searched, judge = [], judging.measure
    monkeypatch.setattr(judging, "measure", lambda *args: searched.append(args) or judge(*args))
    record = played_out(dealt(8), ["pass"] * 8 * 30, chips=900)
    turns = list(islice(judge_hand(record, play_back(record), 0), 30))
    assert len(searched) == 2 and all(turn.best != turn.played for turn in turns)
    assert turns[0].is_mistake and not any(turn.loss for turn in turns[2:])


def test_a_chance_that_is_missed_again_is_one_loss_one_moment_and_one_habit(script):
    script(lambda played: Measure("pass", played, 18.3, 3.3, 3.3))
    found = review(played_out(dealt(8)), 0)
    assert (found.tally.skill, found.tally.mistakes, found.tally.parts.play) == (-3.3, 1, 0)
    assert found.decisions[1].text.endswith(
        "Better to pass. That loss was counted at an earlier turn."
    )
    [moment] = found.mistakes
    assert moment.text.endswith("It was better at turns 2, 3, 4, 5 and 6 too.")
    assert found.tally.habits == [Habit("paid_passes", 3.3, 1, 1, moment.index, 3.3)]


def test_a_habit_counts_the_mistakes_that_the_review_lists_and_no_slight_loss(script):
    losses = {"7S": (9.0, 0.2), "6S": (8.0, 2.0), "5S": (6.0, 1.0)}
    script(lambda played: Measure("pass", played, *losses.get(played, (5.0, 0))))
    found = review(played_out(dealt(8)), 0)
    assert [each.loss for each in found.decisions[:3]] == [0.2, 2.0, 1.0]
    [habit] = found.tally.habits
    assert (found.tally.mistakes, habit.times, habit.loss, habit.worst) == (2, 2, 3.0, 2.0)


def test_a_good_move_beats_an_ordinary_players_and_is_no_mistake(script):
    first = {"7S": Measure("7S", "pass", 9.0, 0, 2.5), "6S": Measure("pass", "5S", 9.0, 1.0, 3.0)}
    script(lambda played: first.get(played, Measure(played, played)))
    found = review(played_out(dealt(8)), 0)
    judged = [(each.gain, each.is_good) for each in found.decisions[:3]]
    assert judged == [(2.5, True), (2.0, False), (0, False)]
    assert (found.tally.parts.play, found.tally.skill, found.tally.good_moves) == (4.5, -1.0, 1)
    [good] = found.good_moves
    assert good.title == "Turn 1 gained about 2.5 chips"
    assert good.text.startswith("Seat 1 played the 7♠.")
    assert good.text.endswith("An ordinary player would pass.")


def test_a_slight_loss_does_not_hide_a_good_move(script):
    first = {"7S": Measure("pass", "6S", 9.0, 0.28, 5.87)}
    script(lambda played: first.get(played, Measure(played, played)))
    found = review(played_out(dealt(8)), 0)
    assert [good.title for good in found.good_moves] == ["Turn 1 gained about 5.6 chips"]
    assert found.decisions[0].text.endswith(
        "That was a good move. Better to pass. The difference is slight."
    )


@pytest.mark.parametrize(
    ("played", "best", "kind"),
    [
        ("7H", "7S", "far_cards"),
        ("7H", "7D", "blockers"),
        ("7D", "7H", "order"),
        ("pass", "7H", "needless_passes"),
        ("7H", "pass", "paid_passes"),
    ],
)
def test_a_mistake_is_of_a_kind(played, best, kind):
    hand = ["7S", "KS", "7H", "7D", "6D", "8D", "9D"]
    assert habit_of(first_view("sevens", hand), played, best) == kind


def test_the_habit_of_a_match_is_the_costliest_in_all_and_leads_to_its_worst_mistake():
    def hand(*mistakes):
        habits = [Habit(kind, loss, 1, 1, index, loss) for kind, loss, index in mistakes]
        return Tally(1, "chips", 0, 0, len(habits), habits=habits)

    total = None
    for tally in (
        hand(("gifts", 4.0, 8), ("leads", 1.0, 0), ("of a later release", 9.0, 4)),
        hand(("leads", 2.5, 12)),
        hand(("leads", 1.5, 4)),
    ):
        total = summed(total, tally, "Ann")
    assert total.habits == [Habit("leads", 5.0, 3, 2, 12, 2.5), Habit("gifts", 4.0, 1, 1, 8, 4.0)]
    assert total.advice.startswith("Leading the wrong card.")
    assert total.advice.endswith("There were 3 such mistakes. That cost about 5.0 chips.")


WON = Tally(1, "chips", 18.3, -3.3, 1, parts=Parts(4.25, 1.25, 9.5), good_moves=2)
TOOK = Tally(1, "points", -1.8, -0.2, 0, parts=Parts(-3.0, -0.1, 1.1))


@pytest.mark.parametrize(
    ("tallies", "sentence"),
    [
        (
            [WON],
            "won 15 chips. The deal was worth +4.3, play +1.3 against an ordinary player's, and "
            "the rest +9.4. There were 2 good moves. There was 1 mistake. In all, the coach's "
            "moves would do about 3.3 chips better.",
        ),
        (
            [WON, TOOK, TOOK],
            "took 4 points. That is the total for 2 hands. Points taken count as a minus. The "
            "deal was worth -6.0, play -0.2 against an ordinary player's, and the rest +2.2. "
            "There was no clear mistake.",
        ),
        (
            [TOOK, Tally(1, "points", 0, 0, 0, points_won=True, parts=Parts(7, 0, -7))],
            "won 0 points. The deal was worth +7.0, play +0.0 against an ordinary player's, and "
            "the rest -7.0. There was no clear mistake.",
        ),
        # A client that knows only luck and skill sends back only those.
        (
            [replace(WON, parts=None, good_moves=0), WON],
            "won 30 chips. That is the total for 2 hands. There were 2 mistakes. In all, the "
            "coach's moves would do about 6.6 chips better.",
        ),
    ],
)
def test_a_tally_in_words(tallies, sentence):
    total = None
    for tally in tallies:
        total = summed(total, tally, "Ann")
    assert total.sentence == f"Ann {sentence}"
