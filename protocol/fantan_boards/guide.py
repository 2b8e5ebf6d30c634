"""A prompt in words: what is asked, what each move would mean, and why other cards cannot go."""

from collections.abc import Sequence

from fantan_boards.scene import Scene
from fantan_protocol.cards import DRAW, JOKER, PASS, READY, pretty
from fantan_protocol.language import one_of, sentences, tr, trc, trn, worded_once
from fantan_protocol.messages.board import Choice, Guide
from fantan_protocol.messages.game import Prompt
from fantan_rules import CARD_GAMES
from fantan_rules.card_hand import NoPass
from fantan_rules.moves import MOVES, Discard, Draw, Force, Give, TurnKind


def guide_to(prompt: Prompt, scene: Scene) -> Guide:
    if prompt.betting:
        return Guide(tr("Place your bets."), [Choice(READY, None, tr("Ready"), None)], {})
    kind = scene.view.turn_kind
    instruction, choices, cards = _for_moves(kind, scene.pattern, *prompt.moves)
    if kind == TurnKind.GIVE:
        stuck = scene.names[scene.receiver(prompt.seat)]
        instruction = tr("{name} is stuck: choose a card to give away.", name=stuck)
    why_not = scene.layout.reasons([card for card in prompt.hand if card not in cards])
    if prompt.pass_cost is not None:
        passing = _pass_choice(kind, prompt.pass_cost, scene.passes_left(prompt.seat), bool(cards))
        return Guide(instruction, [*choices, passing], why_not)
    why = CARD_GAMES[scene.game.name].hand.why_no_pass(scene.rules, kind, prompt.moves)
    why_not[PASS] = tr(why)
    if why is NoPass.WOULD_STALL:
        # The pass was there last turn. The reason comes first, where no narrow line cuts it.
        instruction = sentences(tr("You can't pass again until a card is laid."), instruction)
    return Guide(instruction, choices, why_not)


@worded_once
def _for_moves(kind: str, pattern: str, *moves: str) -> tuple[str, list[Choice], list[str]]:
    """The instruction, the choices but for a pass, and the cards that those use."""
    choices = [_card_choice(move, pattern) for move in moves if move != PASS]
    cards = [choice.card for choice in choices if choice.card]
    return _instruction(kind, pattern, moves, cards), choices, cards


@worded_once
def _card_choice(move: str, pattern: str) -> Choice:
    match MOVES[move]:
        case Give(card):
            return Choice(move, card, tr("Give {card}", card=pretty(card, pattern)), None)
        case Force(card):
            label = tr("Use the joker for {card}", card=pretty(card, pattern))
            return Choice(move, JOKER, label, None, place=card)
        case Draw():
            return Choice(move, None, tr("Draw a card"), None)
        case Discard(card):
            return Choice(move, card, tr("Discard {card}", card=pretty(card, pattern)), None)
    return Choice(move, move, tr("Play {card}", card=pretty(move, pattern)), None)


def _instruction(kind: str, pattern: str, moves: Sequence[str], cards: list[str]) -> str:
    match kind:
        case TurnKind.DISCARD:
            return tr("Nothing fits: choose a card to discard face down.")
        case TurnKind.AGAIN if cards:
            return tr("You may play again.")
        case TurnKind.AGAIN:
            return tr("You may play again, but nothing fits.")
        case TurnKind.LEAD if len(cards) == 1:
            return tr("Lead the {card}.", card=pretty(cards[0], pattern))
        case TurnKind.LEAD:
            return tr("Lead any card.")
    if DRAW in moves:
        return tr(NoPass.MUST_DRAW)
    if JOKER in cards:
        own = one_of(pretty(card, pattern) for card in cards if card != JOKER)
        if own:
            return tr("Play {cards}, or use the joker.", cards=own)
        return tr("Nothing of yours fits: use the joker, or pass.")
    if not cards:
        return tr("Nothing fits, so you must pass.")
    return tr("Play {cards}.", cards=one_of([pretty(card, pattern) for card in cards]))


@worded_once
def _pass_choice(kind: str, cost: int | None, left: int | None, can_play: bool) -> Choice:
    question = _pass_question(cost, left) if can_play else None
    return Choice(PASS, None, _pass_label(kind, cost, left), question)


def _pass_label(kind: str, cost: int | None, left: int | None) -> str:
    if kind == TurnKind.AGAIN:
        return tr("End your turn")
    if left:
        return trn("Pass ({count} left)", "Pass ({count} left)", left)
    if left == 0:
        return tr("Pass (puts you out)")
    if cost:
        return trn("Pass (costs {count} chip)", "Pass (costs {count} chips)", cost)
    return trc("a button", "Pass")


def _pass_question(cost: int | None, left: int | None) -> str | None:
    if left == 0:
        return tr("You have no passes left, so this one puts you out of the hand. Pass anyway?")
    if not cost:
        return None
    return trn(
        "You can play, so passing costs {count} chip. Pass anyway?",
        "You can play, so passing costs {count} chips. Pass anyway?",
        cost,
    )
