"""A review's figures and mistakes, in words."""

from collections.abc import Sequence

from fantan_boards.verdicts import parts_as_read
from fantan_client.text.describe import pattern_of
from fantan_client.text.words import in_a_row, in_groups, labelled
from fantan_protocol.cards import pretty
from fantan_protocol.language import decimal, sentences, tr, trn
from fantan_protocol.messages.coach import HandReview, Mistake, Tally


def _tenths(figure: float) -> str:
    # Adding 0 turns -0.0 into 0.0.
    return decimal(round(figure, 1) + 0, "0.0;-0.0")


def in_brief(tally: Tally) -> str:
    parts = tally.parts and tr(
        "deal {deal}, play {play}, rest {rest}", **parts_as_read(tally.parts)
    )
    mistakes = trn("{count} mistake", "{count} mistakes", tally.mistakes)
    return in_a_row(parts or "", mistakes if tally.mistakes else tr("no mistake"))


def habit_named(tally: Tally) -> str:
    return tally.advice and labelled(tr("The costliest habit"), tally.advice)


def worst_of_habit(reviews: Sequence[HandReview]) -> tuple[int, Mistake] | None:
    """The worst mistake of a match's costliest habit, after its place among the `reviews`."""
    if not reviews or not (so_far := reviews[-1].so_far).habits:
        return None
    habit = so_far.habits[0]
    # The tally may have begun afresh among the reviews, so hands are counted from its end.
    wanted = len(reviews) - 1 - so_far.hands + habit.hand, habit.index
    every = ((place, each) for place, review in enumerate(reviews) for each in review.mistakes)
    return next(((place, each) for place, each in every if (place, each.index) == wanted), None)


def expectations(review: HandReview) -> str:
    """The review's chart in words, for a screen reader."""
    *turns, end = review.chart
    figures = [_tenths(turn.value) for turn in turns]
    steps = in_groups(
        tr("{figure} (mistake)", figure=figure) if turn.is_mistake else figure
        for figure, turn in zip(figures, turns, strict=True)
    )
    result = tr("The result: {figure}.", figure=decimal(end.value))
    return sentences(tr("{figures}.", figures=steps), result) if steps else result


def instead(mistake: Mistake) -> str:
    cards, pattern = (mistake.played_card, mistake.best_card), pattern_of(mistake.board)
    played, best = (card and pretty(card, pattern) for card in cards)
    if played == best:
        return tr("The joker was better used for another card.")
    if not best:
        return tr("Passing was better than {played}.", played=played)
    if not played:
        return tr("{best} was better than passing.", best=best)
    return tr("{best} was better than {played}.", best=best, played=played)
