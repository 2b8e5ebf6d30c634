"""Seeded random play through the engine."""

from fantan_protocol.cards import DECK
from fantan_protocol.messages.record import Bet
from fantan_protocol.rules import GAMES, Match, Shuffle, Wager
from fantan_protocol.rules.bets import HEAPS


def random_options(game, rng):
    options = {}
    for option in game.own_options:
        if option.kind == "boolean":
            options[option.name] = rng.random() < 0.5
        elif option.kind == "choice":
            options[option.name] = rng.choice(option.choices)
    return options | {"hands": rng.randint(1, 4)}


def random_match(name, rng, **options):
    game = GAMES[name]
    settings = game.settings(random_options(game, rng) | options)
    return Match.new(game, settings, rng.randint(max(game.min_seats, 2), game.max_seats))


def random_shuffle(match, rng):
    return Shuffle(
        rng.sample(DECK, 52), rng.choice(HEAPS), rng.randrange(len(match.progress.totals))
    )


def random_move(hand, seat, rng):
    prompt = hand.prompt(seat)
    if prompt.betting is None:
        return rng.choice(prompt.moves)
    odds = rng.choice(prompt.betting.odds)
    numbers = rng.sample([1, 2, 3, 4], 4)
    most = prompt.betting.stack
    if hand.banker is not None:
        most = min(most, hand.totals[hand.banker] // 24)
    if not most:
        return "ready"
    win, push = (
        numbers[: odds.win_count],
        numbers[odds.win_count : odds.win_count + odds.push_count],
    )
    return Wager((Bet(odds.kind, tuple(win), rng.randint(1, most), tuple(push)),))


def positions(match, rng):
    """Yields the hand before each move, until the match ends."""
    while not match.ending:
        match.deal(random_shuffle(match, rng))
        while not match.hand.ending:
            yield match.hand
            seat = rng.choice(match.hand.movers)
            match.play(seat, random_move(match.hand, seat, rng))
