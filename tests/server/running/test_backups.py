"""The backups that a server makes by itself, and `--restore`."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
import trio

from fantan_protocol.process.garbage import Collector
from fantan_server import cli
from fantan_server.net.server_key import ServerKey
from fantan_server.storage import automatic_backups, backup
from fantan_server.storage.automatic_backups import SPARE_BYTES, back_up_for
from fantan_server.storage.database import FILE_NAME, JournalError, format_in_header
from fantan_server.storage.migrations import MIGRATIONS
from fantan_server.storage.restoring import restore
from fantan_server.storage.stores import Stores
from tests import compatibility
from tests.compatibility.test_released import HERE
from tests.end_to_end.processes import Plain, ServerProcess
from tests.server.running.test_upkeep import owner

DAY = date(2030, 5, 10)


def names_in(folder):
    return sorted(path.name for path in (folder / "backups").iterdir())


def contents(file):
    with closing(sqlite3.connect(file)) as database:
        return [*database.execute("PRAGMA user_version"), *database.iterdump()]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A data folder in use, whose daily backups are made of 1,000 zeros and need no process."""

    async def copy(folder, file):
        file.write_bytes(bytes(1000))

    monkeypatch.setattr(automatic_backups, "_copy_in_a_child", copy)
    with closing(Stores(tmp_path)):
        yield tmp_path


@pytest.fixture
def start(monkeypatch):
    """Runs the command as far as opening the journal. Returns its status, and its `Config`."""
    configs = []
    monkeypatch.setattr(trio, "run", lambda serve, config, *_: configs.append(config))
    monkeypatch.setattr(Collector, "start", lambda collector: None)

    def start(folder, *flags):
        status = cli.main(
            ["--data", str(folder), "--host=127.0.0.1", "--port=0", "--no-web", *flags]
        )
        return status, configs.pop() if configs else None

    return start


def test_a_daily_backup_of_a_running_server_is_restored_after_a_crash(tmp_path, capsys):
    server, data = ServerProcess(tmp_path, trace=False), tmp_path / "data"
    daily = data / "backups" / f"daily-{DAY}.sqlite3"
    try:
        with Plain(server.port, "Ann") as ann:
            ann.do("create", table="club", options={"hands": 1, "pace_ms": 0})
            ann.do("sit")
            ann.send("start", fill=True)
            before = ann.until("prompt")
            trio.run(back_up_for, DAY, data, 7)
            assert not (daily.stat().st_mode | daily.parent.stat().st_mode) & 0o077
            ann.send("move", prompt=before["number"], move=before["moves"][0])
            ann.play_to_the_end()
        with Plain(server.port, "Latecomer"):
            status, said = owner(capsys, data, "--restore", daily)
        assert status == 3 and "stop it" in said
        server.stop(signal.SIGKILL)
        status, said = owner(capsys, data, "--restore", daily)
        assert status == 0
        assert "Latecomer" in owner(capsys, said.split()[-1], "--list-players")[1]
        assert "Latecomer" not in owner(capsys, data, "--list-players")[1]
        server.start()
        with Plain(server.port, "Ann", token=ann.welcome["token"]) as again:
            assert again.welcome["table"] == "club"
            assert again.until("prompt")["moves"] == before["moves"]
    finally:
        server.stop()


def test_only_a_sound_backup_replaces_a_journal_even_a_damaged_one(tmp_path, capsys):
    data, good, bad = tmp_path / "data", tmp_path / "good", tmp_path / "bad"
    Stores(data).close()
    assert owner(capsys, data, "--backup", good)[0] == 0
    whole = good.read_bytes()
    (data / FILE_NAME).write_bytes(b"ruined" * 100)
    for content, complaint in (
        (b"", "is not a backup"),
        (whole[: len(whole) // 2], "is damaged"),
        (whole[:60] + (99).to_bytes(4) + whole[64:], "is from a newer release"),
    ):
        bad.write_bytes(content)
        status, said = owner(capsys, data, "--restore", bad)
        assert status == 1 and f"{bad} {complaint}" in said
        assert (data / FILE_NAME).read_bytes() == b"ruined" * 100
    assert owner(capsys, data, "--restore", good)[0] == 0
    assert (data / FILE_NAME).stat().st_mode & 0o077 == 0
    Stores(data).close()


async def test_a_few_are_kept_and_nothing_of_the_owners_is_deleted(folder):
    backups = automatic_backups.make_folder(folder)
    old_copy, new_copy = (f"before-upgrade-2030-0{n}-01-format-2.sqlite3" for n in (1, 5))
    for name in (old_copy, new_copy, "daily-mine.sqlite3", ".daily-2030-01-01.sqlite3.x.part"):
        (backups / name).touch()
    os.utime(backups / old_copy, (0, 0))
    for days in (0, 1, 1, 2, 9):
        await back_up_for(DAY + timedelta(days), folder, kept=3)
    dailies = [f"daily-2030-05-{day}.sqlite3" for day in (11, 12, 19)]
    assert names_in(folder) == [new_copy, *dailies, "daily-mine.sqlite3"]
    await back_up_for(date(2020, 1, 1), folder, kept=1)
    assert names_in(folder) == [new_copy, "daily-2020-01-01.sqlite3", "daily-mine.sqlite3"]


async def test_old_backups_give_way_on_a_full_disk_only_if_that_helps(folder, monkeypatch):
    for days in range(3):
        await back_up_for(DAY + timedelta(days), folder, kept=7)
    before, disk = names_in(folder), SimpleNamespace()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)
    size = sum((folder / name).stat().st_size for name in (FILE_NAME, f"{FILE_NAME}-wal"))
    disk.free = size + SPARE_BYTES - 2001
    with pytest.raises(JournalError, match="too little room"):
        await back_up_for(DAY + timedelta(3), folder, kept=7)
    assert names_in(folder) == before
    disk.free = size + SPARE_BYTES - 1000
    await back_up_for(DAY + timedelta(3), folder, kept=7)
    assert names_in(folder) == [*before[1:], "daily-2030-05-13.sqlite3"]


async def test_a_failure_is_logged_and_tried_again(tmp_path, monkeypatch, autojump_clock, caplog):
    async def fail(*_):
        raise OSError("no such disk")

    monkeypatch.setattr(automatic_backups, "back_up_for", fail)
    with trio.move_on_after(2.5 * automatic_backups.LOOK_SECONDS):
        await automatic_backups.keep_backing_up(tmp_path, 7)
    assert caplog.text.count("the daily backup failed: no such disk") == 3


@pytest.mark.parametrize(("version", "flags", "dailies"), [(1, ["--solo"], 0), (2, [], 7)])
def test_a_journal_is_copied_as_it_was_before_it_is_migrated(
    tmp_path, start, version, flags, dailies
):
    shutil.copy(HERE / f"journal-{version}.sqlite3", tmp_path / FILE_NAME)
    before = contents(tmp_path / FILE_NAME)
    for _ in range(2):
        assert start(tmp_path, *flags)[1].keep_backups == dailies
    (copy,) = (tmp_path / "backups").iterdir()
    assert contents(copy) == before and copy.name.endswith(f"-format-{version}.sqlite3")
    assert format_in_header(tmp_path) == len(MIGRATIONS)


def test_a_journal_that_cannot_be_copied_is_migrated_only_if_asked(tmp_path, start, capsys):
    shutil.copy(HERE / "journal-2.sqlite3", tmp_path / FILE_NAME)
    (tmp_path / "backups").touch()
    assert start(tmp_path) == (1, None) and "--keep-backups 0" in capsys.readouterr().err
    assert format_in_header(tmp_path) == 2
    assert start(tmp_path, "--keep-backups=0")[0] == 0
    assert format_in_header(tmp_path) == len(MIGRATIONS)


def test_a_backup_from_before_there_were_keys_inherits_the_key_and_keeps_its_format(tmp_path):
    data, old = tmp_path / "data", tmp_path / "old.sqlite3"
    old.write_bytes((Path(compatibility.__file__).parent / "journal-3.sqlite3").read_bytes())
    assert backup.finish(old) is None

    def key():
        with closing(Stores(data)) as stores:
            return ServerKey.from_journal(stores.transaction).fingerprint

    before = key()
    for _ in range(2):
        restore(data, old)
        assert format_in_header(data) == 3
    assert key() == before
