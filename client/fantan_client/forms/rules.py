"""A game with rules of its own, and the link that carries them. The page reads the same form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from fantan_client.trouble import Trouble
from fantan_protocol.fields import Options, OptionValue
from fantan_protocol.language import tr
from fantan_protocol.messages.catalogue import GameInfo
from fantan_protocol.text import shortened, tidy

LONGEST_NAME = 40
# Messaging services add these to the links that pass through them.
_TRACKING = re.compile(r"utm_.*|fbclid|gclid")
# A link that is copied from several lines of the full screen brings the border with it.
_BORDER = re.compile(r"\s*[│|][\s│|]*")


@dataclass(frozen=True)
class Rules:
    """What a set-up starts from. With no `name`, it is the game as it was last set up."""

    game: GameInfo
    name: str = ""
    options: Options = field(default_factory=dict)
    seats: int | None = None
    is_from_list: bool = False

    @property
    def title(self) -> str:
        return self.name or self.game.title

    def over(self, last: Options) -> Options:
        """The options to start from, given those that were chosen last time."""
        # Whoever takes the game itself, and not the set beside it, does not want that set again.
        if self.name or (self.is_from_list and set_in_force(self.game, last)):
            return without_variations(self.game, last) | self.options
        return last

    @property
    def query(self) -> str:
        """The part of a link after its question mark."""
        parts: dict[str, object] = {"rules": self.name, "game": self.game.name, "seats": self.seats}
        for option in self.game.options:
            usual = option.default_with(self.options)
            if (value := self.options.get(option.name, usual)) != usual:
                parts[option.name] = str(value).lower() if isinstance(value, bool) else value
        return urlencode(parts)


def named_sets(game: GameInfo) -> list[Rules]:
    return [Rules(game, s.title, _with_conditions(game, s.options)) for s in game.about.sets]


def set_in_force(game: GameInfo, options: Options) -> Rules | None:
    """The named set whose rules are exactly those of these options."""
    sets = (each for each in named_sets(game) if each.options.items() <= options.items())
    return next((each for each in sets if variations(game, options) <= each.options.keys()), None)


def variations(game: GameInfo, options: Options) -> set[str]:
    """The names of those options that make it another game than the one that a menu starts with."""
    return {
        option.name
        for option in game.options
        if option.form.varies
        and option.name in options
        and options[option.name] not in (option.default_with(options), option.form.suggested)
    }


def without_variations(game: GameInfo, options: Options) -> Options:
    """Keeps the options that leave the game as it is, such as the level and the clocks."""
    varying = {option.name for option in game.options if option.form.varies}
    return {name: value for name, value in options.items() if name not in varying}


def is_standard(game: GameInfo, options: Options, seats: int) -> bool:
    """Whether the game's own summary and introduction are sure to be true of such a table."""
    by_seats = (p for p in game.about.help if p.differs and p.seats and not p.when)
    return not variations(game, options) and not any(p.applies(options, seats) for p in by_seats)


def summary_of(game: GameInfo, options: Options, seats: int) -> str:
    """Empty for a variation that has no name."""
    if named := set_in_force(game, options):
        return next(each.summary for each in game.about.sets if each.title == named.name)
    return game.summary if is_standard(game, options, seats) else ""


def split_link(link: str) -> tuple[str, str]:
    """The page's address, and the query. The query is empty unless it names something to open."""
    address, _, query = _BORDER.sub("", link).strip().rpartition("?")
    query = query.partition("#")[0]
    opens = {"rules", "game", "table", "tournament"} & dict(parse_qsl(query)).keys()
    return (address, query) if opens else (link, "")


def table_in(query: str) -> str | None:
    return dict(parse_qsl(query)).get("table")


def tournament_in(query: str) -> str | None:
    return dict(parse_qsl(query)).get("tournament")


def name_in(query: str) -> str:
    return _tidied(dict(parse_qsl(query)).get("rules", ""))


def rules_in(query: str, games: Sequence[GameInfo]) -> Rules:
    """Raises `Trouble` if the query is damaged, or asks for what these games lack."""
    damaged = Trouble(tr("This link is damaged. Ask for it again."))
    given = [p for p in parse_qsl(query, keep_blank_values=True) if not _TRACKING.fullmatch(p[0])]
    texts = dict(given)
    has_repeats = len(texts) < len(given)
    name, game_name, seats = (texts.pop(part, "") for part in ("rules", "game", "seats"))
    if has_repeats or not (_tidied(name) and game_name and seats.isdecimal()):
        raise damaged
    game = next((game for game in games if game.name == game_name), None)
    if game is None:
        raise _unknown("game", game_name)
    if seats not in map(str, range(game.min_seats, game.max_seats + 1)):
        raise _unknown("seats", seats)
    stated = {part: _value(game, part, text) for part, text in texts.items()}
    chosen = _with_conditions(game, stated)
    options = {option.name: option.default_with(chosen) for option in game.options} | chosen
    if any(o.name in stated and not o.form.applies(options) for o in game.options):
        raise damaged
    return Rules(game, _tidied(name), options, int(seats))


def _value(game: GameInfo, name: str, text: str) -> OptionValue:
    readings: list[OptionValue] = [text, {"true": True, "false": False}.get(text, text)]
    if re.fullmatch("[0-9]{1,9}", text):
        readings.append(int(text))
    allowed = (r for o in game.options if o.name == name for r in readings if o.allows(r))
    if (value := next(allowed, None)) is None:
        raise _unknown(name, text)
    return value


def _with_conditions(game: GameInfo, options: Options) -> Options:
    """Adds what these options need in order to apply: a target needs a match to a target."""
    needs = (option.form.when for option in game.options if option.name in options)
    return {name: value for when in needs for name, value in when.items()} | options


def _unknown(name: str, text: str) -> Trouble:
    return Trouble(
        tr(
            "This server has no {part}. The link may be damaged, or come from a later release.",
            part=_tidied(f"{name}={text}"),
        )
    )


def _tidied(text: str) -> str:
    return shortened(tidy(text), LONGEST_NAME)
