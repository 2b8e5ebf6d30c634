"""The rules and options in force, for people."""

from fantan_client.model.words import Paragraph, counted, option_value
from fantan_protocol.fields import Options
from fantan_protocol.rules import GAMES, Game
from fantan_protocol.rules.catalogue import OWN_GAMES

OPEN_HANDS_WARNING = "Open hands: people see the computers' cards, so can work out each other's."
_SHUFFLE = (
    "The server commits to a secret before each deal, your client adds randomness of its own, and "
    "when the hand is over it checks the deal against both. The mark ✓ means that it checked out. "
    "The host's machine can still see every hand."
)


def rules_page(game: Game, options: Options) -> list[Paragraph]:
    options = {option.name: option.default for option in game.options} | options
    page = [Paragraph(game.title, "heading")]
    (info,) = (info for info in OWN_GAMES if info.name == game.name)
    for passage in info.about.help:
        if passage.when.items() <= options.items():
            page += [Paragraph(passage.heading, "heading")] * bool(passage.heading)
            page += [Paragraph(passage.text), Paragraph()]
    return page


def options_page(game: Game, options: Options) -> list[Paragraph]:
    lines = [
        Paragraph(f"{option.title}: {option_value(options[option.name])}. {option.help}")
        for option in game.options
        if option.name in options
    ]
    fairness = [Paragraph(), Paragraph("A fair deal", "heading"), Paragraph(_SHUFFLE)]
    return [Paragraph("Options in force", "heading"), *lines, *fairness]


def game_title(name: str) -> str:
    return GAMES[name].title if name in GAMES else name


def options_in_brief(game: str, options: Options) -> str:
    """The level, the length, and whatever else is not as usual."""
    known = {option.name: option for option in GAMES[game].options} if game in GAMES else {}
    by_hands = options.get("length", "hands") == "hands" and "hands" in known
    unit = known["hands"].title.lower().removesuffix("s") if by_hands else ""
    hands = options.get("hands", known["hands"].default) if by_hands else 0
    length = counted(int(hands), unit) if by_hands else str(options.get("length", ""))
    parts = [f"level {options.get('level', 1)}", length]
    for name, value in options.items():
        option = known.get(name)
        if name not in ("level", "length", "hands") and (not option or value != option.default):
            title = option.title.lower() if option else name
            parts.append(title if value is True else f"{title} {option_value(value)}")
    return ", ".join(filter(None, parts))
