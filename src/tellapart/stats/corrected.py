"""Intervals for pass/fail scores of which some are estimates, corrected for a judge's errors.

An interval starts as it would if the user had graded every reply. It is then widened for the
replies that nobody graded, by adding the reaches of independent errors in squares (Zou's MOVER).
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from statistics import NormalDist

from tellapart.stats.evidence_units import Place
from tellapart.stats.interval import Tally
from tellapart.stats.judge_errors import Stratum


@dataclass
class Estimates:
    """One player's measured trials. A trial with a stratum has that stratum's chance as score."""

    outcomes: dict[str, list[tuple[float, float]]] = field(default_factory=dict)
    """By unit: the scores that it may truly have, each with its chance."""
    weights: dict[Stratum, float] = field(default_factory=lambda: defaultdict(float))
    """The share of the mean that rests on each stratum's estimate."""
    noise: float = 0.0
    """The variance of the mean that the ungraded replies would have, were the chances exact."""

    @classmethod
    def of(
        cls,
        places: Sequence[Place],
        scores: Sequence[float | None],
        strata: Sequence[Stratum | None],
    ) -> "Estimates":
        trials = [t for t in zip(places, scores, strata, strict=True) if t[1] is not None]
        repeats = Counter(place for place, _, _ in trials)
        twins = Counter(unit for unit, _ in repeats)
        sums: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0])
        found = cls()
        for place, score, stratum in trials:
            assert score is not None
            weight, own = 1 / (repeats[place] * twins[place[0]]), sums[place[0]]
            if stratum is None:
                own[0] += weight * score
                continue
            own[1] += weight
            own[2] += weight * score
            found.weights[stratum] += weight / len(twins)
            found.noise += (weight / len(twins)) ** 2 * score * (1 - score)
        # A unit's ungraded repeats are taken to pass or fail together, which is the widest case.
        for unit, (known, share, expected) in sums.items():
            chance = expected / share if share else 0.0
            found.outcomes[unit] = [(known, 1 - chance), (min(known + share, 1), chance)]
        return found

    @property
    def ungraded(self) -> int:
        return round(sum(stratum.ungraded for stratum in self.weights))

    def reaches(self, error_rate: float, more_grades: int) -> tuple[list[float], list[float]]:
        """Below and above the mean: the squared reach of chance, and the plain reach of gaps."""
        z = -NormalDist().inv_cdf(error_rate / 2)
        share = min(more_grades / self.ungraded, 1) if self.ungraded else 0
        squares, gaps = [z * z * self.noise * (1 - share)] * 2, [0.0, 0.0]
        for stratum, weight in self.weights.items():
            later, left = stratum.after_grading(share), weight * (1 - share)
            for side, (by_luck, by_gaps) in enumerate(zip(*later.chances(error_rate), strict=True)):
                squares[side] += (left * (by_luck - later.chance)) ** 2
                gaps[side] += left * abs(by_gaps - later.chance)
        return squares, gaps


def expected_tally(a: Estimates, b: Estimates | None = None) -> Tally:
    """Of a's true scores or, given b on the same units, of a minus b."""
    tally: dict[float, float] = defaultdict(float)
    for unit, own in a.outcomes.items():
        for (one, chance), (other, its) in product(own, b.outcomes[unit] if b else [(0.0, 1.0)]):
            if chance * its > 0:
                tally[round(one - other, 12)] += chance * its
    return tally


def widened(
    interval: tuple[float, float],
    tally: Tally,
    players: Sequence[Estimates],
    error_rate: float,
    more_grades: int = 0,
) -> tuple[float, float]:
    """`interval` is that of the expected tally of one player, or of two."""
    mean = sum(value * count for value, count in tally.items()) / sum(tally.values())
    squares, gaps = [(end - mean) ** 2 for end in interval], [0.0, 0.0]
    for index, player in enumerate(players):
        own_squares, own_gaps = player.reaches(error_rate, more_grades)
        for side in (0, 1):
            # What lowers the second player raises the difference.
            squares[side] += own_squares[side ^ index]
            gaps[side] += own_gaps[side ^ index]
    low, high = mean - math.sqrt(squares[0]) - gaps[0], mean + math.sqrt(squares[1]) + gaps[1]
    return max(low, 1.0 - len(players)), min(high, 1.0)
