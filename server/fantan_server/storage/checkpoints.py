"""A live table as the journal keeps it: a checkpoint, and the moves since.

These are part of the database's format. A field may be added with a default; any other change
needs a migration.
"""

from msgspec import Struct, msgpack

from fantan_protocol.fields import Options
from fantan_protocol.messages.record import Proof
from fantan_protocol.messages.table import ChatLine, Commitment, EveningRow, SeatClaim
from fantan_protocol.rules import Progress, Wager

pack = msgpack.Encoder().encode
# Stands for the proof of a deal that was given, not drawn. Such a hand is never saved.
NO_PROOF = Proof(0, "", "", [])


class SavedMove(Struct, array_like=True, gc=False):
    seat: int
    move: str | Wager
    is_own: bool
    seconds: float


class SavedSeat(Struct):
    name: str
    player: int | None
    strategy: str | None
    left: bool
    stand_in: str | None
    follows_level: bool = False


class SavedDealer(Struct):
    deal: int
    secret: str
    contributions: list[str | None]
    this_deal: Commitment | None


class SavedHand(Struct):
    """`before` and `proof` give the deal, and `moves` the rest."""

    before: Progress
    proof: Proof
    replay_dealer: int | None
    first_prompt: int
    moves: list[SavedMove]
    ended_at: str = ""
    ended_seq: int = 0
    # Those who have lost a seat to a claim in this hand, and so have seen its cards.
    displaced: list[int] = []


class SavedPlay(Struct):
    """`answered` has, by seat, its last prompt and its own move, or None if another moved.

    `assisted`: a hint or a stand-in was used. `saw_cards`: hands lay open, or a deck was replayed.
    `unanswered`: the server moved in place of the bot process. The three maps count by seat.
    """

    match: str
    names: list[str]
    computer_seats: list[int]
    next_prompt: int
    answered: dict[int, tuple[int, str | Wager | None]] = {}
    hand: SavedHand | None = None
    seconds: float = 0.0
    assisted: bool = False
    waiting_for: list[int] = []
    replay_dealer: int | None = None
    saw_cards: bool = False
    unanswered: bool = False
    moves_made: dict[int, int] = {}
    stand_in_moves: dict[int, int] = {}
    hints: dict[int, int] = {}
    taken_over: list[int] = []
    paused_by: int | None = None
    pauses: int = 0
    ended_early: bool = False
    ended_seq: int = 0

    @property
    def on_hold(self) -> bool:
        return self.paused_by is not None


class SavedTable(Struct):
    name: str
    game: str
    options: Options
    password_hash: bytes | None
    seats: list[SavedSeat | None]
    members: list[int] = []
    host: int | None = None
    host_is_caretaker: bool = False
    barred: list[int] = []
    chat: list[ChatLine] = []
    seq: int = 0
    dealer: SavedDealer | None = None
    play: SavedPlay | None = None
    # Prompt numbers run on, though a change of game has cleared the last match away.
    next_prompt: int = 1
    evening: list[EveningRow] = []
    claims: list[SeatClaim] = []
