"""Opening the journal's file, wherever it is and however it was left."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from fantan_server.storage.database import FILE_NAME, MIGRATIONS, JournalError, open_database


def crash_after(folder, script):
    program = "import os, sqlite3, sys; held = sqlite3.connect(sys.argv[1], isolation_level=None); "
    program += "held.executescript(sys.argv[2]); os._exit(0)"
    subprocess.run([sys.executable, "-c", program, folder / FILE_NAME, script], check=True)


def pragma(folder, name):
    with closing(open_database(folder)) as database:
        return database.execute(f"PRAGMA {name}").fetchone()[0]


def test_a_crash_while_the_file_is_first_made_is_undone(tmp_path):
    crash_after(tmp_path, "PRAGMA cache_size = 1; BEGIN; CREATE TABLE a AS SELECT zeroblob(99999)")
    assert (tmp_path / FILE_NAME).stat().st_size and (tmp_path / f"{FILE_NAME}-journal").exists()
    assert pragma(tmp_path, "user_version") == len(MIGRATIONS)


def test_a_folder_without_shared_memory_will_do(tmp_path):
    open_database(tmp_path).close()
    (tmp_path / f"{FILE_NAME}-shm").symlink_to(tmp_path / "no" / "such" / "place")
    assert pragma(tmp_path, "journal_mode") == "wal"


def test_a_windows_share_will_do(tmp_path, monkeypatch):
    """Its URI names a host, which SQLite refuses."""
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://nas{path.as_posix()}")
    assert pragma(tmp_path / "100% #1", "user_version") == len(MIGRATIONS)


def test_checkpoints_reach_the_disk_on_macos(tmp_path):
    assert pragma(tmp_path, "checkpoint_fullfsync") == 1


def test_a_newer_release_that_crashed_is_refused_and_loses_nothing(tmp_path):
    open_database(tmp_path).close()
    crash_after(tmp_path, "PRAGMA user_version = 99; CREATE TABLE later AS SELECT 7")
    with pytest.raises(JournalError, match="newer release"):
        open_database(tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME, timeout=0)) as database:
        assert database.execute("SELECT * FROM later, pragma_user_version").fetchall() == [(7, 99)]
