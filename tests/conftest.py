import os
import random
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from fantan_protocol.process.folders import HOME_VARIABLE
from fantan_server.table import shuffler as dealer

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_real_folders(tmp_path_factory):
    """For what outlives a test: fixtures of a wider scope, and the processes that they start."""
    with pytest.MonkeyPatch.context() as patch:
        _move_folders(patch, tmp_path_factory.mktemp("home"))
        yield


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory):
    """Every test, and every process that it starts, has a home and a temporary folder to itself."""
    home = tmp_path_factory.mktemp("home")
    # Not the test's own `monkeypatch`, which it may undo.
    with pytest.MonkeyPatch.context() as patch:
        _move_folders(patch, home)
        yield home


def _move_folders(patch, home):
    for variable in list(os.environ):
        if variable.startswith("XDG_") or variable.endswith("PASSWORD"):
            patch.delenv(variable)
    patch.setenv(HOME_VARIABLE, str(home / "fantan"))
    # The rest are for the other programs that tests run, such as pip and git.
    for variable in ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"):
        patch.setenv(variable, str(home))
    patch.setenv("PIP_NO_CACHE_DIR", "1")
    patch.setattr(tempfile, "tempdir", str(home))


@pytest.fixture
def seeded_deals(monkeypatch):
    """Servers in this process deal from a seed. Calling the fixture starts again from one."""

    def reseed(seed=0):
        rng = random.Random(seed)
        monkeypatch.setattr(dealer, "new_secret", lambda: rng.randbytes(32).hex())

    reseed()
    return reseed
