"""How much play a power cut loses: `python -m tests.benchmarks.power_cut`, as root on Linux.

The server's data lies in an ext4 file system inside a file. That file has only what has reached
the "disk", so a copy of it is what a power cut would leave. The people and the checks are those of
the soak, except that what was told just before a cut may be lost.
"""

import argparse
import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from tests.benchmarks import standings
from tests.benchmarks.forked import ForkedServer
from tests.benchmarks.soak import Club, report

DISK_BYTES = 128 << 20


@contextmanager
def running_on(image, server):
    server.data.mkdir(exist_ok=True)
    subprocess.run(["mount", "-o", "loop", image, server.data], check=True)
    try:
        with server:
            yield
    finally:
        subprocess.run(["umount", "--lazy", server.data], check=True)


def cut_the_power(image, server):
    """Returns the moment, and the disk as it was left."""
    os.kill(server.pid, signal.SIGSTOP)
    moment = time.monotonic()
    left = shutil.copy(image, image.with_stem(str(int(image.stem) + 1)))
    server.kill()
    return moment, left


def cuts(folder, number, bearable_seconds, seed=0):
    """Returns the faults, counts of what was checked, and the seconds of play lost in each cut."""
    image, lost, cut_at = folder / "0.img", [], None
    image.write_bytes(bytes(DISK_BYTES))
    subprocess.run(["mkfs.ext4", "-qF", image], check=True)
    server = ForkedServer(folder, *standings.SERVER_FLAGS)
    with closing(Club(seed)) as club:
        while True:
            with running_on(image, server):
                club.come_back(server)
                club.wait_for_everyone()
                if cut_at:
                    moments = filter(None, (each.lost_since for each in club.witnesses))
                    lost.append(round(cut_at - min([cut_at, *moments]), 2))
                if len(lost) == number:
                    return *club.verdict(server), sorted(lost)
                club.crowd.run(bearable_seconds + club.crowd.rng.uniform(0.2, 1.5))
                cut_at, left = cut_the_power(image, server)
            image.unlink()
            image = left
            club.see_it_die()
            for person in *club.witnesses, club.director:
                person.doubt_since(cut_at - bearable_seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuts", type=int, default=10)
    parser.add_argument("--bearable", type=float, default=1, help="seconds that a cut may lose")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        faults, counts, lost = cuts(Path(folder), args.cuts, args.bearable)
    return report(faults, {**counts, "seconds_lost": lost})


if __name__ == "__main__":
    raise SystemExit(main())
