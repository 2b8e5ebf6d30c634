"""What a routine move changes on a board, worked out from the move without drawing a board.

Most moves are routine: a seat lays a card or passes, in full view, and nobody is put out.
"""

from typing import TypeGuard

from fantan_boards.scene import Scene
from fantan_protocol.messages.board import Changes
from fantan_protocol.messages.game import Passed, Played


def is_routine(happening: object) -> TypeGuard[Played | Passed]:
    """A pass that ends the hand is not, since it may have taken the seat's last chip."""
    if type(happening) is Played:
        return not happening.joker_shown
    return type(happening) is Passed and not (
        happening.joker_shown or happening.laid or happening.turn is None
    )


class Figures:
    """It follows a public scene of a card game through routine moves, and through nothing else.

    `receivers` are the seats whose own boards mark a card as received.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.receivers = {seat for seat in scene.seats if scene.receipt(seat)}
        self._rows = scene.layout.rows()
        self._stranded = scene.layout.stranded()

    def changed_by(self, move: Played | Passed) -> Changes:
        """Those that are the same in every language. The scene's view has the move already."""
        scene = self.scene
        changes: Changes = {}
        if isinstance(move, Passed):
            if move.paid:
                changes[f"seats.{move.seat}.total"] = scene.view.totals[move.seat]
                changes["pool"] = scene.view.pool
            if (left := scene.passes_left(move.seat)) is not None:
                changes[f"seats.{move.seat}.passes_left"] = left
            return changes
        layout, changes["cards.fits"] = scene.layout, scene.fits
        if layout.rows_turn and (rows := layout.rows()) != self._rows:
            changes["cards.rows"] = self._rows = rows
        # A card that fits strands no other, but the run may now reach some.
        if self._stranded and (stranded := layout.stranded()) != self._stranded:
            changes["cards.stranded"] = self._stranded = stranded
        return changes
