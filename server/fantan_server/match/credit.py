"""The score of a lone person who has beaten the computers."""

from math import ceil

from fantan_protocol.messages.game import MatchEnded
from fantan_protocol.rules import Match
from fantan_server.storage.checkpoints import SavedPlay

# Added to the playing time, so that one lucky hand played in a flash does not top the list.
_HANDICAP_SECONDS = 60


def high_score(match: Match, ended: MatchEnded, play: SavedPlay) -> int | None:
    """None unless the match counts."""
    people = [seat for seat in range(len(ended.totals)) if seat not in play.computer_seats]
    if len(people) != 1 or ended.winners != people or len(play.computer_seats) < 2:
        return None
    if match.game.unit != "chips" or play.assisted or match.settings.open_hands:
        return None
    won = ended.totals[people[0]] - match.game.scoring.starting_total(match.settings)
    return ceil(1000 * won / (ended.seconds + _HANDICAP_SECONDS)) if won > 0 else None
