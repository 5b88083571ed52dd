"""Prepares a suite's charts. Each result's `template` names its file in templates/charts."""

from collections.abc import Callable, Iterable

from tellapart.core.score_spec import Chart
from tellapart.report.charts import by_level, curve, heat_tables, scatter, series
from tellapart.report.charts.plot import Plot
from tellapart.report.view import View

_KINDS: dict[str, Callable[[Chart, View], object | None]] = {
    "breakdown": heat_tables.breakdown,
    "confusion": heat_tables.confusion,
    "scatter": scatter.draw,
    "curve": curve.draw,
    "strip": series.strip,
    "points": series.points,
    "ladder": heat_tables.ladder,
    "by_level": by_level.draw,
}
# The others show single trials, or labels that the cases' author wrote.
_SHAREABLE = {"scatter", "curve", "points", "ladder", "by_level"}
_AGAINST_SPENDING = (
    Chart("scatter", "Score against cost", x="cost", y="score"),
    Chart("scatter", "Score against tokens", x="tokens", y="score"),
)


def draw_charts(charts: Iterable[Chart], view: View) -> list[object]:
    """A chart with no data is left out."""
    allowed = [chart for chart in charts if chart.kind in _SHAREABLE or not view.shareable]
    return [drawn for chart in allowed if (drawn := _KINDS[chart.kind](chart, view))]


def against_spending(view: View) -> list[Plot]:
    """The score against cost, and against tokens, where they are known."""
    return [plot for chart in _AGAINST_SPENDING if (plot := scatter.draw(chart, view))]
