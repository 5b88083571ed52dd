"""Starts engine.py as a child process. These functions block, so call them in a thread."""

import atexit
import marshal
import subprocess
import sys
import threading
from typing import Any

from tellapart.core.errors import Unmeasured
from tellapart.sandbox.sql import engine
from tellapart.sandbox.sql.engine import OverLimit, Rows, SqlFault
from tellapart.sandbox.watchdog import MEGABYTE, Watchdog, kill_all, memory_used, process_tree

STEPS = 300_000_000
"""A few seconds of work."""
ROWS = 100_000
_STEPS_WITHOUT_A_PROCESS = 1_000_000
_SECONDS_UNTIL_GIVEN_UP = 600
_COPIES_KEPT = 4
_own_copies: dict[bytes, engine.Copy] = {}
_own_copies_lock = threading.Lock()


def build_database(script: str) -> bytes:
    """The content of the SQLite file that the script would make. Raises SqlFault."""
    return bytes(_in_child("build", script, STEPS))


def run_query(image: bytes, query: str, *, extra_steps: int = 0) -> Rows:
    """Raises SqlFault. `image` is the content of an SQLite file."""
    return Rows(*_in_child("select", image, query, STEPS + extra_steps, ROWS))


def run_own_query(image: bytes, query: str) -> Rows:
    """For the user's queries, of which there may be hundreds: a light one starts no process."""
    try:
        with _own_copies_lock:
            return _own_copy(image).select(query, ROWS)
    except OverLimit:
        return run_query(image, query)


def _own_copy(image: bytes) -> engine.Copy:
    """Kept, since copying a large database takes longer than a light query."""
    if image not in _own_copies:
        if len(_own_copies) == _COPIES_KEPT:
            _own_copies.pop(next(iter(_own_copies))).close()
        _own_copies[image] = engine.Copy(image, _STEPS_WITHOUT_A_PROCESS)
    return _own_copies[image]


@atexit.register
def _close_own_copies() -> None:
    with _own_copies_lock:
        while _own_copies:
            _own_copies.popitem()[1].close()


def _in_child(job: str, *arguments: Any) -> Any:
    command, pipe = [sys.executable, "-I", "-S", engine.__file__], subprocess.PIPE
    try:
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
    except OSError as error:
        raise Unmeasured(f"The process that runs SQL did not start: {error}.") from None
    # On Windows, the Python of a virtual environment is a launcher with a child of its own.
    watchdog = Watchdog(
        lambda _: _over_memory(child.pid), lambda: kill_all(process_tree(child.pid))
    )
    with child:
        try:
            request = marshal.dumps((job, arguments))
            output, errors = child.communicate(request, _SECONDS_UNTIL_GIVEN_UP)
        except subprocess.TimeoutExpired:
            raise Unmeasured("The process that runs SQL stopped answering.") from None
        finally:
            watchdog.stop()
            if child.returncode is None:
                kill_all(process_tree(child.pid))
    if watchdog.cause:
        raise SqlFault(watchdog.cause)
    if child.returncode == engine.OUT_OF_TIME:
        raise SqlFault(f"it did not end within {engine.CPU_SECONDS} seconds of CPU time")
    if child.returncode:
        said = errors.decode("utf-8", "replace").strip()[-200:]
        raise Unmeasured(f"The process that runs SQL ended with {child.returncode}: {said!r}")
    if isinstance(result := marshal.loads(output), str):
        raise SqlFault(result)
    return result


def _over_memory(pid: int) -> str | None:
    """Some builds of SQLite keep no count of their memory, and so ignore the heap limit."""
    is_over = memory_used(process_tree(pid)) > 2 * engine.MEMORY
    return f"it needs over {engine.MEMORY // MEGABYTE} MB of memory" if is_over else None
