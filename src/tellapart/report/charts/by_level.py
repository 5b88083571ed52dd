"""A line chart of each player's score, or a metric, on each rung of a ladder."""

from tellapart.analysis.ladder import SCORE, rungs_of
from tellapart.core.score_spec import Chart
from tellapart.report.charts.axes import Axis, linear, percent_tick, tick
from tellapart.report.charts.plot import Line, Mark, Plot
from tellapart.report.tables import rung_in_words
from tellapart.report.view import View

# In rungs. Lines are set a little apart, so that equal results do not hide each other.
_SPREAD = 0.5


def draw(chart: Chart, view: View) -> Plot | None:
    summary = view.summary
    rungs = {row.name: rungs_of(row.trials, chart.x) for row in summary.finished_rows}
    levels = sorted({rung.level for own in rungs.values() for rung in own})
    marks, lines = [], []
    for index, (name, own) in enumerate(rungs.items()):
        if not (means := [(r, mean) for r in own if (mean := r.mean(chart.y)) is not None]):
            continue
        shift = _SPREAD * ((index + 0.5) / len(rungs) - 0.5)
        points = [(levels.index(rung.level) + shift, mean) for rung, mean in means]
        last = means[-1][0]
        reading = f"{rung_in_words(last, chart, summary)} at level {last.level:g}"
        marks.append(Mark(view.badges[name], *points[-1], reading))
        lines.append(Line([view.badges[name]], points))
    if not marks:
        return None
    values = [y for line in lines for _, y in line.points]
    metric = summary.metric(chart.y, label=chart.y.replace("_", " ").capitalize())
    up = linear(metric.label, values, percent_tick if metric.percent else tick)
    if chart.y == SCORE:
        up = linear("Games won", summary.spec.bounds, percent_tick)
    across = Axis("Level", -0.5, len(levels) - 0.5, [(n, f"{x:g}") for n, x in enumerate(levels)])
    note = "A line ends where its player stopped. Lines are set a little apart at each level."
    return Plot(chart.title, across, up, marks, lines, note)
