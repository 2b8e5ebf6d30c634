"""What each key does: in a word or two, and as the instructions list it."""

from fantan_client.text.words import Paragraph

SHOW_MY_CARDS = "Show my cards"
HINT = "Hint"
CHOOSE = "Choose"
YES = "Yes"
NO = "No"
SCROLL = "Scroll"
NEXT_PAGE = "Next page"
CLOSE = "Close"
TOO_LATE_TO_SEND = "Too late to send"
CANCEL = "Cancel"
DO_IT = "Do it"
GO = "Go"
BACK = "Back"
FIELD = "Field"
CHANGE = "Change"
NAME_A_COMPUTER = "Name a computer"
COLUMN = "Column"
DONE = "Done"
SIT = "Sit"
WATCH = "Watch"
NEW_TABLE = "New table"
PAGE = "Page {page}/{pages}"
LEAVE = "Leave"
MOVE = "Move"
HAND = "Hand"
DEAL = "Deal"
RESULT = "Result"
SOUND_OFF = "Sound off"
SOUND_ON = "Sound on"
HELP = "Help"
TAKE_OVER = "Take over"
STANDINGS = "Standings"
SAME_DECK_AGAIN = "Same deck again"
CHAT = "Chat"
MORE = "More"
LOG = "Log"
SAVE_HANDS = "Save hands"
DEMO_OFF = "Demo off"
DEMO_ON = "Demo on"
MENU = "Menu"
RESTART = "Restart"
MENU_KEEPING_MATCH = "Menu (keep the match)"
SAY = "Say"
SEND = "Send"
START = "Start"
SEAT = "Seat"
SIT_HERE = "Sit here"
COMPUTER = "Computer"
REMOVE = "Remove"
STOP = "Stop"
CHANGE_GAME = "Change game"
GAME = "Game"
LEAGUE = "League"


def _section(heading: str, *lines: str) -> list[Paragraph]:
    return [Paragraph(heading, "heading"), *map(Paragraph, lines), Paragraph()]


HINT_KEY = "i              Ask what a strong player would do (no high score then)"

CARD_KEYS = _section(
    "Playing a card",
    "7h, TS, 10s    Type its rank, then its suit",
    "← → Enter      Choose among the raised cards, and play; or click one",
    "p              Pass; the key's label shows what it would cost",
    HINT_KEY,
    "u              Pass by itself whenever nothing fits, or stop doing so",
) + _section(
    "Reading the table",
    "A card between lines fits next; the lines are double if you hold it. Faint names mark where "
    "your other cards will go, and the last card played is highlighted. Where room is short, a "
    "seat shows $ for chips, ▮ for cards and (D) for the dealer. ●●○ are passes left, and a "
    "stranded card is grey or marked ×. ▼2 is two cards laid face down.",
)

BANK_KEYS = _section(
    "Betting",
    "1 2 3 4        Pick the numbers, those to win first; or click a side",
    "↑ ↓, s         Change the stake, or type it",
    "← →            Change the kind of bet",
    "Enter          Place the bet; with none in the making, say you are ready",
    "Backspace      Withdraw your last bet",
    "r              Repeat your last bets",
    HINT_KEY,
)

TABLE_KEYS = _section(
    "At the table",
    "Tab            Everything else: pause, end the match, seats, a new host",
    "F3, g          Between matches, the host changes the game or the seats",
    "/              Chat: Enter sends, Esc cancels",
    "l              The log",
    "v              After a hand of cards: the coach's review",
    "w              Save this match's hands to a file",
    "F2, o          Demo mode: the computer plays for you until F2 again",
    "Esc            Restart the match, or leave it, after asking",
)

KEY_HELP = _section(
    "Anywhere",
    "F1, m          Sound on or off",
    "F5, ?          These instructions",
    "F7, x, Ctrl-C  Quit; a solo match is kept for next time",
    "F10, b         The border's colour",
    "Ctrl-L, Ctrl-Z Draw the screen again; suspend, until the shell's fg",
)[:-1]
