"""What can be asked about finished hands."""

from itertools import islice

from fantan_protocol.boards.steps import boards_of
from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.replies import Records, Steps
from fantan_protocol.records.playback import play_back
from fantan_server.lobby.listing import count_pages
from fantan_server.storage.archive import Archive

# An ordinary hand fits on one page, and a page takes a few milliseconds to make.
_STEPS_A_PAGE = 80


def records(archive: Archive, match: str, page: int, size: int, is_live: bool) -> Records:
    """Raises `Refusal`. A match that is known to be live may have none yet."""
    hands = archive.count(match)
    if not hands and not is_live:
        raise Refusal(Code.UNKNOWN_MATCH, "the server has no finished hand of that match")
    return Records(match, page, count_pages(hands, size), archive.records(match, page * size, size))


def steps(archive: Archive, match: str, hand_number: int, page: int) -> Steps:
    """Raises `Refusal`."""
    hands = archive.count(match)
    if not 1 <= hand_number <= hands:
        why = f"that match has no finished hand {hand_number}: it has {hands}"
        raise Refusal(Code.UNKNOWN_MATCH, why)
    (record,) = archive.records(match, hand_number - 1, 1)
    playback = play_back(record)
    boards = islice(boards_of(record, playback, page * _STEPS_A_PAGE), _STEPS_A_PAGE)
    pages = count_pages(len(playback.steps), _STEPS_A_PAGE)
    return Steps(match, hand_number, hands, page, pages, list(boards))
