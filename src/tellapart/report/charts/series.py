"""The charts that show every value of a series: as points on an axis, or as coloured strips."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tellapart.analysis.measures import mean_and_median
from tellapart.core.score_spec import Chart
from tellapart.core.text import plain_number
from tellapart.core.trials import Trial
from tellapart.report.badges import PALETTE, Badge
from tellapart.report.charts.axes import Axis, linear
from tellapart.report.charts.swarm import Swarm, swarm
from tellapart.report.view import View

# Out of 10. Height repeats what colour says, for readers who cannot tell colours apart.
_BAR_HEIGHTS = (10, 6, 2, 8, 4)


@dataclass(frozen=True)
class Points:
    title: str
    axis: Axis
    lanes: Sequence[tuple[Badge, Swarm, Sequence[str]]]
    template = "points"


@dataclass(frozen=True)
class Strips:
    title: str
    legend: Sequence[tuple[str, Mapping[str, str]]]
    steps: int
    strips: Mapping[str, Sequence[tuple[Trial, Mapping[str, str]]]]
    """By player: each trial, with its SVG path data by colour."""
    template = "strip"


def points(chart: Chart, view: View) -> Points | None:
    """A player who never scored is left out."""
    values = {
        view.badges[row.name]: own
        for row in view.summary.finished_rows
        if any(own := [value for trial in row.trials for value in trial.series.get(chart.x, ())])
    }
    if not values:
        return None
    axis = linear(chart.y or chart.x, [value for own in values.values() for value in own])
    lanes = []
    for badge, own in values.items():
        averages = [f"{name} {plain_number(value)}" for name, value in mean_and_median(own).items()]
        lanes.append((badge, swarm(own, axis, binned=view.shareable), averages))
    return Points(chart.title, axis, lanes)


def strip(chart: Chart, view: View) -> Strips | None:
    strips = {}
    for row in view.summary.finished_rows:
        if trials := [trial for trial in row.trials if trial.series.get(chart.x)]:
            strips[row.name] = [(trial, _paths(trial.series[chart.x])) for trial in trials]
    if not strips:
        return None
    steps = max(len(trial.series.get(chart.x, ())) for trial in view.summary.result_set.trials)
    legend = [(name, _paths([index])) for index, name in enumerate(chart.legend)]
    return Strips(chart.title, legend, steps, strips)


def _paths(series: Sequence[float]) -> dict[str, str]:
    bars = defaultdict(list)
    for step, value in enumerate(map(int, series)):
        bars[f"c{value % len(PALETTE)}"].append(
            f"M{step} 10v-{_BAR_HEIGHTS[value % len(_BAR_HEIGHTS)]}"
        )
    return {colour: "".join(own) for colour, own in bars.items()}
