import json
import os
import subprocess
import sys

import pytest

from fantan_protocol.process.folders import config_folder


@pytest.fixture(autouse=True)
def _same_terminal(monkeypatch):
    for variable in ("NO_COLOR", "LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture
def remember():
    """Write the choices that Play will use: by default one hand, with no pauses."""

    def write(game="sevens", seats=3, options=None, **choices):
        table = {"seats": seats, "options": {"pace_ms": 0, "hands": 1, **(options or {})}}
        tables = {game: table, f"{game}, shared": table}
        settings = {"name": "Ann", "game": game, "tables": tables, **choices}
        config_folder().mkdir(parents=True, exist_ok=True)
        (config_folder() / "settings.json").write_text(json.dumps(settings))

    return write


@pytest.fixture
def fantan():
    """Start the real program in a pseudo-terminal."""
    terminal = pytest.importorskip("tests.client.terminal", reason="needs a POSIX terminal")
    started = []

    def start(*arguments, **environment):
        started.append(terminal.Terminal(arguments, os.environ | environment))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def server(tmp_path):
    """Start a real server on the loopback interface; gives its process and its address."""
    started = []

    def start(*arguments, port=0, **environment):
        command = [sys.executable, "-m", "fantan_server", "--host", "127.0.0.1", f"--port={port}"]
        command += ["--data", str(tmp_path / "server"), "--exit-with-stdin", *arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(command, env=os.environ | environment, text=True, **pipes)
        started.append(process)
        return process, process.stdout.readline().split()[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()
