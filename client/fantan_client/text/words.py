"""Small pieces of wording, and the paragraphs that pages are made of."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Literal, NamedTuple

from fantan_protocol.language import spoken, tr, trc, trn

Tone = Literal["", "heading", "strong", "focus", "dim", "chat", "notice", "warning"]


class Paragraph(NamedTuple):
    text: str = ""
    tone: Tone = ""

    @property
    def is_talk(self) -> bool:
        """Said to the table, by a person or by the server."""
        return self.tone in ("chat", "notice")


def in_a_row(*items: str) -> str:
    """Whole labels, as the items of a list. Empty ones are left out."""
    return trc("between the items of a list", ", ").join(filter(None, items))


def in_groups(items: Iterable[str]) -> str:
    """As `in_a_row`, for items that may have commas in them."""
    return trc("between items that contain commas", "; ").join(items)


def side_by_side(*labels: str) -> str:
    return " · ".join(filter(None, labels))


def labelled(label: str, value: str) -> str:
    return tr("{label}: {value}", label=label, value=value) if value else label


def introducing(label: str) -> str:
    """A label for the lines that follow it, or for an answer."""
    return tr("{label}:", label=label)


def noted(label: str, note: str) -> str:
    return tr("{label} ({note})", label=label, note=note) if note else label


def facts_about(name: str, *facts: str) -> str:
    """A row of a table, as plain mode reads it out."""
    return tr("{name}: {facts}.", name=name, facts=in_a_row(*facts))


def total_in(total: int, unit: str) -> str:
    """A later server may count in a unit that we have no word for."""
    if unit == "chips":
        return trn("{count} chip", "{count} chips", total)
    return trn("{count} point", "{count} points", total) if unit == "points" else f"{total} {unit}"


def language_label() -> str:
    """With the English word too, as the way back for somebody who cannot read this language."""
    own = tr("Language")
    return own if own == "Language" else f"{own} (Language)"


def day(when: date) -> str:
    # Imported late: it is slow to load, and a match shows no date.
    from babel.dates import format_date

    return format_date(when, "medium", spoken().locale)


def day_and_time(when: datetime) -> str:
    from babel.dates import format_time

    return f"{day(when)} {format_time(when, 'short', locale=spoken().locale)}"


def minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
