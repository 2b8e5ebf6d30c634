"""The programs as users get them: installed outside the checkout, and run as real processes."""

import itertools
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from fantan_rules import CARD_GAMES, GAMES
from tests.end_to_end.processes import outcome, play_matches, start_bots

CHECKOUT = Path(__file__).parents[2]


def wheel(folder):
    """From a copy, since a build replaces the compiled translations that other tests read."""
    litter = shutil.ignore_patterns(".git", ".venv", "__pycache__", ".*_cache", "tests", "docs")
    source = shutil.copytree(CHECKOUT, folder / "source", ignore=litter)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=source, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    # A repository of the files as they are now, committed or not.
    git = ["git", "--git-dir", folder / "fantan.git", "--work-tree", CHECKOUT]
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", "init", "-q", "--bare", folder / "fantan.git"], check=True)
    subprocess.run([*git, "add", "."], cwd=CHECKOUT, check=True)
    subprocess.run([*git, *author, "commit", "-q", "--no-gpg-sign", "-m", "Now"], check=True)
    return f"git+{(folder / 'fantan.git').as_uri()}"


def install(source, folder):
    """Into a new environment that borrows this one's dependencies, so no network is needed."""
    venv.create(folder, symlinks=True)
    python = folder / "bin" / "python"
    (packages,) = folder.glob("lib/*/site-packages")
    borrowed = [path for path in sys.path if path.endswith("-packages")]
    (packages / "borrowed.pth").write_text("\n".join(borrowed))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    pip = [sys.executable, "-m", "pip", "--python", python, "install", *offline, source]
    subprocess.run(pip, check=True, capture_output=True)
    where = "import fantan_bots, fantan_client, fantan_server as s; print(s.__file__)"
    assert str(packages) in subprocess.check_output([python, "-c", where], cwd=folder, text=True)
    return folder / "bin"


# Between them the two installs play every game with 3, 4 and 8 seats.
@pytest.mark.parametrize(("source", "sizes"), [(wheel, (3, 8)), (git_url, (4,))])
def test_bots_finish_a_match_of_every_game(tmp_path, start_server, source, sizes):
    bin = install(source(tmp_path), tmp_path / "venv")
    server = start_server(bin=bin)
    tables = list(itertools.product(GAMES, sizes))
    matches = [
        ["--table", f"{name}{seats}", "--game", name, "--seats", seats, "--count", seats]
        for name, seats in tables
    ]
    results = play_matches(server, [[*flags, "--hands", 2] for flags in matches], bin)
    for (name, seats), standings in zip(tables, results, strict=True):
        totals = [player[GAMES[name].unit] for player in standings["players"]]
        assert (standings["hands"], len(totals)) == (2, seats)
        if name in CARD_GAMES:
            assert sum(totals) == 100 * seats if GAMES[name].unit == "chips" else sum(totals) > 0
    status, output, _ = outcome(
        start_bots(server, "--table", "t", "--count", 4, "--hands", 1, bin=bin)
    )
    assert status == 0 and "(wins)" in output
