"""The end of a hand and of a match as a table tells them: with all that the rules do not know."""

from collections import Counter

from msgspec import UNSET
from msgspec.structs import replace

from fantan_protocol.messages.game import HandEnded, MatchEnded
from fantan_protocol.messages.record import RECORD_FORMAT
from fantan_protocol.rules import Hand, Match
from fantan_server.match.credit import high_score
from fantan_server.storage.checkpoints import NO_PROOF, SavedHand, SavedPlay


def with_record(ended: HandEnded, hand: Hand, saved: SavedHand, play: SavedPlay) -> HandEnded:
    record = hand.record()
    record.format, record.match, record.names = RECORD_FORMAT, play.match, play.names
    record.hand_number, record.time, record.proof = (
        hand.deal.hand_number,
        saved.ended_at,
        saved.proof,
    )
    if saved.proof is NO_PROOF:
        record.proof = UNSET
    if hand.deal.replay:
        record.replay = True
    if record.bets:
        helped = {seat for seat, is_own in _turns(hand, saved) if not is_own}
        places = [place for place, bet in enumerate(record.bets) if bet.seat in helped]
    else:
        places = [
            place for place, move in enumerate(saved.moves) if record.moves and not move.is_own
        ]
    if places:
        record.stand_in_moves = places
    return replace(ended, record=record)


def with_players(ended: MatchEnded, match: Match, seconds: int, play: SavedPlay) -> MatchEnded:
    return replace(
        ended,
        names=play.names,
        seconds=seconds,
        score=high_score(match, ended, seconds, play),
        stand_in_moves=[play.stand_in_moves.get(seat, 0) for seat in range(len(play.names))],
    )


def count_moves(hand: Hand, saved: SavedHand, play: SavedPlay) -> None:
    """Add a finished hand to the match's count of who moved for each seat."""
    for (seat, is_own), moves in Counter(_turns(hand, saved)).items():
        play.moves_made[seat] = play.moves_made.get(seat, 0) + moves
        if not is_own:
            play.stand_in_moves[seat] = play.stand_in_moves.get(seat, 0) + moves


def _turns(hand: Hand, saved: SavedHand) -> list[tuple[int, bool]]:
    """Each turn's seat, and whether its owner took it. A round's bets are all one turn."""
    if hand.turns:
        return [(move.seat, move.is_own) for move in saved.moves]
    own = {move.seat for move in saved.moves if move.is_own}
    return [(seat, seat in own) for seat in {move.seat for move in saved.moves}]
