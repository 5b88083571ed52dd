"""For commands that hold a great many small objects, and make next to no cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """Searching a million rows for cycles, again and again, would take a third of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
