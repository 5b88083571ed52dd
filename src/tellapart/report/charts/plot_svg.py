"""Draws a plot as SVG, in pixels, for the page and for files alike."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, tostring

from tellapart.report.charts import svg
from tellapart.report.charts.mark_layout import NoRoomError, Placed, place
from tellapart.report.charts.occupancy import Box
from tellapart.report.charts.ruler import LINE_HEIGHT, tick_labels
from tellapart.report.charts.svg import RADIUS, Point
from tellapart.report.charts.text_fitting import printable, shortened, width_of

if TYPE_CHECKING:
    from tellapart.report.charts.plot import Line, Mark, Plot

_TOP, _INSET = 44, RADIUS + 6
_PLAYERS_AT_LEAST_HEIGHT = 8
_GROWTH = 1.25


@dataclass(frozen=True)
class Layout:
    name: str
    width: int
    least_height: int
    """From the lowest tick to the highest."""
    longest_name: int
    """0 leaves names to the legend."""

    def height_for(self, players: int) -> float:
        more = max(players - _PLAYERS_AT_LEAST_HEIGHT, 0)
        return self.least_height + round(36 * math.sqrt(more))


WIDE, NARROW = Layout("wide", 820, 260, 220), Layout("narrow", 340, 220, 0)


@dataclass(frozen=True)
class Drawing:
    element: Element
    height: float
    has_leaders: bool
    has_frontier_line: bool

    @property
    def markup(self) -> str:
        return tostring(self.element, encoding="unicode")


@dataclass(frozen=True)
class _Frame:
    """Where the axes lie."""

    plot: Plot
    box: Box

    def x(self, value: float) -> float:
        return self.box.left + (self.box.right - self.box.left) * self.plot.x.at(value) / 100

    def y(self, value: float) -> float:
        return self.box.top + (self.box.bottom - self.box.top) * self.plot.y.down(value) / 100

    def point(self, mark: Mark) -> Point:
        return self.x(mark.x), self.y(mark.y)

    def path(self, line: Line) -> list[Point]:
        """Without the corners that are too close to see: a curve may have thousands."""
        first, *rest = [(self.x(x), self.y(y)) for x, y in line.points]
        kept = [first]
        for point in rest[:-1]:
            if math.dist(point, kept[-1]) >= 1.5:
                kept.append(point)
        return kept + rest[-1:]

    def interval(self, mark: Mark) -> list[Point]:
        return [(self.x(mark.x), self.y(end)) for end in mark.interval or ()]


def draw(plot: Plot, layout: Layout) -> Drawing:
    room = layout.longest_name
    names = [shortened(mark.badge.name, room) if room else "" for mark in plot.marks]
    frame, placed = _laid_out(plot, layout, [width_of(name) for name in names])
    root = Element("svg", {"class": layout.name, "role": "img"})
    height = _draw_axes(root, frame, layout.width)
    root.set("viewBox", f"0 0 {layout.width} {svg.number(height)}")
    root.set("aria-label", printable(plot.title))
    # The best player's lies on top.
    for line in reversed(plot.lines):
        _draw_line(root, line, frame.path(line))
    if plot.has_frontier:
        _draw_frontier(root, frame)
    marks = list(zip(plot.marks, placed, names, strict=True))
    moved = [(mark, own) for mark, own, _ in marks if own.badge != frame.point(mark)]
    # Layer by layer, so that no player's line crosses another's badge.
    for mark in plot.marks:
        _draw_interval(root, mark, frame.interval(mark))
    for mark, own in moved:
        start = frame.point(mark)
        leader = svg.line(root, "leader", start, own.leader_end(start), data_p=mark.badge.number)
        leader.attrib |= {"stroke": svg.SOFT, "stroke-width": "0.7"}
    for mark, _ in reversed(moved):
        (x, y), owner = frame.point(mark), mark.badge
        dot = svg.add(root, "circle", "spot", cx=x, cy=y, r=3.5, data_p=owner.number)
        dot.attrib |= {"fill": owner.colour, "stroke": svg.PAPER}
    for mark, own, name in marks:
        _draw_mark(root, mark, own, name)
    return Drawing(root, height, bool(moved), plot.has_frontier and len(_frontier(frame)) > 1)


def _laid_out(plot: Plot, layout: Layout, widths: Sequence[float]) -> tuple[_Frame, list[Placed]]:
    left = _INSET + 8 + max(width_of(words) for _, words in plot.y.ticks)
    right: float = layout.width - _INSET
    if any(len(line.owners) == 1 for line in plot.lines):
        # Badges and names follow the ends of the lines.
        last = max(plot.x.at(mark.x) for mark in plot.marks) / 100
        wanted = max(widths) + (8 if any(widths) else 5) * RADIUS
        right = min(right, left + (layout.width - wanted - left) / max(last, 0.01))
    height = layout.height_for(len(plot.marks))
    while True:
        frame = _Frame(plot, Box(left, _TOP, right, _TOP + height))
        area = Box(left - _INSET, _TOP - _INSET, layout.width - 1, _TOP + height + _INSET - 2)
        lines = [*map(frame.path, plot.lines), *map(frame.interval, plot.marks)]
        if plot.has_frontier:
            lines.append(_frontier(frame))
        try:
            return frame, place(list(map(frame.point, plot.marks)), widths, area, lines)
        except NoRoomError:
            height = round(height * _GROWTH)


def _draw_axes(root: Element, frame: _Frame, width: int) -> float:
    """Returns the height of the whole drawing."""
    plot, (left, top, right, bottom) = frame.plot, frame.box
    svg.write(root, "axis", (1, 10), shortened(plot.y.title, width - 2), fill=svg.SOFT)
    for value, words in plot.y.ticks:
        y = frame.y(value)
        svg.line(root, "rule", (left - _INSET, y), (right + _INSET, y), stroke=svg.RULE)
        svg.write(root, "axis", (left - _INSET - 6, y), words, anchor="end", fill=svg.SOFT)
    labels = tick_labels([(frame.x(value), words) for value, words in plot.x.ticks], width)
    first_row = bottom + _INSET + 8
    for label in labels:
        svg.line(root, "rule", (label.tick, top), (label.tick, bottom + 8), stroke=svg.RULE)
        place = label.middle, first_row + LINE_HEIGHT * label.row
        svg.write(root, "axis", place, label.words, anchor="middle", fill=svg.SOFT)
    y = first_row + LINE_HEIGHT * max(label.row for label in labels) + 22
    middle = (left + right) / 2
    title = shortened(plot.x.title, 2 * min(middle, width - middle))
    svg.write(root, "axis", (middle, y), title, anchor="middle", fill=svg.SOFT)
    return y + 11


def _draw_line(root: Element, line: Line, points: Sequence[Point]) -> None:
    # A line between players goes when any of them is hidden.
    for owner in line.owners:
        root = svg.add(root, "g", data_p=owner.number)
    owner, *others = line.owners
    drawn = svg.add(root, "polyline", "link" if others else "trace", points=svg.corners(points))
    drawn.attrib |= {"fill": "none", "stroke-linejoin": "round"}
    drawn.set("stroke", svg.SOFT if others else owner.colour)
    drawn.set("stroke-width", "1.2" if others else "2")
    if not others and (owner.is_control or owner.is_square):
        drawn.set("stroke-dasharray", "2 3" if owner.is_control else "7 3")


def _by_cost(frame: _Frame) -> list[tuple[int, Point]]:
    """Each player's number and true position, the better first where costs are equal."""
    sign = 1 if frame.plot.higher_is_better else -1
    players = [(mark.badge.number, frame.point(mark)) for mark in frame.plot.marks]
    return sorted(players, key=lambda each: (each[1][0], sign * each[1][1]))


def _frontier(frame: _Frame) -> list[Point]:
    sign = 1 if frame.plot.higher_is_better else -1
    points: list[Point] = []
    for _, (x, y) in _by_cost(frame):
        if not points or sign * y < sign * points[-1][1]:
            points.append((x, y))
    return points


def _draw_frontier(root: Element, frame: _Frame) -> None:
    svg.add(
        root,
        "polyline",
        "frontier",
        points=svg.corners(_frontier(frame)),
        # The page's script draws it again from these when players are hidden.
        data_points=" ".join(f"{who},{svg.corners([point])}" for who, point in _by_cost(frame)),
        data_up=int(frame.plot.higher_is_better),
        fill="none",
        stroke=svg.INK,
        stroke_width=1.5,
        stroke_dasharray="6 4",
    )


def _draw_interval(root: Element, mark: Mark, ends: Sequence[Point]) -> None:
    if ends:
        drawn = svg.line(root, "range", ends[0], ends[1], data_p=mark.badge.number, opacity=0.45)
        drawn.attrib |= {"stroke": mark.badge.colour, "stroke-width": "2"}


def _draw_mark(root: Element, mark: Mark, placed: Placed, name: str) -> None:
    group = svg.add(root, "g", "mark", data_p=mark.badge.number)
    svg.add(group, "title").text = printable(f"{mark.badge.name}: {mark.reading}")
    svg.draw_badge(group, mark.badge, placed.badge)
    if placed.name:
        label = svg.write(root, "name", placed.name.place, name, anchor=placed.name.anchor)
        label.set("data-p", str(mark.badge.number))
        # A halo keeps it legible over lines.
        label.attrib |= {"stroke": svg.PAPER, "stroke-width": "3", "paint-order": "stroke"}
        label.set("stroke-linejoin", "round")
