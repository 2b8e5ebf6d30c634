"""What every peer agrees on: cards, rules, messages, framing, records and the shuffle's proof."""

__version__ = "1.2.0"

PROTOCOL_VERSION = 1
DEFAULT_PORT = 7752
SERVICE_TYPE = "_fantan._tcp.local."
