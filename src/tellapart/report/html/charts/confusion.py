"""For each player, counts of one label against another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tellapart.analysis.measures import confusion
from tellapart.core.score_spec import Chart
from tellapart.report.html.view import View


@dataclass(frozen=True)
class Confusion:
    chart: Chart
    columns: Sequence[str]
    counts: Mapping[str, Mapping[str, Mapping[str, int]]]
    """By player, then row, then column."""
    template = "confusion"


def draw(chart: Chart, view: View) -> Confusion | None:
    counts = {
        row.name: matrix
        for row in view.finished
        if (matrix := confusion(row.trials, chart.x, chart.y))
    }
    columns = {name for matrix in counts.values() for line in matrix.values() for name in line}
    return Confusion(chart, sorted(columns), counts) if counts else None
