"""How a hand and a match came out, and the tables of best scores and best players."""

from dataclasses import dataclass

from fantan_client.model.help import game_title
from fantan_client.model.scene import Scene
from fantan_client.model.words import Paragraph, bet_in_words, counted, listed, minutes, signed
from fantan_client.storage.scores import Contest, Score
from fantan_protocol.cards import pretty
from fantan_protocol.messages.game import HandEnded, MatchEnded
from fantan_protocol.messages.replies import Leader, Leaders
from fantan_protocol.rules.bets import PAYTABLES, gain, winning_number


@dataclass(frozen=True)
class Reckoning:
    """One seat's account for a hand. `figures` are by column heading."""

    seat: int
    left: list[str]
    figures: dict[str, str]


@dataclass(frozen=True)
class Standing:
    place: int
    seat: int
    total: int
    course: list[int]


def hand_headline(scene: Scene, ended: HandEnded) -> str:
    if not scene.game.has_cards:
        changes = zip(scene.names, ended.change, strict=False)
        gains = [f"{name} won {change}" for name, change in changes if change > 0]
        return ", ".join(gains) or "No player gained"
    if ended.winner is None:
        if scene.has_pool:
            return (
                f"A player ran out of chips: the hand is dead, and the pool of {ended.pool} stays"
            )
        return "Nobody can play: the hand is scored as it stands"
    winner = scene.names[ended.winner]
    if not scene.has_pool:
        return f"{winner} won the hand"
    last = f" with the {pretty(scene.last_card)}" if scene.last_card else ""
    return f"{winner} went out{last} and took the pool of {ended.won}"


def reckonings(scene: Scene, ended: HandEnded) -> list[Reckoning]:
    return [Reckoning(seat, ended.held[seat], _figures(scene, ended, seat)) for seat in scene.seats]


def _figures(scene: Scene, ended: HandEnded, seat: int) -> dict[str, str]:
    change, total = ended.change[seat], str(ended.totals[seat])
    if scene.game.unit == "points":
        return {"Points": signed(change), "Total": total}
    if not scene.has_pool:
        return {"Net": signed(change), "Chips": total}
    passes = sum(past.paid for past in scene.view.history if past.seat == seat)
    won = ended.won if seat == ended.winner else 0
    ante = won - passes - ended.paid[seat] - change
    paid = {"Ante": ante, "Passes": passes, "Cards": ended.paid[seat]}
    figures = {heading: signed(-chips) for heading, chips in paid.items()}
    return figures | {"Pool": signed(won), "Net": signed(change), "Chips": total}


def bet_outcomes(scene: Scene) -> list[Paragraph]:
    """What became of the viewer's own bets, once the heap is counted."""
    view = scene.view
    if view.seat is None or view.heap is None or view.hand_ended is None:
        return []
    change, number = view.hand_ended.change[view.seat], winning_number(view.heap)
    outcomes = []
    for bet in view.bets[view.seat]:
        won = gain([bet], PAYTABLES[scene.settings.odds], number)
        fate = f"won {won}" if number in bet.win else "lost" if won else "came back"
        outcomes.append(f"{bet_in_words(bet)} {fate}")
    net = f"you {'won' if change > 0 else 'lost'} {scene.amount(abs(change))}"
    headline = f"The number is {number}: {net if change else 'your stack is as it was'}."
    return [Paragraph(headline, "heading"), Paragraph("; ".join(outcomes))]


def match_headline(scene: Scene, ending: MatchEnded) -> str:
    if not ending.winners:
        return "The house has won every chip"
    winners = listed(scene.names[seat] for seat in ending.winners)
    verb = "won" if len(ending.winners) == 1 else "shared"
    return f"{winners} {verb} the match with {scene.amount(ending.totals[ending.winners[0]])}"


def standings(scene: Scene, ending: MatchEnded) -> list[Standing]:
    """Best first; equal totals share a place."""
    ranked = sorted(ending.totals, reverse=scene.game.unit == "chips")
    rows = [
        Standing(ranked.index(total) + 1, seat, total, [at.totals[seat] for at in ending.chart])
        for seat, total in enumerate(ending.totals)
    ]
    return sorted(rows, key=lambda row: row.place)


def contest_of(scene: Scene) -> Contest:
    settings = scene.settings
    by_hands = settings.length == "hands"
    length = counted(settings.hands, scene.hand_word) if by_hands else settings.length
    return Contest(scene.view.game, settings.level, length)


def contest_title(contest: Contest) -> str:

    return f"{game_title(contest.game)}, level {contest.level}, {contest.length}"


def score_page(scores: dict[Contest, list[Score]]) -> list[Paragraph]:
    if not scores:
        how = "Win a match for chips against 2 to 7 computers, without hints or demo mode."
        return [Paragraph("No high scores yet."), Paragraph(how, "dim")]
    page = []
    for contest, best in scores.items():
        page.append(Paragraph(contest_title(contest), "heading"))
        for place, score in enumerate(best, 1):
            feat = f"{score.chips:+5} chips in {minutes(score.seconds):>5}"
            page.append(Paragraph(f"{place:2}. {score.score:6} {feat}  {score.date}  {score.name}"))
        page.append(Paragraph())
    return page[:-1]


def leader_page(board: Leaders) -> list[Paragraph]:
    if not board.leaders:
        return [Paragraph("Nobody has finished a match on this server yet.")]

    def row(place: str, leader: Leader) -> Paragraph:
        gain = "-" if leader.chips_per_hand is None else f"{leader.chips_per_hand:+.1f}"
        you = " (you)" if leader == board.you else ""
        figures = f"{leader.wins:4}  {leader.matches:7}  {gain:>12}"
        return Paragraph(f"{place:>3}  {figures}  {leader.name}{you}")

    page = [Paragraph("     Wins  Matches  Chips a hand  Player", "heading")]
    page += [row(f"{place}.", leader) for place, leader in enumerate(board.leaders, 1)]
    if board.you and board.you not in board.leaders:
        page.append(row("", board.you))
    return page
