"""Finds a place for each badge and name of a plot, so that none hides another."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise

from tellapart.report.charts.ground import Box, Ground
from tellapart.report.charts.svg import RADIUS, Point

_REACH = RADIUS + 1
_DOT_REACH = 3
_NAME_GAP, _NAME_HEIGHT = _REACH + 3, 18
_NEAREST, _FARTHEST, _STEP = 22, 900, 11
# Past this many, a badge is not moved just to make room for its name.
_MOST_ALL_NAMED = 32
# How many free places are weighed in all, shared among the badges.
_PLACES_TO_WEIGH = 1200
# What a place costs, counted in pixels of leader.
_FOR_EACH_SIDE, _FOR_LINE_COVERED, _FOR_LEADER_HIDDEN = 4, 0.35, 3


@dataclass(frozen=True)
class Name:
    box: Box
    anchor: str
    """The end that is next to the badge, as in SVG's text-anchor."""

    @property
    def place(self) -> Point:
        left, top, right, bottom = self.box
        x = {"start": left, "middle": (left + right) / 2, "end": right}[self.anchor]
        return x, (top + bottom) / 2


@dataclass(frozen=True)
class Placed:
    badge: Point
    name: Name | None = None


class NoRoomError(Exception):
    """The area is too small."""


def place(
    points: Sequence[Point], widths: Sequence[float], area: Box, lines: Iterable[Sequence[Point]]
) -> list[Placed]:
    """`widths` are those of the names, or 0 for none. Earlier points get the better places."""
    placer = _Placer(points, area, lines)
    if len(points) <= _MOST_ALL_NAMED:
        return placer.place_all(widths)
    badges = placer.place_all([0] * len(points))
    return [placer.named_if_room(each, width) for each, width in zip(badges, widths, strict=True)]


class _Placer:
    def __init__(
        self, points: Sequence[Point], area: Box, lines: Iterable[Sequence[Point]]
    ) -> None:
        self.points, self.area = points, area
        # Badges and names may cover a line, at a cost, but no dot and nothing solid.
        self.solid, self.dots, self.lines, self.leaders = Ground(), Ground(), Ground(), Ground()
        for corners in lines:
            for start, end in pairwise(corners):
                self.lines.take_line(start, end)

    def place_all(self, widths: Sequence[float]) -> list[Placed]:
        staying = self._staying()
        placed = {}
        for number in staying:
            own = Box.around(self.points[number], _REACH)
            if not widths[number]:
                placed[number] = Placed(self.points[number])
            elif (found := self.named_if_room(Placed(self.points[number]), widths[number])).name:
                placed[number] = found
            else:
                self.solid.release(own)
                self.dots.take(Box.around(self.points[number], _DOT_REACH))
        for number, point in enumerate(self.points):
            if number not in placed:
                placed[number] = self._moved(point, widths[number])
        return [placed[number] for number in range(len(self.points))]

    def _staying(self) -> list[int]:
        """The points whose badges cover no other point. Their room is kept for them."""
        staying = []
        for number, point in enumerate(self.points):
            own, near = Box.around(point, _REACH), _REACH + _DOT_REACH
            covered = sum(abs(x - point[0]) < near > abs(y - point[1]) for x, y in self.points)
            if covered == 1 and self.solid.is_free(own):
                self.solid.take(own)
                staying.append(number)
            else:
                self.dots.take(Box.around(point, _DOT_REACH))
        return staying

    def named_if_room(self, placed: Placed, width: float) -> Placed:
        names = self._names(placed.badge, width) if width else ()
        if not (best := min(names, key=lambda each: each[0], default=None)):
            return placed
        self.solid.take(best[1].box)
        return Placed(placed.badge, best[1])

    def _moved(self, point: Point, width: float) -> Placed:
        best, least = None, math.inf
        most = _PLACES_TO_WEIGH // len(self.points) + 1
        for distance, cost, placed in islice(self._choices(point, width), most):
            if distance >= least:
                break
            if cost < least:
                best, least = placed, cost
        if not best:
            raise NoRoomError
        self.solid.take(Box.around(best.badge, _REACH))
        if best.name:
            self.solid.take(best.name.box)
        self.leaders.take_line(point, best.badge)
        return best

    def _choices(self, point: Point, width: float) -> Iterator[tuple[float, float, Placed]]:
        """The free places from the nearest on, each with its distance and its whole cost."""
        for distance, across, down in _offsets():
            centre = point[0] + across, point[1] + down
            if not self._is_free(box := Box.around(centre, _REACH)):
                continue
            cost, name = 0.0, None
            if width:
                # A name on the side of the dot would lie across its own leader.
                sides = ("start",) if across > 0 else ("end",) if across else ("start", "end")
                names = self._names(centre, width, sides)
                if not (best := min(names, key=lambda each: each[0], default=None)):
                    continue
                cost, name = best
            cost += self._covering(box)
            cost += _FOR_LEADER_HIDDEN * self.solid.length_under(point, centre)
            yield distance, distance + cost, Placed(centre, name)

    def _names(
        self, badge: Point, width: float, sides: Sequence[str] = ("start", "end", "middle")
    ) -> Iterator[tuple[float, Name]]:
        x, y = badge
        corners = (
            ("start", x + _NAME_GAP, y - _NAME_HEIGHT / 2),
            ("end", x - _NAME_GAP - width, y - _NAME_HEIGHT / 2),
            ("middle", x - width / 2, y - _NAME_GAP - _NAME_HEIGHT),
            ("middle", x - width / 2, y + _NAME_GAP),
        )
        for rank, (anchor, left, top) in enumerate(corners):
            box = Box(left, top, left + width, top + _NAME_HEIGHT)
            if anchor in sides and self._is_free(box):
                yield _FOR_EACH_SIDE * rank**2 + self._covering(box), Name(box, anchor)

    def _is_free(self, box: Box) -> bool:
        return self.area.holds(box) and self.solid.is_free(box) and self.dots.is_free(box)

    def _covering(self, box: Box) -> float:
        lines, leaders = self.lines.length_within(box), self.leaders.length_within(box)
        return _FOR_LINE_COVERED * lines + _FOR_LEADER_HIDDEN * leaders


@cache
def _offsets() -> list[tuple[float, int, int]]:
    """From the nearest. Height is what a reader reads off, so a move up or down counts for more."""
    steps = range(-_FARTHEST // _STEP * _STEP, _FARTHEST, _STEP)
    offsets = [(x, y) for x in steps for y in steps if _NEAREST <= math.hypot(x, y) <= _FARTHEST]
    return sorted((math.hypot(x, 1.2 * y), x, y) for x, y in offsets)
