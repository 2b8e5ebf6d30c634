"""The menu that `fantan` opens with."""

from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial

from fantan_client.flows.interface import Interface
from fantan_client.flows.lan import Access, host, join
from fantan_client.flows.solo import Solo, high_scores
from fantan_client.flows.table import apologise
from fantan_client.forms.fields import Field
from fantan_client.forms.menu import Item, Menu
from fantan_client.forms.setup import SoloSetup
from fantan_client.state.viewer import RecordViewer
from fantan_client.storage.tokens import claim_store, solo_stores
from fantan_client.tasks import background
from fantan_client.text.help import rules_page
from fantan_client.trouble import EXPECTED
from fantan_protocol.text import tidy
from fantan_protocol.words import counted, listed

Activity = Callable[[], Awaitable[None]]


async def home(ui: Interface, access: Access, hosting_arguments: list[str]) -> None:
    with claim_store(solo_stores(), ui.warn) as store:
        async with background() as nursery:
            solo = Solo(ui, store, nursery)
            while activity := await ui.choose(_menu(ui, solo, access, hosting_arguments)):
                try:
                    await activity()
                except EXPECTED as problem:
                    await apologise(ui, problem)


async def _replay_last_match(ui: Interface) -> None:
    with closing(RecordViewer(None)) as viewer:
        await ui.replay(viewer)


def _menu(ui: Interface, solo: Solo, access: Access, hosting: list[str]) -> Menu[Activity | None]:
    items: list[Item[Activity | None]] = [
        Item(solo.play_as_last_time, "Play", _in_brief(solo.last_setup())),
        Item(solo.set_up, "Set up a game", "Card games, or the Chinese bank game"),
        Item(
            partial(host, ui, access, hosting),
            "Host a LAN game",
            "Friends join by phone or terminal",
        ),
        Item(partial(join, ui, access), "Join a LAN game", "Find a game on your network"),
        Item(lambda: ui.read("High scores", high_scores()), "High scores"),
        Item(partial(_replay_last_match, ui), "Replay", "Step through your last match"),
        Item(partial(_rename, ui), "Your name", ui.preferences.name),
        Item(None, "Quit"),
    ]
    if solo.unfinished:
        items.insert(
            0, Item(solo.resume, "Continue", f"Your unfinished match of {solo.unfinished}")
        )
    return Menu("Fan Tan", items, is_home=True, help=rules_page(solo.last_setup().game, {}))


def _in_brief(setup: SoloSetup) -> str:
    people = [sitter.name for sitter in setup.sitters if sitter.is_person]
    computers = setup.seats - len(people)
    players = listed(people + [counted(computers, "computer")] * bool(computers))
    return f"{setup.game.title}, level {setup.options['level']}: {players}"


async def _rename(ui: Interface) -> None:
    field = Field("Your name", "What the other players call you.", ui.preferences.name)
    if name := tidy(await ui.ask(field) or ""):
        ui.preferences.change(name=name)
