"""`--keep-days`: deletes the hand records of old matches, and gives their space back."""

import logging
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import trio

from fantan_server.storage.database import JournalError
from fantan_server.storage.stores import Stores

log = logging.getLogger(__name__)

_EVERY_SECONDS = 3600
_REST_SECONDS = 0.01
_PAGES_AT_A_TIME = 100
_STEPS_TO_FOLD = 10
_INCREMENTAL = 2

# The matches that are still at a table, whose records stay however old they are.
LiveMatches = Callable[[], Container[str | None]]


def prune_now(stores: Stores, days: int, live: LiveMatches) -> None:
    """Before anyone is let in: the first time, the whole file is rewritten."""
    transaction = stores.transaction
    with _failure_logged():
        for step, _ in enumerate(_steps(stores, days, live)):
            # The disk may be nearly full, which is why people prune.
            if step % _STEPS_TO_FOLD == 0:
                transaction.fold_log()
        if transaction.number("PRAGMA auto_vacuum") != _INCREMENTAL:
            transaction.run("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA temp_store = FILE; VACUUM")
    with _failure_logged():
        transaction.run("PRAGMA temp_store = MEMORY; PRAGMA wal_checkpoint(TRUNCATE)")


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
                stores.archive.forget(match)
                pruned += 1
        stores.commit()
        yield
    if transaction.number("PRAGMA auto_vacuum") == _INCREMENTAL:
        while transaction.number("PRAGMA freelist_count"):
            stores.commit()
            transaction.run(f"PRAGMA incremental_vacuum({_PAGES_AT_A_TIME})")
            yield
    if pruned:
        log.info("deleted the hand records of %d matches that ended before %s", pruned, before)
