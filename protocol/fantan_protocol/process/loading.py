"""Loading a program's modules."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading() -> Iterator[None]:
    """For imports. What they make lasts to the end, so the collector would search it in vain."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
