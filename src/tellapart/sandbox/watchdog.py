"""Watches running processes: ends those that pass a limit, and notices when the machine pauses."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import psutil

MEGABYTE = 2**20
_SECONDS_BETWEEN_TICKS = 0.1
_POLL_SECONDS = 0.03


class Watchdog:
    def __init__(self, check: Callable[[float], str | None], kill: Callable[[], None]) -> None:
        """`check` gets the seconds since its last call, and names any limit that is exceeded."""
        self.cause: str | None = None
        self._check, self._kill = check, kill
        self._done = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def stop(self) -> None:
        self._done.set()

    def _watch(self) -> None:
        while not self._done.wait(_POLL_SECONDS):
            # A process may end between being listed and being checked.
            with suppress(psutil.Error):
                if cause := self._check(_POLL_SECONDS):
                    self.cause = cause
                    self._kill()
                    return


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def memory_used(processes: Iterable[psutil.Process]) -> int:
    """In bytes, without those that have ended meanwhile."""
    used = 0
    for process in processes:
        with suppress(psutil.Error):
            used += process.memory_info().rss
    return used


def kill_all(processes: Iterable[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def kill_group(leader: int) -> None:
    """Kills the group of a process that was started in a new session. Windows has none."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def process_tree(pid: int) -> list[psutil.Process]:
    """The process, then its descendants."""
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    return []


class Pauses:
    """Measures the event loop's longest pause, such as when a laptop sleeps."""

    def __init__(self) -> None:
        self._last, self._longest = time.time(), 0.0
        self._ticking = asyncio.create_task(self._tick())

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_TICKS)
            self._last, self._longest = time.time(), self.longest

    @property
    def longest(self) -> float:
        return max(self._longest, time.time() - self._last)

    def stop(self) -> None:
        self._ticking.cancel()
