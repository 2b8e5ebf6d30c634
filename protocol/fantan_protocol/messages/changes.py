"""A board's changes: new values, each under its path, such as `seats.2.count`.

Beside them may be `moved`, which stands for all that a card or a pass changes in every game.
"""

from itertools import compress, count
from operator import ne
from typing import Any

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import astuple, replace

from fantan_protocol.cards import PASS
from fantan_protocol.messages.board import Board, Changes, Guide
from fantan_protocol.messages.game import Prompt

MOVED = "moved"


def changes_between(old: Board, new: Board) -> Changes:
    """For two boards of one match. It is quick if they share the parts that are the same."""
    changes: Changes = {}
    _compare(old, new, "", changes)
    # Two moves can have the same line, so the news is told even if it has not changed.
    changes["news"] = new.news
    return changes


def _compare(old: Struct, new: Struct, prefix: str, changes: Changes) -> None:
    olds, news = astuple(old), astuple(new)
    for place in compress(count(), map(ne, olds, news)):
        path, before, after = prefix + new.__struct_fields__[place], olds[place], news[place]
        if path == "seats":
            for seat in compress(count(), map(ne, before, after)):
                _compare(before[seat], after[seat], f"seats.{seat}.", changes)
        elif path in ("cards", "bank"):
            _compare(before, after, f"{path}.", changes)
        elif path == "cards.laid" and after and after[:-1] == before:
            changes[f"{path}.{len(before)}"] = after[-1]
        else:
            changes[path] = after


def changed(board: Board, changes: Changes) -> Board:
    """Raises `LookupError`, `TypeError` or `ValueError` if the changes do not suit the board."""
    fields = msgspec.to_builtins(board)
    for path, value in changes.items():
        if path == MOVED:
            _move(fields, *value)
        else:
            _put(fields, path.split("."), value)
    try:
        return msgspec.convert(fields, Board)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None


def _move(board: Any, seat: int, card: str | None, turn: int | None, doing: Any, line: str) -> None:
    mover, cards = board["seats"][seat], board["cards"]
    mover["doing"], board["news"] = doing, [{"text": line}]
    for number, each in enumerate(board["seats"]):
        each["to_move"] = number == turn
    if card:
        mover["count"] -= 1
        cards["laid"].append(card)
        cards["last_card"] = card
        for held in (mover["cards"] or [], cards["hand"]):
            if card in held:
                held.remove(card)


def _put(place: Any, steps: list[str], value: object) -> None:
    step, *further = steps
    if isinstance(place, list) and further:
        _put(place[int(step)], further, value)
    elif isinstance(place, list):
        place[int(step) : int(step) + 1] = [value]
    elif not further:
        place[step] = value
    elif step in place:  # Any other is a part of the board that a later release has added.
        _put(place[step], further, value)


class Reasons:
    """Why each card could not be played, as it was last told. Each end of a connection has one."""

    __slots__ = ("_told",)

    def __init__(self) -> None:
        self._told: dict[str, str] = {}

    def left_out_of(self, guide: Guide) -> Guide:
        """The guide with only the reasons that are new, and any for `pass`."""
        told = self._told
        new = {key: why for key, why in guide.why_not.items() if told.get(key) != why}
        told |= new
        told.pop(PASS, None)
        return Guide(guide.instruction, guide.choices, new)

    def restored_to(self, prompt: Prompt) -> Prompt:
        if (guide := prompt.guide) is UNSET:
            return prompt
        self._told |= guide.why_not
        barred = (self._told.keys() & prompt.hand) - {choice.card for choice in guide.choices}
        why_not = {card: self._told[card] for card in barred} | guide.why_not
        return replace(prompt, guide=replace(guide, why_not=why_not))
