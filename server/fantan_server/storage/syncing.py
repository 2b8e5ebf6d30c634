"""Bounds what a power cut can lose, without making a move wait for the disk.

A commit only hands its pages to the system. A thread has the system write them out soon after.
Folding the log into the main file cannot be done in a thread, so it is done in a lull.
"""

import logging
import os
import sys
from contextlib import suppress

import trio

from fantan_server.storage.database import JournalError
from fantan_server.storage.transaction import Transaction

log = logging.getLogger(__name__)

SYNC_SECONDS = 0.5
_COMMITS_TO_FOLD = 200


async def keep_on_disk(transaction: Transaction) -> None:
    """Until cancelled."""
    # Never the main file: closing any descriptor of that would give up our lock on it.
    with open(f"{transaction.path}-wal", "r+b", buffering=0) as wal:  # noqa: ASYNC230, PTH123
        synced, folded = None, 0
        has_failed = False
        while True:
            commits = transaction.commits
            try:
                if commits != synced:
                    await trio.to_thread.run_sync(force_to_disk, wal.fileno())
                    synced = commits
                elif commits >= folded + _COMMITS_TO_FOLD:
                    folded = commits
                    transaction.fold_log()
            except (OSError, JournalError) as error:
                if not has_failed:
                    log.error("cannot force the journal to disk: %s", error)
                has_failed = True
            await trio.sleep(SYNC_SECONDS)


def force_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # A plain fsync leaves the data in the drive's cache. Some file systems offer no better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
