"""One module for each kind of chart. What it draws names its file in templates/charts."""

from collections.abc import Callable, Iterable

from tellapart.core.score_spec import Chart
from tellapart.report.html.charts import breakdown, confusion, curve, ladder, points, scatter, strip
from tellapart.report.html.view import View

_KINDS: dict[str, Callable[[Chart, View], object | None]] = {
    "breakdown": breakdown.draw,
    "confusion": confusion.draw,
    "scatter": scatter.draw,
    "curve": curve.draw,
    "strip": strip.draw,
    "points": points.draw,
    "ladder": ladder.draw,
}
# The others show single trials, or labels that the cases' author wrote.
_SHAREABLE = {"scatter", "curve", "points", "ladder"}


def draw_charts(charts: Iterable[Chart], view: View) -> list[object]:
    """A chart with no data is left out."""
    allowed = [chart for chart in charts if chart.kind in _SHAREABLE or not view.shareable]
    return [drawn for chart in allowed if (drawn := _KINDS[chart.kind](chart, view))]
