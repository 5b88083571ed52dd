"""A line chart of each player's mean of a series at each step."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tellapart.analysis.measures import mean_curve
from tellapart.core import text
from tellapart.core.score_spec import Chart
from tellapart.report.charts.axes import Axis, linear, percent_tick, tick
from tellapart.report.charts.plot import Mark, Plot

if TYPE_CHECKING:
    from tellapart.report.view import View

# A badge's size, in hundredths of each axis.
_BADGE_WIDTH, _BADGE_HEIGHT = 5, 8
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
    marks: list[Mark] = []
    lines = []
    for badge, curve in curves.items():
        step = _last_change(curve)
        mark = Mark(badge, step, curve[-1], f"ends at {text.measure(curve[-1], metric)}")
        marks.append(_clear_of(marks, mark, across, up, end))
        lines.append((badge.colour, [*enumerate(curve[:step], 1), (end, curve[-1])]))
    return Plot(chart.title, across, up, marks, lines)


def _last_change(curve: Sequence[float]) -> int:
    return next(
        (step for step in range(len(curve), 1, -1) if curve[step - 1] != curve[step - 2]), 1
    )


def _clear_of(others: Sequence[Mark], mark: Mark, across: Axis, up: Axis, end: float) -> Mark:
    """The mark, moved along the flat end of its line so that it hides no other."""
    width = across.high * _BADGE_WIDTH / 100
    level = (other for other in others if abs(up.at(other.y) - up.at(mark.y)) < _BADGE_HEIGHT)
    x = mark.x
    for taken in sorted(other.x for other in level):
        if abs(taken - x) < width:
            x = taken + width
    return replace(mark, x=min(x, end))
