import compileall
import gc
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from fantan_protocol.process.folders import HOME_VARIABLE
from tests.end_to_end.processes import ServerProcess
from tests.end_to_end.traffic import stop_and_inspect

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

POSIX_MODULES = ("fcntl", "pty", "resource", "termios", "tty")
# What else needs POSIX, by the start of a test's id.
NEEDS_POSIX = {
    "tests/end_to_end/test_installed.py": "the layout of a virtual environment",
    "tests/end_to_end/test_lifecycle.py::test_a_disk_that_fills": "ulimit",
    "tests/end_to_end/test_lifecycle.py::test_ctrl_c": "signals",
    "tests/end_to_end/test_lifecycle.py::test_the_bot_process_does_not_outlive": "signals",
    "tests/end_to_end/test_lifecycle.py::test_a_killed_bot_process": "signals",
    "tests/end_to_end/test_lifecycle.py::test_sigkills": "signals",
    "tests/net/test_serving.py::test_one_port_has": "signals",
    "tests/server/running/test_upkeep.py::test_the_owner_of_a_running": "signals",
    "tests/server/running/test_upkeep.py::test_a_backup_follows_a_link": "symbolic links",
    "tests/net/test_serving.py::test_out_of_descriptors": "ulimit",
}


def pytest_configure(config):
    """The tests start hundreds of our processes. Spare each the work that they all would repeat."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # At its usual pace the collector takes a tenth of a worker's time.
    gc.set_threshold(300_000, 20, 20)
    if not hasattr(config, "workerinput"):
        # Under PYTHONDONTWRITEBYTECODE, as in many containers, each would compile the source anew.
        for package in Path(__file__).parents[1].glob("*/fantan_*/"):
            compileall.compile_dir(package, quiet=2)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait for a browser or a terminal, so one worker more keeps the cores busy."""
    return min((os.cpu_count() or 1) + 1, 8)


class PortableModule(pytest.Module):
    """A file of tests that imports a POSIX module, however indirectly, is skipped without it."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            cause = error.__cause__
            if isinstance(cause, ModuleNotFoundError) and cause.name in POSIX_MODULES:
                pytest.skip(f"{self.name} needs POSIX: the module {cause.name}")
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return PortableModule.from_parent(parent, path=module_path)


def pytest_collection_modifyitems(items):
    for item in items:
        for start, need in NEEDS_POSIX.items():
            if item.nodeid.startswith(start):
                item.add_marker(
                    pytest.mark.skipif(os.name != "posix", reason=f"needs POSIX: {need}")
                )


def pytest_collection_finish():
    gc.freeze()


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
    # It outranks the locale.
    patch.setenv("LANGUAGE", "en")
    # The rest are for the other programs that tests run, such as pip and git.
    for variable in ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"):
        patch.setenv(variable, str(home))
    patch.setenv("PIP_NO_CACHE_DIR", "1")
    patch.setattr(tempfile, "tempdir", str(home))


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that leave it running, and mind no other tables."""
    server = ServerProcess(tmp_path_factory.mktemp("shared"))
    yield server
    stop_and_inspect(server)
