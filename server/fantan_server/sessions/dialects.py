"""What a client asked for in `hello`, and what it can follow.

The programs of release 1.0 cannot be changed. They drop the connection at a value that they don't
know, and take a record with an unknown option for cheating. So they are told only what they can
follow, and are kept from the tables where that would be untrue to the play.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from fantan_protocol.boards.presenter import Presenter
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.fields import Options
from fantan_protocol.messages.base import Message
from fantan_protocol.messages.catalogue import GameInfo
from fantan_protocol.messages.game import HandEnded, MatchEnded
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.replies import Records, Welcome
from fantan_protocol.messages.requests import BOARDS, VARIANTS, Hello
from fantan_protocol.messages.table import Snapshot, TableChanged, TableInfo
from fantan_protocol.rules import GAMES, Game
from fantan_protocol.rules.options import ONLY_STRICTER

UNDERSTOOD = (VARIANTS, BOARDS)

_CHIPS = {"level", "length", "hands", "equity", "must_play", "booty", "open_hands", "replay"}
_POINTS = {"level", "hands", "open_hands", "replay"}
# The games of release 1.0, with the options that it takes in a record.
_FIRST_RELEASE = {
    "sevens": _CHIPS,
    "five-or-nine": _CHIPS,
    "original": _CHIPS | {"wrap"},
    "play-or-pay": _CHIPS,
    "british": _POINTS | {"ace_high"},
    "badam-satti": _POINTS | {"ace_high"},
    "ristiseiska": _POINTS,
    "shichi-narabe": _POINTS,
    "bank": {"level", "hands", "odds", "banker"},
}


@dataclass(frozen=True, slots=True)
class Dialect:
    """`translate` is given each message on its way out, in order."""

    reviews: bool = False
    contributes: bool = False
    is_first_release: bool = False
    knows_pauses: bool = False
    translate: Callable[[Message], Message] | None = None

    def check_follows(self, game: Game, options: Options, who: str = "please") -> None:
        """Raise `Refusal` if this client would go wrong at such a table."""
        if not self.is_first_release:
            return
        changed = [
            o.title
            for o in game.rule_options
            if options[o.name] != o.default and _is_beyond(game.name, o.name)
        ]
        if game.name not in _FIRST_RELEASE or changed:
            what = game.title + f" with the option {changed[0]}" if changed else game.title
            raise Refusal(Code.UPDATE_NEEDED, f"{who} update Fan Tan to play {what}")


PLAIN = Dialect()


def dialect_of(hello: Hello) -> Dialect:
    wishes = hello.reviews, hello.contributes
    if BOARDS in hello.understands:
        return Dialect(*wishes, knows_pauses=True, translate=Presenter())
    # Its terminal asks for all three, and its bot for heartbeats alone.
    if hello.heartbeats and hello.reviews == hello.contributes and not hello.understands:
        return Dialect(*wishes, True, translate=partial(_for_first_release, not hello.reviews))
    return Dialect(*wishes)


def _is_beyond(game: str, option: str) -> bool:
    """Whether the option can make a hand that the first release would call illegal."""
    changes_play = any(option == each.name for each in GAMES[game].rule_options)
    is_known = option in _FIRST_RELEASE.get(game, (option,))
    return changes_play and not is_known and option not in ONLY_STRICTER


def _for_first_release(is_bot: bool, message: Message) -> Message:
    match message:
        case HandEnded(record=Record() as record):
            return replace(message, record=_older_record(record))
        case MatchEnded(early=True, winners=[]):
            # It would say that the house had won every chip.
            return replace(message, winners=list(range(len(message.totals))))
        case TableChanged():
            return replace(message, table=_older_table(message.table, is_bot))
        case Snapshot(view=view):
            table = _older_table(message.table, is_bot)
            if view:
                ended = view.hand_ended and _for_first_release(is_bot, view.hand_ended)
                over = view.match_ended and _for_first_release(is_bot, view.match_ended)
                view = replace(view, options=table.options, hand_ended=ended, match_ended=over)
            return replace(message, table=table, view=view)
        case Records():
            return replace(message, records=[_older_record(each) for each in message.records])
        case Welcome():
            games = [_older_game(game) for game in message.games if game.name in _FIRST_RELEASE]
            return replace(message, games=games)
    return message


def _older_game(game: GameInfo) -> GameInfo:
    kinds = ("boolean", "integer", "choice")
    options = (o for o in game.options if o.kind in kinds and not _is_beyond(game.name, o.name))
    return replace(game, options=tuple(options))


def _older_record(record: Record) -> Record:
    """A hand played with a stricter option is still a legal hand without it."""
    options = {name: value for name, value in record.options.items() if name not in ONLY_STRICTER}
    return replace(record, options=options)


def _older_table(table: TableInfo, is_bot: bool) -> TableInfo:
    """Its `expert` decides by the options when it may pass, and ends at a refused move."""
    options = dict(table.options)
    for option in GAMES[table.game].rule_options if is_bot else ():
        if option.name in ONLY_STRICTER and options[option.name] != option.default:
            options |= ONLY_STRICTER[option.name]
    return replace(table, options=options)
