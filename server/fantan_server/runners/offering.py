"""What each person at a table was last offered, and when that must be told again."""

from dataclasses import dataclass
from typing import Any

from fantan_protocol.language import Language, speaking, spoken
from fantan_protocol.messages.game import Covered, Dealt, HandEnded
from fantan_protocol.messages.offers import Offer
from fantan_protocol.messages.table import ReviewChanged, TableChanged
from fantan_rules.visibility import CardsDealt
from fantan_server.sessions.identities import Account, Identity
from fantan_server.table.actions import Actions, offers, offers_as_play_goes_on, roles
from fantan_server.table.model import Table

# These can change what is offered: all but the first, only for an action that `follows_the_hand`.
_MILESTONES = TableChanged | ReviewChanged | Dealt | Covered | HandEnded | CardsDealt

Renewals = dict[Identity, list[Offer]]


@dataclass(slots=True)
class _Reader:
    language: Language
    sent: list[Offer]


class Offering:
    def __init__(self, table: Table, actions: Actions) -> None:
        self._table = table
        self._actions = actions
        self._readers: dict[Account, _Reader] = {}

    def begin(self, who: Account) -> list[Offer]:
        """For a snapshot. They get their offers in the language that is being spoken."""
        reader = self._readers[who] = _Reader(spoken(), offers(self._actions, self._table, who))
        return reader.sent

    def forget(self, who: Identity) -> None:
        if isinstance(who, Account):
            self._readers.pop(who, None)

    def are_outdated(self) -> bool:
        return bool(self._renewals(is_same_table=False))

    def renew_after(self, happening: object) -> Renewals:
        """The offers that have changed, which the caller must send with the event."""
        if not (self._readers and isinstance(happening, _MILESTONES)):
            return {}
        renewals = self._renewals(is_same_table=type(happening) is not TableChanged)
        for who, reader in self._readers.items():
            reader.sent = renewals.get(who, reader.sent)
        return renewals

    def _renewals(self, is_same_table: bool) -> Renewals:
        """Watchers who have no role share one list for each language."""
        table, lists, renewals = self._table, dict[object, list[Offer]](), Renewals()
        with_a_role = roles.holders(table)
        for who, reader in self._readers.items():
            key = who if who.id in with_a_role else reader.language
            if key not in lists:
                with speaking(reader.language):
                    lists[key] = (
                        offers_as_play_goes_on(self._actions, table, who, reader.sent)
                        if is_same_table
                        else offers(self._actions, table, who)
                    )
            if lists[key] != reader.sent:
                renewals[who] = lists[key]
        return renewals


def offer_fields(offered: list[Offer]) -> dict[str, Any]:
    return {"offers": offered, "allowed": [offer.request for offer in offered]}
