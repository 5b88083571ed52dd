"""Measures the event loop's longest pause, such as when a laptop sleeps."""

import asyncio
import time

_SECONDS_BETWEEN_TICKS = 0.1


class Pauses:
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
