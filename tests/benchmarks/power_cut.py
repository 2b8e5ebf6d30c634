"""How much play a power cut loses: `python -m tests.benchmarks.power_cut`, as root on Linux.

The server's data lies in an ext4 file system inside a file. That file has only what has reached
the "disk", so a copy of it is what a power cut would leave.
"""

import argparse
import json
import random
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.end_to_end.processes import Plain, ServerProcess


@contextmanager
def server_on(image):
    mount = image.with_suffix(".mounted")
    mount.mkdir(exist_ok=True)
    subprocess.run(["mount", "-o", "loop", image, mount], check=True)
    try:
        server = ServerProcess(mount, trace=False)
        try:
            yield server
        finally:
            server.stop(signal.SIGKILL)
    finally:
        subprocess.run(["umount", "--lazy", mount], check=True)


def seconds_lost(folder, playing):
    image, left = folder / "disk.img", folder / "left.img"
    image.write_bytes(bytes(32 << 20))
    subprocess.run(["mkfs.ext4", "-qF", image], check=True)
    with server_on(image) as server, Plain(server.port, "Ann") as ann:
        ann.do("create", options={"level": 1, "hands": 100, "pace_ms": 50})
        ann.do("sit")
        ann.send("start", fill=True)
        began, told = time.monotonic(), {}
        while time.monotonic() < began + playing:
            message = ann.receive()
            told[message.get("seq", 0)] = time.monotonic()
            if message["type"] == "prompt":
                ann.send("move", prompt=message["number"], move=message["moves"][0])
        server.process.send_signal(signal.SIGSTOP)
        cut = time.monotonic()
        shutil.copy(image, left)
    with server_on(left) as server, Plain(server.port) as back:
        back.send("hello", protocol=1, name="Ann", token=ann.welcome["token"])
        if not back.receive().get("table"):
            return cut - began
        kept = back.until("snapshot")["seq"]
    return cut - min((when for seq, when in told.items() if seq > kept), default=cut)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuts", type=int, default=10)
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        cuts = range(parser.parse_args().cuts)
        lost = [round(seconds_lost(Path(folder), rng.uniform(3, 6)), 2) for _ in cuts]
    print(json.dumps({"seconds_lost": sorted(lost)}))


if __name__ == "__main__":
    main()
