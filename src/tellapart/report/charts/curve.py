"""A line chart of each player's mean of a series at each step."""

from collections.abc import Sequence

from tellapart.analysis.measures import mean_curve
from tellapart.core import text
from tellapart.core.score_spec import Chart
from tellapart.report.charts.axes import linear, percent_tick, tick
from tellapart.report.charts.plot import Line, Mark, Plot
from tellapart.report.view import View

_LEAST_STEPS = 4


def draw(chart: Chart, view: View) -> Plot | None:
    result_set = view.summary.result_set
    curves = {
        view.badges[row.name]: curve
        for row in view.summary.finished_rows
        if (curve := mean_curve(result_set, row.trials, chart.x))
    }
    if not curves:
        return None
    # A metric of the same name says how to format the series.
    metric = view.summary.metric(chart.x, label=chart.x.replace("_", " "))
    values = [value for curve in curves.values() for value in curve]
    name = metric.label.rpartition(": ")[2].lower()
    up = linear(f"Mean {name}", values, percent_tick if metric.percent else tick)
    # Steps after the last change would only squeeze the interesting part.
    across = linear(chart.y or "Step", [_LEAST_STEPS, *map(_last_change, curves.values())])
    end = min(across.high, max(map(len, curves.values())))
    marks, lines = [], []
    for badge, curve in curves.items():
        marks.append(Mark(badge, end, curve[-1], f"ends at {text.measure(curve[-1], metric)}"))
        changing = enumerate(curve[: _last_change(curve)], 1)
        lines.append(Line([badge], [*changing, (end, curve[-1])]))
    return Plot(chart.title, across, up, marks, lines)


def _last_change(curve: Sequence[float]) -> int:
    return next(
        (step for step in range(len(curve), 1, -1) if curve[step - 1] != curve[step - 2]), 1
    )
