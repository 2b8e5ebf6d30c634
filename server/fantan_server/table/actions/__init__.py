"""The table of actions: for each request, who may make it and in which phases.

All else that there is to an action stands in its own file: its check, its handler, and its offers
with their words. The same rows refuse requests and list offers, so the two cannot disagree.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from msgspec import convert

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import tr
from fantan_protocol.messages import requests as ask
from fantan_protocol.messages.base import Message, type_name
from fantan_protocol.messages.offers import Offer
from fantan_server.sessions.identities import Account
from fantan_server.table import claims, matches
from fantan_server.table.actions import (
    add_computer,
    chat,
    claim,
    configure,
    contribute,
    hand_over,
    leave,
    move,
    next_hand,
    pause,
    remove,
    roles,
    sit,
    stand_in,
    start,
    stop,
    swap_seats,
)
from fantan_server.table.effects import Effects
from fantan_server.table.model import Finished, Paused, Phase, Playing, Table, Waiting, not_now
from fantan_server.table.settling import settle

ALWAYS = Waiting, Playing, Paused, Finished
IN_MATCH = Playing, Paused
NO_MATCH = Waiting, Finished


@dataclass(frozen=True)
class Action:
    """`role` and `check` raise `Refusal`, and a request in another phase gets `out_of_phase`.

    Those of `offers` that `check` would refuse are left out. The table is settled after the
    handler, unless the action `is_quiet`: such actions are too frequent for that. Offers change
    only with the table, unless the action `follows_the_hand`: its deal, its end or its review.
    """

    role: Callable[[Table, Account], object]
    phases: tuple[type[Phase], ...]
    handler: Callable[[Table, Account, Any], Effects | None]
    offers: Callable[[Table, Account], Iterable[Offer]] = lambda table, who: ()
    check: Callable[[Table, Account, Any], object] | None = None
    is_quiet: bool = False
    follows_the_hand: bool = False
    out_of_phase: Code = Code.WRONG_STATE


Actions = Mapping[type[Message], Action]

# Bots take this code calmly, and after a pause they get their prompt again.
_ON_A_TURN: dict[str, Any] = {"is_quiet": True, "out_of_phase": Code.NOT_YOUR_TURN}
_BETWEEN_HANDS: dict[str, Any] = {"is_quiet": True, "follows_the_hand": True}
# The move that ended a match may be sent again, so a finished match takes moves too.
_MOVE = Action(roles.seated, (Playing, Finished), move.move, **_ON_A_TURN)
# The rows are in the order in which they are offered.
ACTIONS: Actions = {
    ask.Move: _MOVE,
    ask.PlaceBets: _MOVE,
    ask.Hint: Action(roles.seated, (Playing,), move.hint, **_ON_A_TURN),
    ask.Contribute: Action(roles.seated, ALWAYS, contribute.handle, is_quiet=True),
    ask.Chat: Action(roles.anyone, ALWAYS, chat.handle, is_quiet=True),
    ask.Watch: Action(roles.newcomer, ALWAYS, sit.admit, check=sit.check_room_to_watch),
    ask.Ready: Action(
        roles.anyone, ALWAYS, next_hand.ready, next_hand.offer_ready, **_BETWEEN_HANDS
    ),
    ask.StandIn: Action(roles.seated, IN_MATCH, stand_in.handle, stand_in.offers, stand_in.check),
    ask.Start: Action(roles.host, (Waiting,), matches.start, start.offer_start, start.check),
    ask.Rematch: Action(roles.host, NO_MATCH, matches.start, start.offer_rematch, start.check),
    ask.Pause: Action(roles.host, IN_MATCH, pause.handle, pause.offers, pause.check),
    ask.End: Action(
        roles.host, IN_MATCH, stop.end, stop.offer_end, stop.check, follows_the_hand=True
    ),
    ask.Restart: Action(roles.host, IN_MATCH, matches.start, stop.offer_restart, stop.check),
    ask.Configure: Action(roles.host, NO_MATCH, configure.handle, configure.offers),
    ask.SwapSeats: Action(roles.host, NO_MATCH, swap_seats.handle, swap_seats.offers),
    ask.Consent: Action(roles.host, ALWAYS, claim.consent, claim.offer_consent),
    ask.Replay: Action(
        roles.host,
        IN_MATCH,
        next_hand.replay,
        next_hand.offer_replay,
        next_hand.check_replay,
        **_BETWEEN_HANDS,
    ),
    ask.Sit: Action(roles.anyone, ALWAYS, sit.handle, sit.offers),
    ask.Claim: Action(roles.claimant, IN_MATCH, claim.handle, claim.offers, claims.check),
    ask.Stand: Action(
        roles.seated, ALWAYS, leave.stand, leave.offer_stand, sit.check_room_to_watch
    ),
    ask.Leave: Action(roles.anyone, ALWAYS, leave.handle, leave.offers),
    ask.AddComputer: Action(roles.host, NO_MATCH, add_computer.handle, add_computer.offers),
    ask.Remove: Action(roles.host, ALWAYS, remove.handle, remove.offers, remove.target_of),
    ask.HandOver: Action(roles.host, ALWAYS, hand_over.handle, hand_over.offers, hand_over.check),
}


def take(actions: Actions, table: Table, who: Account, request: Message) -> Effects:
    """Raises `Refusal`."""
    action = actions.get(type(request))
    if action is None:
        raise Refusal(Code.WRONG_STATE, tr("You cannot do that at this kind of table."))
    action.role(table, who)
    if not isinstance(table.phase, action.phases):
        raise Refusal(action.out_of_phase, not_now(table.phase))
    if action.check:
        action.check(table, who, request)
    effects = action.handler(table, who, request) or iter(())
    return effects if action.is_quiet else chain(effects, settle(table))


def offers(actions: Actions, table: Table, who: Account) -> list[Offer]:
    """What this person may do now, in the language being spoken."""
    rows = {kind: row for kind, row in actions.items() if isinstance(table.phase, row.phases)}
    held = {role for role in {row.role for row in rows.values()} if _passes(role, table, who)}
    return [
        offer
        for kind, row in rows.items()
        if row.role in held
        for offer in row.offers(table, who)
        if not row.check or _passes(row.check, table, who, convert(offer.request, kind))
    ]


def offers_as_play_goes_on(
    actions: Actions, table: Table, who: Account, before: list[Offer]
) -> list[Offer]:
    """As `offers`, but quicker. Only the hand may have changed since the offers `before`."""
    rows = {kind: row for kind, row in actions.items() if row.follows_the_hand}
    names = [*map(type_name, rows)]
    is_same = offers(rows, table, who) == [old for old in before if old.request["type"] in names]
    return before if is_same else offers(actions, table, who)


def _passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Refusal:
        return False
    return True


def is_awaited(table: Table, who: Account, request: object) -> bool:
    """Whether the table is waiting for just this, in which case no rate limit may hold it up."""
    match = table.phase.match
    if type(request) is ask.Move or (type(request) is ask.PlaceBets and request.ready):
        return match is not None and table.seat_of(who) in match.turns
    if type(request) is ask.Contribute:
        seat = table.seat_of(who)
        return seat is not None and table.shuffler.contributions[seat] is None
    return type(request) is ask.Ready and match is not None and who.id in match.waiting_for
