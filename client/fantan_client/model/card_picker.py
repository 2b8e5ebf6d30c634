"""Choosing a card from the hand, with the arrows or by typing its name."""

from fantan_client.model.moves import offered_cards
from fantan_protocol.cards import RANKS, SUITS
from fantan_protocol.messages.game import Prompt


class CardPicker:
    """`typed` is a rank that waits for its suit, as it was typed: `7`, `1`, `10` or `T`."""

    def __init__(self) -> None:
        self.typed = ""
        self._pointed_at: tuple[int, str] | None = None

    def selected(self, prompt: Prompt | None) -> str | None:
        cards = offered_cards(prompt) if prompt else []
        if prompt and self._pointed_at in [(prompt.number, card) for card in cards]:
            return self._pointed_at[1]
        return cards[0] if cards else None

    def point_at(self, card: str, prompt: Prompt) -> None:
        self._pointed_at = prompt.number, card

    def step(self, prompt: Prompt, direction: int) -> None:
        self.typed = ""
        if selected := self.selected(prompt):
            cards = offered_cards(prompt)
            self.point_at(cards[(cards.index(selected) + direction) % len(cards)], prompt)

    def clear(self) -> None:
        self.typed = ""

    @property
    def rank(self) -> str:
        return "T" if self.typed.startswith("1") else self.typed

    @property
    def next_characters(self) -> str:
        """Those that begin a card, or go on with the one begun."""
        return (RANKS + "1" + "0" * (self.typed == "1") + SUITS * bool(self.typed)).lower()

    def type(self, character: str) -> str | None:
        """Takes one of `next_characters`. Gives the card, once its suit is typed."""
        character, rank = character.upper(), self.rank
        if character in SUITS:
            self.typed = ""
            return rank + character
        self.typed = "10" if character == "0" else character
        return None
