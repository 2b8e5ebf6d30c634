"""A hand's review, ready to draw."""

from fantan_boards.board import board_of
from fantan_boards.narration import recap
from fantan_boards.scene import Scene
from fantan_boards.verdicts import about_move, summed, tenths
from fantan_bots.coach.habits import habit_of
from fantan_bots.coach.judging import JudgedTurn, judge_hand
from fantan_bots.coach.measuring import expected_result
from fantan_bots.coach.reasons import reason_for
from fantan_bots.par import par_of
from fantan_protocol.cards import JOKER
from fantan_protocol.language import listed, marked, sentences, tr, trn
from fantan_protocol.messages.coach import (
    Decision,
    Expectation,
    GoodMove,
    Habit,
    HandReview,
    Mistake,
    Parts,
    Tally,
)
from fantan_protocol.messages.record import Record
from fantan_rules import find_game
from fantan_rules.moves import MOVES, CardMove, Force
from fantan_rules.records.finished import finished_hand, name_of, result_of

# These limits keep a reply small, however long somebody stalled.
_MOST_MISTAKES, _MOST_REPEATS, _MOST_GOOD_MOVES = 20, 5, 5
_CHART_POINTS = 20
_CHART_TITLES = {
    "chips": marked("Chips expected from the hand, turn by turn"),
    "points": marked("Points expected from the hand, turn by turn, as a minus: higher is better"),
    "won": marked("Points expected from the hand, turn by turn"),
}


def review(record: Record, seat: int) -> HandReview:
    """Raises `Refusal`. The server fills in `so_far` and each `try_again` for whoever asked."""
    playback, game, name = finished_hand(record), find_game(record.game), name_of(record, seat)
    turns, unit = list(judge_hand(record, playback, seat)), game.unit
    choices = [turn for turn in turns if turn.is_choice]
    own = [turn for turn in choices if turn.is_own]
    missed = _missed_chances(own)
    good = sorted((turn for turn in own if turn.is_good), key=lambda turn: -turn.gain)
    result, skill = result_of(playback, seat), round(0.0 - sum(turn.loss for turn in own), 2)
    are_won = playback.hand.rules.points_are_won
    figures = Tally(
        hands=1,
        unit=unit,
        luck=round(result - skill, 2),
        skill=skill,
        mistakes=sum(turn.is_mistake for turn in own),
        points_won=are_won,
        parts=_parts(result, par_of(record)[seat] * (-1 if unit == "points" else 1), own),
        good_moves=len(good),
        habits=list(map(_habit, missed)),
    )
    tally = summed(None, figures, name)
    charted = "won" if are_won else unit
    return HandReview(
        title=_title(tr(game.title), record.hand_number or 0, name),
        seat=seat,
        tally=tally,
        so_far=tally,
        decisions=[_decision(turn, unit) for turn in own],
        mistakes=[_mistake(each, record, name, unit) for each in missed],
        good_moves=[_good_move(turn, record, name, unit) for turn in good[:_MOST_GOOD_MOVES]],
        chart=[*_chart(turns), Expectation(len(playback.steps) - 1, float(result))],
        chart_title=tr(_CHART_TITLES[charted]),
        notes=_notes(record, name, choices),
    )


def _parts(result: int, par: float, turns: list[JudgedTurn]) -> Parts:
    deal, play = round(par, 2), round(sum(turn.gain for turn in turns), 2)
    # Adding 0.0 turns -0.0 into 0.0.
    return Parts(deal + 0.0, play + 0.0, round(result - deal - play, 2) + 0.0)


def _habit(chance: list[JudgedTurn]) -> Habit:
    """Slight losses are left out, so that its figures are those of the mistakes in the review."""
    worst, losses = chance[0], [turn.loss for turn in chance if turn.is_mistake]
    kind = habit_of(worst.view, worst.played, worst.best)
    return Habit(kind.value, sum(losses), len(losses), hand=1, index=worst.index, worst=worst.loss)


def _title(game: str, hand: int, name: str) -> str:
    if hand:
        return tr("{game}, hand {number}: {name}", game=game, number=hand, name=name)
    return tr("{game}: {name}", game=game, name=name)


def _chart(turns: list[JudgedTurn]) -> list[Expectation]:
    """A position that is repeated has one point, and a long hand skips turns but no mistake."""
    firsts: dict[object, JudgedTurn] = {}
    for turn in turns:
        firsts.setdefault((turn.position, turn.is_mistake), turn)
    stride = len(firsts) // _CHART_POINTS + 1
    return [
        Expectation(turn.index, _expected(turn), turn.is_mistake)
        for number, turn in enumerate(firsts.values())
        if turn.is_mistake or number % stride == 0
    ]


def _expected(turn: JudgedTurn) -> float:
    return expected_result(turn.view, turn.best) if turn.value is None else turn.value


def _pattern(turn: JudgedTurn) -> str:
    return find_game(turn.view.game).deck.pattern


def _decision(turn: JudgedTurn, unit: str) -> Decision:
    made = about_move(
        turn.played,
        marked("Turn {number}: played the {card}."),
        marked("Turn {number}: gave the {card}."),
        marked("Turn {number}: discarded the {card}."),
        marked("Turn {number}: passed."),
        _pattern(turn),
        marked("Turn {number}: used the joker for the {card}."),
        number=turn.number,
    )
    praise = tr("That was a good move.") if turn.is_good else ""
    if turn.best == turn.played:
        text = sentences(made, praise or tr("Nothing was clearly better."))
    else:
        text = sentences(made, praise, _better(turn), _cost(turn, unit))
    return Decision(
        turn.index,
        turn.played,
        turn.best,
        turn.loss,
        turn.is_mistake,
        text,
        turn.gain,
        turn.is_good,
    )


def _better(turn: JudgedTurn) -> str:
    return about_move(
        turn.best,
        marked("Better to play the {card}."),
        marked("Better to give the {card}."),
        marked("Better to discard the {card}."),
        marked("Better to pass."),
        _pattern(turn),
        marked("Better to use the joker for the {card}."),
    )


def _cost(turn: JudgedTurn, unit: str) -> str:
    if turn.is_mistake and unit == "points":
        return tr("The mistake cost about {loss} points.", loss=tenths(turn.loss))
    if turn.is_mistake:
        return tr("The mistake cost about {loss} chips.", loss=tenths(turn.loss))
    if turn.loss:
        return tr("The difference is slight.")
    return tr("That loss was counted at an earlier turn.")


def _missed_chances(turns: list[JudgedTurn]) -> list[list[JudgedTurn]]:
    """For each move whose miss was a mistake, the turns that missed it, the costliest first."""
    chances: dict[str, list[JudgedTurn]] = {}
    for turn in sorted(turns, key=lambda turn: -turn.loss):
        if turn.best != turn.played:
            chances.setdefault(turn.best, []).append(turn)
    return [chance for chance in chances.values() if chance[0].is_mistake][:_MOST_MISTAKES]


def _made(turn: JudgedTurn, name: str) -> str:
    return about_move(
        turn.played,
        marked("{name} played the {card}."),
        marked("{name} gave the {card}."),
        marked("{name} discarded the {card}."),
        marked("{name} passed."),
        _pattern(turn),
        marked("{name} used the joker for the {card}."),
        name=name,
    )


def _quoted(*advice: str) -> str:
    """A reason speaks to the player, and the reader may be somebody else."""
    return tr('The coach: "{quotation}"', quotation=sentences(*advice))


def _good_move(turn: JudgedTurn, record: Record, name: str, unit: str) -> GoodMove:
    ordinary = about_move(
        turn.ordinary,
        marked("An ordinary player would play the {card}."),
        marked("An ordinary player would give the {card}."),
        marked("An ordinary player would discard the {card}."),
        marked("An ordinary player would pass."),
        _pattern(turn),
        marked("An ordinary player would use the joker for the {card}."),
    )
    reason = reason_for(turn.view, turn.played, record.names or (), instead_of=turn.ordinary)
    figures = {"number": turn.number, "gain": tenths(turn.gain)}
    return GoodMove(
        index=turn.index,
        title=tr("Turn {number} gained about {gain} points", **figures)
        if unit == "points"
        else tr("Turn {number} gained about {gain} chips", **figures),
        text=sentences(_made(turn, name), _quoted(reason), ordinary),
    )


def _mistake(alike: list[JudgedTurn], record: Record, name: str, unit: str) -> Mistake:
    """The first of the turns is shown, and the others are mentioned."""
    turn, *others = alike
    scene = Scene(turn.view, record.names or ())
    reason = reason_for(turn.view, turn.best, scene.names, instead_of=turn.played)
    again = sorted(each.number for each in others)[:_MOST_REPEATS]
    repeats = trn(
        "It was better at turn {turns} too.",
        "It was better at turns {turns} too.",
        len(again),
        turns=listed(again),
    )
    figures = {"number": turn.number, "loss": tenths(turn.loss)}
    latest = list(recap(scene))[1:][-len(scene.seats) + 1 :]
    return Mistake(
        index=turn.index,
        title=tr("Turn {number} cost about {loss} points", **figures)
        if unit == "points"
        else tr("Turn {number} cost about {loss} chips", **figures),
        text=sentences(_made(turn, name), _quoted(_better(turn), reason), repeats if again else ""),
        board=board_of(scene, latest),
        played_card=_card_of(turn.played),
        best_card=_card_of(turn.best),
        try_again={},
    )


def _card_of(move: str) -> str | None:
    """The card that the move takes from the hand."""
    if isinstance(made := MOVES[move], Force):
        return JOKER
    return made.card if isinstance(made, CardMove) else None


def _notes(record: Record, name: str, choices: list[JudgedTurn]) -> list[str]:
    notes = [] if choices else [tr("There was never more than one legal move.")]
    not_own = sum(not turn.is_own for turn in choices)
    if 0 < not_own < len(choices):
        share = trn(
            "Somebody else made {some} of this seat's {count} choice.",
            "Somebody else made {some} of this seat's {count} choices.",
            len(choices),
            some=not_own,
        )
        rule = tr("Only those that {name} made are judged.", name=name)
        notes.append(sentences(share, rule))
    elif not_own:
        notes.append(tr("Somebody else made every choice for this seat, so none is judged."))
    if record.options.get("open_hands") or record.replay:
        notes.append(tr("The other hands may have been known, but the coach takes them as hidden."))
    return notes
