"""`--records FILE`."""

import argparse
from pathlib import Path

from fantan_bots.strategies import StrategyError


def add_records_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--records", type=Path, metavar="FILE", help="add each hand's record to this file"
    )


def append_records(path: Path | None, lines: bytes = b"") -> None:
    """Raises `StrategyError`. With no lines, it finds out whether the file can be written."""
    try:
        if path:
            with path.expanduser().open("ab") as file:
                file.write(lines)
    except OSError as error:
        raise StrategyError(f"cannot write the records to {path}: {error.strerror}") from None
