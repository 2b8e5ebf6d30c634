"""The menu that `fantan` opens with."""

from collections.abc import Awaitable, Callable
from functools import partial

from fantan_client.flows.interface import Interface
from fantan_client.flows.shared import Access, host, join
from fantan_client.flows.solo import Solo
from fantan_client.model.form import Field
from fantan_client.model.menu import Item, Menu
from fantan_client.model.replay import Replay
from fantan_client.model.results import score_page
from fantan_client.model.setup import SoloSetup
from fantan_client.model.words import Paragraph, counted, listed
from fantan_client.storage.lockers import claim_locker, solo_lockers
from fantan_client.storage.scores import read_scores
from fantan_client.tasks import background
from fantan_client.trouble import EXPECTED, sentence
from fantan_protocol.text import tidy

Activity = Callable[[], Awaitable[None]]


async def home(ui: Interface, access: Access, hosting_arguments: list[str]) -> None:
    with claim_locker(solo_lockers(), ui.warn) as locker:
        async with background() as nursery:
            solo = Solo(ui, locker, nursery)
            while activity := await ui.choose(_menu(ui, solo, access, hosting_arguments)):
                try:
                    await activity()
                except EXPECTED as problem:
                    await ui.read("Sorry", [Paragraph(sentence(problem))])


async def show_replay(ui: Interface, replay: Replay) -> None:
    if replay.skipped:
        ui.warn(
            f"{counted(len(replay.skipped), 'record')} left out; the first: {replay.skipped[0]}"
        )
    await ui.replay(replay)


def _menu(ui: Interface, solo: Solo, access: Access, hosting: list[str]) -> Menu[Activity | None]:
    items: list[Item[Activity | None]] = [
        Item(solo.play_as_last_time, "Play", _in_brief(solo.last_setup())),
        Item(solo.set_up, "Set up a game", "Eight card games, or the Chinese bank game"),
        Item(partial(host, ui, access, hosting), "Host a LAN game", "Friends join your machine"),
        Item(partial(join, ui, access), "Join a LAN game", "Find a game on your network"),
        Item(lambda: ui.read("High scores", score_page(read_scores())), "High scores"),
        Item(lambda: show_replay(ui, Replay(None)), "Replay", "Step through your last match"),
        Item(partial(_rename, ui), "Your name", ui.preferences.name),
        Item(None, "Quit"),
    ]
    if solo.unfinished:
        items.insert(
            0, Item(solo.resume, "Continue", f"Your unfinished match of {solo.unfinished}")
        )
    return Menu("Fan Tan", items, is_home=True)


def _in_brief(setup: SoloSetup) -> str:
    people = [sitter.name for sitter in setup.sitters if sitter.is_person]
    computers = setup.seats - len(people)
    players = listed(people + [counted(computers, "computer")] * bool(computers))
    return f"{setup.game.title}, level {setup.options['level']}: {players}"


async def _rename(ui: Interface) -> None:
    field = Field("Your name", "What the other players call you.", ui.preferences.name)
    if name := tidy(await ui.ask(field) or ""):
        ui.preferences.change(name=name)
