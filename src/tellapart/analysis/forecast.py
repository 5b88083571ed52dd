"""The totals of a dry run's estimate."""

from collections.abc import Sequence

from tellapart.runner.estimate import Forecast


def total_calls(lines: Sequence[Forecast]) -> int:
    return round(sum(line.calls for line in lines))


def total_cost(lines: Sequence[Forecast]) -> float | None:
    """Unknown if any part is, or it would pass for a smaller bill."""
    costs = [line.cost_usd for line in lines if line.cost_usd is not None]
    return sum(costs) if len(costs) == len(lines) else None
