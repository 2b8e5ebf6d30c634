"""The kinds of mistake that the coach tells apart, and how they are summed over a match."""

from collections.abc import Iterable
from enum import StrEnum, auto

from msgspec.structs import replace

from fantan_protocol.language import marked
from fantan_protocol.messages.coach import Habit


class HabitKind(StrEnum):
    FAR_CARDS = auto()
    BLOCKERS = auto()
    PAID_PASSES = auto()
    FREE_PASSES = auto()
    NEEDLESS_PASSES = auto()
    LEADS = auto()
    GIFTS = auto()
    DISCARDS = auto()
    JOKER = auto()
    ORDER = auto()


ADVICE: dict[str, str] = {
    HabitKind.FAR_CARDS: marked(
        "Leaving far cards too late. Open the way to them early, since others must play first."
    ),
    HabitKind.BLOCKERS: marked(
        "Letting the others in. Keep back the cards that hold up theirs, and play another."
    ),
    HabitKind.PAID_PASSES: marked(
        "Not paying for a pass. Near the end it can keep the others stuck, and the winner gets "
        "the fine back."
    ),
    HabitKind.FREE_PASSES: marked(
        "Not using free passes. A pass can keep back a card that the others need."
    ),
    HabitKind.NEEDLESS_PASSES: marked(
        "Passing when a card was better. Pass by choice only if it holds the others up."
    ),
    HabitKind.LEADS: marked("Leading the wrong card. Look at which of your cards can follow it."),
    HabitKind.GIFTS: marked(
        "Giving the wrong card. Give one that will be hard to play, and keep those that block."
    ),
    HabitKind.DISCARDS: marked(
        "Discarding the wrong card. Count its points, and those of your cards that it shuts out."
    ),
    HabitKind.JOKER: marked(
        "Misusing the joker. Use it to open your own way, and do not be left with it."
    ),
    HabitKind.ORDER: marked(
        "Playing cards in the wrong order. Before each one, think what the others can play next."
    ),
}


def by_kind(habits: Iterable[Habit]) -> list[Habit]:
    """Add up those of each kind, and keep its worst mistake. The costliest habit comes first."""
    kinds: dict[str, list[Habit]] = {kind: [] for kind in ADVICE}
    for habit in habits:
        # A client sends its tally back to us, so that may hold anything.
        kinds.get(habit.kind, []).append(habit)
    totals = (
        replace(
            max(alike, key=lambda habit: habit.worst),
            loss=round(sum(habit.loss for habit in alike), 2),
            times=sum(habit.times for habit in alike),
        )
        for alike in kinds.values()
        if alike
    )
    return sorted(totals, key=lambda habit: -habit.loss)
