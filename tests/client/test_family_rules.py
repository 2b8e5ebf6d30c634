"""The stock, the joker, Spanish cards, targets, and rules that are saved and shared."""

import pytest

from fantan_boards.catalogue import games_in_full
from fantan_client.cli import parse_arguments
from fantan_client.flows.choosing_rules import RuleBook
from fantan_client.forms.game_menu import game_menu
from fantan_client.forms.rules import Rules, rules_in, split_link
from fantan_client.forms.setup import SoloSetup, TableChange
from fantan_client.look import Look
from fantan_client.storage.preferences import Preferences
from fantan_client.storage.saved_rules import saved_rules
from fantan_client.text.help import differences, options_page
from fantan_client.text.rankings import match_detail
from fantan_client.trouble import Trouble
from fantan_protocol.cards import JOKER
from fantan_protocol.language import ENGLISH
from fantan_protocol.messages.league import Finish, PastMatch
from fantan_protocol.net.address import Address
from fantan_rules import CARD_GAMES
from tests.client.real_table import RealTable
from tests.client.staging import at_table, connected, moves

GAMES = games_in_full(ENGLISH)
LISTED = {item.label: item.value for item in game_menu(GAMES, "").items}
GRANDMA = "rules=Grandma%27s+rules&game=british&seats=2&length=target&target=100&lead=7H"
MONO_ASCII = Look(colour=False, ascii=True, encoding="ascii")


def turn_with(move, game, seats, **options):
    """A table at the first turn in which a move that begins so is offered, and whose turn it is."""
    table = RealTable(game, seats, **options)
    while not any(each.startswith(move) for each in table.players[table.movers[0]].prompt.moves):
        table.play()
    return table, table.movers[0]


def sota_to_play():
    mine = ["5H", "6H", "7H", "JH", "AS", "QS", "KS"]
    rest = [card for card in CARD_GAMES["cinquillo"].deck.cards if card not in mine]
    table = RealTable("cinquillo", 3, cards=[mine, rest[::2], rest[1::2]], lead="any")
    while "JH" not in table.players[table.movers[0]].prompt.moves:
        table.play()
    return table


async def in_plain_mode(table, seat, *lines):
    async with connected(player=table.players[seat].id) as staging:
        staging.go_plain()
        await staging.show(table, seat)
        await staging.begin(staging.ui.play, staging.client)
        await staging.say(*lines)
        return moves(staging)


async def test_the_sota_is_typed_by_its_number_or_its_letter(capsys):
    table = sota_to_play()
    async with at_table(table, look=MONO_ASCII) as staging:
        assert "10H" in staging.text and "H (h) Cups." in staging.text
        await staging.press("1", "0", "h", "j", "h", "1", "2", "h")
        assert moves(staging) == ["JH", "JH"]
        assert "You do not hold the 12 of cups" in staging.text
    assert await in_plain_mode(table, 0, "10h", "jh", "10 of cups") == ["JH"] * 3
    assert "Your hand: 1 of swords, 11 of swords, 12 of swords, 10 of" in capsys.readouterr().out


async def test_a_card_is_drawn_from_the_stock(capsys):
    table, seat = turn_with("draw", "british", 2, length="target", target=40)
    async with at_table(table, seat) as staging:
        assert "0 of 40" in staging.text and "New to you" not in staging.text
        await staging.press("enter", "d")
        await staging.click(f"{table.view.stock} cards in the")
        assert moves(staging) == ["draw"] * 3
    assert await in_plain_mode(table, seat, "", "d", "draw", "p") == ["draw"] * 3
    table.play("draw")
    table.play_until(lambda view: view.turn == seat)
    await in_plain_mode(table, seat)
    assert "You drew the " in capsys.readouterr().out


async def test_auto_pass_draws_too():
    table, seat = turn_with("draw", "british", 2)
    async with at_table(table, seat) as staging:
        await staging.press("u")
        assert moves(staging) == ["draw"]


async def test_the_joker_is_used_only_after_its_move_is_shown(capsys):
    table, seat = turn_with("joker", "shichi-narabe", 3, joker=True)
    move = next(each for each in table.players[seat].prompt.moves if each.startswith("joker"))
    card = move[-2:].lower()
    async with at_table(table, seat) as staging:
        for keys in ("jk", card):
            await staging.press(*keys)
            assert "Which move?" in staging.text
            await staging.press("enter")
        await staging.click(JOKER)
        await staging.press("enter")
        assert moves(staging) == [move] * 3
    assert await in_plain_mode(table, seat, card, "joker", move.lower()) == [move]
    assert f"With that card, type {move.lower()}." in capsys.readouterr().out
    table.play(move)
    async with at_table(table, seat) as staging:
        assert "has the joker." in staging.text


async def test_guests_see_how_the_table_differs():
    async with at_table(RealTable("british", 2, start=False, scoring="faces"), 1) as staging:
        assert "At this table:" in staging.text and "stock" in staging.text


@pytest.mark.parametrize("seats", [2, 8])
async def test_a_small_waiting_room_has_the_target_and_whole_sentences(seats):
    table = RealTable("cinquillo", seats, start=False, scoring="winner", target=30, lead="6D")
    async with at_table(table, 1) as staging:
        assert "At this table: Target: 30." in staging.text
    game = LISTED["Cinquillo"].game
    assert all(differences(game, table.info, cut)[0].text.endswith(".") for cut in range(6))


def test_a_form_says_only_what_is_true_of_its_rules():
    def intro(label, *changed):
        form = SoloSetup(LISTED[label], Preferences(pytest.fail)).form()
        for field in form.fields:
            if field.label in changed:
                field.step(1)
        return form.intro

    assert "fives" in intro("Cinquillo") and "sixes" in intro("Seises (Spain)")
    assert intro("British Sevens", "Opening card") == ""
    assert "no joker" in intro("Shichi Narabe with a joker", "Rated")


def test_a_past_match_shows_points_won():
    match = PastMatch("m", "cinquillo", "", 1, False, [Finish(1, "Ann", 1, -17, None)])
    assert match_detail(LISTED["Cinquillo"].game, match).endswith("Ann 17 points")


def test_a_set_is_not_left_behind_in_its_game_or_carried_to_another():
    preferences = Preferences(pytest.fail)
    SoloSetup(LISTED["Sjuan (Sweden)"], preferences).remember()
    game = LISTED["Ristiseiska"]
    assert SoloSetup(Rules(game.game), preferences).options["lead"] == "7H"
    assert SoloSetup(game, preferences).options["lead"] == "7C"
    to_100 = SoloSetup(LISTED["Ristiseiska to 100"], preferences).options
    assert (to_100["lead"], to_100["length"], to_100["target"]) == ("7C", "target", 100)
    british = RealTable("british", start=False).info
    assert TableChange(LISTED["Badam Satti"], british, False).options["lead"] == "7H"


@pytest.mark.parametrize(("stated", "target"), [("", 75), ("&target=33", 33)])
def test_only_an_untouched_target_moves_with_the_scoring(stated, target):
    rules = rules_in(f"rules=A&game=british&seats=3&length=target{stated}", GAMES)
    setup = SoloSetup(rules, Preferences(pytest.fail))
    next(field for field in setup.form().fields if field.label == "Scoring").step(1)
    assert setup.options["target"] == target


def test_a_link_is_read_back_as_it_was_written():
    arguments = parse_arguments(["join", f"http://127.0.0.1:5/?{GRANDMA}&utm_source=chat"])
    assert arguments.address == Address("127.0.0.1", 5)
    assert rules_in(arguments.link, GAMES).query == GRANDMA
    assert split_link(f"?{GRANDMA[:30]} │ │ {GRANDMA[30:]}") == ("", GRANDMA)
    assert rules_in("rules=%1B[2J<b>&game=british&seats=3", GAMES).name.endswith("[2J<b>")
    assert "\x1b" not in rules_in("rules=%1B[2J&game=british&seats=3", GAMES).name


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("rules=A&game=british", "damaged. Ask"),
        ("rules=+&game=british&seats=3", "damaged. Ask"),
        ("rules=A&game=british&seats=3&seats=4", "damaged. Ask"),
        ("rules=A&game=british&seats=3&length=hands&target=5", "damaged. Ask"),
        ("rules=A&game=snap&seats=3", "no game=snap"),
        ("rules=A&game=sevens&seats=2", "no seats=2"),
        ("rules=A&game=british&seats=3&joker=true", "no joker=true"),
        ("rules=A&game=british&seats=3&lead=7", "no lead=7"),
    ],
)
def test_a_damaged_link_is_refused(query, why):
    with pytest.raises(Trouble, match=why):
        rules_in(query, GAMES)


async def test_rules_are_saved_shared_and_removed():
    async with connected() as staging:
        book = RuleBook(staging.ui, GAMES, "http://127.0.0.1:5/?table=t")
        await staging.begin(book.save, rules_in(GRANDMA, GAMES))
        assert "http://127.0.0.1:5/?rules=Grandma" in staging.text
        assert saved_rules() == [GRANDMA]
        await staging.press("escape")
        await staging.begin(book.choose, "")
        await staging.press("end", "up", "enter", "enter")
        assert staging.answers[-1].query == GRANDMA
        await staging.begin(book.choose, "")
        await staging.press("end", "up", "enter", "end", "enter", "enter")
        assert saved_rules() == [] and "Grandma" not in staging.text


def test_a_match_to_a_target_lists_no_number_of_hands():
    game = next(game for game in games_in_full(ENGLISH) if game.name == "cinquillo")
    page = options_page(game, {"length": "target", "target": 30, "hands": 10})
    settings = [line.text.partition(".")[0] for line in page]
    assert "Target: 30" in settings and "Hands: 10" not in settings
