"""Every value of a series, by player. One who never scored is left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from tellapart.core.score_spec import Chart
from tellapart.core.text import plain_number
from tellapart.report.html.axes import Axis, linear
from tellapart.report.html.swarm import Swarm, swarm
from tellapart.report.html.view import Badge, View


@dataclass(frozen=True)
class Points:
    title: str
    axis: Axis
    lanes: Sequence[tuple[Badge, Swarm, Sequence[str]]]
    template = "points"


def draw(chart: Chart, view: View) -> Points | None:
    values = {
        view.badges[row.name]: own
        for row in view.finished
        if any(own := [value for trial in row.trials for value in trial.series.get(chart.x, ())])
    }
    if not values:
        return None
    axis = linear(chart.y or chart.x, [value for own in values.values() for value in own])
    lanes = [
        (
            badge,
            swarm(own, axis, binned=view.shareable),
            (f"mean {plain_number(fmean(own))}", f"median {plain_number(median(own))}"),
        )
        for badge, own in values.items()
    ]
    return Points(chart.title, axis, lanes)
