"""Every game that we play. A new variant is one more entry here."""

from functools import lru_cache, partial

from fantan_protocol.cards import FRENCH, SPANISH, Deck
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.language import listed, marked, tr
from fantan_protocol.messages.catalogue import Passage, RuleSet
from fantan_protocol.messages.view import View
from fantan_rules import options as opt
from fantan_rules import passages
from fantan_rules.chip_hand import ChipHand
from fantan_rules.game import BankGame, CardGame, Game
from fantan_rules.layout import Rows, Run, Shape
from fantan_rules.options import Rules
from fantan_rules.point_hands import (
    PaiQiHand,
    PointHand,
    RistiseiskaHand,
)
from fantan_rules.shichi_narabe import ShichiNarabeHand

_CHIP_OPTIONS = (opt.LENGTH, opt.HANDS, opt.EQUITY, opt.MUST_PLAY, opt.STALLING, opt.BOOTY)

_ROWS = marked(
    "A seven starts its suit's row, which is then built down to the ace and up to the king, one "
    "card a turn."
)
_FOUNDATION_FINE = marked(
    "Everyone antes a chip. A pass costs 1 chip if you are stuck. If you could have played, it "
    "costs 1 more for each player in the match, and 5 more if you held back a foundation."
)
_NO_STALLING = Passage(
    marked(
        "No stalling: if you can play, you may pass again only once another card has been laid."
    ),
    when={"stalling": False, "must_play": False},
)
_GOING_OUT = marked(
    "Whoever goes out takes the pool, after the others pay in a chip for each card left. A player "
    "with no chips is out of the match; the most chips win it."
)
_FIVES = marked("The fives are the foundations.")
_CHIP_HOUSE_RULES = tuple(passages.when_on(opt.EQUITY, opt.MUST_PLAY, opt.BOOTY))

_BRITISH_LEAD = opt.lead("7D", "7S", "7H", "7C", opt.ANY_LEAD)
_INDIAN_LEAD = opt.lead("7H", "7S", "7D", "7C", opt.ANY_LEAD)
_FINNISH_LEAD = opt.lead("7C", "7S", "7H", "7D")
_SPANISH_LEAD = opt.lead("5D", "6D", opt.ANY_LEAD)
_BY_CARDS = opt.scoring("cards", "faces", "pips")
_BY_FACES = opt.scoring("faces", "cards", "pips")
_SPANISH_SCORING = opt.scoring("cards", "winner", suggested="winner")


def _ace_where_agreed(ranks: str, rules: Rules) -> Shape:
    return Shape(ranks[1:] + ranks[0] if rules.ace_high else ranks)


def _ordered_as_agreed(ranks: str, rules: Rules) -> Shape:
    return Shape(ranks, next_first={"strict": "68", "six-first": "6", "free": ""}[rules.order])


def _led_as_agreed(
    shape: Shape, rules: Rules, foundation: str = "7", pattern: str = FRENCH
) -> Rows:
    if rules.lead == opt.ANY_LEAD:
        return Rows(shape, foundation, None, pattern)
    return Rows(shape, rules.lead[0], None if rules.has_stock else rules.lead, pattern)


_played_as_in_britain = partial(
    CardGame,
    hand=PointHand,
    min_seats=2,
    stock_seats=2,
    layout=lambda deck, rules: _led_as_agreed(_ace_where_agreed(deck.ranks, rules), rules),
)

_ALL = (
    CardGame(
        name="sevens",
        title=marked("Sevens"),
        other_names=(
            marked("Fan Tan (United States)"),
            marked("Parliament"),
            marked("Card Dominoes"),
            marked("Play and Pay"),
        ),
        summary=marked("The classic: build each suit up and down from its seven"),
        help=(
            marked(
                "The sevens are the foundations. Each starts its suit's row, which is then built "
                "down to the ace and up to the king, one card a turn."
            ),
            _FOUNDATION_FINE,
            _NO_STALLING,
            _GOING_OUT,
            *_CHIP_HOUSE_RULES,
        ),
        hand=ChipHand,
        layout=lambda deck, rules: Rows(Shape(deck.ranks)),
        rule_options=(opt.LEVEL, *_CHIP_OPTIONS),
    ),
    CardGame(
        name="five-or-nine",
        title=marked("Five or Nine"),
        summary=marked("Rows start from fives or from nines: the first card decides"),
        difference=(
            marked(
                "Unlike Sevens, the rows start from fives or from nines. The first card played "
                "decides which, for all four suits."
            )
        ),
        help=(
            marked(
                "The first card must be a five or a nine, and that rank is then the foundation "
                "that starts each suit's row. Rows are built down to the ace and up to the king, "
                "one card a turn."
            ),
            _FOUNDATION_FINE,
            _NO_STALLING,
            _GOING_OUT,
            *_CHIP_HOUSE_RULES,
        ),
        hand=ChipHand,
        layout=lambda deck, rules: Rows(Shape(deck.ranks), "59"),
        rule_options=(opt.LEVEL, *_CHIP_OPTIONS),
    ),
    CardGame(
        name="original",
        title=marked("Original Fan Tan"),
        summary=marked("Any card leads and sets the foundations; king and ace touch"),
        difference=(
            marked(
                "Unlike Sevens, any card may be led, and its rank starts all four rows. Unless "
                "that option is off, a row goes on round the corner: king and ace touch."
            )
        ),
        help=(
            marked(
                "The first player leads any card, and that rank is the foundation that starts each "
                "suit's row. Rows are built up and down, one card a turn, and round the corner "
                "from king to ace unless that option is off."
            ),
            Passage(marked("King and ace do not touch."), when={"wrap": False}, differs=True),
            _FOUNDATION_FINE,
            _NO_STALLING,
            _GOING_OUT,
            *_CHIP_HOUSE_RULES,
        ),
        hand=ChipHand,
        layout=lambda deck, rules: Rows(Shape(deck.ranks, rules.wrap), deck.ranks),
        rule_options=(opt.LEVEL, *_CHIP_OPTIONS, opt.WRAP),
    ),
    CardGame(
        name="play-or-pay",
        title=marked("Play or Pay"),
        summary=marked("One suit at a time, upward only: play the next card or pay"),
        difference=(
            marked(
                "Unlike Sevens, one suit is built at a time, upward from the card led, so just one "
                "card fits. Whoever finishes a suit leads the next."
            )
        ),
        help=(
            marked(
                "The first player leads any card, and its suit is built upward, the ace after the "
                "king, until all 13 are down. Whoever lays the 13th leads again at once."
            ),
            marked(
                "Everyone antes a chip. A pass costs 1 chip if you are stuck. If you could have "
                "played, it costs 1 more for each player in the match."
            ),
            _NO_STALLING,
            _GOING_OUT,
            *_CHIP_HOUSE_RULES,
        ),
        hand=ChipHand,
        layout=lambda deck, rules: Run(deck),
        luck=2.5,
        rule_options=(opt.skipping(opt.LEVEL, {4: 5, 8: 9}), *_CHIP_OPTIONS),
    ),
    _played_as_in_britain(
        name="british",
        title=marked("British Sevens"),
        other_names=(marked("Sevens (Britain)"),),
        summary=marked("The 7♦ leads, you must play if you can, a point for each card left"),
        difference=(
            marked(
                "Unlike Sevens, there are no chips, and you must play if you can. The 7♦ leads. "
                "Each card left costs a point, and the fewest points win."
            )
        ),
        help=(
            _ROWS,
            *passages.when_on(opt.ACE_HIGH),
            *passages.by_lead(_BRITISH_LEAD),
            passages.MUST_PLAY,
            passages.STOCK,
            *passages.by_choice(_BY_CARDS),
            *passages.lowest_wins(),
        ),
        rule_options=(
            opt.POINTS_LEVEL,
            *opt.point_length(10, faces=75, pips=100),
            opt.ACE_HIGH,
            _BRITISH_LEAD,
            _BY_CARDS,
        ),
    ),
    _played_as_in_britain(
        name="badam-satti",
        title=marked("Badam Satti"),
        other_names=(marked("Seven of Hearts (India)"),),
        summary=marked("Indian: the 7♥ leads, and cards left cost their face value"),
        difference=(
            marked(
                "Unlike Sevens, there are no chips, and you must play if you can. The 7♥ leads. "
                "Cards left cost their face value, so shed the high ones."
            )
        ),
        help=(
            _ROWS,
            *passages.when_on(opt.ACE_HIGH),
            *passages.by_lead(_INDIAN_LEAD),
            passages.MUST_PLAY,
            passages.STOCK,
            *passages.by_choice(_BY_FACES),
            *passages.lowest_wins(),
        ),
        rule_options=(
            opt.skipping(opt.POINTS_LEVEL, {8: 9}),
            *opt.point_length(75, cards=10, pips=100),
            opt.ACE_HIGH,
            _INDIAN_LEAD,
            _BY_FACES,
        ),
    ),
    CardGame(
        name="ristiseiska",
        title=marked("Ristiseiska"),
        other_names=(marked("Seven of Clubs (Finland)"),),
        summary=marked("Finnish: if you are stuck, your neighbour gives you a card"),
        difference=(
            marked(
                "Unlike Sevens, a player who is stuck is given a card by the one before. Each row "
                "begins 7, 6, 8, and an ace or a king earns another move. You must play if you "
                "can, and each card left costs a point."
            )
        ),
        help=(
            _ROWS,
            *passages.by_choice(opt.ORDER),
            *passages.by_lead(_FINNISH_LEAD, has_stock=False),
            marked(
                "You must play if you can. If you cannot, the player before you gives you a card "
                "of their choice. After an ace or a king you may move again. Giving away your last "
                "card wins too."
            ),
            *passages.by_choice(_BY_CARDS),
            *passages.lowest_wins(),
        ),
        sets=(
            RuleSet(
                "sjuan",
                marked("Sjuan (Sweden)"),
                marked("Ristiseiska with the 7♥ leading, and rows built in any order"),
                {"lead": "7H", "order": "free"},
            ),
            RuleSet(
                "ristiseiska-100",
                marked("Ristiseiska to 100"),
                marked("Cards left cost their face value, until somebody has 100 points"),
                {"scoring": "faces", "length": "target", "target": 100},
            ),
        ),
        hand=RistiseiskaHand,
        min_seats=2,
        layout=lambda deck, rules: _led_as_agreed(_ordered_as_agreed(deck.ranks, rules), rules),
        rule_options=(
            opt.skipping(opt.POINTS_LEVEL, {8: 9}),
            *opt.point_length(20, faces=125, pips=150),
            _FINNISH_LEAD,
            opt.ORDER,
            _BY_CARDS,
        ),
    ),
    CardGame(
        name="shichi-narabe",
        title=marked("Shichi Narabe"),
        other_names=(marked("7 Narabe"), marked("七並べ (Japan)")),
        summary=marked("Japanese: a few free passes to block with; one more puts you out"),
        aim=marked("Get rid of your cards as early as you can."),
        difference=(
            marked(
                "Unlike Sevens, the sevens start on the table, and passes are free but few: one "
                "too many puts you out. Play goes on for the places, and the earlier you finish, "
                "the fewer points you take."
            )
        ),
        help=(
            marked(
                "The four sevens are laid first, and the holder of the 7♦ starts. Rows are built "
                "down to the ace and up to the king."
            ),
            marked(
                "You may always pass, but one pass more than your free ones (usually three) puts "
                "you out. Your cards are then laid in place, stranded until the run from the seven "
                "reaches them."
            ),
            *passages.by_passes(),
            Passage(
                marked(
                    "The tunnel: a run that reaches its king or its ace goes on round the corner, "
                    "and the other side stays open too."
                ),
                when={"tunnel": "open"},
                differs=True,
            ),
            Passage(
                marked(
                    "The tunnel: a run that reaches its king or its ace goes on round the corner, "
                    "and the other side closes at once."
                ),
                when={"tunnel": "one-way"},
                differs=True,
            ),
            passages.JOKER,
            marked(
                "Play goes on until one player is left. First place costs no points, second 1, and "
                "so on; those who passed out come last."
            ),
            *passages.lowest_wins(),
        ),
        sets=(
            RuleSet(
                "shichi-narabe-joker",
                marked("Shichi Narabe with a joker"),
                marked("The joker forces a card out, but must not be your last card"),
                {"joker": True},
            ),
        ),
        hand=ShichiNarabeHand,
        layout=lambda deck, rules: Rows(
            Shape(deck.ranks, rules.tunnel != "off", one_way=rules.tunnel == "one-way")
        ),
        rule_options=(
            opt.skipping(opt.POINTS_LEVEL, {6: 5, 8: 7}),
            *opt.point_length(10),
            opt.PASSES,
            opt.TUNNEL,
            opt.JOKER,
        ),
    ),
    CardGame(
        name="pai-qi",
        title=marked("Pai Qi"),
        other_names=(marked("Jie Long"), marked("排七 (China, Taiwan)")),
        summary=marked("Chinese: if you are stuck, you discard a card face down"),
        aim=marked(
            "Lay all the cards that you can: those that you must discard count against you."
        ),
        difference=(
            marked(
                "Unlike Sevens, nobody passes: if nothing fits, you discard a card face down, and "
                "its row stops there for good. Discards cost their face value, and the fewest "
                "points win."
            )
        ),
        help=(
            _ROWS,
            marked(
                "The holder of the 7♠ leads it. You must play if you can. If you cannot, you lay "
                "any card face down for good, so that its row can never get past it. Only you see "
                "it until the hand ends."
            ),
            marked(
                "Play goes on until all hands are empty. Each discard costs its face value: ace 1 "
                "to king 13."
            ),
            *passages.lowest_wins(),
        ),
        hand=PaiQiHand,
        layout=lambda deck, rules: Rows(Shape(deck.ranks), lead="7S"),
        rule_options=(opt.skipping(opt.POINTS_LEVEL, {6: 5, 7: 5}), *opt.point_length(60)),
    ),
    CardGame(
        name="cinquillo",
        title=marked("Cinquillo"),
        other_names=(marked("El Cinquillo (Spain)"),),
        summary=marked("Spanish: 40 cards, with rows built from the fives"),
        difference=(
            marked(
                "Unlike Sevens, this has the Spanish deck, in which the 10 follows the 7, and the "
                "rows start from the fives. There are no chips, and you must play if you can."
            )
        ),
        help=(
            marked(
                "The Spanish deck has coins, cups, swords and clubs. Each runs from 1 to 7, and "
                "then 10 (the sota), 11 (the caballo) and 12 (the rey). A foundation starts its "
                "suit's row, which is then built down to the 1 and up to the 12."
            ),
            Passage(_FIVES, when={"lead": "5D"}),
            Passage(_FIVES, when={"lead": opt.ANY_LEAD}),
            Passage(marked("The sixes are the foundations."), when={"lead": "6D"}, differs=True),
            *passages.by_lead(_SPANISH_LEAD),
            passages.MUST_PLAY,
            passages.STOCK,
            *passages.by_choice(_SPANISH_SCORING),
            *passages.lowest_wins(scoring="cards"),
            *passages.highest_wins(scoring="winner"),
        ),
        sets=(
            RuleSet(
                "seises",
                marked("Seises (Spain)"),
                marked("Cinquillo with rows built from the sixes"),
                {"lead": "6D"},
            ),
        ),
        deck=Deck("A234567JQK", SPANISH),
        hand=PointHand,
        min_seats=2,
        stock_seats=2,
        layout=lambda deck, rules: _led_as_agreed(Shape(deck.ranks), rules, "5", deck.pattern),
        rule_options=(
            opt.skipping(opt.POINTS_LEVEL, {6: 5, 8: 9}),
            *opt.point_length(10, suggested=30, winner=20),
            _SPANISH_LEAD,
            _SPANISH_SCORING,
        ),
    ),
    BankGame(
        name="bank",
        title=marked("Chinese Fan Tan"),
        other_names=(marked("Fan-Tan (Macau)"), marked("番攤 (China)")),
        summary=marked("No cards: bet on how many beans are left when a heap is counted in fours"),
        aim=marked("Bet on how many beans are left when the heap is counted in fours."),
        difference=(
            marked(
                "Unlike Sevens, this has no cards and no skill. Bet on whether 1, 2, 3 or 4 beans "
                "are left when a hidden heap is counted off in fours."
            )
        ),
        help=(
            marked(
                "The banker covers a heap of beans. Everyone bets at once on the numbers 1 to 4, "
                "and may change their bets until they say ready. The heap is then counted off in "
                "fours until four or fewer are left: that is the winning number."
            ),
            marked(
                "Winnings are rounded down to a whole chip, and a push returns the stake. A player "
                "with no chips is out; the most chips after the last round win."
            ),
        ),
        rule_options=(
            opt.skipping(opt.LEVEL, {2: 1, 3: 1, 4: 1, 5: 1, 6: 1, 8: 7, 9: 7}),
            opt.ROUNDS,
            opt.ODDS,
            opt.BANKER,
        ),
    ),
)

GAMES: dict[str, Game] = {game.name: game for game in _ALL}
CARD_GAMES = {game.name: game for game in _ALL if isinstance(game, CardGame)}


def find_game(name: str) -> Game:
    if name not in GAMES:
        raise Refusal(
            Code.UNKNOWN_GAME,
            tr(
                "There is no game {name}. The games are {games}.",
                name=repr(name[:40]),
                games=listed(GAMES),
            ),
        )
    return GAMES[name]


def rules_of(view: View) -> Rules:
    """What this release understands of a view's options, which may be a later server's.

    Raises `Refusal` if it does not know the game.
    """
    values = [*map(view.options.get, find_game(view.game).rule_names)]
    try:
        return _rules(view.game, len(view.totals), *values)
    except TypeError:  # A list or a map, which cannot be looked up.
        return _rules.__wrapped__(view.game, len(view.totals), *values)


@lru_cache(maxsize=256, typed=True)
def _rules(name: str, seats: int, *values: object) -> Rules:
    given = zip(GAMES[name].rule_options, values, strict=True)
    rules = GAMES[name].rules({o.name: value for o, value in given if o.allows(value)})
    return GAMES[name].seated(rules, seats)
