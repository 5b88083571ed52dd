"""Every chart of a result set as a picture that stands alone, for an article."""

from tellapart.report.charts import against_spending, draw_charts, trends
from tellapart.report.charts.files import grids, lanes
from tellapart.report.charts.files.plots import plot_figure
from tellapart.report.charts.files.sheet import Figure
from tellapart.report.charts.heat_tables import HeatTable
from tellapart.report.charts.plot import Plot
from tellapart.report.charts.series import Points, Strips
from tellapart.report.view import View


def figures_of(view: View) -> list[Figure]:
    """A chart with no data is left out."""
    if not view.summary.rows:
        return []
    figures = [lanes.leaderboard(view)]
    own = draw_charts(view.summary.spec.charts, view)
    for chart in (
        *against_spending(view),
        *trends.effort_sweeps(view),
        trends.timeline(view),
        *own,
    ):
        match chart:
            case Plot():
                figures.append(plot_figure(chart))
            case Points():
                figures.append(lanes.points(chart))
            case Strips():
                figures.append(lanes.strips(chart, view))
            case HeatTable(template="confusion"):
                figures.append(grids.confusion(chart, view))
            case HeatTable():
                figures.append(grids.by_player(chart, view))
    return figures
