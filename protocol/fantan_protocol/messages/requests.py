"""What a client may send. Each docstring says who may send it, when, and what the reply is."""

from typing import Annotated

from msgspec import Meta

from fantan_protocol.fields import Hex32, OptionValue, doc
from fantan_protocol.messages.accounts import AccountRequest
from fantan_protocol.messages.base import Request
from fantan_protocol.messages.coach import Learn, ReviewHand, TryAgain
from fantan_protocol.messages.record import Bet
from fantan_protocol.messages.tournament import TournamentRequest

# The words of `hello.understands`.
VARIANTS = "variants"
BOARDS = "boards"
CHANGES = "changes"
UNDERSTOOD = VARIANTS, BOARDS, CHANGES

TablePassword = Annotated[str | None, doc("The table's password, if it is locked.")]
PromptNumber = Annotated[int, doc("The `number` of the prompt that this answers.")]
MoveText = Annotated[str, Meta(max_length=20), doc("One of `moves`; `7h` and `10H` do too.")]
WhichMatch = Annotated[str | None, doc("By default, your table's, or else your last.")]
Fill = Annotated[bool, doc("First give computers the free seats, and those of people not here.")]
Page = Annotated[int, Meta(ge=0, le=1_000_000), doc("Which page, from 0.")]


class Hello(Request):
    """The first message. Reply: `welcome`; then, if you were at a table, `snapshot`."""

    protocol: Annotated[int, doc("1.")]
    name: Annotated[
        str, doc("What to call you; numbered if in use, ignored if you are at a table.")
    ]
    token: Annotated[str | None, doc("From an earlier `welcome`, to be that player again.")] = None
    password: Annotated[str | None, doc("The server's password, if it has one.")] = None
    heartbeats: Annotated[bool, doc("Ping me when I am quiet, and drop me if I stay so.")] = False
    reviews: Annotated[bool, doc("Wait for my `ready` between hands.")] = False
    contributes: Annotated[bool, doc("Wait a moment for my `contribute` before a deal.")] = False
    understands: Annotated[
        list[str], doc("Any of `variants`, `boards` and `changes`. Other words are ignored.")
    ] = []
    passphrase: Annotated[
        str | None, doc("The key or passphrase of whoever protected `name`; no token needed.")
    ] = None
    language: Annotated[
        str | None, doc("A BCP 47 tag. The server speaks the nearest that it has, or else English.")
    ] = None
    only_watches: Annotated[
        bool, doc("Nobody is at my controls, as on a big screen, so never make me the host.")
    ] = False
    link: Annotated[
        str | None, doc("A code from `device_link`, to be that player. `name` is then ignored.")
    ] = None


class Protect(Request):
    """Anyone: as `make_key`, but with a passphrase that you choose. Reply: `ok`."""

    passphrase: Annotated[str, doc("At least 8 characters. It replaces any that you had.")]


class Ping(Request):
    """Either side, any time after `hello`. Reply: `pong`."""


class ListTables(Request):
    """Anyone. Reply: `tables`."""

    page: Page = 0
    live: Annotated[
        bool,
        doc("Send the page again when it changes, until I join a table or list again."),
    ] = False


class Create(Request):
    """From the lobby. You host the new table, and watch it until you `sit`. Reply: `ok`."""

    table: Annotated[str | None, doc("Its name; by default, one made from yours.")] = None
    game: Annotated[str, doc("One of the games in `welcome`.")] = "sevens"
    seats: Annotated[int, doc("The number of seats.")] = 4
    options: Annotated[dict[str, OptionValue], doc("Any of the game's options.")] = {}
    password: Annotated[str | None, doc("Locks the table.")] = None


class Sit(Request):
    """Take a free or `available` seat, or the one that you left in this match. Reply: `ok`."""

    table: Annotated[str | None, doc("Needed unless you are at the table already.")] = None
    seat: Annotated[int | None, doc("By default, a free one, or else an available one.")] = None
    password: TablePassword = None


class Watch(Request):
    """From the lobby: join a table without a seat. Reply: `ok`."""

    table: Annotated[str, doc("The table's name.")]
    password: TablePassword = None


class Stand(Request):
    """Give up your seat and watch. During a match a stand-in plays it on. Reply: `ok`."""


class Leave(Request):
    """Give up your seat, if you have one, and go back to the lobby. Reply: `ok`."""


class Chat(Request):
    """Anyone at a table. Everyone there gets `said`. Reply: `ok`."""

    text: Annotated[str, doc("One line. Control characters are removed.")]


class LobbyChat(Request):
    """From the lobby. Everyone with a live list of tables gets `lobby_said`. Reply: `ok`."""

    text: Annotated[str, doc("One line. Control characters are removed.")]


class Configure(Request):
    """The host, outside a match. Everyone stays, and the table is `waiting`. Reply: `ok`."""

    game: Annotated[str | None, doc("By default, the same.")] = None
    seats: Annotated[
        int | None, doc("Likewise. Fewer drop free seats, computers, then people who are gone.")
    ] = None
    options: Annotated[
        dict[str, OptionValue] | None,
        doc("In place of all the old ones. By default, those of them that the game has."),
    ] = None


class Pause(Request):
    """The host, during a match. Clocks stop, and moves get `not_your_turn`. Reply: `ok`."""

    on: Annotated[bool, doc("False plays on: everyone gets a snapshot, and open prompts again.")]


class End(Request):
    """The host, during a match: it ends on the totals before the hand in play. Reply: `ok`."""


class Claim(Request):
    """A watcher, during a match: ask for a computer's seat or an abandoned one. Reply: `ok`."""

    seat: Annotated[int | None, doc("Without one, your claim is withdrawn.")] = None


class Consent(Request):
    """The host: answer a claim. The host's own needs no answer. Reply: `ok`."""

    player: Annotated[int, doc("Who claimed a seat.")]
    yes: Annotated[bool, doc("Whether they may have it.")]


class HandOver(Request):
    """The host: make another person at the table its host. Reply: `ok`."""

    player: Annotated[int, doc("The new host, who must be connected.")]


class AddComputer(Request):
    """The host, outside a match. Reply: `ok`."""

    seat: Annotated[int | None, doc("By default, the first free one.")] = None
    name: Annotated[str | None, doc("By default, the server picks one.")] = None
    strategy: Annotated[str | None, doc("By default, the one for the table's level.")] = None


class Remove(Request):
    """The host: bar a person from the table, or outside a match drop a computer. Reply: `ok`."""

    seat: Annotated[int | None, doc("The seat to clear.")] = None
    player: Annotated[int | None, doc("Or the person to remove, seated or watching.")] = None


class SwapSeats(Request):
    """The host, outside a match: two seats change places. The table is `waiting`. Reply: `ok`."""

    first: Annotated[int, doc("A seat: a person's, a computer's or a free one.")]
    second: Annotated[int, doc("Another seat. Whoever moves gets a snapshot.")]


class Start(Request):
    """The host, at a waiting table. Reply: `ok`."""

    fill: Fill = False


class Restart(Request):
    """The host, during a match: abandon it and begin anew, as with `fill`. Reply: `ok`."""


class Rematch(Request):
    """The host, at a table that has had a match. Reply: `ok`."""

    fill: Fill = False


class Move(Request):
    """Answer your prompt. Sent again, it is acknowledged again and applied once. Reply: `ok`."""

    prompt: PromptNumber
    move: MoveText


class PlaceBets(Request, tag="bet"):
    """Answer a bank prompt. The list replaces your bets, so resending is safe. Reply: `ok`."""

    prompt: PromptNumber
    bets: Annotated[list[Bet], doc("All your bets; empty withdraws them.")]
    ready: Annotated[bool, doc("False keeps the prompt open for more changes.")] = True


class Hint(Request):
    """Ask what a strong player would do. The table is told, with `hinted`. Reply: `advice`."""

    prompt: PromptNumber


class StandIn(Request):
    """Seated, during a match: demo mode on, or any stand-in off. Reply: `ok`."""

    on: Annotated[bool, doc("Whether a stand-in is to play your seat.")]


class Ready(Request):
    """Between hands: you have seen the result. At any other time it does nothing. Reply: `ok`."""


class Replay(Request):
    """The host, between hands, with the option `replay`. It counts as `ready`. Reply: `ok`."""

    dealer: Annotated[int, doc("Who deals the last deck again.")]


class Contribute(Request):
    """Seated: add to the next shuffle. A later one replaces it. Reply: `contributed`."""

    deal: Annotated[int, doc("The number in `next_deal`.")]
    value: Annotated[Hex32, doc("32 random bytes, as a string of hex digits.")]


class ListRecords(Request):
    """Anyone who knows the match's id: its finished hands, in order. Reply: `records`."""

    match: WhichMatch = None
    page: Page = 0


class ShowHand(Request):
    """Anyone who knows the match's id: a finished hand, step by step. Reply: `steps`."""

    hand_number: Annotated[int, doc("Which hand, from 1.")]
    match: WhichMatch = None
    page: Page = 0


class Invite(Request):
    """Anyone. Reply: `invitation`."""

    tournament: Annotated[str | None, doc("Invite to this tournament, and not to a table.")] = None


class ListLeaders(Request):
    """Anyone. Reply: `leaders`."""


class ListLeague(Request):
    """Anyone. Reply: `league`."""

    page: Page = 0
    season: Annotated[int | None, doc("Its number. By default, the present one.")] = None


class ShowPlayer(Request):
    """Anyone. Reply: `player_page`."""

    player: Annotated[int, Meta(ge=0, le=2**53), doc("Their number.")]


class ListMatches(Request):
    """Anyone. Reply: `matches`."""

    player: Annotated[Annotated[int, Meta(ge=0, le=2**53)] | None, doc("Only theirs.")] = None
    page: Page = 0


TableRequest = (
    Sit
    | Stand
    | Leave
    | Chat
    | Configure
    | Pause
    | End
    | Claim
    | Consent
    | HandOver
    | AddComputer
    | Remove
    | SwapSeats
    | Start
    | Restart
    | Rematch
    | Move
    | PlaceBets
    | Hint
    | StandIn
    | Ready
    | Replay
    | Contribute
)
AnyRequest = (
    Hello
    | Protect
    | AccountRequest
    | Ping
    | LobbyChat
    | ListTables
    | Create
    | Watch
    | TableRequest
    | ListRecords
    | ShowHand
    | ListLeaders
    | ListLeague
    | ShowPlayer
    | ListMatches
    | Invite
    | ReviewHand
    | TryAgain
    | Learn
    | TournamentRequest
)
