"""The failures that are told to the player in one line. Any other exception is a bug."""

from fantan_protocol.errors import Refusal
from fantan_protocol.net.connection import ConnectionLost


class Trouble(Exception):
    """The text names the cause and, where there is one, the remedy."""


EXPECTED = (Trouble, Refusal, ConnectionLost)


def sentence(problem: object) -> str:
    """Errors are worded to follow `fantan: `; on a screen they stand alone."""
    text = str(problem)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
