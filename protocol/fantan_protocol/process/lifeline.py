"""Child processes that never outlive their parent.

The parent holds the child's standard input open and writes nothing. However the parent ends, even
by SIGKILL, the system closes the pipe, and the child sees the end of its input.
"""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import trio


async def start_child(module: str, arguments: list[str], **popen: Any) -> trio.Process:
    """Run a module of ours, which the caller ends with `stop_child`. Raises `OSError`."""
    # Its own process group keeps the terminal's Ctrl-C from it, so that it stops in good order.
    if sys.platform == "win32":
        popen["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        popen["start_new_session"] = True
    # With -P, no file in the current folder can pass for one of our modules.
    command = [sys.executable, "-P", "-m", module, *arguments]
    return await trio.lowlevel.open_process(command, stdin=subprocess.PIPE, **popen)


async def wait_for_parent_exit() -> None:
    await trio.to_thread.run_sync(_drain_standard_input, abandon_on_cancel=True)


async def stop_child(child: trio.Process, patience: float = 3.0) -> None:
    """Let go of the lifeline, and kill the child if that does not end it. Cannot be cancelled."""
    with trio.move_on_after(patience, shield=True):
        if child.stdin:
            await child.stdin.aclose()
        await child.wait()
    if child.returncode is None:
        child.kill()
        with trio.CancelScope(shield=True):
            await child.wait()


def _drain_standard_input() -> None:
    with suppress(OSError):
        # On Windows, a read pending on standard input itself can block the loading of a library.
        lifeline = os.dup(0)
        with Path(os.devnull).open("rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        while os.read(lifeline, 1024):
            pass
