"""`--records FILE`."""

import argparse
import codecs
import os
from pathlib import Path

import msgspec

from fantan_bots.strategies import StrategyError
from fantan_protocol.messages.record import Record


def add_records_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--records", type=Path, metavar="FILE", help="add each hand's record to this file"
    )


def prepare_records(path: Path | None) -> None:
    """Raises `StrategyError` if the file cannot be written, or holds something else.

    `--records` with its file forgotten takes the next word, which may well be a bot's source.
    """
    append_records(path, b"")
    if path is None or not (path := path.expanduser()).is_file():
        return
    try:
        with path.open("rb") as file:
            lines = (line.removeprefix(codecs.BOM_UTF8).strip() for line in file)
            if first := next(filter(None, lines), None):
                msgspec.json.decode(first, type=Record)
                file.seek(-1, os.SEEK_END)
                append_records(path, b"" if file.read() == b"\n" else b"\n")
    except (OSError, ValueError, msgspec.DecodeError):
        raise StrategyError(
            f"{path} does not hold records, one to a line: give --records another file"
        ) from None


def append_records(path: Path | None, lines: bytes) -> None:
    """Raises `StrategyError`."""
    try:
        if path:
            with path.expanduser().open("ab") as file:
                file.write(lines)
    except OSError as error:
        raise StrategyError(f"cannot write the records to {path}: {error.strerror}") from None
