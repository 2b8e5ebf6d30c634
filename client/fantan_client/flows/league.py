"""Looking through a server's league: its ratings, its players and its past matches."""

import tempfile
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from fantan_client.flows.coach import Coach, replay
from fantan_client.flows.interface import Interface, apologise
from fantan_client.forms.menu import Chart, Item, Menu
from fantan_client.state.moment import game_named
from fantan_client.state.queries import ask_patiently, records_of
from fantan_client.state.viewer import RecordViewer
from fantan_client.storage.files import writing
from fantan_client.text import rankings
from fantan_client.text.words import Paragraph
from fantan_client.trouble import EXPECTED, Trouble
from fantan_protocol.messages.league import League, Matches, PastMatch, PlayerPage
from fantan_protocol.messages.requests import ListLeague, ListMatches, ShowPlayer
from fantan_protocol.net.session import Session
from fantan_protocol.records.files import record_line

# Something to look at, or the number of a page to turn to.
Step = Callable[[], Awaitable[None]] | int


class LeagueVisit:
    """A session that `is_visitor` belongs to no player, and sees only ratings and matches."""

    def __init__(self, ui: Interface, session: Session, is_visitor: bool = False) -> None:
        self._ui = ui
        self._session = session
        self._is_visitor = is_visitor

    async def look_around(self) -> None:
        await self._leaf_through(self._ratings)

    async def _leaf_through(self, fetch: Callable[[int], Awaitable[Menu[Step]]]) -> None:
        menu = await fetch(0)
        while (step := await self._ui.choose(menu)) is not None:
            try:
                if isinstance(step, int):
                    menu = await fetch(step)
                else:
                    menu = replace(menu, default=[item.value for item in menu.items].index(step))
                    await step()
            except EXPECTED as problem:
                await apologise(self._ui, problem)

    def _opening(self, fetch: Callable[..., Awaitable[Menu[Step]]], *about: object) -> Step:
        return partial(self._leaf_through, partial(fetch, *about))

    async def _ratings(self, page: int) -> Menu[Step]:
        league = await ask_patiently(self._session, ListLeague(page), League)
        you, past = league.you, self._opening(self._matches, None, rankings.PAST_MATCHES)
        items: list[Item[Step]] = [Item(past, rankings.PAST_MATCHES, rankings.PAST_MATCHES_DETAIL)]
        if not self._is_visitor:
            own_page = self._opening(self._player, you.player)
            items.insert(0, Item(own_page, rankings.YOUR_PAGE, rankings.standing(you)))
        for place, rated in enumerate(league.players, league.first_place):
            label = rankings.placed(place, rated.name, rated.player == you.player)
            opening = self._opening(self._player, rated.player)
            items.append(Item(opening, label, rankings.standing(rated), rankings.RATINGS))
        notes = " ".join(rankings.league_notes(league.players, league.computers))
        return _paged(Menu(rankings.LEAGUE, items, notes), league)

    async def _player(self, number: int, _page: int) -> Menu[Step]:
        page = await ask_patiently(self._session, ShowPlayer(number), PlayerPage)
        name, games = page.player.name, self._session.welcome.games
        results = [rankings.results(game_named(g.game, games).title, g) for g in page.games]
        matches = self._opening(self._matches, number, rankings.MATCHES_OF.format(name=name))
        items: list[Item[Step]] = [Item(matches, rankings.MATCHES, rankings.PAST_MATCHES_DETAIL)]
        if results:
            read = partial(self._ui.read, rankings.BY_GAME, [*map(Paragraph, results)])
            items.append(Item(read, rankings.BY_GAME, results[0]))
        if page.rivals:
            first = f"{page.rivals[0].name}: {rankings.head_to_head(page.rivals[0])}"
            items.append(Item(self._opening(self._rivals, page), rankings.HEAD_TO_HEAD, first))
        course = page.course
        ends = rankings.CHART_START, rankings.after_matches(len(course) - 1)
        chart = (
            Chart(rankings.CHART_TITLE, course, ends, rankings.course(course))
            if course[1:]
            else None
        )
        return Menu(name, items, rankings.own_rating(page.player), chart=chart)

    async def _rivals(self, of: PlayerPage, _page: int) -> Menu[Step]:
        items = [
            Item(
                self._opening(self._player, rival.player), rival.name, rankings.head_to_head(rival)
            )
            for rival in of.rivals
        ]
        return Menu(rankings.RIVALS_OF.format(name=of.player.name), items)

    async def _matches(self, player: int | None, title: str, page: int) -> Menu[Step]:
        found = await ask_patiently(self._session, ListMatches(player, page), Matches)
        if not found.matches:
            raise Trouble(rankings.NO_MATCHES)
        items: list[Item[Step]] = []
        for match in found.matches:
            game = game_named(match.game, self._session.welcome.games)
            detail = rankings.match_detail(match, game.unit, game.about.hand_word)
            label = rankings.match_label(game.title, match)
            items.append(Item(partial(self._replay, match), label, detail))
        return _paged(Menu(title, items), found)

    async def _replay(self, match: PastMatch) -> None:
        if match.match is None:
            raise Trouble(rankings.HANDS_PRIVATE if match.hands else rankings.NO_HANDS)
        self._ui.busy(rankings.FETCHING)
        path = Path(tempfile.gettempdir(), "match.jsonl")
        with ExitStack() as stack:
            with writing(path):
                folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="fantan-"))
                with (path := Path(folder, path.name)).open("wb") as file:
                    async for record in records_of(self._session, match.match):
                        file.write(record_line(record))
            viewer = stack.enter_context(closing(RecordViewer(path)))
            await replay(self._ui, viewer, Coach(self._ui, self._session).review_record)


def _paged(menu: Menu[Step], reply: League | Matches) -> Menu[Step]:
    if reply.pages <= 1:
        return menu
    turns = {reply.page + 1: rankings.NEXT_PAGE, reply.page - 1: rankings.PREVIOUS_PAGE}
    items = [Item(page, label) for page, label in turns.items() if 0 <= page < reply.pages]
    title = rankings.PAGE_OF.format(title=menu.title, page=reply.page + 1, pages=reply.pages)
    return replace(menu, title=title, items=[*items, *menu.items])
