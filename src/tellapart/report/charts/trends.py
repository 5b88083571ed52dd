"""The score against effort, and against the day on which it was measured."""

from datetime import date
from itertools import pairwise

from tellapart.analysis.effort import effort_groups, group_name
from tellapart.analysis.summary import PlayerSummary
from tellapart.core.text import tokens
from tellapart.report.charts.axes import Axis
from tellapart.report.charts.plot import Line, Mark, Plot, heights, interval_of, score_axis
from tellapart.report.view import View


def effort_sweeps(view: View) -> list[Plot]:
    """One for each group of finished players that differ in effort alone."""
    plots = []
    for group in effort_groups(view.summary.finished_rows):
        marks = [
            _mark(view, row, place, _tokens_spent(row)) for place, row in enumerate(group.values())
        ]
        axis = Axis("Effort", -0.5, len(group) - 0.5, list(enumerate(group)))
        lines = [Line([a.badge, b.badge], [(a.x, a.y), (b.x, b.y)]) for a, b in pairwise(marks)]
        title = f"{group_name(group)} by effort"
        plots.append(Plot(title, axis, score_axis(view, heights(marks)), marks, lines))
    return plots


def _tokens_spent(row: PlayerSummary) -> str:
    spent = row.tokens_per_trial
    return "" if spent is None else f" at {tokens(spent)} tokens"


def timeline(view: View) -> Plot | None:
    """Each player's whole score, on the day it finished. A score for each day would be partial."""
    marks = []
    for row in view.summary.finished_rows:
        if days := row.days_played:
            since = f", begun {min(days)}" if len(days) > 1 else ""
            marks.append(_mark(view, row, max(days).toordinal(), f" on {max(days)}{since}"))
    marks.sort(key=lambda mark: mark.x)
    if not marks or marks[0].x == marks[-1].x:
        return None
    first, last = int(marks[0].x), int(marks[-1].x)
    ticks = [(day, str(date.fromordinal(day))) for day in sorted({int(m.x) for m in marks})]
    margin = (last - first) / 10
    axis = Axis("Day finished (UTC)", first - margin, last + margin, ticks)
    return Plot("Each player on the day it finished", axis, score_axis(view, heights(marks)), marks)


def _mark(view: View, row: PlayerSummary, x: float, remark: str) -> Mark:
    reading = f"{view.summary.scale.show(row.score)}{remark}"
    return Mark(view.badges[row.name], x, row.score, reading, interval_of(row, view))
