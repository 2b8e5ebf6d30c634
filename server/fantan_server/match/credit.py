"""Who gets the credit for a match: on the leaderboard, in the league, and as a high score."""

from collections.abc import Sequence
from enum import Enum, auto
from math import ceil

from fantan_protocol.messages.game import MatchEnded
from fantan_protocol.rules import Match
from fantan_protocol.rules.table_options import RATED
from fantan_server.match.seat import Seat
from fantan_server.storage.checkpoints import SavedPlay
from fantan_server.storage.leaderboard import Credit

# Added to the playing time, so that one lucky hand played in a flash does not top the list.
_HANDICAP_SECONDS = 60
# A turn missed at a party spoils no win; a match played by somebody else does.
_MOST_HELP = 0.1


class Fate(Enum):
    """What a match that is over was for one seat. One that was cut short can be nobody's gain."""

    FINISHED = auto()
    GAVE_UP = auto()
    # Else a friend could be host, and restart whenever they were behind.
    BEHIND = auto()
    SPARED = auto()


def fates(
    match: Match, play: SavedPlay, seats: Sequence[Seat], stopped_by: int | None, is_rated: bool
) -> list[Fate]:
    """`stopped_by` is the host who cut it short. If nobody did and it has no end, it expired."""
    is_whole = match.ending is not None and not match.ending.early

    def fate(number: int, seat: Seat) -> Fate:
        is_theirs = seat.player is not None and seat.player == stopped_by
        if is_theirs or (seat.player is not None and not _has_played(play, seat, number)):
            return Fate.GAVE_UP
        if is_whole:
            return Fate.FINISHED
        if stopped_by is None and seat.player and (is_rated or not _is_ahead(match, number)):
            return Fate.GAVE_UP
        is_behind = match.progress.played and not _is_ahead(match, number)
        return Fate.BEHIND if is_behind else Fate.SPARED

    return [fate(number, seat) for number, seat in enumerate(seats)]


def high_score(match: Match, ended: MatchEnded, seconds: int, play: SavedPlay) -> int | None:
    """Of a lone person who has beaten the computers; None unless the match counts."""
    people = [seat for seat in range(len(ended.totals)) if seat not in play.computer_seats]
    if len(people) != 1 or ended.winners != people or len(play.computer_seats) < 2:
        return None
    if match.game.unit != "chips" or play.assisted or play.saw_cards or ended.early:
        return None
    won = _gain(match, people[0])
    return ceil(1000 * won / (seconds + _HANDICAP_SECONDS)) if won > 0 else None


def _has_played(play: SavedPlay, seat: Seat, number: int) -> bool:
    """Whether the seat's owner is in it, and made its moves."""
    helped = play.stand_in_moves.get(number, 0) + play.hints.get(number, 0)
    return seat.occupant is not None and helped <= _MOST_HELP * play.moves_made.get(number, 0)


def credit_for(match: Match, play: SavedPlay, seats: Sequence[Seat], number: int) -> Credit | None:
    """None if it counts for nothing. Only a whole match, played by them, can be a gain."""
    player, ending = seats[number].player, match.ending
    if player is None or play.unanswered or len(seats) < 2 or number in play.taken_over:
        return None
    if RATED not in match.game.options and len(seats) - len(play.computer_seats) < 2:
        # In a game of pure chance, safe bets win most short matches against computers.
        return None
    is_earned = _has_played(play, seats[number], number) and not play.saw_cards
    earned = ending if ending and not ending.early and is_earned else None
    won = earned is not None and number in earned.winners
    if match.game.unit != "chips":
        return Credit(won, 0, 0, player)
    gain = _gain(match, number)
    # Whoever never bets ends level, and may well be ahead of those who did.
    return Credit(won and gain > 0, match.progress.played, gain if earned else min(gain, 0), player)


def _is_ahead(match: Match, seat: int) -> bool:
    """Of everyone else, by the hands that are finished."""
    places = match.game.scoring.places(match.progress.totals)
    return places[seat] == 1 == places.count(1)


def _gain(match: Match, seat: int) -> int:
    totals = (match.ending or match.progress).totals
    return totals[seat] - match.game.scoring.starting_total(match.rules)
