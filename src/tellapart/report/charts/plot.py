"""A chart of players on two axes, used for scatter plots, curves, effort and the timeline."""

from collections.abc import Sequence
from dataclasses import dataclass

from tellapart.report.badges import Badge
from tellapart.report.charts.axes import Axis


@dataclass(frozen=True)
class Mark:
    badge: Badge
    x: float
    y: float
    reading: str
    """Its values in words, for the legend."""
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Plot:
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    lines: Sequence[tuple[str, Sequence[tuple[float, float]]]] = ()
    """Each is a colour and a list of points."""
    note: str = ""
    template = "plot"


def heights(marks: Sequence[Mark]) -> list[float]:
    """The values that the y axis must cover."""
    return [value for mark in marks for value in (mark.y, *(mark.interval or ()))]
