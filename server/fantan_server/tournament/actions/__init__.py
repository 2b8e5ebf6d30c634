"""The table of a tournament's actions: for each request, who may make it and in which states.

As at a table, the same rows refuse requests and list offers, so the two cannot disagree.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import marked, tr
from fantan_protocol.messages import tournament as ask
from fantan_protocol.messages.base import Message
from fantan_protocol.messages.tournament import BETWEEN, FINISHED, OPEN, PLAYING, TournamentOffer
from fantan_server.sessions.identities import Account
from fantan_server.tournament.actions import directing, entering, roles, visiting
from fantan_server.tournament.organiser import Organiser

_UNFINISHED = OPEN, PLAYING, BETWEEN
_NO_ROUND = OPEN, BETWEEN
_NOT_NOW = {
    OPEN: marked("Not now: the tournament has not begun."),
    PLAYING: marked("Not now: a round is being played."),
    BETWEEN: marked("Not now: the tournament is between rounds."),
    FINISHED: marked("Not now: the tournament is over."),
}


@dataclass(frozen=True)
class Action:
    """`role` raises `Refusal`. So may `handler`, for a field, before it changes anything."""

    role: Callable[[Organiser, Account], object]
    states: tuple[str, ...]
    handler: Callable[[Organiser, Account, Any], None]
    offers: Callable[[Organiser, Account], Iterable[TournamentOffer]]


# The rows are in the order in which they are offered.
ACTIONS: Mapping[type[Message], Action] = {
    ask.NextRound: Action(roles.starter, _NO_ROUND, directing.next_round, directing.offer_round),
    ask.Enter: Action(roles.newcomer, _UNFINISHED, entering.enter, entering.offer_enter),
    ask.VisitTable: Action(roles.visitor, (PLAYING,), visiting.visit, visiting.offers),
    ask.Withdraw: Action(roles.entrant, _UNFINISHED, entering.withdraw, entering.offer_withdraw),
    ask.PauseTournament: Action(roles.director, (PLAYING,), directing.pause, directing.offer_pause),
    ask.EndTable: Action(
        roles.director, (PLAYING,), directing.end_table, directing.offer_end_table
    ),
    ask.AddEntrant: Action(roles.registrar, _UNFINISHED, entering.add, entering.offer_add),
    ask.RemoveEntrant: Action(roles.director, _UNFINISHED, entering.remove, entering.offer_remove),
    ask.CorrectScore: Action(
        roles.director, (PLAYING, BETWEEN, FINISHED), directing.correct, directing.offer_correct
    ),
    ask.HandOverTournament: Action(
        roles.director, _UNFINISHED, directing.hand_over, directing.offer_hand_over
    ),
    ask.EndTournament: Action(roles.director, _NO_ROUND, directing.end, directing.offer_end),
}


def take(organiser: Organiser, who: Account, request: ask.TournamentAction) -> None:
    """Raises `Refusal`."""
    action = ACTIONS[type(request)]
    organiser.backlog.finish()
    _check(action, organiser, who)
    action.handler(organiser, who, request)
    organiser.changed()


def offers(organiser: Organiser, who: Account) -> list[TournamentOffer]:
    """What this person may do now, in the language being spoken."""
    offered: list[TournamentOffer] = []
    for action in ACTIONS.values():
        try:
            _check(action, organiser, who)
        except Refusal:
            continue
        offered += action.offers(organiser, who)
    return [offer for offer in offered if all(map(_can_be_filled, offer.fields))]


def not_now(state: str) -> Refusal:
    return Refusal(Code.WRONG_STATE, tr(_NOT_NOW[state]))


def _check(action: Action, organiser: Organiser, who: Account) -> None:
    if (state := organiser.tournament.state) not in action.states:
        raise not_now(state)
    action.role(organiser, who)


def _can_be_filled(blank: ask.Blank) -> bool:
    return blank.kind != "choice" or bool(blank.choices)
