"""Who somebody is, whether or not they are connected or seated. Equal only to itself."""

from dataclasses import dataclass


@dataclass(eq=False, slots=True)
class Account:
    """A person, or a program of theirs. `id` is public, and from 1."""

    id: int
    name: str
    last_match: str | None = None


@dataclass(eq=False, slots=True)
class Computer:
    """One of the server's own players. It lasts as long as its seat."""

    name: str
    strategy: str


Identity = Account | Computer
