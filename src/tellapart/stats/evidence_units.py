"""From single trials to units: the independent pieces of evidence that verdicts count."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from tellapart.stats.grouping import Grouping

Place = tuple[str, str]
"""The names of a trial's unit and of its case. They differ only for twins."""


@dataclass(frozen=True)
class Point:
    """One planned trial. `score` is None while it is unmeasured. Twins share a `group`."""

    player: str
    case: str
    repeat: int
    score: float | None
    group: str | None = None

    @property
    def unit(self) -> str:
        return self.case if self.group is None else self.group


class Units:
    """The units of one player's trials, by which their scores or any metric can be averaged.

    Repeats are averaged within a case, then twins within their group. With
    `all_of_group`, each repeat scores the minimum of its twins, and repeats are averaged.
    """

    def __init__(self, places: Sequence[Place], repeats: Sequence[int], all_of_group: bool) -> None:
        parts: Iterable[tuple[str, str | int]] = places
        if all_of_group:
            parts = zip([unit for unit, _ in places], repeats, strict=True)
        self._parts = Grouping(parts)
        self._units = Grouping(unit for unit, _ in self._parts.keys)
        self._of_part = _least_known if all_of_group else _average_known

    def scores(self, values: Sequence[float | None]) -> dict[str, float]:
        """Of each fully or partly measured unit, in order of name, given each trial's value."""
        found = dict(zip(self._units.keys, self._of_each(values), strict=True))
        return {unit: score for unit in sorted(found) if (score := found[unit]) is not None}

    def mean(self, values: Sequence[float | None]) -> float | None:
        return _average_known(self._of_each(values))

    def _of_each(self, values: Sequence[float | None]) -> list[float | None]:
        return self._units.combined(self._parts.combined(values, self._of_part), _average_known)


def unit_scores(
    points_of_one_player: Iterable[Point], *, all_of_group: bool = False
) -> dict[str, float]:
    """The score of each fully or partly measured unit, by the name of its group or case."""
    points = list(points_of_one_player)
    units = Units([(p.unit, p.case) for p in points], [p.repeat for p in points], all_of_group)
    return units.scores([point.score for point in points])


def average(values: Iterable[float]) -> float:
    """The mean, which rounding never takes past the values: three of 0.1 give 0.1."""
    every = list(values)
    return float(min(max(fmean(every), min(every)), max(every)))


def _average_known(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return average(known) if known else None


def _least_known(values: Iterable[float | None]) -> float | None:
    return min((value for value in values if value is not None), default=None)
