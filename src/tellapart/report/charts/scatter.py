"""A scatter plot of each player's mean of one number against that of another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from tellapart.core import text
from tellapart.core.score_spec import Chart
from tellapart.report.charts import axes
from tellapart.report.charts.plot import Mark, Plot, heights, interval_of, score_axis
from tellapart.report.view import View


@dataclass(frozen=True)
class _Quantity:
    values: Mapping[str, float | None]
    show: Callable[[float], str]
    axis: Callable[[Sequence[float]], axes.Axis]


def draw(chart: Chart, view: View) -> Plot | None:
    across, up = _quantity(chart.x, view), _quantity(chart.y, view)
    marks, unknown = [], []
    for row in view.summary.finished_rows:
        x, y = across.values.get(row.name), up.values.get(row.name)
        if x is not None and y is not None:
            reading = f"{up.show(y)} at {across.show(x)}"
            interval = interval_of(row, view) if chart.y == "score" else None
            marks.append(Mark(view.badges[row.name], x, y, reading, interval))
        elif not row.is_control:
            unknown.append(row.name)
    if not marks:
        return None
    note = f"Unknown, so not drawn: {', '.join(unknown)}." if unknown else ""
    x_axis = across.axis([mark.x for mark in marks])
    return Plot(
        chart.title,
        x_axis,
        up.axis(heights(marks)),
        marks,
        note=note,
        has_frontier=(chart.x, chart.y) == ("cost", "score") and len(marks) > 1,
        higher_is_better=view.summary.spec.higher_is_better,
    )


def _quantity(key: str, view: View) -> _Quantity:
    rows = view.summary.finished_rows
    if key == "score":
        scores = {row.name: row.score for row in rows}
        return _Quantity(scores, view.summary.scale.show, partial(score_axis, view))
    models = [row for row in rows if not row.is_control]
    if key == "cost":
        costs = {row.name: row.cost_per_trial for row in models}
        axis = partial(axes.of_amounts, "Cost a trial", show=axes.dollar_tick)
        return _Quantity(costs, text.dollars, axis)
    if key == "tokens":
        tokens = {row.name: row.tokens_per_trial for row in models}
        axis = partial(axes.of_amounts, "Tokens a trial, in and out")
        return _Quantity(tokens, lambda number: f"{text.tokens(number)} tokens", axis)
    metric = view.summary.metric(key)
    return _Quantity(
        {row.name: row.metrics.get(key) for row in rows},
        partial(text.measure, metric=metric),
        partial(axes.linear, metric.label, show=axes.percent_tick if metric.percent else axes.tick),
    )
