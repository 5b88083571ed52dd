"""The parts of a grading. Each has a core to itself and is remembered, so a grading resumes."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from weakref import WeakKeyDictionary

from tellapart.plugin import Json, TrialContext, fingerprint
from tellapart.suites.blocks.submission import Files

_CORES: WeakKeyDictionary[object, asyncio.Semaphore] = WeakKeyDictionary()


def _cores() -> asyncio.Semaphore:
    """Shared by all gradings at once: a bot that paces itself by the clock needs a whole core."""
    affinity = getattr(os, "sched_getaffinity", None)
    count = len(affinity(0)) if affinity else os.cpu_count() or 1
    return _CORES.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(count))


class Steps:
    def __init__(
        self, context: TrialContext, grader: object, submission: Files, count: int
    ) -> None:
        """`grader` is whatever, besides the files, can change a result."""
        self._context, self._grader, self._submission = context, grader, submission
        self._count, self._done = count, 0

    async def take(self, files: Files, name: str, work: Callable[[], Awaitable[Json]]) -> Json:
        async with _cores():
            result = await self._context.cache(fingerprint(self._grader, files, name), work)
        if files is self._submission:
            self._done += 1
            self._context.progress(f"graded {self._done} of {self._count} parts")
        else:
            self._context.progress(f"a known player for comparison, {name}")
        return result
