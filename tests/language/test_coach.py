"""All that the coach says is in the catalogue."""

import random

import msgspec
import pytest
from trio.testing import memory_stream_pair

from fantan_boards.languages import PSEUDO
from fantan_boards.scene import Scene
from fantan_boards.tips import tip_for
from fantan_boards.verdicts import summed
from fantan_bots.coach import judging, review
from fantan_bots.coach.measuring import Measure
from fantan_bots.coach.reasons import reason_for
from fantan_bots.runner import server_coach
from fantan_bots.runner.server_bots import ServerBots
from fantan_protocol.language import speaking
from fantan_protocol.messages.coach import LESSON, RETRY, Practice
from fantan_protocol.messages.server_bots import Answer, Consult, Judge, Offer
from fantan_protocol.net.framing import encode, unframe
from fantan_rules import CARD_GAMES, Sight
from tests.bots.test_server_bots import first_turn
from tests.language.pseudo import plain_words
from tests.protocol.playouts import positions, random_hand

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
# Between them they have chips and points, and every kind of move.
GAMES = ["sevens", "play-or-pay", "ristiseiska", "pai-qi"]


def views(game, seed):
    """Seat 0's view before each move of a random hand, and at its end."""
    match = random_hand(game, rng := random.Random(seed))
    for _ in positions(match, rng):
        yield match.view(Sight(0))
    yield match.view(Sight(0))


def missed(texts):
    assert all(texts) and len(set(texts)) > 5
    return plain_words("\n".join(texts), NAMES)


def words_of(tips):
    return [text for tip in tips for text in (tip.title, tip.text)]


@pytest.mark.parametrize("game", ["sevens", "bank"])
def test_a_lesson_is_translated_although_it_was_given_in_english_before(game):
    def tips():
        for seed in range(4):
            for view in views(game, seed):
                if view.options.get("odds") != "macau":
                    yield tip_for(Scene(view, NAMES), Practice(LESSON))

    assert missed(words_of(tips()))
    with speaking(PSEUDO):
        assert missed(words_of(tips())) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_retry_is_translated(game):
    *before, last = views(game, 0)
    moves = {past.move.partition(" ")[0]: past.move for past in last.history if past.seat == 0}
    practices = [
        Practice(RETRY, 3, played, best, result)
        for played in moves.values()
        for best, result in ((None, -2), (last.history[3].move, 0), (played, 1))
    ]
    with speaking(PSEUDO):
        scenes = [Scene(view, NAMES) for view in (before[3], before[4], last)]
        assert missed(words_of(tip_for(s, each) for s in scenes for each in practices)) == []


def test_the_reasons_for_hints_are_translated():
    reasons = []
    with speaking(PSEUDO):
        for game in CARD_GAMES:
            match = random_hand(game, rng := random.Random(1))
            for hand in positions(match, rng):
                move, *others = rng.sample(moves := hand.prompt(hand.turn).moves, len(moves))
                reasons.append(reason_for(match.view(Sight(hand.turn)), move, NAMES, *others[:1]))
        reasons.append(reason_for(next(views("bank", 0)), "ready"))
    assert missed(reasons) == []


async def test_each_hint_is_in_the_language_of_whoever_asked(nursery):
    (ours, theirs), turn = memory_stream_pair(), first_turn("sevens", is_choice=False)
    for number, tag in enumerate([PSEUDO.tag, "en", "tlh"]):
        await ours.send_all(encode(Consult(number, *turn, for_stand_in=False, language=tag)))
    nursery.start_soon(ServerBots(theirs).run, "secret", 0)
    received = b""
    while received.count(b"\n") < 4:
        received += await ours.receive_some()
    decode = msgspec.msgpack.Decoder(Offer | Answer).decode
    _, pseudo, english, unknown = (decode(unframe(line)) for line in received.split(b"\n")[:-1])
    assert pseudo.reason and plain_words(pseudo.reason) == []
    assert english.reason == unknown.reason == "None of your cards fits."


@pytest.mark.parametrize("game", [*GAMES, "shichi-narabe", "cinquillo"])
def test_a_review_is_translated(game, monkeypatch):
    def measure(prompt, _view, played):
        """Every size of loss comes up, with no search."""
        best, ordinary = rng.choice(prompt.moves), rng.choice(prompt.moves)
        losses = (0 if move == best else rng.choice([0.1, 2.0]) for move in (played, ordinary))
        return Measure(best, ordinary, rng.uniform(-9, 0), *losses)

    monkeypatch.setattr(judging, "measure", measure)
    monkeypatch.setattr(review, "expected_result", lambda view, move: 0.0)
    monkeypatch.setattr(review, "par_of", lambda record: [0.0])
    texts, so_far = [], None
    for seed in range(4):
        match = random_hand(game, rng := random.Random(seed))
        list(positions(match, rng))
        record = match.hand.record()
        record.names, record.hand_number = NAMES[: len(record.hands)], seed or None
        record.stand_in_moves, record.replay = list(range(8 * seed)), seed == 1
        found = server_coach.answer(Judge(record, 0, PSEUDO.tag))
        with speaking(PSEUDO):
            so_far = summed(so_far, found.tally, "Ann")
        texts += [found.title, found.chart_title, found.tally.sentence, so_far.sentence]
        texts += [*found.notes, *(each.text for each in found.decisions), *words_of(found.mistakes)]
        texts += [*words_of(found.good_moves), *filter(None, [found.tally.advice])]
        for board in (mistake.board for mistake in found.mistakes):
            texts += [board.progress, board.status, *(line.text for line in board.news)]
    assert missed(texts) == []
