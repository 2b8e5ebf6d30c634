"""What only plain mode says."""

import re

from fantan_protocol.cards import DECK, pretty

WELCOME = "Type help for the commands, or rules for how to play."
TABLE = "Table {name}: {game}."
GOOD_HEAP = "The heap checks out."
GOOD_DEAL = "The deal checks out."
YOU_SCORE = "You score {score}. High scores:"
CLOCK = "You have {time}."
PASS_KEYBOARD = "Pass the keyboard to {name}, who presses Enter."
HOW_TO_GO_ON = "Press Enter for the next {hand}."
HOW_TO_REPLAY = " Or replay N deals the same deck from seat N."
HOW_TO_START = "Type {words} when you are ready to play."
HOW_TO_BET = "{your_turn} You have {stack}. Bet, as 10 on 3; then ready."
HOW_TO_PLAY_ON = " Type resume."
HOW_TO_CHANGE = " Or type change, for another game, options or seats."
HOW_TO_ANSWER = "Type allow {name} or refuse {name}."
HOW_TO_CLAIM = "To ask for a seat, type {commands}."
HOW_TO_SIT = "To take a seat, type {commands}."
SIT_FROM_LOBBY = " Type sit {number} ({offer})."
HOW_TO_WITHDRAW = " Type {words} to stop asking."
HOW_TO_REVIEW = " Or type review, to hear from the coach."
HOW_TO_STOP = "To stop it, type stop."
HOW_TO_END_PRACTICE = "Press Enter to finish, or type again."
LEAVE_PRACTICE = "Type leave to stop at any time."
LEAVE_HELP = "leave: Stop practising"
HOW_TO_PLAY = "Type {keys}."
FIRST_VISIT = "New to Fan Tan? Type learn for a guided hand."
MOMENT_HELP = "Type try to play on from here, next, previous or back. Enter: next."
YES_OR_NO = "{question} (y or n)"
LOBBY_HELP = (
    "Type sit N, watch N, new, say TEXT, learn, league, passphrase, more (the next page), back or "
    "quit."
)
REPLAY_HELP = "Enter steps on. Or type back, next or previous (hand), end, table, review or done."
WARNING = "Please note: {problem}."
OR_TYPE_BACK = ", or type back"
HOW_TO_CHOOSE = "Type a number, or press Enter for {default}{way_back}."
ASK = "{help} {label} (or nothing, to go back):"
HOW_TO_FILL = "Type a number to change that, or back. Enter: {action}."
RECONNECTED = "Reconnected."
LOBBY = "Lobby of {address}. You are {name}."
NO_TABLES = "No tables yet. Type new to open one, or say TEXT, learn, league, passphrase, or back."
NOT_LISTED = '"{typed}" is not a number on the list'
SEAT_HELP = "{label}: a person's name; nothing for a computer; or computer and its name."
NOT_A_COMMAND = '"{typed}" is not a command here'
TABLE_HELP = "Describe the whole table"
HAND_HELP = "Your cards, or your bets"
SCORES_HELP = "Everybody's chips or points"
LOG_HELP = "The last {lines} events, or that many"
HINT_HELP = "What a strong player would do"
SAVE_HELP = "Save this match's hands"
AUTO_PASS_HELP = "Pass for you when stuck, or stop"
SOUND_HELP = "The bell on or off"
RULES_HELP = "The rules and options in force"
HELP_HELP = "This list"
SAY_WHICH_MOVE = "with that card, type {moves}"
TURN_IS_OVER = "That turn is over, and its question with it."
HOW_TO_PLACE = "{terms} Press Enter to place it, or name another."
NOT_A_BET = "name a bet, as 10 on 3, or type ready; help lists the commands"
NO_MATCH = "the match has not begun"
HANDS_HIDDEN = "hands are hidden until the keyboard has been passed"
BAD_LOG_LENGTH = "type log, or log and how many events, as log 30"
EMPTY_LOG = "Nothing has happened yet."
SOUND_IS_ON = "Sound is on."
SOUND_IS_OFF = "Sound is off."
MENU_HELP = "menu: Put the match aside"
QUIT_HELP = "quit: Quit"
NOT_UNDERSTOOD = '"{typed}" is no card or command now: type help for the list'
SAY_WHICH_COMMAND = "type {commands}"
NOT_NOW = 'not now: "{verb}" is for {when}'
WHEN_OFFERED = {
    "start": "the host, before a match",
    "rematch": "the host, after a match",
    "change": "the host, between matches",
    "add": "the host, when a seat is free",
    "remove": "the host; computers stay during a match, and so does everyone in a rated one",
    "replay": "the host, between hands, with the option Replay",
    "pause": "the host, during a match that is not paused",
    "resume": "the host, during a pause",
    "restart": "the host, during a match",
    "end": "the host, during a match",
    "allow": "the host, when somebody has asked for a seat",
    "refuse": "the host, when somebody has asked for a seat",
    "host": "the table's own host, when somebody else is connected there",
    "claim": "a watcher, in a match that is not rated, with a computer's seat or an abandoned one",
    "unclaim": "somebody who has asked for a seat",
    "sit": "a shared table with a seat that you may take",
    "stand": "a player at a shared table",
    "demo": "a player in a match that is not rated",
    "league": "watchers, and the time between matches",
    "learn": "a shared table between matches, the lobby and the first menu",
    "review": "a match of cards with a finished hand",
}
CARD_HELP = [
    "7h, 10s or ten of spades: Play that card, or give or discard it when asked to",
    "p: Pass",
]
BANK_HELP = [
    "10 on 3: Say what that bet would pay; then Enter places it",
    "ready: Place any bet just named, and stop betting",
    "repeat: Bet as last time",
    "withdraw: Take back your last bet",
]

# A screen reader makes `7♠` "seven black spade suit", or just "seven".
_RANKS = {"A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven"}
_RANKS |= {"8": "eight", "9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_NAMES = {pretty(card): f"{_RANKS[card[0]]} of {_SUITS[card[1]]}" for card in DECK}
_CARD = "|".join(_NAMES)
_CARDS = re.compile(rf"\b(?:{_CARD})(?: (?:{_CARD}))*")


def spoken(text: str) -> str:
    """With each card by its name, and commas between cards in a row.

    Boards write cards into their lines as `10♥`, and this reads that notation.
    """
    return _CARDS.sub(lambda row: ", ".join(_NAMES[card] for card in row[0].split()), text)


def written(name: str) -> str:
    """`seven of spades` or `7 of spades` as `7S`; any other text as it is."""
    rank, _, suit = name.partition(" of ")
    letters = {word: letter for letter, word in (_RANKS | _SUITS).items()}
    return letters.get(rank, rank) + letters[suit] if suit in _SUITS.values() else name
