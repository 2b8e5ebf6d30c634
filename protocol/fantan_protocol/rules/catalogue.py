"""The games as `welcome` describes them."""

from collections.abc import Sequence

from msgspec.structs import replace

from fantan_protocol.messages.catalogue import About, GameInfo, Option, OptionForm, Passage
from fantan_protocol.rules.game import Game
from fantan_protocol.rules.games import GAMES


def _in_full(game: Game) -> GameInfo:
    first, *rest = (Passage(each) if isinstance(each, str) else each for each in game.help)
    help = (replace(first, text=f"{game.aim} {first.text}"), *rest)
    about = About(
        game.scoring.family,
        game.other_names,
        game.hand_word,
        game.hand_seconds,
        game.deck.cards,
        help,
    )
    seats = game.min_seats, game.max_seats
    return GameInfo(
        game.name, game.title, game.summary, game.unit, *seats, _among(game.options), about
    )


def _among(options: Sequence[Option]) -> tuple[Option, ...]:
    """Without their conditions on options that are not on offer."""
    names = {option.name for option in options}
    return tuple(
        replace(o, form=replace(o.form, when={k: v for k, v in o.form.when.items() if k in names}))
        for o in options
    )


def _in_brief(game: GameInfo) -> GameInfo:
    options = tuple(replace(option, form=OptionForm()) for option in game.options)
    return replace(game, options=options, about=About())


def described(offered: GameInfo) -> GameInfo:
    """A game from any server's `welcome`, with what this release can say of it and its options."""
    own = _IN_FULL.get(offered.name, offered)
    known = {option.name: option for option in own.options}
    options = _among([known.get(option.name, option) for option in offered.options])
    return replace(offered, options=options, about=own.about)


# What a server of this release offers: to a client that asks for `boards`, and to any other.
OWN_GAMES = [_in_full(game) for game in GAMES.values()]
BRIEF_GAMES = [_in_brief(game) for game in OWN_GAMES]
_IN_FULL = {game.name: game for game in OWN_GAMES}
