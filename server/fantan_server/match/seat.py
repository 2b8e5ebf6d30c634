"""A seat that is taken."""

from dataclasses import dataclass

from fantan_server.sessions.identities import Identity

AWAY, DEMO = "away", "demo"


@dataclass(eq=False, slots=True)
class Seat:
    """`player` is its owner's number, and None for a computer's.

    A seat left in mid-match has no `occupant`, and only its owner may take it back.
    """

    name: str
    player: int | None
    occupant: Identity | None
    stand_in: str | None = None
