"""What the full screen draws, in sentences."""

from itertools import groupby

from fantan_client.model.bet_slip import kinds_of_bet, odds_in_words
from fantan_client.model.results import reckonings, standings
from fantan_client.model.scene import Scene
from fantan_client.model.words import bet_in_words, counted, listed, spelt_out
from fantan_protocol.cards import pretty
from fantan_protocol.messages.game import HandEnded, MatchEnded
from fantan_protocol.messages.table import TableInfo


def layout(scene: Scene) -> str:
    laid, stranded = set(scene.view.layout), scene.stranded
    runs = [
        [pretty(card) for card in run]
        for row in scene.rows()
        for is_laid, run in groupby(row, lambda card: card in laid and card not in stranded)
        if is_laid
    ]
    spans = "; ".join(run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
    return f"Layout: {spans or 'empty'}." + f" Stranded: {spelt_out(stranded)}." * bool(stranded)


def position(scene: Scene) -> list[str]:
    """Everything that is public, and any open hands."""
    pool = f", pool {scene.view.pool}" if scene.has_pool else ""
    lines = [f"{scene.game.title}. {scene.progress}{pool}."]
    lines += [_seat(scene, seat) for seat in scene.seats]
    if not scene.game.has_cards:
        return [*lines, recent_numbers(scene)]
    fits = f" Next: {spelt_out(scene.next_cards)}." if scene.next_cards else ""
    return [*lines, layout(scene) + fits]


def _seat(scene: Scene, seat: int) -> str:
    view, facts = scene.view, [scene.amount(scene.view.totals[seat])]
    if scene.game.has_cards:
        cards = view.shown[seat]
        facts.append(f"holds {spelt_out(cards)}" if cards else counted(view.counts[seat], "card"))
        if (left := scene.passes_left(seat)) is not None:
            facts.append("passed out" if left < 0 else f"{counted(left, 'pass', 'passes')} left")
    elif view.bets[seat]:
        facts.append(f"bets {listed(map(bet_in_words, view.bets[seat]))}")
    roles = {"dealer": view.dealer, "banker": view.banker, "to move": view.turn}
    facts += [role for role, holder in roles.items() if holder == seat]
    return f"{scene.names[seat]}: {', '.join(filter(None, [*facts, scene.absences[seat]]))}."


def scores(scene: Scene) -> list[str]:
    totals = [f"{scene.names[s]}: {scene.amount(scene.view.totals[s])}." for s in scene.seats]
    return [f"{scene.progress}.", *totals, *[f"Pool: {scene.view.pool}."] * scene.has_pool]


def open_hands(scene: Scene) -> list[str]:
    shown = zip(scene.names, scene.view.shown, strict=False)
    return [f"{name} holds {spelt_out(cards)}." for name, cards in shown if cards]


def recent_numbers(scene: Scene) -> str:
    return f"Recent numbers: {' '.join(map(str, scene.view.recent)) or 'none yet'}."


def bets_on_offer(scene: Scene) -> list[str]:
    lines = []
    for odds in kinds_of_bet(scene):
        win = " ".join(map(str, range(1, odds.win_count + 1)))
        lines.append(
            f"{odds.kind}, {odds_in_words(odds)}: 10 on {win}{' push 4' * odds.push_count}"
        )
    return lines


def hand_result(scene: Scene, ended: HandEnded) -> list[str]:
    lines = []
    for row in reckonings(scene, ended):
        facts = [f"{heading.lower()} {figure}" for heading, figure in row.figures.items()]
        facts += [f"left with {spelt_out(row.left)}"] * bool(row.left)
        lines.append(f"{scene.names[row.seat]}: {', '.join(facts)}.")
    return lines


def match_result(scene: Scene, ending: MatchEnded) -> list[str]:
    return [
        f"{row.place}. {scene.names[row.seat]}: {scene.amount(row.total)} "
        f"(lowest {min(row.course, default=0)}, highest {max(row.course, default=0)})."
        for row in standings(scene, ending)
    ]


def seating(table: TableInfo) -> list[str]:
    names = [s.name + " (computer)" * s.is_computer if s else "free" for s in table.seats]
    return [f"Seat {number}: {name}." for number, name in enumerate(names, 1)]
