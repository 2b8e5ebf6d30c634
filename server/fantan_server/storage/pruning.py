"""Finds the journal room on its disk. `--keep-days` deletes the hand records of old matches."""

import logging
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import trio

from fantan_server.storage import reserve
from fantan_server.storage.database import FULL_DISK_REMEDY, JournalError
from fantan_server.storage.stores import Stores

log = logging.getLogger(__name__)

_EVERY_SECONDS = 3600
_REST_SECONDS = 0.01
# With less free space than this, play would stop again within a few moves.
_BYTES_TO_PLAY = 128 << 10
# Each step goes through the log, so it must fit in that much.
_HANDS_AT_A_TIME, _PAGES_AT_A_TIME = 20, 10
_INCREMENTAL = 2

# The matches that are still at a table, whose records stay however old they are.
LiveMatches = Callable[[], Container[str | None]]


def make_room(stores: Stores, days: int | None, live: LiveMatches) -> None:
    """Before anyone is let in. Raises `JournalError` if the disk is too full to play on."""
    transaction, folder = stores.transaction, stores.transaction.path.parent
    reserved = reserve.release(folder)
    try:
        stores.commit()
        transaction.fit_log_to_disk()
        if days:
            _prune_now(stores, days, live)
            transaction.fit_log_to_disk()
    finally:
        # Without `days` the reserve stays whole, because a later start needs it to prune.
        free = reserve.set_aside(folder, at_least=0 if days else reserved)
    if free < _BYTES_TO_PLAY:
        raise JournalError(f"the disk that holds {folder} is full: {FULL_DISK_REMEDY}")
    transaction.fit_log_to_disk()


def _prune_now(stores: Stores, days: int, live: LiveMatches) -> None:
    """A journal that an older release made is rewritten once, so that it can shrink."""
    transaction = stores.transaction
    with _failure_logged():
        for _ in _steps(stores, days, live):
            pass
        if transaction.number("PRAGMA auto_vacuum") != _INCREMENTAL:
            transaction.fit_log_to_disk()
            transaction.run("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA temp_store = FILE; VACUUM")
    transaction.run("PRAGMA temp_store = MEMORY")


async def keep_pruning(stores: Stores, days: int, live: LiveMatches) -> None:
    """Until cancelled."""
    while True:
        await trio.sleep(_EVERY_SECONDS)
        with _failure_logged():
            for _ in _steps(stores, days, live):
                await trio.sleep(_REST_SECONDS)


@contextmanager
def _failure_logged() -> Iterator[None]:
    """Play can go on, and uses any freed pages again. If it cannot, its next commit says so."""
    try:
        yield
    except JournalError as error:
        log.warning("--keep-days could not finish (%s)", error.__cause__ or error)


def _steps(stores: Stores, days: int, live: LiveMatches) -> Iterator[None]:
    """Each takes a few milliseconds."""
    transaction, pruned, kept = stores.transaction, 0, live()
    now = datetime.now(UTC)
    before = (now - timedelta(days=days)).isoformat(timespec="seconds")
    for matches in stores.archive.ended_before(before, now.isoformat(timespec="seconds")):
        for match in matches:
            if match not in kept:
                yield from _forget(stores, match)
                pruned += 1
        yield
    if transaction.number("PRAGMA auto_vacuum") == _INCREMENTAL:
        while transaction.number("PRAGMA freelist_count"):
            stores.commit()
            transaction.run(f"PRAGMA incremental_vacuum({_PAGES_AT_A_TIME})")
            yield
    if pruned:
        log.info("deleted the hand records of %d matches that ended before %s", pruned, before)


def _forget(stores: Stores, match: str) -> Iterator[None]:
    """The last hands go first, so that a crash leaves a shorter match and not one with gaps."""
    for hands_kept in reversed(range(0, stores.archive.count(match), _HANDS_AT_A_TIME)):
        stores.archive.forget(match, hands_kept)
        stores.commit()
        yield
