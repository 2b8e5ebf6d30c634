"""`novice`: knows the idea of the game, and half the time is not paying attention."""

import random

from fantan_bots.strategies.random import Random
from fantan_bots.strategies.steady import Steady
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.record import Bet
from fantan_protocol.messages.view import View

ATTENTION = 0.5


class Novice:
    def choose(self, prompt: Prompt, view: View) -> str | list[Bet]:
        player = Steady() if random.random() < ATTENTION else Random()
        return player.choose(prompt, view)
