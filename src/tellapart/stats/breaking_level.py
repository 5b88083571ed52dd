"""The level at which a player wins half its games, from its results on a ladder.

The chance of a win is taken to fall along a logistic curve in the logarithm of the level. Every
midpoint and steepness on a grid is weighed by how well it explains the games, and the estimate is
the weighted median of the midpoints. Such weights need no correction for a climb that stops early.
"""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, product

from tellapart.stats.interval import ERROR_RATE

_MIDPOINTS = 200
_BEYOND_THE_LADDER = 2
"""The midpoint may lie this many times lower or higher than the rungs."""
_STEEPNESSES = (0.5, 1, 2, 4, 8)
_LAPSES = (0.01, 0.1, 0.3)
"""The shares of easy games that a player may lose all the same."""


@dataclass(frozen=True)
class BreakingLevel:
    """An estimate and its interval. Of a value beyond `rungs`, only the side is known."""

    level: float
    low: float
    high: float
    rungs: tuple[float, float]

    def on_ladder(self, value: float) -> float | None:
        return value if self.rungs[0] <= value <= self.rungs[1] else None

    @property
    def bounds(self) -> tuple[float | None, float | None]:
        """The interval, as far as the ladder shows it. None leaves that end open."""
        bottom, top = self.rungs
        return (
            None if self.low < bottom else min(self.low, top),
            None if self.high > top else max(self.high, bottom),
        )

    @property
    def in_words(self) -> str:
        if self.on_ladder(self.level) is not None:
            return _number(self.level)
        bottom, top = self.rungs
        return f"below {bottom:g}" if self.level < bottom else f"above {top:g}"

    @property
    def interval_in_words(self) -> str:
        low, high = self.bounds
        if low is None:
            return f"{_number(high)} or less" if high else "any level"
        return f"{_number(low)} {'or more' if high is None else f'to {_number(high)}'}"


def _number(level: float) -> str:
    return f"{level:.0f}" if level >= 10 else f"{round(level, 1):g}"


def breaking_level(results: Mapping[float, tuple[float, int]], top: float) -> BreakingLevel:
    """`results` holds wins and games by level, for the rungs that were played."""
    bottom = min(results)
    first, last = math.log(bottom / _BEYOND_THE_LADDER), math.log(top * _BEYOND_THE_LADDER)
    midpoints = [first + (last - first) * (n + 0.5) / _MIDPOINTS for n in range(_MIDPOINTS)]
    rungs = [(math.log(level), wins, games - wins) for level, (wins, games) in results.items()]

    def log_likelihood(midpoint: float, steepness: float, lapse: float) -> float:
        # The last factor puts a chance of one half at the midpoint, whatever the lapse.
        odds = (math.exp(steepness * (x - midpoint)) * (1 - 2 * lapse) for x, _, _ in rungs)
        chances = ((1 - lapse) / (1 + each) for each in odds)
        return sum(
            wins * math.log(chance) + losses * math.log1p(-chance)
            for chance, (_, wins, losses) in zip(chances, rungs, strict=True)
        )

    fits = [
        [log_likelihood(m, *rest) for rest in product(_STEEPNESSES, _LAPSES)] for m in midpoints
    ]
    best = max(map(max, fits))
    weights = list(accumulate(sum(math.exp(fit - best) for fit in own) for own in fits))
    level, low, high = (
        round(math.exp(midpoints[bisect_left(weights, share * weights[-1])]), 2)
        for share in (0.5, ERROR_RATE / 2, 1 - ERROR_RATE / 2)
    )
    return BreakingLevel(level, low, high, (bottom, top))
