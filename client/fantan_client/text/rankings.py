"""High scores, and a server's best players."""

from fantan_client.text.words import Paragraph
from fantan_protocol.messages.replies import Leader, Leaders

CATEGORY = "{game}, level {level}, {length}"
SCORE = "{place:2}. {score.score:6} {score.chips:+5} chips in {time:>5}  {score.date}  {score.name}"
NO_SCORES = [
    Paragraph("No high scores yet."),
    Paragraph("Win a match for chips against 2 to 7 computers, without hints or demo mode.", "dim"),
]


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
