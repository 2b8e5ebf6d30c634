"""POSIX: runs a command, and kills all that it started when it ends or the lifeline closes.

Usage: keeper.py LIFELINE_DESCRIPTOR COMMAND...

However its parent ends, even by SIGKILL, the system closes the lifeline. One keeper starts for each
bot's process, so it is run by its path and imports little.
"""

import os
import select
import signal
import sys

assert sys.platform != "win32"

_PR_SET_CHILD_SUBREAPER = 36


def keep(lifeline: int, command: list[str]) -> int:
    """The command's exit status, as a shell gives it."""
    os.set_inheritable(lifeline, False)
    _adopt_orphans()
    signals, signal_writer = os.pipe()
    os.set_blocking(signal_writer, False)
    signal.set_wakeup_fd(signal_writer)
    for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)
    try:
        child = os.posix_spawn(
            command[0], command, os.environ, setpgroup=0, setsigdef=[signal.SIGPIPE]
        )
    except OSError as error:
        print(f"cannot run {command[0]}: {error.strerror}", file=sys.stderr)
        return 127
    os.close(0)
    ended = status = 0
    while not ended and lifeline not in select.select([lifeline, signals], [], [])[0]:
        if os.read(signals, 1)[0] != signal.SIGCHLD:
            break
        ended, status = os.waitpid(child, os.WNOHANG)
    _kill(-child)
    if not ended:
        _kill(child)
        _, status = os.waitpid(child, 0)
    _kill_orphans()
    code = os.waitstatus_to_exitcode(status)
    return code if code >= 0 else 128 - code


def _kill(process_or_group: int) -> None:
    try:  # noqa: SIM105 (contextlib is slow to import)
        os.kill(process_or_group, signal.SIGKILL)
    except OSError:
        pass


def _adopt_orphans() -> None:
    """So that even a descendant that has left the process group can be found. Only Linux can."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _kill_orphans() -> None:
    try:
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for process in filter(str.isdecimal, os.listdir("/proc")):  # noqa: PTH208
                    if _parent_of(process) == os.getpid():
                        _kill(int(process))
                select.select([], [], [], 0.002)
    except OSError:
        return  # No child is left.


def _parent_of(process: str) -> int | None:
    try:
        with open(f"/proc/{process}/stat", "rb") as stat:  # noqa: PTH123
            return int(stat.read().rpartition(b")")[2].split()[1])
    except (OSError, IndexError):
        return None


if __name__ == "__main__":
    os._exit(keep(int(sys.argv[1]), sys.argv[2:]))
