"""A chart of players on two axes, used for scatter plots, curves, effort and the timeline."""

from collections.abc import Sequence
from dataclasses import dataclass

from tellapart.analysis.summary import PlayerSummary
from tellapart.report.badges import Badge
from tellapart.report.charts import plot_svg
from tellapart.report.charts.axes import Axis, linear
from tellapart.report.charts.svg import Point
from tellapart.report.view import View


@dataclass(frozen=True)
class Mark:
    badge: Badge
    x: float
    y: float
    reading: str
    """Its values in words, for the legend."""
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Line:
    owners: Sequence[Badge]
    """The player whose results it follows, or the players that it joins."""
    points: Sequence[Point]


@dataclass(frozen=True)
class Plot:
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    lines: Sequence[Line] = ()
    note: str = ""
    has_frontier: bool = False
    """Then x is a cost and y a score."""
    higher_is_better: bool = True
    template = "plot"

    def drawings(self) -> list[plot_svg.Drawing]:
        """For the page, which shows the one that fits."""
        return [plot_svg.draw(self, layout) for layout in (plot_svg.WIDE, plot_svg.NARROW)]

    def notes(self, *drawings: plot_svg.Drawing) -> list[str]:
        """How to read these drawings of it."""
        notes = [self.note] if self.note else []
        if any(mark.interval for mark in self.marks):
            notes.append("Upright lines are 95% intervals.")
        if self.has_frontier:
            notes.append(
                "The dashed frontier joins the players that no other outscores for the same cost "
                "or less. It goes by point scores, and is no verdict."
            )
            if not any(drawing.has_frontier_line for drawing in drawings):
                notes.append("There is no line while the cheapest player also scores best.")
        if any(drawing.has_leaders for drawing in drawings):
            notes.append("Where a badge is set aside, its small dot is the true position.")
        return notes


def heights(marks: Sequence[Mark]) -> list[float]:
    """The values that the y axis must cover."""
    return [value for mark in marks for value in (mark.y, *(mark.interval or ()))]


def interval_of(row: PlayerSummary, view: View) -> tuple[float, float] | None:
    return None if view.summary.is_one_sample(row) else row.interval


def score_axis(view: View, values: Sequence[float]) -> Axis:
    scale, spec = view.summary.scale, view.summary.spec
    title = spec.score if spec.higher_is_better else f"{spec.score} (lower is better)"
    if not scale.percent:
        return linear(title, values or scale.bounds)
    lowest, highest = scale.bounds
    ticks = [(lowest + scale.span * step / 4, f"{25 * step}%") for step in range(5)]
    return Axis(title, lowest, highest, ticks)
