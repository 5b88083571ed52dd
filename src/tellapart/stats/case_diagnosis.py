"""Finds the cases that are flaky, that separate players, or that everyone passes or fails.

Scores here are normalised: 0 is the worst and 1 is the best.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from tellapart.stats.evidence_units import Point
from tellapart.stats.scale import Scale

_NEAR_THE_END = 0.05
_ROUNDING = 1e-9
_FLAKY_SWING = 0.5
_SEPARATING_GAP = 0.25
_MOST_SEPARATING = 5

# By case, then by player: the score of each repeat.
Grid = Mapping[str, Mapping[str, Sequence[float]]]


def grid_of(points: Iterable[Point], scale: Scale) -> Grid:
    grid: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for point in points:
        if point.score is not None:
            grid[point.case][point.player].append(scale.normalised(point.score))
    return grid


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
    return {
        case: [fmean(repeats) for repeats in by_player.values()]
        for case, by_player in grid.items()
        if len(by_player) > 1
    }


def most_separating(grid: Grid) -> list[str]:
    """The few cases on which the players' scores vary most, the widest first."""
    variances = {}
    for case, scores in _player_means(grid).items():
        if max(scores) - min(scores) >= _SEPARATING_GAP:
            mean = fmean(scores)
            variances[case] = round(fmean((score - mean) ** 2 for score in scores), 9)
    return sorted(variances, key=lambda case: -variances[case])[:_MOST_SEPARATING]


def flaky(grid: Grid) -> list[str]:
    """Cases on which one player's repeats lie far apart, those with most such players first."""
    swings = {
        case: sum(max(repeats) - min(repeats) >= _FLAKY_SWING for repeats in by_player.values())
        for case, by_player in grid.items()
    }
    return sorted((case for case in swings if swings[case]), key=lambda case: -swings[case])
