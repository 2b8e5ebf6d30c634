"""What kind of mistake a move was, by how it differs from the better one."""

from fantan_boards.habits import HabitKind
from fantan_boards.ways import far_card
from fantan_bots.coach.reasons import Facts
from fantan_protocol.messages.view import View
from fantan_rules.moves import Discard, Force, Give, Lay, Pass


def habit_of(view: View, played: str, best: str) -> HabitKind:
    worse, better = Facts(view, played, ()), Facts(view, best, ())
    match worse.move, better.move:
        case (Force(), _) | (_, Force()):
            return HabitKind.JOKER
        case Pass(), _:
            return HabitKind.NEEDLESS_PASSES
        case _, Pass():
            return HabitKind.PAID_PASSES if better.prompt.pass_cost else HabitKind.FREE_PASSES
        case Give(), _:
            return HabitKind.GIFTS
        case Discard(), _:
            return HabitKind.DISCARDS
        case Lay(), Lay() if worse.layout.needs_lead:
            return HabitKind.LEADS
        case Lay(), Lay() if _own_waits(better) > _own_waits(worse):
            return HabitKind.FAR_CARDS
        case Lay(), Lay() if _frees(worse) > _frees(better):
            return HabitKind.BLOCKERS
    return HabitKind.ORDER


def _own_waits(facts: Facts) -> int:
    """How many of the others' cards lie between this card and the seat's farthest behind it."""
    return far_card(facts.layout, facts.card, facts.hand)[1]


def _frees(facts: Facts) -> int:
    """How many of the others' cards it was holding up."""
    return ((facts.behind(facts.card) | facts.opened) & facts.unseen).bit_count()
