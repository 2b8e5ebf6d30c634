"""How much of the machine a program may share its work among."""

import os
import sys


def allowed_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
