"""The menu that `fantan` opens with."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from functools import partial

from fantan_client.flows.coach import replay
from fantan_client.flows.interface import Interface, apologise
from fantan_client.flows.lan import Access, host, join
from fantan_client.flows.solo import Solo, high_scores
from fantan_client.forms.fields import Field
from fantan_client.forms.menu import Item, Menu
from fantan_client.forms.setup import SoloSetup
from fantan_client.state.viewer import RecordViewer
from fantan_client.storage.tokens import claim_store, solo_stores
from fantan_client.tasks import background
from fantan_client.text import menus, rankings, replays
from fantan_client.text.help import rules_page
from fantan_client.trouble import EXPECTED
from fantan_protocol.messages.record import Record
from fantan_protocol.text import tidy

Activity = Callable[[], Awaitable[None]]


async def home(
    ui: Interface, access: Access, hosting_arguments: list[str], lesson: str | None = None
) -> None:
    async with _open_solo(ui) as solo:
        if lesson:
            await solo.learn(lesson)
        while activity := await ui.choose(_menu(ui, solo, access, hosting_arguments)):
            try:
                await activity()
            except EXPECTED as problem:
                await apologise(ui, problem)


async def replay_file(ui: Interface, viewer: RecordViewer) -> None:
    """No server is started unless the coach is wanted."""

    async def review(record: Record) -> None:
        ui.busy(replays.REVIEWING)
        async with _open_solo(ui) as solo:
            await solo.review(record)

    await replay(ui, viewer, review)


@asynccontextmanager
async def _open_solo(ui: Interface) -> AsyncIterator[Solo]:
    with claim_store(solo_stores(), ui.warn) as store:
        async with background() as nursery:
            yield Solo(ui, store, nursery)


async def _replay_last_match(ui: Interface, solo: Solo) -> None:
    with closing(RecordViewer(None)) as viewer:
        await replay(ui, viewer, solo.review)


def _menu(ui: Interface, solo: Solo, access: Access, hosting: list[str]) -> Menu[Activity | None]:
    items: list[Item[Activity | None]] = [
        Item(solo.play_as_last_time, menus.PLAY, _in_brief(solo.last_setup())),
        Item(solo.set_up, menus.SET_UP_A_GAME, menus.GAMES_ON_OFFER),
        Item(
            partial(host, ui, access, hosting),
            menus.HOST,
            menus.HOST_DETAIL,
        ),
        Item(partial(join, ui, access), menus.JOIN, menus.JOIN_DETAIL),
        Item(solo.learn, replays.LEARN, replays.LEARN_DETAIL),
        Item(lambda: ui.read(menus.HIGH_SCORES, high_scores()), menus.HIGH_SCORES),
        Item(solo.show_league, rankings.LEAGUE, menus.LEAGUE_DETAIL),
        Item(partial(_replay_last_match, ui, solo), menus.REPLAY, menus.REPLAY_DETAIL),
        Item(partial(_rename, ui), menus.YOUR_NAME, ui.preferences.name),
        Item(None, menus.QUIT),
    ]
    if solo.unfinished:
        items.insert(
            0, Item(solo.resume, menus.CONTINUE, menus.UNFINISHED.format(game=solo.unfinished))
        )
    intro = replays.FIRST_VISIT * (ui.preferences.is_first_visit and not solo.unfinished)
    return Menu(
        menus.FAN_TAN, items, intro, is_home=True, help=rules_page(solo.last_setup().game, {})
    )


def _in_brief(setup: SoloSetup) -> str:
    people = [sitter.name for sitter in setup.sitters if sitter.is_person]
    computers = setup.seats - len(people)
    return menus.last_setup(setup.game.title, setup.options, people, computers)


async def _rename(ui: Interface) -> None:
    field = Field(menus.YOUR_NAME, menus.NAME_HELP, ui.preferences.name)
    if name := tidy(await ui.ask(field) or ""):
        ui.preferences.change(name=name)
