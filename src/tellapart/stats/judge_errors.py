"""How often a judge is wrong about one player, as a random sample of the user's grades shows it.

Its passes and its fails are counted apart. On pass/fail grades, that is what prediction-powered
inference comes to at its best weight: a judge that is right costs little, and a useless one leaves
the user's grades alone.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from tellapart.stats.interval import mean_interval


class Judged(NamedTuple):
    """One reply whose score a judge decided."""

    by_judge: float
    """1 or 0."""
    is_sampled: bool = False
    by_user: float | None = None
    """Outside the sample it says nothing of other replies, since the user picked this one."""


@dataclass(frozen=True)
class Stratum:
    """One player's replies that the judge passed, or those that it failed."""

    by_judge: float
    size: float
    graded: float
    errors: float
    """Among the graded."""
    skipped: float
    """Drawn for the sample, and not graded."""
    picked: float
    """Graded outside the sample."""
    picked_errors: float

    @property
    def ungraded(self) -> float:
        return self.size - self.graded - self.picked

    @property
    def error_rate(self) -> float:
        return self.errors / self.graded if self.graded else 0.0

    @property
    def chance(self) -> float:
        """That the user would pass an ungraded reply."""
        return self._chance_at(self.error_rate)

    def chances(self, alpha: float) -> tuple[list[float], list[float]]:
        """The lowest and highest `chance`: by the luck of the draw, and by what was skipped."""
        rate = self.error_rate
        tally = {1.0: self.errors, 0.0: self.graded - self.errors}
        by_luck = mean_interval(tally, (0, 1), alpha) if self.graded else (rate, rate)
        # The user may have skipped just the replies on which the judge was wrong, or right.
        unknown = self.skipped / (self.graded + self.skipped) if self.graded else 1.0
        by_gaps = (rate * (1 - unknown), rate * (1 - unknown) + unknown)
        return sorted(map(self._chance_at, by_luck)), sorted(map(self._chance_at, by_gaps))

    def _chance_at(self, error_rate: float) -> float:
        """The rate is of all replies, so errors that the user has picked out are not left."""
        left = error_rate * (self.size - self.graded) - self.picked_errors
        rate = min(max(left / self.ungraded, 0), 1) if self.ungraded > 0 else 0
        return abs(self.by_judge - rate)

    def after_grading(self, share: float) -> Self:
        """A forecast, with this share of the ungraded replies graded at the same rate of error."""
        more = share * self.ungraded
        return replace(
            self,
            graded=self.graded + more,
            errors=self.errors + more * self.error_rate,
            skipped=max(self.skipped - more, 0),
        )


def strata(replies: Iterable[Judged]) -> dict[float, Stratum]:
    """Of one player, by the judge's grade."""
    groups = defaultdict(list)
    for reply in replies:
        groups[reply.by_judge].append(reply)
    found = {}
    for grade, own in groups.items():
        graded = [r.by_user for r in own if r.is_sampled and r.by_user is not None]
        picked = [r.by_user for r in own if not r.is_sampled and r.by_user is not None]
        found[grade] = Stratum(
            by_judge=grade,
            size=len(own),
            graded=len(graded),
            errors=sum(abs(each - grade) for each in graded),
            skipped=sum(r.is_sampled for r in own) - len(graded),
            picked=len(picked),
            picked_errors=sum(abs(each - grade) for each in picked),
        )
    return found


def sample_size(is_graded: Iterable[bool]) -> int:
    """How many replies, in the order of the draw, make the sample. It looks at no grade.

    A gap in the sample widens an interval, and so does a small sample. This weighs the two.
    """
    best, least, gaps = 0, math.inf, 0
    for size, has_grade in enumerate(is_graded, 1):
        gaps += not has_grade
        if has_grade and (width := gaps / size + 1.5 / math.sqrt(size - gaps)) < least:
            best, least = size, width
    return best
