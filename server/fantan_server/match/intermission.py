"""The time before a deal: people look at the last result, or contribute to the first shuffle."""

from fantan_protocol.messages.table import ReviewChanged
from fantan_protocol.rules.table_options import TableOptions
from fantan_server.storage.checkpoints import SavedPlay

# Only a match's first deal waits for contributions: for later ones there was a whole hand's time.
CONTRIBUTION_SECONDS = 2.0
# With nobody to say ready, a result stays up for this many of the table's paces.
_PACES_TO_SHOW_A_RESULT = 4


class Intermission:
    """It keeps who is awaited in `state`. Times are readings of the match's stopwatch."""

    def __init__(self, state: SavedPlay, options: TableOptions, now: float) -> None:
        self._state = state
        self._ends_early = state.hand is None or bool(state.waiting_for)
        if state.hand is None:
            self._ends_at = now + CONTRIBUTION_SECONDS
        elif state.waiting_for:
            self._ends_at = now + options.review_seconds
        else:
            self._ends_at = now + _PACES_TO_SHOW_A_RESULT * options.pace_ms / 1000

    def due(self, awaits_contribution: bool) -> float:
        is_held_up = self._state.waiting_for if self._state.hand else awaits_contribution
        return 0.0 if self._ends_early and not is_held_up else self._ends_at

    def seconds_left(self, now: float) -> float | None:
        return round(max(self._ends_at - now, 0.0), 3) if self._state.waiting_for else None

    def excuse(self, player: int, replay_dealer: int | None = None) -> list[ReviewChanged]:
        """Wait no longer for this player, who may also have asked for the same deck again."""
        state = self._state
        if player not in state.waiting_for and replay_dealer is None:
            return []
        state.waiting_for = [other for other in state.waiting_for if other != player]
        if replay_dealer is not None:
            state.replay_dealer = replay_dealer
        return [ReviewChanged(state.waiting_for, state.replay_dealer)]
