"""Reference hand records, which are kept beside the project and may be absent."""

from pathlib import Path

import pytest

CASES = Path(__file__).parents[2] / "shared" / "cases"


def case_file(name):
    path = CASES / name
    if not path.exists():
        pytest.skip(f"the reference records ({name}) are not beside this checkout")
    return path
