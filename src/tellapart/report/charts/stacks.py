"""Finds points that crowd one upright line, and spaces their badges out in the same order."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from tellapart.report.charts.svg import RADIUS, Point

PITCH = 2 * RADIUS + 2
# Two badges fit on either side of their dots.
_LEAST_CROWD = 3


def crowded_columns(points: Sequence[Point]) -> list[list[int]]:
    """The numbers of the points in each, from the top. The fullest come first."""
    columns: list[list[int]] = []
    for number in sorted(range(len(points)), key=lambda each: points[each][0]):
        if not columns or points[number][0] - points[columns[-1][0]][0] > 2 * PITCH:
            columns.append([])
        columns[-1].append(number)
    crowds = [crowd for column in columns for crowd in _crowds_in(column, points)]
    return sorted(crowds, key=len, reverse=True)


def _crowds_in(column: Sequence[int], points: Sequence[Point]) -> Iterator[list[int]]:
    """A column parts wherever its badges, once spaced out, would leave a wide gap."""
    numbers = sorted(column, key=lambda each: (points[each][1], each))
    heights = [points[each][1] for each in numbers]
    spaced = spaced_out(heights, min(y for _, y in points), math.inf)
    cuts = [n for n in range(1, len(numbers)) if spaced[n] - spaced[n - 1] > 3 * PITCH]
    for start, end in pairwise([0, *cuts, len(numbers)]):
        if max(map(len, _runs(heights[start:end]))) >= _LEAST_CROWD:
            yield numbers[start:end]


def spaced_out(heights: Sequence[float], top: float, bottom: float) -> list[float]:
    """The nearest heights, in the same order, at which badges do not touch."""
    starts = [fmean(run) for run in _runs(heights) for _ in run]
    last_start = bottom - PITCH * (len(heights) - 1)
    return [min(max(start, top), last_start) + PITCH * n for n, start in enumerate(starts)]


def _runs(heights: Sequence[float]) -> list[list[float]]:
    """Badges that push each other apart, each as where it would have the whole stack start."""
    runs: list[list[float]] = []
    for number, height in enumerate(heights):
        runs.append([height - PITCH * number])
        while len(runs) > 1 and fmean(runs[-2]) > fmean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    return runs
