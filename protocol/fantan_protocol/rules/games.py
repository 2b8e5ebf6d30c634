"""Every game that we play. A new variant is one more entry here."""

from fantan_protocol.cards import RANKS
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.rules import options as opt
from fantan_protocol.rules.bank_round import BankRound
from fantan_protocol.rules.chip_hand import ChipHand
from fantan_protocol.rules.game import Game
from fantan_protocol.rules.layout import Rows, Run
from fantan_protocol.rules.point_hands import (
    BadamSattiHand,
    PointHand,
    RistiseiskaHand,
    ShichiNarabeHand,
)

_CHIP_OPTIONS = (
    opt.LEVEL,
    opt.LENGTH,
    opt.HANDS,
    opt.EQUITY,
    opt.MUST_PLAY,
    opt.BOOTY,
    *opt.CARD_TABLE,
)
_POINT_OPTIONS = (opt.POINTS_LEVEL, opt.HANDS, *opt.CARD_TABLE)

_ROWS = (
    "Be the first to get rid of your cards. A seven starts its suit's row, which is then built "
    "down to the ace and up to the king, one card a turn."
)
_PASSING = (
    "Everyone antes a chip. A pass costs 1 chip if you are stuck. If you could have played, it "
    "costs 1 more for each player in the match"
)
_FOUNDATION_FINE = _PASSING + ", and 5 more if you held back a foundation."
_GOING_OUT = (
    "Whoever goes out takes the pool, after the others pay in a chip for each card left. A player "
    "with no chips is out of the match; the most chips win it."
)
_LOWEST_WINS = "There are no chips. The lowest total after the agreed hands wins."

_ALL = (
    Game(
        "sevens",
        "Sevens",
        "The classic: build each suit up and down from its seven",
        (_ROWS + " The sevens are the foundations.", _FOUNDATION_FINE, _GOING_OUT),
        ChipHand,
        lambda settings: Rows("7"),
        _CHIP_OPTIONS,
    ),
    Game(
        "five-or-nine",
        "Five or Nine",
        "Rows start from fives or from nines: the first card decides",
        (
            "Be the first to get rid of your cards. The first card must be a five or a nine, and "
            "that rank is then the foundation that starts each suit's row. Rows are built down to "
            "the ace and up to the king, one card a turn.",
            _FOUNDATION_FINE,
            _GOING_OUT,
        ),
        ChipHand,
        lambda settings: Rows("59"),
        _CHIP_OPTIONS,
    ),
    Game(
        "original",
        "Original Fan Tan",
        "Any card leads and sets the foundations; king and ace touch",
        (
            "Be the first to get rid of your cards. The first player leads any card, and that rank "
            "is the foundation that starts each suit's row. Rows are built up and down, one card a "
            "turn, and round the corner from king to ace unless that option is off.",
            _FOUNDATION_FINE,
            _GOING_OUT,
        ),
        ChipHand,
        lambda settings: Rows(RANKS, wrap=settings.wrap),
        (*_CHIP_OPTIONS, opt.WRAP),
    ),
    Game(
        "play-or-pay",
        "Play or Pay",
        "One suit at a time, upward only: play the next card or pay",
        (
            "Be the first to get rid of your cards. The first player leads any card, and its suit "
            "is built upward, the ace after the king, until all 13 are down. Whoever lays the 13th "
            "leads again at once.",
            _PASSING + ".",
            _GOING_OUT,
        ),
        ChipHand,
        lambda settings: Run(),
        _CHIP_OPTIONS,
    ),
    Game(
        "british",
        "British Sevens",
        "The 7♦ leads, you must play if you can, a point for each card left",
        (
            _ROWS,
            "The holder of the 7♦ leads it. You must play if you can. When somebody goes out, each "
            "card left costs a point.",
            _LOWEST_WINS,
        ),
        PointHand,
        lambda settings: Rows(lead="7D", ace_high=settings.ace_high),
        (*_POINT_OPTIONS, opt.ACE_HIGH),
    ),
    Game(
        "badam-satti",
        "Badam Satti",
        "Indian: the 7♥ leads, and cards left cost their face value",
        (
            _ROWS,
            "The holder of the 7♥ leads it. You must play if you can. When somebody goes out, each "
            "card left costs its face value: ace 1 (14 if aces are high) to king 13.",
            _LOWEST_WINS,
        ),
        BadamSattiHand,
        lambda settings: Rows(lead="7H", ace_high=settings.ace_high),
        (*_POINT_OPTIONS, opt.ACE_HIGH),
    ),
    Game(
        "ristiseiska",
        "Ristiseiska",
        "Finnish: if you are stuck, your neighbour gives you a card",
        (
            _ROWS + " Each row must begin 7, 6, 8.",
            "The holder of the 7♣ leads it. You must play if you can. If you cannot, the player "
            "before you gives you a card of their choice. After an ace or a king you may move "
            "again. Giving away your last card wins too. Each card left costs a point.",
            _LOWEST_WINS,
        ),
        RistiseiskaHand,
        lambda settings: Rows(lead="7C", six_then_eight=True),
        _POINT_OPTIONS,
    ),
    Game(
        "shichi-narabe",
        "Shichi Narabe",
        "Japanese: three free passes to block with; the fourth puts you out",
        (
            "Get rid of your cards as early as you can. The four sevens are laid first, and the "
            "holder of the 7♦ starts. Rows are built down to the ace and up to the king.",
            "You may always pass, but your fourth pass puts you out. Your cards are then laid in "
            "place, stranded until the run from the seven reaches them.",
            "Play goes on until one player is left. First place costs no points, second 1, and so "
            "on; those who passed out come last.",
            _LOWEST_WINS,
        ),
        ShichiNarabeHand,
        lambda settings: Rows(),
        _POINT_OPTIONS,
    ),
    Game(
        "bank",
        "Chinese Fan Tan",
        "No cards: bet on how many beans are left when a heap is counted in fours",
        (
            "The banker covers a heap of beans. Everyone bets at once on the numbers 1 to 4, and "
            "may change their bets until they say ready. The heap is then counted off in fours "
            "until four or fewer are left: that is the winning number.",
            "Winnings are rounded down to a whole chip, and a push returns the stake. A player "
            "with no chips is out; the most chips after the last round win.",
        ),
        BankRound,
        None,
        (opt.LEVEL, opt.ROUNDS, opt.ODDS, opt.BANKER),
        min_seats=1,
    ),
)

GAMES = {game.name: game for game in _ALL}


def find_game(name: str) -> Game:
    if name not in GAMES:
        raise Refusal(
            Code.UNKNOWN_GAME, f"there is no game {name[:40]!r}; the games are " + ", ".join(GAMES)
        )
    return GAMES[name]
