"""From single trials to units: the independent pieces of evidence that verdicts count."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean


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


def unit_scores(
    points_of_one_player: Iterable[Point], *, all_of_group: bool = False
) -> dict[str, float]:
    """The score of each fully or partly measured unit, by the name of its group or case.

    Repeats are averaged within a case, then twins within their group. With
    `all_of_group`, each repeat scores the minimum of its twins, and repeats are averaged.
    """
    parts: dict[str, dict[str | int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for point in points_of_one_player:
        if point.score is not None:
            part = point.repeat if all_of_group else point.case
            parts[point.unit][part].append(point.score)
    return {
        unit: average(min(part) if all_of_group else average(part) for part in by_part.values())
        for unit, by_part in sorted(parts.items())
    }


def average(values: Iterable[float]) -> float:
    """The mean, which rounding never takes past the values: three of 0.1 give 0.1."""
    ordered = sorted(values)
    return float(min(max(fmean(ordered), ordered[0]), ordered[-1]))
