"""The bounds and direction of a score, and how it is formatted."""

import math
from dataclasses import dataclass
from typing import SupportsFloat

DEFAULT_MARGIN_SHARE = 0.05


@dataclass(frozen=True)
class Scale:
    """The limits and direction of a score. A `margin` of None is 5% of the range."""

    bounds: tuple[float, float] = (0, 1)
    higher_is_better: bool = True
    margin: float | None = None
    percent: bool = True
    unit: str = "case"
    """What one piece of evidence is called."""
    any_time: bool = False
    """Whether the run could stop early, so that intervals must hold at any stopping time."""

    def __post_init__(self) -> None:
        if len(self.bounds) != 2 or not 0 < self.span < math.inf:
            raise ValueError(
                f"bounds must be two finite numbers, the lower first, not {self.bounds!r}"
            )
        if not 0 <= self.same_within < math.inf:
            raise ValueError(f"margin must be a finite number, 0 or more, not {self.margin!r}")

    @property
    def span(self) -> float:
        return float(self.bounds[1]) - float(self.bounds[0])

    @property
    def same_within(self) -> float:
        """The largest gap that still counts as the same."""
        return DEFAULT_MARGIN_SHARE * self.span if self.margin is None else self.margin

    def normalised(self, score: float) -> float:
        """The score's place in the range, from 0 for the worst to 1 for the best."""
        share = (score - self.bounds[0]) / self.span
        return share if self.higher_is_better else 1 - share

    def checked(self, score: SupportsFloat, place: str) -> float:
        """The score as a float, or a ValueError that names `place`."""
        not_a_number = f"{place} is {score!r}, not a number; use None for an unmeasured case"
        if not hasattr(score, "__float__"):
            raise ValueError(not_a_number)
        try:
            value = float(score)
        except (TypeError, ValueError, OverflowError):
            raise ValueError(not_a_number) from None
        if not math.isfinite(value):
            raise ValueError(
                f"{place} is {value}, not a finite number; use None for an unmeasured case"
            )
        lowest, highest = self.bounds
        if not lowest <= value <= highest:
            raise ValueError(
                f"{place} is {value}, outside the bounds {lowest} to {highest}; "
                "set the bounds to the lowest and highest possible score"
            )
        return value

    def show(self, value: float) -> str:
        """A score, such as "83.3%" (of the range) or "14.2"."""
        if self.percent:
            return f"{(value - self.bounds[0]) / self.span:z.1%}"
        return _plain(value)

    def show_interval(self, interval: tuple[float, float]) -> str:
        return " to ".join(map(self.show, interval))

    def show_gap(self, value: float) -> str:
        """A difference between scores, such as "12.5 points" or "3.1"."""
        if self.percent:
            return f"{100 * value / self.span:z.1f} points"
        return _plain(value)


def _plain(value: float) -> str:
    # One decimal would show a small score, such as a cost, as 0.0.
    rounded = round(value, 9)
    return (
        f"{rounded:#.2g}"
        if 0 < abs(rounded) < 1
        else f"{rounded:z,.{0 if abs(rounded) >= 1000 else 1}f}"
    )
