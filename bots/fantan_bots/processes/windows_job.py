"""Windows: a job object holds a process and all that it starts, and kills them when it is closed.

However this process ends, the system closes its handles.
"""

import ctypes
import subprocess
import sys
from collections.abc import Callable
from ctypes import wintypes
from functools import partial
from typing import Any

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
_DIE_ON_UNHANDLED_EXCEPTION = 0x400  # Or a crash would wait on a dialog.


class _BasicLimits(ctypes.Structure):
    _fields_ = [
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("active_process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priority_and_scheduling_classes", wintypes.DWORD * 2),
    ]


class _ExtendedLimits(ctypes.Structure):
    _fields_ = [
        ("basic", _BasicLimits),
        ("io_counters", ctypes.c_uint64 * 6),
        ("memory_limits_and_peaks", ctypes.c_size_t * 4),
    ]


def start_in_job(
    command: list[str], **popen: Any
) -> tuple[subprocess.Popen[bytes], Callable[[], object]]:
    """The process, and what to call, once, to kill the whole job. Raises `OSError`."""
    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel.CreateJobObjectW.restype = wintypes.HANDLE
    limits = _ExtendedLimits()
    limits.basic.flags = _KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION
    # Suspended, so that it starts nothing before it is in the job.
    flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
    process = subprocess.Popen(command, creationflags=flags, **popen)
    handle = wintypes.HANDLE(int(vars(process)["_handle"]))
    job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
    if not (
        kernel.SetInformationJobObject(
            job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        and kernel.AssignProcessToJobObject(job, handle)
    ):
        error = ctypes.WinError(ctypes.get_last_error())
        process.kill()
        kernel.CloseHandle(job)
        raise error
    ctypes.WinDLL("ntdll").NtResumeProcess(handle)
    return process, partial(kernel.CloseHandle, job)
