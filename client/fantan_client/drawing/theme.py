"""The styles that drawing names. In colour we paint every cell, so no background can clash."""

BORDERS = {
    "gold": "#d7af5f",
    "red": "#ff5f5f",
    "blue": "#5fafff",
    "white": "#eeeeee",
    "green": "#5fd75f",
    "violet": "#d787ff",
}
_FACES = {"card": "#ffffff", "chosen": "#ffff87", "last": "#87d7ff", "idle": "#b2b2b2"}

COLOUR = {
    "felt": "bg:#005f00 #eeeeee",
    "panel": "bg:#262626 #eeeeee",
    "heading": "#ffd75f bold",
    "strong": "#ffffff bold",
    "dim": "#87d787",
    "faint": "#00af5f",
    "panel dim": "#a8a8a8",
    "chat": "#87ffff",
    "key": "#ffd75f bold",
    "warning": "bg:#af0000 #ffffff bold",
    "focus": "bg:#ffd75f #000000 bold",
    "red": "#ffafaf",
    "faint red": "#af875f",
    **{face: f"bg:{paint} #000000 bold" for face, paint in _FACES.items()},
    **{f"{face} red": "#d70000" for face in (*_FACES, "focus")},
    **{f"edge-{face}": paint for face, paint in _FACES.items()},
    **{f"border-{name}": paint for name, paint in BORDERS.items()},
}

MONO = {
    "heading": "bold",
    "strong": "bold",
    "key": "bold",
    "warning": "reverse bold",
    "focus": "reverse",
    "card": "bold",
    "chosen": "reverse bold",
    "last": "reverse bold",
}


def next_border(name: str) -> str:
    names = list(BORDERS)
    return names[(names.index(name) + 1) % len(names)] if name in BORDERS else names[1]
