"""A turn at cards: what is asked, what a card or a pass would mean, and why one is refused."""

from fantan_client.model.scene import Scene, is_gift
from fantan_client.model.words import bet_in_words, counted, listed
from fantan_client.trouble import Trouble
from fantan_protocol.cards import GIVE, PASS, READY, pretty
from fantan_protocol.messages.game import Prompt
from fantan_protocol.messages.replies import Advice


def offered_cards(prompt: Prompt) -> list[str]:
    return [move.removeprefix(GIVE) for move in prompt.moves if move not in (PASS, READY)]


def move_with(card: str, scene: Scene, prompt: Prompt) -> str:
    """The move that plays this card, or gives it. Raises `Trouble`, saying why there is none."""
    if card not in prompt.hand:
        raise Trouble(f"you do not hold the {pretty(card)}")
    for move in (card, GIVE + card):
        if move in prompt.moves:
            return move
    raise Trouble(f"not the {pretty(card)}: {scene.layout.why_not(card)}")


def pass_question(scene: Scene, prompt: Prompt) -> str | None:
    """What to ask before a costly pass; None for any other. Raises `Trouble` if it is illegal."""
    if prompt.pass_cost is None:
        duty = {"give": "give a card", "lead": "lead"}.get(scene.view.turn_kind, "play if you can")
        raise Trouble(f"you cannot pass: you must {duty}")
    if not offered_cards(prompt):
        return None
    if scene.passes_left(prompt.seat) == 0:
        return "This pass is your fourth, and puts you out of the hand. Pass anyway?"
    if prompt.pass_cost:
        return f"You can play, so passing costs {counted(prompt.pass_cost, 'chip')}. Pass anyway?"
    return None


def pass_terms(scene: Scene, prompt: Prompt) -> str:
    """What passing would do, as the label of the key that does it."""
    if scene.view.turn_kind == "again":
        return "End your turn"
    left = scene.passes_left(prompt.seat)
    if left is not None:
        return f"Pass ({left} left)" if left else "Pass (puts you out)"
    return f"Pass (costs {counted(prompt.pass_cost, 'chip')})" if prompt.pass_cost else "Pass"


def instruction(scene: Scene, prompt: Prompt) -> str:
    cards = offered_cards(prompt)
    match scene.view.turn_kind:
        case "give":
            return f"{scene.left_of(prompt.seat)} is stuck: choose a card to GIVE away."
        case "again":
            return "You may play again." if cards else "You may play again, but nothing fits."
        case "lead":
            return f"Lead the {pretty(cards[0])}." if len(cards) == 1 else "Lead any card."
    if not cards:
        return "Nothing fits, so you must pass."
    return f"Play {listed(map(pretty, cards), 'or')}."


def waiting_words(scene: Scene) -> str:
    """Whom the table is waiting for."""
    view = scene.view
    if view.turn is None:
        betting = [scene.names[seat] for seat, ready in enumerate(view.ready) if not ready]
        return f"Waiting for {listed(betting)} to bet." if betting else ""
    if view.turn_kind == "give":
        return f"{scene.names[view.turn]} is giving {scene.left_of(view.turn)} a card."
    return f"{scene.names[view.turn]} to play."


def card_received(scene: Scene) -> str | None:
    """The card that this seat was given since its last move."""
    seat = scene.view.seat
    for past in reversed(scene.view.history):
        if seat is None or past.seat == seat:
            break
        if is_gift(past.move) and (past.seat + 1) % len(scene.seats) == seat:
            return past.move.removeprefix(GIVE)
    return None


def advice_in_words(advice: Advice) -> str:
    if advice.move == READY:
        action = f"bet {listed(map(bet_in_words, advice.bets))}" if advice.bets else "not bet"
    elif advice.move == PASS:
        action = "pass"
    else:
        verb = "give" if is_gift(advice.move) else "play"
        action = f"{verb} the {pretty(advice.move.removeprefix(GIVE))}"
    return f"Hint: a strong player would {action}."
