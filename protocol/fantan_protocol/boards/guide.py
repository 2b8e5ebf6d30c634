"""A prompt in words: what is asked, what each move would mean, and why the others are no moves."""

from fantan_protocol.boards.scene import Scene
from fantan_protocol.cards import PASS, READY, pretty
from fantan_protocol.messages.board import Choice, Guide
from fantan_protocol.messages.game import Prompt
from fantan_protocol.rules.moves import MOVES, CardMove
from fantan_protocol.words import counted, listed


def guide_to(prompt: Prompt, scene: Scene) -> Guide:
    if prompt.betting:
        return Guide("Place your bets.", [Choice(READY, None, "Ready", None)], {})
    choices = [
        Choice(text, move.card, f"{(move.word or 'play').title()} {pretty(move.card)}", None)
        for text in prompt.moves
        if isinstance(move := MOVES[text], CardMove)
    ]
    cards = [choice.card for choice in choices if choice.card]
    why_not = {
        card: f"not the {pretty(card)}: {scene.layout.why_not(card)}"
        for card in prompt.hand
        if card not in cards
    }
    if prompt.pass_cost is None:
        why_not[PASS] = f"you cannot pass: {scene.position.why_no_pass()}"
    else:
        question = _pass_question(prompt, scene) if cards else None
        choices.append(Choice(PASS, None, _pass_label(prompt, scene), question))
    return Guide(_instruction(prompt, scene, cards), choices, why_not)


def _instruction(prompt: Prompt, scene: Scene, cards: list[str]) -> str:
    match scene.view.turn_kind:
        case "give":
            stuck = scene.names[scene.receiver(prompt.seat)]
            return f"{stuck} is stuck: choose a card to GIVE away."
        case "discard":
            return "Nothing fits: choose a card to DISCARD face down."
        case "again":
            return "You may play again." if cards else "You may play again, but nothing fits."
        case "lead":
            return f"Lead the {pretty(cards[0])}." if len(cards) == 1 else "Lead any card."
    if not cards:
        return "Nothing fits, so you must pass."
    # Where a pass is usually on offer, its absence needs a reason.
    is_barred = (
        prompt.pass_cost is None and scene.game.scoring.has_pool and not scene.rules.must_play
    )
    return f"Play {listed(map(pretty, cards), 'or')}" + (": no stalling." if is_barred else ".")


def _pass_label(prompt: Prompt, scene: Scene) -> str:
    if scene.view.turn_kind == "again":
        return "End your turn"
    if (left := scene.passes_left(prompt.seat)) is not None:
        return f"Pass ({left} left)" if left else "Pass (puts you out)"
    return f"Pass (costs {counted(prompt.pass_cost, 'chip')})" if prompt.pass_cost else "Pass"


def _pass_question(prompt: Prompt, scene: Scene) -> str | None:
    if scene.passes_left(prompt.seat) == 0:
        return "You have no passes left, so this one puts you out of the hand. Pass anyway?"
    if prompt.pass_cost:
        return f"You can play, so passing costs {counted(prompt.pass_cost, 'chip')}. Pass anyway?"
    return None
