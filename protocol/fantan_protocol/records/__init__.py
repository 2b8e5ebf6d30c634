"""Hand records: reading them, playing them back, and checking their shuffles."""

# docs/bots.md gives strategies this path.
from fantan_protocol.messages.record import Bet

__all__ = ["Bet"]
