"""What each of a seat's choices cost, and what it gained on an ordinary player's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from fantan_bots.coach.charging import Charges, Credits
from fantan_bots.coach.measuring import Measure, measure
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.view import View
from fantan_rules import Sight, find_game, parse_move, view_after
from fantan_rules.records.playback import Playback

_LEAST_THAT_MATTERS = 0.3


@dataclass(frozen=True)
class JudgedTurn:
    """One of a seat's turns. `number` counts the seat's turns from 1, and `index` all moves from 0.

    If no move was clearly better than `played`, that is `best` too, and `loss` is 0. The loss may
    also be 0 because it was charged at an earlier turn. `gain` is what is newly gained on
    `ordinary`. `value` is the result that the seat could expect, if that was measured.

    A move that was made for the seat is not its player's own, and is not judged.
    """

    number: int
    index: int
    view: View
    is_choice: bool
    is_own: bool
    played: str
    best: str
    ordinary: str
    loss: float = 0.0
    gain: float = 0.0
    value: float | None = None

    @property
    def position(self) -> object:
        """A key that is the same for two turns if nothing happened between them but passes."""
        return len(self.view.layout), *self.view.counts, *self.view.hand

    @property
    def is_mistake(self) -> bool:
        return self.loss >= _LEAST_THAT_MATTERS

    @property
    def is_good(self) -> bool:
        """It may fall slightly short of the best. A mistake that is made again has no loss."""
        is_sound = self.played == self.best or 0 < self.loss < _LEAST_THAT_MATTERS
        return is_sound and self.gain >= _LEAST_THAT_MATTERS


def judge_hand(record: Record, playback: Playback, seat: int) -> Iterator[JudgedTurn]:
    """The seat's turns in a legal hand of cards.

    While somebody stalls, a position may come round hundreds of times. It is searched only twice.
    """
    measured: dict[object, list[Measure]] = {}
    own_charges, ordinary_charges, gains = Charges(), Charges(), Credits()
    made_for_it = set(record.stand_in_moves or ())
    for number, (prompt, view, played) in enumerate(_turns(record, playback, seat), 1):
        index, is_choice = len(view.history), len(prompt.moves) > 1
        is_own = index not in made_for_it
        turn = JudgedTurn(number, index, view, is_choice, is_own, played, played, played)
        if not (is_own and is_choice):
            yield turn
            continue
        alike = measured.setdefault((turn.position, played, *prompt.moves), [])
        if len(alike) < 2:
            alike.append(measure(prompt, view, played))
        best, ordinary, value, loss, ordinary_loss = alike[-1]
        if value is None:
            yield turn
            continue
        charged = own_charges.charge(view, best, value, loss)
        ahead = ordinary_charges.charge(view, best, value, ordinary_loss) - charged
        is_ordinary = played == ordinary
        gain = gains.take_back(ordinary, charged) if is_ordinary else gains.credit(ordinary, ahead)
        best = best if loss else played
        yield replace(turn, best=best, ordinary=ordinary, loss=charged, gain=gain, value=value)


def _turns(record: Record, playback: Playback, seat: int) -> Iterator[tuple[Prompt, View, str]]:
    """What the seat was told at each of its turns, and the move that it made."""
    hand = find_game(record.game).start(playback.hand.rules, playback.hand.deal)
    told = hand.opening[:]
    for move in map(parse_move, record.moves or ()):
        if seat in hand.movers:
            view = view_after(record.game, record.options, Sight(seat), told)
            yield hand.prompt(seat), view, str(move)
        told += hand.play(hand.movers[0], move)
