"""The real server, forked from a process that has imported it, so that it starts again quickly.

It can also time the passes of its event loop, in CPU time, which a busy machine does not stretch.
"""

import gc
import json
import multiprocessing
import os
import time
from collections import Counter
from functools import partial
from typing import NamedTuple

import trio

from fantan_server import cli
from tests.benchmarks.load import Measured

_LEAST_SECONDS_NOTED = 0.002
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__])


class Pass(NamedTuple):
    """`task` took the largest part of it."""

    ended_at: float
    cpu_seconds: float
    task: str


class ForkedServer(Measured):
    """Its data, its log and its passes are kept in `folder`."""

    def __init__(self, folder, *flags, times_passes=False):
        self.folder, self.data, self.is_relay = folder, folder / "data", False
        self._flags, self._times_passes = flags, times_passes
        self._process = None

    def launch(self):
        """Returns at once. It is a new process each time, on a new port."""
        self._output, theirs = _FORKS.Pipe(duplex=False)
        flags = ["--host", "127.0.0.1", "--port", "0", "--data", str(self.data), *self._flags]
        arguments = self.folder, flags, theirs, self._times_passes
        self._process = _FORKS.Process(target=_serve, args=arguments, daemon=True)
        with theirs:
            self._process.start()
        self.pid = self._process.pid

    def start(self):
        self.launch()
        with open(self._output.fileno(), closefd=False) as output:
            first = output.readline()
        assert first.startswith("listening on "), self.log
        self.port = int(first.rpartition(":")[2])

    def kill(self):
        if process := self._process:
            self._process = None
            process.kill()
            process.join()
            process.close()
            self._output.close()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def passes(self):
        """Those that were long enough to note."""
        lines = (self.folder / "passes").read_text().splitlines()
        return [Pass(*json.loads(line)) for line in lines]


def _serve(folder, flags, output, times_passes):
    os.dup2(multiprocessing.parent_process().sentinel, 0)
    os.dup2(output.fileno(), 1)
    os.dup2(os.open(folder / "log", os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    if times_passes:
        trio.run = partial(trio.run, instruments=[_PassTimer((folder / "passes").open("a", 1))])
    raise SystemExit(cli.main([*flags, "--exit-with-stdin"]))


class _PassTimer(trio.abc.Instrument):
    def __init__(self, file):
        self._file, self._by_task = file, Counter()
        self._began = time.thread_time()
        gc.callbacks.append(self._note_collection)

    def _note_collection(self, phase, collection):
        if phase == "start":
            self._collecting_since = time.thread_time()
        else:
            seconds = time.thread_time() - self._collecting_since
            self._by_task[f"collecting generation {collection['generation']}"] += seconds
            self._began += seconds

    def before_task_step(self, task):
        self._began = time.thread_time()

    def after_task_step(self, task):
        self._by_task[task.name] += time.thread_time() - self._began

    def before_io_wait(self, timeout):
        if (seconds := self._by_task.total()) >= _LEAST_SECONDS_NOTED:
            task = ".".join(self._by_task.most_common(1)[0][0].split(".")[-2:])
            print(json.dumps(Pass(time.monotonic(), seconds, task)), file=self._file)
        self._by_task.clear()
