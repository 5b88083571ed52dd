"""A confidence interval for the mean of bounded values that stays valid under early stopping.

To test a candidate mean, bet a fixed part of one's wealth on each value lying above it. If the
candidate is the true mean the game is fair, so by Ville's inequality the wealth, averaged over
several such parts, ever reaches 1 / p with a chance of at most p.
"""

import math

from tellapart.stats.interval import ERROR_RATE, Tally

_STAKES = (0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.95)
_BISECTIONS = 30


def any_time_interval(
    tally: Tally, bounds: tuple[float, float], error_rate: float = ERROR_RATE
) -> tuple[float, float]:
    lowest, highest = bounds
    above_lowest = [(max(value - lowest, 0), count) for value, count in tally.items()]
    below_highest = [(max(highest - value, 0), count) for value, count in tally.items()]
    return (
        lowest + _lower_end(above_lowest, error_rate / 2),
        highest - _lower_end(below_highest, error_rate / 2),
    )


def _lower_end(counted: list[tuple[float, float]], error_rate: float) -> float:
    """The largest mean that the bets rule out, for values that cannot be negative."""
    ruled_out, possible = 0.0, max(value for value, _ in counted)
    for _ in range(_BISECTIONS if possible else 0):
        mean = (ruled_out + possible) / 2
        if _log_wealth(counted, mean) >= -math.log(error_rate):
            ruled_out = mean
        else:
            possible = mean
    return ruled_out


def _log_wealth(counted: list[tuple[float, float]], mean: float) -> float:
    logs = [
        sum(count * math.log1p(stake * (value / mean - 1)) for value, count in counted)
        for stake in _STAKES
    ]
    best = max(logs)
    return best + math.log(sum(math.exp(each - best) for each in logs) / len(logs))
