"""Who gets the credit for a match: on the leaderboard, and as a high score."""

from collections.abc import Iterator, Sequence
from math import ceil

from fantan_protocol.messages.game import MatchEnded
from fantan_protocol.rules import Match
from fantan_server.match.seat import Seat
from fantan_server.storage.checkpoints import SavedPlay
from fantan_server.storage.leaderboard import Credit

# Added to the playing time, so that one lucky hand played in a flash does not top the list.
_HANDICAP_SECONDS = 60
# A turn missed at a party spoils no win; a match played by somebody else does.
_MOST_HELP = 0.1


def high_score(match: Match, ended: MatchEnded, seconds: int, play: SavedPlay) -> int | None:
    """Of a lone person who has beaten the computers; None unless the match counts."""
    people = [seat for seat in range(len(ended.totals)) if seat not in play.computer_seats]
    if len(people) != 1 or ended.winners != people or len(play.computer_seats) < 2:
        return None
    if match.game.unit != "chips" or play.assisted or play.saw_cards:
        return None
    won = _gain(match, people[0])
    return ceil(1000 * won / (seconds + _HANDICAP_SECONDS)) if won > 0 else None


def credits(match: Match, play: SavedPlay, seats: Sequence[Seat]) -> Iterator[Credit]:
    """For each person, if the match counts. Only a finished one, played by them, can be a gain."""
    if play.unanswered or len(seats) < 2 or match.hand is None:
        return
    for number, seat in enumerate(seats):
        if seat.player is None:
            continue
        helped = play.stand_in_moves.get(number, 0) + play.hints.get(number, 0)
        played = helped <= _MOST_HELP * play.moves_made.get(number, 0) and seat.occupant
        earned = match.ending if played and not play.saw_cards else None
        won = earned is not None and number in earned.winners
        if match.game.unit == "chips":
            gain, hands = _gain(match, number), match.progress.played
            # Whoever never bets ends level, and may well be ahead of those who did.
            yield Credit(won and gain > 0, hands, gain if earned else min(gain, 0), seat.player)
        else:
            yield Credit(won, 0, 0, seat.player)


def is_ahead(match: Match, seat: int) -> bool:
    """Of everyone else, by the hands that are finished."""
    totals = sorted(match.progress.totals, reverse=match.game.scoring.most_wins)
    return match.progress.totals[seat] == totals[0] not in totals[1:]


def _gain(match: Match, seat: int) -> int:
    totals = (match.ending or match.progress).totals
    return totals[seat] - match.game.scoring.starting_total(match.rules)
