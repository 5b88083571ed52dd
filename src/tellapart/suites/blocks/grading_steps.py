"""Runs each step of a grading on its own core, and caches it so that grading can resume."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from weakref import WeakKeyDictionary

from tellapart.plugin import Json, TrialContext, fingerprint
from tellapart.suites.blocks.submission import Files

_CORES: WeakKeyDictionary[object, asyncio.Semaphore] = WeakKeyDictionary()


def _cores() -> asyncio.Semaphore:
    """Shared by all concurrent gradings: a bot that times its own search needs a whole core."""
    affinity = getattr(os, "sched_getaffinity", None)
    count = len(affinity(0)) if affinity else os.cpu_count() or 1
    return _CORES.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(count))


class GradingSteps:
    def __init__(
        self, context: TrialContext, grader: object, submission: Files, count: int
    ) -> None:
        """`grader` is part of the cache key: all that, besides the files, can change a result."""
        self._context, self._grader, self._submission = context, grader, submission
        self._count, self._done = count, 0

    async def run(self, files: Files, name: str, work: Callable[[], Awaitable[Json]]) -> Json:
        async with _cores():
            result = await self._context.cache(fingerprint(self._grader, files, name), work)
        if files is self._submission:
            self._done += 1
            self._context.progress(f"graded {self._done} of {self._count} parts")
        else:
            self._context.progress(f"a known player for comparison, {name}")
        return result
