"""The games as `welcome` describes them."""

from collections.abc import Sequence

from msgspec.structs import replace

from fantan_protocol.messages.catalogue import About, GameInfo, Option, OptionForm, Passage
from fantan_protocol.messages.coach import GAMES_WITH_LESSONS
from fantan_protocol.rules.game import Game
from fantan_protocol.rules.games import GAMES


def _in_brief(game: Game) -> GameInfo:
    options = tuple(replace(option, form=OptionForm()) for option in game.options)
    seats = game.min_seats, game.max_seats
    return GameInfo(game.name, game.title, game.summary, game.unit, *seats, options)


def _about(game: Game) -> About:
    first, *rest = (Passage(each) if isinstance(each, str) else each for each in game.help)
    return About(
        game.scoring.family,
        game.other_names,
        game.hand_word,
        game.hand_seconds,
        game.deck.cards,
        (replace(first, text=f"{game.aim} {first.text}"), *rest),
        game.difference,
        game.name in GAMES_WITH_LESSONS,
    )


def _among(options: Sequence[Option]) -> tuple[Option, ...]:
    """Without their conditions on options that are not on offer."""
    names = {option.name for option in options}
    return tuple(
        replace(o, form=replace(o.form, when={k: v for k, v in o.form.when.items() if k in names}))
        for o in options
    )


def _explained(offered: GameInfo, game: Game) -> GameInfo:
    known = {option.name: option for option in game.options}
    options = _among([known.get(option.name, option) for option in offered.options])
    return replace(offered, options=options, about=_about(game))


def described(offered: GameInfo) -> GameInfo:
    """A game from any server's `welcome`, with what this release can say of it and its options."""
    if offered.name not in GAMES:
        return replace(offered, options=_among(offered.options))
    if offered == _BRIEF[offered.name]:
        return _EXPLAINED[offered.name]
    return _explained(offered, GAMES[offered.name])


_BRIEF = {name: _in_brief(game) for name, game in GAMES.items()}
_EXPLAINED = {name: _explained(_BRIEF[name], game) for name, game in GAMES.items()}
# What a server of this release offers: to a client that asks for `boards`, and to any other.
OWN_GAMES = list(_EXPLAINED.values())
BRIEF_GAMES = list(_BRIEF.values())
