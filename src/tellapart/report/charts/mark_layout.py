"""Finds a place for each badge and name of a plot, so that none hides another."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise

from tellapart.report.charts.occupancy import Box, Occupancy
from tellapart.report.charts.stacks import PITCH, crowded_columns, spaced_out
from tellapart.report.charts.svg import RADIUS, Point

_REACH = RADIUS + 1
_DOT_REACH = 3
_NAME_GAP, _NAME_HEIGHT = _REACH + 3, 18
_STEP, _STEPS_ACROSS = 12, 60
_STACK_GAPS = range(30, 130, 8)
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

    @property
    def boxes(self) -> list[Box]:
        return [Box.around(self.badge, _REACH), *([self.name.box] if self.name else [])]

    def leader_end(self, start: Point) -> Point:
        """On the near side of the badge, so that it passes behind none above or below."""
        x, y = self.badge
        return x + math.copysign(RADIUS - 1, start[0] - x), y


class NoRoomError(Exception):
    """The area is too small."""


def place(
    points: Sequence[Point], widths: Sequence[float], area: Box, lines: Iterable[Sequence[Point]]
) -> list[Placed]:
    """`widths` are those of the names, or 0 for none. Earlier points get the better places."""
    inked = Occupancy()
    for corners in lines:
        for start, end in pairwise(corners):
            inked.take_line(start, end)
    placer = _Placer(points, area, inked)
    if len(points) > _MOST_ALL_NAMED:
        badges = placer.place_all([0] * len(points))
        return list(map(placer.named_if_room, badges, widths))
    placed = placer.place_all(widths)
    if not (placer.columns and any(widths)):
        return placed
    # A stack may take the only room for a lone badge's name, or the other way round.
    rival = _Placer(points, area, inked)
    with suppress(NoRoomError):
        other = rival.place_all(widths, stacks_first=False)
        return other if rival.total_cost < placer.total_cost else placed
    return placed


class _Placer:
    def __init__(self, points: Sequence[Point], area: Box, lines: Occupancy) -> None:
        self.points, self.area, self.columns = points, area, crowded_columns(points)
        # Badges and names may cover a line, at a cost, but no dot and nothing solid.
        self.solid, self.dots, self.lines, self.leaders = (
            Occupancy(),
            Occupancy(),
            lines,
            Occupancy(),
        )
        self.total_cost = 0.0

    def place_all(self, widths: Sequence[float], stacks_first: bool = True) -> list[Placed]:
        staying = self._staying({number for column in self.columns for number in column})
        placed = {} if stacks_first else self._named_in_place(staying, widths)
        for column in self.columns:
            placed |= self._stacked(column, widths)
        if stacks_first:
            placed |= self._named_in_place(staying, widths)
        for number, point in enumerate(self.points):
            if number not in placed:
                placed[number] = self._moved(point, widths[number])
        return [placed[number] for number in range(len(self.points))]

    def _named_in_place(self, staying: Sequence[int], widths: Sequence[float]) -> dict[int, Placed]:
        """A badge with no room for its name gives up its place."""
        placed = {}
        for number in staying:
            point = self.points[number]
            found = self.named_if_room(Placed(point), widths[number])
            if found.name or not widths[number]:
                placed[number] = found
            else:
                self.solid.release(Box.around(point, _REACH))
                self.dots.take(Box.around(point, _DOT_REACH))
        return placed

    def _staying(self, crowded: Set[int]) -> list[int]:
        """The points whose badges cover no other point. Their room is kept for them."""
        staying = []
        for number, point in enumerate(self.points):
            own, near = Box.around(point, _REACH), _REACH + _DOT_REACH
            covered = sum(abs(x - point[0]) < near > abs(y - point[1]) for x, y in self.points)
            if covered == 1 and number not in crowded and self.solid.is_free(own):
                self.solid.take(own)
                staying.append(number)
            else:
                self.dots.take(Box.around(point, _DOT_REACH))
        return staying

    def _stacked(self, column: Sequence[int], widths: Sequence[float]) -> dict[int, Placed]:
        """Their badges one below another, to one side. Empty if there is no room for that."""
        top, bottom = self.area.top + _REACH + 1, self.area.bottom - _REACH - 1
        if PITCH * (len(column) - 1) > bottom - top:
            if any(widths):
                raise NoRoomError
            return {}
        points = [self.points[number] for number in column]
        # On even pixels, so that neighbours share no cell.
        heights = [y // 2 * 2 + 1 for y in spaced_out([y for _, y in points], top, bottom)]
        steepest = max(abs(height - y) for height, (_, y) in zip(heights, points, strict=True))
        gaps = sorted(_STACK_GAPS, key=lambda gap: abs(gap - _STACK_GAPS[0] - steepest / 4))
        choices = []
        for sign, anchor, edge in ((1, "start", max(points)[0]), (-1, "end", min(points)[0])):
            for gap in gaps:
                stack = [
                    _beside((edge + sign * gap, y), widths[number], anchor)
                    for number, y in zip(column, heights, strict=True)
                ]
                if all(self._is_free(box) for each in stack for box in each.boxes):
                    choices.append((sum(map(self._cost, points, stack)), stack))
                    break
        if not choices:
            return {}
        cost, stack = min(choices, key=lambda choice: choice[0])
        self.total_cost += cost
        for point, each in zip(points, stack, strict=True):
            self._take(point, each)
        return dict(zip(column, stack, strict=True))

    def _take(self, point: Point, placed: Placed) -> None:
        for box in placed.boxes:
            self.solid.take(box)
        self.leaders.take_line(point, placed.leader_end(point))

    def named_if_room(self, placed: Placed, width: float) -> Placed:
        costs = {
            name: _FOR_EACH_SIDE * rank**2 + self._covering(name.box)
            for rank, name in enumerate(_names_around(placed.badge, width))
            if self._is_free(name.box)
        }
        if not costs:
            return placed
        best = min(costs, key=costs.__getitem__)
        self.solid.take(best.box)
        return Placed(placed.badge, best)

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
        self._take(point, best)
        self.total_cost += least
        return best

    def _choices(self, point: Point, width: float) -> Iterator[tuple[float, float, Placed]]:
        """The free places from the nearest on, each with its distance and its whole cost."""
        for distance, across, down in _offsets(math.ceil(self.area.bottom / _STEP / _STEPS_ACROSS)):
            centre = point[0] + across, point[1] + down
            if not self._is_free(Box.around(centre, _REACH)):
                continue
            # A name on the side of the dot would lie across its own leader.
            placed = _beside(centre, width, "start" if across > 0 else "end")
            if not placed.name or self._is_free(placed.name.box):
                yield distance, self._cost(point, placed), placed

    def _cost(self, point: Point, placed: Placed) -> float:
        distance = _distance(placed.badge[0] - point[0], placed.badge[1] - point[1])
        hidden = self.solid.length_under(point, placed.leader_end(point))
        return distance + sum(map(self._covering, placed.boxes)) + _FOR_LEADER_HIDDEN * hidden

    def _is_free(self, box: Box) -> bool:
        return self.area.holds(box) and self.solid.is_free(box) and self.dots.is_free(box)

    def _covering(self, box: Box) -> float:
        lines, leaders = self.lines.length_within(box), self.leaders.length_within(box)
        return _FOR_LINE_COVERED * lines + _FOR_LEADER_HIDDEN * leaders


def _names_around(badge: Point, width: float) -> list[Name]:
    """To the right, to the left, above and below."""
    x, y = badge
    corners = (
        ("start", x + _NAME_GAP, y - _NAME_HEIGHT / 2),
        ("end", x - _NAME_GAP - width, y - _NAME_HEIGHT / 2),
        ("middle", x - width / 2, y - _NAME_GAP - _NAME_HEIGHT),
        ("middle", x - width / 2, y + _NAME_GAP),
    )
    return [
        Name(Box(left, top, left + width, top + _NAME_HEIGHT), anchor)
        for anchor, left, top in (corners if width else ())
    ]


def _beside(badge: Point, width: float, anchor: str) -> Placed:
    names = (name for name in _names_around(badge, width) if name.anchor == anchor)
    return Placed(badge, next(names, None))


def _distance(across: float, down: float) -> float:
    """Height is what a reader reads off, so a move up or down counts for more."""
    return math.hypot(across, 1.5 * down)


@cache
def _offsets(tallness: int) -> list[tuple[float, int, int]]:
    """Each with its distance, from the nearest. They reach `tallness` times as far down."""
    far = _STEP * _STEPS_ACROSS
    downs = range(-far * tallness, far * tallness, _STEP)
    # Straight above or below, on its own interval, a badge would seem to be in its true place.
    acrosses = [x for x in range(-far, far, _STEP) if abs(x) >= PITCH]
    return sorted((_distance(x, y), x, y) for x in acrosses for y in downs)
