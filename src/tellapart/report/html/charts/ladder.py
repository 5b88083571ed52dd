"""A few metrics side by side, each shaded against the best player's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tellapart.core import text
from tellapart.core.score_spec import Chart
from tellapart.report.html.view import View


@dataclass(frozen=True)
class Ladder:
    title: str
    labels: Sequence[str]
    cells: Mapping[str, Sequence[tuple[str, int | None]]]
    """By player: each metric in words, and its shade."""
    template = "ladder"


def draw(chart: Chart, view: View) -> Ladder | None:
    metrics = [metric for metric in view.summary.spec.metrics if metric.key in chart.legend]
    low, high = view.summary.spec.bounds
    cells: dict[str, list[tuple[str, int | None]]] = {row.name: [] for row in view.finished}
    for metric in metrics:
        best = max((row.metrics[metric.key] or 0 for row in view.finished), default=0)
        for row in view.finished:
            value = row.metrics[metric.key]
            shade = view.shade(low + (high - low) * (value / best)) if value else None
            # A label of the metric's name says why there is nothing to show.
            reasons = [trial.labels.get(metric.key) for trial in row.trials]
            words = reasons[0] if all(reasons) else None
            cells[row.name].append((words or text.measure(value, metric), shade))
    return Ladder(chart.title, [metric.label for metric in metrics], cells) if cells else None
