"""Each trial's series as a row of colours."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tellapart.core.score_spec import Chart
from tellapart.core.trials import Trial
from tellapart.report.html.view import COLOURS, View

# Out of 10. Height repeats what colour says, for readers who cannot tell colours apart.
_HEIGHTS = (10, 6, 2, 8, 4)


@dataclass(frozen=True)
class Strips:
    title: str
    legend: Sequence[tuple[str, Mapping[str, str]]]
    steps: int
    strips: Mapping[str, Sequence[tuple[Trial, Mapping[str, str]]]]
    """By player: each trial, with its path data by colour."""
    template = "strip"


def draw(chart: Chart, view: View) -> Strips | None:
    strips = {}
    for row in view.finished:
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
        bars[f"c{value % COLOURS}"].append(f"M{step} 10v-{_HEIGHTS[value % len(_HEIGHTS)]}")
    return {colour: "".join(own) for colour, own in bars.items()}
