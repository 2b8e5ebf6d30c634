"""A list to choose from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from fantan_client.text.words import Paragraph

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Item(Generic[T_co]):
    """`group` is a heading that neighbouring items share, and `help` is for F5."""

    value: T_co
    label: str
    detail: str = ""
    group: str = ""
    help: Sequence[Paragraph] = ()


@dataclass(frozen=True)
class Chart:
    """`ends` label the first value and the last, and `marked` are places among them."""

    title: str
    values: Sequence[float]
    ends: tuple[str, str]
    in_words: str
    marked: Sequence[int] = ()


@dataclass(frozen=True)
class Menu(Generic[T_co]):
    """`is_home` marks the first menu of all, from which there is no going back."""

    title: str
    items: Sequence[Item[T_co]]
    intro: str = ""
    default: int = 0
    is_home: bool = False
    chart: Chart | None = None
    help: Sequence[Paragraph] = ()
