"""A prompt in words: what is asked, what each move would mean, and why other cards cannot go."""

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
    choices = [_card_choice(move, scene.pattern) for move in prompt.moves if move != PASS]
    cards = [choice.card for choice in choices if choice.card]
    instruction, layout = _instruction(prompt, scene, cards), scene.layout
    why_not = {card: layout.why_not(card) for card in prompt.hand if card not in cards}
    if prompt.pass_cost is None:
        hand = CARD_GAMES[scene.game.name].hand
        why = hand.why_no_pass(scene.rules, scene.view.turn_kind, prompt.moves)
        why_not[PASS] = tr(why)
        if why is NoPass.WOULD_STALL:
            # The pass was there last turn. The reason comes first, where no narrow line cuts it.
            instruction = sentences(tr("You can't pass again until a card is laid."), instruction)
    else:
        question = _pass_question(prompt, scene) if cards else None
        choices.append(Choice(PASS, None, _pass_label(prompt, scene), question))
    return Guide(instruction, choices, why_not)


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


def _instruction(prompt: Prompt, scene: Scene, cards: list[str]) -> str:
    match scene.view.turn_kind:
        case TurnKind.GIVE:
            stuck = scene.names[scene.receiver(prompt.seat)]
            return tr("{name} is stuck: choose a card to give away.", name=stuck)
        case TurnKind.DISCARD:
            return tr("Nothing fits: choose a card to discard face down.")
        case TurnKind.AGAIN if cards:
            return tr("You may play again.")
        case TurnKind.AGAIN:
            return tr("You may play again, but nothing fits.")
        case TurnKind.LEAD if len(cards) == 1:
            return tr("Lead the {card}.", card=scene.card_name(cards[0]))
        case TurnKind.LEAD:
            return tr("Lead any card.")
    if DRAW in prompt.moves:
        return tr(NoPass.MUST_DRAW)
    if JOKER in cards:
        own = one_of(scene.card_name(card) for card in cards if card != JOKER)
        if own:
            return tr("Play {cards}, or use the joker.", cards=own)
        return tr("Nothing of yours fits: use the joker, or pass.")
    if not cards:
        return tr("Nothing fits, so you must pass.")
    return tr("Play {cards}.", cards=one_of(map(scene.card_name, cards)))


def _pass_label(prompt: Prompt, scene: Scene) -> str:
    if scene.view.turn_kind == TurnKind.AGAIN:
        return tr("End your turn")
    if left := scene.passes_left(prompt.seat):
        return trn("Pass ({count} left)", "Pass ({count} left)", left)
    if left == 0:
        return tr("Pass (puts you out)")
    if prompt.pass_cost:
        return trn("Pass (costs {count} chip)", "Pass (costs {count} chips)", prompt.pass_cost)
    return trc("a button", "Pass")


def _pass_question(prompt: Prompt, scene: Scene) -> str | None:
    if scene.passes_left(prompt.seat) == 0:
        return tr("You have no passes left, so this one puts you out of the hand. Pass anyway?")
    if not prompt.pass_cost:
        return None
    return trn(
        "You can play, so passing costs {count} chip. Pass anyway?",
        "You can play, so passing costs {count} chips. Pass anyway?",
        prompt.pass_cost,
    )
