"""What `master` gives up when it is hurried: `python -m tests.benchmarks.hurrying [GAME]`

It plays against three `steady`. At each of its choices the lesser searches choose too, and another
full search, with other guesses, says how much worse their moves are than the one that it made.
"""

import argparse
from dataclasses import replace

from fantan_bots.strategies.expert import Expert
from fantan_bots.strategies.master import FORGETFUL, FULL, Master, analyse
from fantan_rules import CARD_GAMES
from tests.benchmarks.coach import play
from tests.benchmarks.intervals import differences, interval

# By effort and not by the clock, so that the figures are the same on any machine.
LESSER = {
    "one round": Master(replace(FULL, rounds=1), stalls=False),
    "no foresight": Master(replace(FULL, foresight=0), stalls=False),
    "level 8": Master(FORGETFUL, stalls=False),
    "level 7": Expert(stalls=False),
}
_JUDGE = replace(FULL, proposals=FULL.proposals + 1)


class Compared:
    """Plays as level 9, and adds up what each of the lesser would have lost."""

    def __init__(self) -> None:
        self.losses = dict.fromkeys(LESSER, 0.0)

    def choose(self, prompt, view):
        own = Master(stalls=False).choose(prompt, view)
        theirs = {name: player.choose(prompt, view) for name, player in LESSER.items()}
        if len(moves := sorted({own, *theirs.values()})) > 1:
            loss = {each.move: each.loss for each in analyse(view, _JUDGE, moves).values}
            for name, move in theirs.items():
                self.losses[name] += loss[move] - loss[own]
        return own


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=CARD_GAMES, default="sevens")
    parser.add_argument("--hands", type=int, default=100)
    args = parser.parse_args()
    hands = [Compared() for _ in range(args.hands)]
    for number, player in enumerate(hands):
        # Five apart, so that each hand has its own deal and the dealer moves round.
        play(CARD_GAMES[args.game], 5 * number, player)
    losses = {name: [hand.losses[name] for hand in hands] for name in LESSER}
    print("| Search | Loss a hand | Less level 8's |\n|---|---|---|")
    for name, own in losses.items():
        print(f"| {name} | {interval(own)} | {interval(differences(own, losses['level 8']))} |")


if __name__ == "__main__":
    main()
