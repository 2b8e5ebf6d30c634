"""`random`: any card that fits. It passes only when it has no other move."""

import random

from fantan_bots.strategies.betting import random_bets
from fantan_protocol.cards import PASS
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.record import Bet
from fantan_protocol.messages.view import View


class Random:
    def choose(self, prompt: Prompt, view: View) -> str | list[Bet]:
        if prompt.betting:
            return random_bets(prompt.betting, view)
        return random.choice([move for move in prompt.moves if move != PASS] or prompt.moves)
