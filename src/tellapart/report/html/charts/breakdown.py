"""The score for each value of a label."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tellapart.analysis.measures import breakdown
from tellapart.core.score_spec import Chart
from tellapart.report.html.view import View


@dataclass(frozen=True)
class Breakdown:
    title: str
    labels: Sequence[str]
    scores: Mapping[str, Mapping[str, float | None]]
    """By player, then label."""
    template = "breakdown"


def draw(chart: Chart, view: View) -> Breakdown | None:
    scores = {
        row.name: breakdown(view.summary.result_set, row.trials, chart.x) for row in view.finished
    }
    labels = sorted({label for own in scores.values() for label in own})
    return Breakdown(chart.title, labels, scores) if labels else None
