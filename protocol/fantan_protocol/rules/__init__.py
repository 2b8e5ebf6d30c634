"""The one rules engine: a deal and a move go in, events come out. No I/O, clocks or randomness."""

from fantan_protocol.rules.game import Game
from fantan_protocol.rules.games import GAMES, find_game
from fantan_protocol.rules.hand import Deal, Hand, Move, Shuffle, Wager
from fantan_protocol.rules.match import Match, Progress
from fantan_protocol.rules.options import Option, Settings
from fantan_protocol.rules.visibility import Happening, Secret, Sight, seen_by

__all__ = [
    "GAMES",
    "Deal",
    "Game",
    "Hand",
    "Happening",
    "Match",
    "Move",
    "Option",
    "Progress",
    "Secret",
    "Settings",
    "Shuffle",
    "Sight",
    "Wager",
    "find_game",
    "seen_by",
]
