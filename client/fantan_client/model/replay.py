"""Stepping through recorded hands, with every card face up."""

from dataclasses import dataclass
from pathlib import Path

from fantan_client.model.narration import narrate
from fantan_client.model.scene import Scene
from fantan_client.model.words import Paragraph
from fantan_client.storage.hands import last_match, read_hands
from fantan_client.trouble import Trouble
from fantan_protocol.messages.record import Record
from fantan_protocol.messages.view import View
from fantan_protocol.records.files import read_records
from fantan_protocol.records.playback import BadRecord, Playback, play_back
from fantan_protocol.records.shuffle import proof_fault
from fantan_protocol.rules import GAMES, Sight, seen_by


@dataclass(frozen=True)
class Moment:
    """`story` has a list of what happened for each step so far."""

    scene: Scene
    story: list[list[Paragraph]]


class Replay:
    """`skipped` says why any records of the file are not here."""

    def __init__(self, path: Path | None) -> None:
        """By default, the last match played. Raises `Trouble` if there is no hand to show."""
        path = path or last_match()
        if path is None:
            raise Trouble("no hand has been played yet: play one, or name a file of hand records")
        self.hands: list[tuple[Record, Playback]] = []
        self.skipped: list[str] = []
        self.hand = self.step = 0
        for entry in read_records(read_hands(path)):
            try:
                if entry.record is None:
                    raise BadRecord(entry.problem)
                self.hands.append((entry.record, play_back(entry.record)))
            except BadRecord as error:
                self.skipped.append(f"{path}: line {entry.line}: {error}")
        if not self.hands:
            raise Trouble(self.skipped[0] if self.skipped else f"{path} holds no records")

    @property
    def last_step(self) -> int:
        return len(self.hands[self.hand][1].steps) - 1

    @property
    def position(self) -> str:
        return f"Record {self.hand + 1} of {len(self.hands)}, move {self.step} of {self.last_step}"

    @property
    def has_proof(self) -> bool:
        return bool(self.hands[self.hand][0].proof)

    @property
    def proof_fault(self) -> str | None:
        record = self.hands[self.hand][0]
        return proof_fault(record, record.proof) if record.proof else None

    def forward(self) -> None:
        if self.step < self.last_step:
            self.step += 1
        elif self.hand + 1 < len(self.hands):
            self.turn_hand(1)

    def back(self) -> None:
        if self.step:
            self.step -= 1
        elif self.hand:
            self.turn_hand(-1)
            self.to_end()

    def turn_hand(self, direction: int) -> None:
        self.hand = min(max(self.hand + direction, 0), len(self.hands) - 1)
        self.to_start()

    def to_start(self) -> None:
        self.step = 0

    def to_end(self) -> None:
        self.step = self.last_step

    def moment(self) -> Moment:
        record, playback = self.hands[self.hand]
        seats = range(len(playback.hand.totals))
        names = [*(record.names or [])[: len(seats)]]
        names += [f"Seat {seat + 1}" for seat in seats[len(names) :]]
        view = View(record.game, GAMES[record.game].options_in_force(record.options), None)
        scene = Scene(view, names, [""] * len(seats))
        everything = Sight(None, frozenset(seats))
        story: list[list[Paragraph]] = []
        for happenings in playback.steps[: self.step + 1]:
            story.append([])
            for event in (seen_by(happening, everything) for happening in happenings):
                view.apply(event)
                story[-1] += filter(None, [narrate(event, scene)])
        if self.step == self.last_step and not view.hand_ended:
            why = f"is illegal: {playback.refusal}" if playback.refusal else "is not recorded"
            story[-1].append(Paragraph(f"The next move {why}", "warning"))
        return Moment(scene, story)
