"""The games as `welcome` describes them."""

from fantan_protocol.messages.replies import GameInfo
from fantan_protocol.rules.games import GAMES

# What a server of this release offers.
OWN_GAMES = [
    GameInfo(g.name, g.title, g.summary, g.unit, g.min_seats, g.max_seats, g.options)
    for g in GAMES.values()
]
