"""Child processes that never outlive their parent.

The parent holds the child's standard input open and writes nothing. However the parent ends, even
by SIGKILL, the system closes the pipe, and the child sees the end of its input.
"""

import os
import sys
from contextlib import suppress

import trio


def python_module(module: str, *arguments: str) -> list[str]:
    """The command that runs a module of ours, whatever files the current folder holds."""
    return [sys.executable, "-P", "-m", module, *arguments]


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
        while os.read(0, 1024):
            pass
