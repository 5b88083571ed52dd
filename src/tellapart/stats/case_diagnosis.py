"""Finds the cases that are flaky, that separate players, or that everyone passes or fails.

Scores here are normalised: 0 is the worst and 1 is the best.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from tellapart.stats.grouping import Grouping
from tellapart.stats.scale import Scale

_NEAR_THE_END = 0.05
_ROUNDING = 1e-9
_FLAKY_SWING = 0.5
_SEPARATING_GAP = 0.25
_MOST_SEPARATING = 5


class Grid:
    """What the diagnoses need of each case. Players are added one at a time."""

    def __init__(self, scale: Scale) -> None:
        self._scale = scale
        self.means: dict[str, list[float]] = defaultdict(list)
        """The mean of each player that played it."""
        self.swings: dict[str, int] = defaultdict(int)
        """The number of players whose repeats lie far apart."""

    def add_player(self, cases: Sequence[str], scores: Sequence[float]) -> None:
        """Takes the case and the raw score of each measured trial."""
        by_case = Grouping(cases)
        found = by_case.combined(scores, self._mean_and_swing)
        for case, (mean, swings) in zip(by_case.keys, found, strict=True):
            self.means[case].append(mean)
            self.swings[case] += swings

    def _mean_and_swing(self, scores: Sequence[float]) -> tuple[float, bool]:
        repeats = [self._scale.normalised(score) for score in scores]
        return fmean(repeats), max(repeats) - min(repeats) >= _FLAKY_SWING


def near_best(score: float) -> bool:
    return near_worst(1 - score)


def near_worst(score: float) -> bool:
    return score <= _NEAR_THE_END + _ROUNDING


def passed_by_all(grid: Grid) -> list[str]:
    return [case for case, scores in _player_means(grid).items() if min(scores) == 1]


def failed_by_all(grid: Grid) -> list[str]:
    return [case for case, scores in _player_means(grid).items() if max(scores) == 0]


def _player_means(grid: Grid) -> dict[str, list[float]]:
    """Each player's mean on each case that two or more played."""
    return {case: means for case, means in grid.means.items() if len(means) > 1}


def most_separating(grid: Grid) -> list[str]:
    """The few cases on which the players' scores vary most, the widest first.

    Cases that tie are all kept or all left out, and those that tie for the widest are kept.
    """
    variances = {}
    for case, scores in _player_means(grid).items():
        if max(scores) - min(scores) >= _SEPARATING_GAP:
            mean = fmean(scores)
            variances[case] = round(fmean([(score - mean) ** 2 for score in scores]), 9)
    widest = sorted(variances, key=lambda case: -variances[case])
    if len(widest) <= _MOST_SEPARATING:
        return widest
    cut = variances[widest[_MOST_SEPARATING]]
    wider = [case for case in widest if variances[case] > cut]
    return wider or [case for case in widest if variances[case] == cut]


def flaky(grid: Grid) -> list[str]:
    """Cases on which one player's repeats lie far apart, those with most such players first."""
    swings = grid.swings
    return sorted((case for case in swings if swings[case]), key=lambda case: -swings[case])
