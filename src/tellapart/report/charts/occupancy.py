"""Which parts of a chart are taken. A row of cells is one integer, so a look-up is quick."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tellapart.report.charts.svg import Point

_CELL = 2


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, point: Point, reach: float) -> "Box":
        return cls(point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach)

    def holds(self, other: "Box") -> bool:
        return (
            self.left <= other.left
            and other.right <= self.right
            and self.top <= other.top
            and other.bottom <= self.bottom
        )


class Occupancy:
    def __init__(self) -> None:
        self._rows: dict[int, int] = defaultdict(int)

    def take(self, box: Box) -> None:
        rows, columns = _cells(box)
        for row in rows:
            self._rows[row] |= columns

    def release(self, box: Box) -> None:
        rows, columns = _cells(box)
        for row in rows:
            self._rows[row] &= ~columns

    def take_line(self, start: Point, end: Point) -> None:
        for row, column in _cells_along(start, end, _CELL):
            self._rows[row] |= column

    def is_free(self, box: Box) -> bool:
        rows, columns = _cells(box)
        return not any(self._rows[row] & columns for row in rows)

    def length_within(self, box: Box) -> float:
        """About how many pixels of line the box would cover."""
        rows, columns = _cells(box)
        return _CELL * sum((self._rows[row] & columns).bit_count() for row in rows)

    def length_under(self, start: Point, end: Point) -> float:
        """About how many pixels of the line would cross what is taken."""
        step = 3 * _CELL
        cells = _cells_along(start, end, step)
        return step * sum(bool(self._rows[row] & column) for row, column in cells)


def _cells(box: Box) -> tuple[range, int]:
    first, last = max(int(box.left / _CELL), 0), max(math.ceil(box.right / _CELL), 0)
    return range(int(box.top / _CELL), math.ceil(box.bottom / _CELL)), (1 << last) - (1 << first)


def _cells_along(start: Point, end: Point, step: float) -> Iterator[tuple[int, int]]:
    (x, y), steps = start, int(math.dist(start, end) / step) + 1
    across, down = (end[0] - x) / steps, (end[1] - y) / steps
    for number in range(steps + 1):
        yield int((y + number * down) / _CELL), 1 << max(int((x + number * across) / _CELL), 0)
