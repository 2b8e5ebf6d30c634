"""The coach: lessons, reviews, and trying a mistake again."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from msgspec import UNSET, structs

from fantan_client.flows.interface import Interface, Step, apologising, explore, unless
from fantan_client.forms.fields import seat_label
from fantan_client.forms.menu import Chart, Item, Menu
from fantan_client.state.client import ClientState, open_client
from fantan_client.state.moment import game_named
from fantan_client.state.queries import ask_patiently, records_of
from fantan_client.state.viewer import KeyMoments, RecordViewer
from fantan_client.state.visits import visit
from fantan_client.tasks import interrupted_by
from fantan_client.text import replays
from fantan_client.text.words import Paragraph
from fantan_client.trouble import EXPECTED, Trouble
from fantan_protocol.errors import Refusal
from fantan_protocol.language import sentences, tr, trc
from fantan_protocol.messages.base import Request
from fantan_protocol.messages.catalogue import GameInfo
from fantan_protocol.messages.coach import HandReview, Learn, Mistake, ReviewHand, Tally, TryAgain
from fantan_protocol.messages.codec import FROM_CLIENT
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.requests import Leave
from fantan_protocol.net.session import Session

# A classic match has hundreds of hands, and each takes a second or so.
_HANDS_AT_A_TIME = 20
_MOMENTS_OF_A_MATCH = 5


class _Holder(NamedTuple):
    seat: int
    name: str


@dataclass
class _MatchReview:
    """The hands with these `numbers`. Each of the first `done` has a review, or else a note."""

    request: ReviewHand
    numbers: list[int]
    done: int = 0
    hands: dict[int, HandReview] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    so_far: Tally | None = None


async def replay(
    ui: Interface, viewer: RecordViewer, review: Callable[[Record], Awaitable[None]]
) -> None:
    while await ui.replay(viewer):
        async with apologising(ui):
            if not (viewer.record and viewer.record.hands):
                raise Trouble(tr("The coach reviews finished hands of cards, and this is not one."))
            await review(viewer.record)


def show_reviewing(ui: Interface) -> None:
    ui.busy(tr("The coach is going through the hand"))


class Coach:
    """Reviews go through `session`. Practice has its own connection, so no seat is given up."""

    def __init__(self, ui: Interface, session: Session) -> None:
        self._ui = ui
        self._session = session
        self._games = session.welcome.games

    async def offer_lessons(self) -> None:
        items = [Item(g.name, g.title, g.summary) for g in self._games if g.about.has_lesson]
        if items and (game := await self._ui.choose(Menu(tr("Which lesson?"), items))):
            await self.teach(game)

    async def teach(self, game: str) -> None:
        await self._practise(Learn(game))

    async def review_table(self, client: ClientState) -> None:
        """Review the last hand that a player sat in, or all of theirs if the match is over."""
        table, moment = client.players.table, client.moment
        if not (table and table.view and moment):
            return
        if table.table.practice and table.view.hand_ended:
            record = _bare(table.view.hand_ended.record)
            await self._review_hand(ReviewHand(record=record, seat=table.seat), moment.game)
            return
        hands = await self._hands_by_holder(table.table.match)
        if (holder := await self._whose(sorted(hands), client.players.names)) is None:
            return
        numbers = hands[holder]
        request = ReviewHand(match=table.table.match, hand_number=numbers[-1], seat=holder.seat)
        whole = partial(self._show_match, _MatchReview(request, numbers), moment.game)
        if numbers[1:] and moment.board.standings:
            await whole()
        else:
            await self._review_hand(request, moment.game, whole if numbers[1:] else None)

    async def review_record(self, record: Record) -> None:
        numbers = range(1, len(record.hands or ()) + 1)
        names = record.names or [seat_label(number) for number in numbers]
        own = [seat for seat, name in enumerate(names) if name == self._ui.preferences.name]
        holders = [_Holder(seat, name) for seat, name in enumerate(names)]
        if holder := await self._whose(holders, default=next(iter(own), 0)):
            request = ReviewHand(record=_bare(record), seat=holder.seat)
            await self._review_hand(request, game_named(record.game, self._games))

    async def _hands_by_holder(self, match: str | None) -> dict[_Holder, list[int]]:
        """A seat can change holders in a match. Each record names who had it at that hand's end."""
        hands: dict[_Holder, list[int]] = {}
        async for record in records_of(self._session, match):
            for seat, name in enumerate(record.names or ()):
                hands.setdefault(_Holder(seat, name), []).append(record.hand_number or 1)
        if not hands:
            raise Trouble(tr("No hand has been finished yet."))
        return hands

    async def _whose(
        self, holders: list[_Holder], our_names: Collection[str] = (), default: int = 0
    ) -> _Holder | None:
        ours = [holder for holder in holders if holder.name in our_names]
        if len(ours) == 1:
            return ours[0]
        items = [Item(holder, holder.name) for holder in ours or holders]
        return await self._ui.choose(Menu(tr("Whose play?"), items, default=default))

    async def _review_hand(
        self, request: ReviewHand, game: GameInfo, whole: Step | None = None
    ) -> None:
        review = None
        async with interrupted_by(self._ui.wait_for_stop):
            show_reviewing(self._ui)
            review = await ask_patiently(self._session, request, HandReview)
        if review:
            await self._show_hand(review, game, whole)

    async def _show_hand(
        self, review: HandReview, game: GameInfo, whole: Step | None = None
    ) -> None:
        mistakes = [(review, mistake) for mistake in review.mistakes]
        items = self._moments(game, mistakes, [mistake.title for mistake in review.mistakes])
        for good in review.good_moves:
            read = partial(self._ui.read, good.title, [Paragraph(good.text)])
            items.append(Item(read, good.title, group=tr("Good moves")))
        choices = [Paragraph(d.text, "strong" if d.is_mistake else "") for d in review.decisions]
        title = tr("Every choice")
        read = partial(self._ui.read, title, choices or [*map(Paragraph, review.notes)])
        items.append(Item(read, title, replays.in_brief(review.tally)))
        items += [Item(whole, tr("The whole match"))] if whole else []
        chart = Chart(
            review.chart_title,
            [point.value for point in review.chart],
            (tr("first turn"), trc("the end of a chart", "result")),
            replays.expectations(review),
            [place for place, point in enumerate(review.chart) if point.is_mistake],
        )
        intro = sentences(review.tally.sentence, *review.notes)
        await explore(self._ui, Menu(review.title, items, intro, chart=chart))

    async def _show_match(self, match: _MatchReview, game: GameInfo) -> None:
        menu = self._match_menu(match, game) if match.done else await self._review_more(match, game)
        if menu:
            await explore(self._ui, menu)

    async def _review_more(self, match: _MatchReview, game: GameInfo) -> Menu[Step] | None:
        """Returns the match's menu, or None if the player stopped us before the first hand."""
        async with interrupted_by(self._ui.wait_for_stop):
            for number in match.numbers[match.done : match.done + _HANDS_AT_A_TIME]:
                await self._add_hand(match, number)
        return self._match_menu(match, game) if match.done else None

    async def _add_hand(self, match: _MatchReview, number: int) -> None:
        last = match.numbers[-1]
        self._ui.busy(
            tr("The coach is going through hand {number} of {last}", number=number, last=last)
        )
        request = structs.replace(match.request, hand_number=number, so_far=match.so_far)
        try:
            match.hands[number] = await ask_patiently(self._session, request, HandReview)
            match.so_far = match.hands[number].so_far
        except Refusal as refusal:
            left_out = tr("Hand {number} was left out.", number=number)
            match.notes.append(sentences(left_out, str(refusal)))
        match.done += 1

    def _match_menu(self, match: _MatchReview, game: GameInfo) -> Menu[Step]:
        every = [(n, review, m) for n, review in match.hands.items() for m in review.mistakes]
        worst = sorted(every, key=lambda each: -_loss(*each[1:]))[:_MOMENTS_OF_A_MATCH]
        labels = [tr("Hand {number}: {title}", number=n, title=m.title) for n, _, m in worst]
        items = self._habit(match, game) + self._moments(game, [each[1:] for each in worst], labels)
        for number, review in match.hands.items():
            show, label = partial(self._show_hand, review, game), tr("Hand {number}", number=number)
            items.append(Item(show, label, replays.in_brief(review.tally), tr("Hand by hand")))
        notes = [match.so_far.sentence, replays.habit_named(match.so_far)] if match.so_far else []
        if match.done < len(match.numbers):
            reached, last = match.numbers[match.done - 1], match.numbers[-1]
            notes.append(tr("That is up to hand {number} of {last}.", number=reached, last=last))
            items.insert(0, Item(partial(self._review_more, match, game), tr("Review more hands")))
        if not items:
            raise Trouble(match.notes[0])
        return Menu(tr("The match, reviewed"), items, sentences(*notes, *match.notes[:2]))

    def _habit(self, match: _MatchReview, game: GameInfo) -> list[Item[Step]]:
        if not (match.so_far and (worst := replays.worst_of_habit(list(match.hands.values())))):
            return []
        (number, review), mistake = list(match.hands.items())[worst[0]], worst[1]
        label = tr("Hand {number}: {title}", number=number, title=mistake.title)
        study = partial(self._study, game, [(review, mistake)], 0)
        return [Item(study, label, replays.instead(mistake), tr("The costliest habit"))]

    def _moments(
        self, game: GameInfo, mistakes: list[tuple[HandReview, Mistake]], labels: list[str]
    ) -> list[Item[Step]]:
        heading = tr("The moments that mattered")
        return [
            Item(partial(self._study, game, mistakes, at), label, replays.instead(mistake), heading)
            for at, (label, (_, mistake)) in enumerate(zip(labels, mistakes, strict=True))
        ]

    async def _study(
        self, game: GameInfo, mistakes: list[tuple[HandReview, Mistake]], at: int
    ) -> None:
        moments = KeyMoments(game, mistakes, at)
        while await self._ui.study(moments):
            if isinstance(request := FROM_CLIENT.parse(moments.mistake.try_again), TryAgain):
                await self._practise(request)

    async def _practise(self, request: Request) -> None:
        ui = self._ui
        ui.busy(tr("Laying out the cards"))
        login, name = self._session.login, ui.preferences.name
        # A name that is in use would come back with a number.
        login = replace(login, name=tr("Learner") if login.name == name else name)
        async with (
            open_client(None, ui.preferences, ui.ring, ui.warn) as client,
            visit(client.players, login, key=self._session.welcome.token) as session,
        ):
            client.is_solo, players = True, client.players
            await session.request(request)
            while await unless(client, lambda: not players.table, partial(ui.play, client)):
                async with apologising(ui):
                    await Coach(ui, session).review_table(client)
            with suppress(*EXPECTED):
                await session.request(Leave())


def _loss(review: HandReview, mistake: Mistake) -> float:
    return next((each.loss for each in review.decisions if each.index == mistake.index), 0)


def _bare(record: Record | None) -> Record | None:
    """The coach has no use for the proof, and a request's length is limited."""
    return record and structs.replace(record, proof=UNSET)
