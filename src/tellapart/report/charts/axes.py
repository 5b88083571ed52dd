"""Chart axes and their ticks. Positions are percentages, so a chart fits any width."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tellapart.core.text import two_figures

_MOST_STEPS, _MOST_POWERS = 4, 6
_RATIO_FOR_LOGARITHMS = 30


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    logarithmic: bool = False
    """Then zero, if it has a tick, stands apart at the low end."""

    def at(self, value: float) -> float:
        """How far along the axis, from 0 to 100."""
        low, high = self.low, self.high
        if self.logarithmic:
            low, high, value = math.log(low), math.log(high), math.log(value or low)
        return round(100 * (value - low) / (high - low), 2)

    def down(self, value: float) -> float:
        """The same for a vertical axis, counted from the top."""
        return round(100 - self.at(value), 2)


def tick(value: float) -> str:
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:g}{suffix}"
    return f"{value:z.8f}".rstrip("0").rstrip(".")


def percent_tick(value: float) -> str:
    return f"{tick(100 * value)}%"


def dollar_tick(value: float) -> str:
    """Under a dollar, to two significant figures."""
    if 0 < value < 1:
        return f"${two_figures(value)}"
    return f"${value:.2f}" if value % 1 else f"${tick(value)}"


def linear(title: str, values: Sequence[float], show: Callable[[float], str] = tick) -> Axis:
    """An axis with round steps that covers zero and every value."""
    low, high = min(0, *values), max(0, *values)
    if low == high:
        high = 1
    least = (high - low) / _MOST_STEPS
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    steps = range(math.floor(low / step), math.ceil(high / step) + 1)
    ticks = [(index * step, show(index * step)) for index in steps]
    return Axis(title, ticks[0][0], ticks[-1][0], ticks)


def of_amounts(title: str, values: Sequence[float], show: Callable[[float], str] = tick) -> Axis:
    """An axis for costs or tokens: logarithmic if the largest value dwarfs the smallest."""
    least = min(filter(None, values), default=0)
    if least <= 0 or max(values) < _RATIO_FOR_LOGARITHMS * least:
        return linear(title, values, show)
    first, last = math.floor(math.log10(least)), math.ceil(math.log10(max(values)))
    powers = range(first, last + 1, math.ceil((last - first) / _MOST_POWERS))
    ticks = [(10.0**power, show(10.0**power)) for power in powers]
    if all(values):
        return Axis(f"{title} (log scale)", 10.0**first, 10.0**last, ticks, logarithmic=True)
    low, ticks = 10.0 ** (first - (last - first) / 5), [(0, show(0)), *ticks]
    return Axis(f"{title} (log scale, 0 set apart)", low, 10.0**last, ticks, logarithmic=True)
