"""`fantan review`: prints what the coach of a private server makes of recorded hands."""

import argparse
import json
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import trio
from msgspec import structs, to_builtins

from fantan_client.check import entries_in, fault_as_json, fault_line
from fantan_client.child_server import ChildServer
from fantan_client.drawing.charts import sparkline
from fantan_client.forms.fields import seat_label
from fantan_client.look import Look
from fantan_client.state.players import open_players
from fantan_client.state.queries import ask_patiently
from fantan_client.storage.files import scratch_folder
from fantan_client.storage.hands import require_last_match
from fantan_client.storage.preferences import Preferences
from fantan_client.tasks import background, until_stopped
from fantan_client.text import describe, plain_mode
from fantan_client.text.replays import expectations, habit_named, worst_of_habit
from fantan_protocol.errors import Refusal
from fantan_protocol.messages.coach import HandReview, Mistake, ReviewHand
from fantan_protocol.messages.record import Record
from fantan_protocol.net.session import Session
from fantan_protocol.process.command_line import complain
from fantan_protocol.records.files import Entry

_CHART_WIDTH = 60
# Room for a hand in which rich players passed for thousands of moves.
_LINE_BYTES = 1 << 17


def print_reviews(args: argparse.Namespace, look: Look) -> int:
    """Returns the exit status. Raises any of `EXPECTED`."""
    file = args.file or require_last_match()
    printer = _Printer(look, args)
    work = partial(printer.run, entries_in(str(file)))
    return trio.run(lambda: until_stopped(work, trio.CancelScope())) or printer.status


class _Printer:
    def __init__(self, look: Look, args: argparse.Namespace) -> None:
        self.status = 0
        self._look = look
        self._as_json: bool = args.json
        self._is_plain: bool = args.plain
        self._seat: int | None = args.seat
        self._name: str = args.name or Preferences(partial(complain, "fantan")).name
        self._match: object = None
        self._reviews: list[HandReview] = []

    async def run(self, entries: Iterator[Entry]) -> None:
        async with _coach() as session:
            for entry in entries:
                if entry.record is None:
                    self._refuse(entry, entry.problem)
                    continue
                try:
                    await self._review(session, entry.record)
                except Refusal as refusal:
                    self._refuse(entry, refusal.message)
        self._sum_up()

    async def _review(self, session: Session, record: Record) -> None:
        names = record.names or []
        own = names.index(self._name) if self._name in names else 0
        seat = own if self._seat is None else self._seat
        if (match := (record.game, record.match, names, seat)) != self._match:
            self._sum_up()
            self._match = match
        so_far = self._reviews[-1].so_far if self._reviews else None
        request = ReviewHand(record=with_every_name(record), seat=seat, so_far=so_far)
        review = await ask_patiently(session, request, HandReview)
        self._reviews.append(review)
        if self._as_json:
            print(json.dumps(_figures(review)), flush=True)
        else:
            self._say(*in_words(review, self._is_plain), "")

    def _sum_up(self) -> None:
        reviews, self._reviews = self._reviews, []
        if reviews and reviews[-1].so_far.hands > 1 and not self._as_json:
            self._say(*match_in_words(reviews, self._is_plain), "")

    def _refuse(self, entry: Entry, why: str) -> None:
        self.status = 1
        if self._as_json:
            print(json.dumps(fault_as_json(entry, why)), flush=True)
        else:
            self._say(fault_line(entry, why), "")

    def _say(self, *lines: str) -> None:
        print("\n".join(map(self._look.showable, lines)), flush=True)


@asynccontextmanager
async def _coach() -> AsyncIterator[Session]:
    """Its server has a folder of its own, so that it works beside a game in another terminal."""
    with scratch_folder() as folder:
        async with background() as nursery:
            limit = f"--limit=line_bytes={_LINE_BYTES}"
            server = ChildServer.private(nursery, Path(folder), limit)
            async with server.relied_on(), open_players() as players:
                yield await players.connect(await server.login("Reviewer"))


def with_every_name(record: Record) -> Record:
    """Call a seat that has no name by its number, counted from 0 as `--seat` counts."""
    names = record.names or []
    nameless = range(len(names), len(record.hands or ()))
    return structs.replace(record, names=names + [seat_label(n) for n in nameless])


def _figures(review: HandReview) -> dict[str, object]:
    tally, habits = review.tally, review.so_far.habits
    fields = "index", "played", "best", "loss", "gain", "is_good"
    return {
        "decisions": [{name: getattr(each, name) for name in fields} for each in review.decisions],
        "luck": tally.luck,
        "skill": tally.skill,
        **to_builtins(tally.parts),
        "habit": to_builtins(habits[0]) if habits else None,
    }


def in_words(review: HandReview, is_plain: bool = False) -> Iterator[str]:
    """For a screen reader, with `is_plain`: cards by name, and figures in place of bars."""
    chart = expectations(review) if is_plain else _bars(review)
    lines = [review.title, review.tally.sentence, *review.notes]
    lines += ["", review.chart_title, f"  {chart}", ""]
    lines += [f"  {decision.text}" for decision in review.decisions]
    for good in review.good_moves:
        lines += ["", good.title, good.text]
    for mistake in review.mistakes:
        lines += ["", *_with_cards(mistake)]
    return map(plain_mode.spoken, lines) if is_plain else iter(lines)


def match_in_words(reviews: list[HandReview], is_plain: bool = False) -> Iterator[str]:
    tally = reviews[-1].so_far
    lines = [tally.sentence]
    if worst := worst_of_habit(reviews):
        place, mistake = worst
        lines += ["", habit_named(tally), "", reviews[place].title, *_with_cards(mistake)]
    return map(plain_mode.spoken, lines) if is_plain else iter(lines)


def _with_cards(mistake: Mistake) -> list[str]:
    lines = [mistake.title, mistake.text]
    if cards := mistake.board.cards:
        lines += [f"  {describe.layout(cards)}", f"  {describe.hand(cards)}"]
    return lines


def _bars(review: HandReview) -> str:
    values = [point.value for point in review.chart]
    tenths = [round(value * 10) for value in values]
    bars = sparkline(tenths, min(tenths), max(tenths), min(len(tenths) * 3, _CHART_WIDTH))
    return f"{values[0]:+z.1f} {bars} {values[-1]:+z.0f}"
