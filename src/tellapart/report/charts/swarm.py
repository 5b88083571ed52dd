"""A swarm plot: a dot for each value or, in a shareable report, a histogram."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tellapart.report.charts.axes import Axis

_BIN_WIDTH = 2.5
_HEIGHT = 76
_DOT_SPACING = 16
_TOO_MANY_TO_COUNT = 8
_MOST_PILES = 5


@dataclass(frozen=True)
class Swarm:
    """In a box of 100 by 100."""

    spots: Sequence[tuple[float, float]] = ()
    bars: Sequence[tuple[float, float]] = ()
    """The position and height of each."""
    piles: Sequence[tuple[float, int]] = ()
    """The position and count of each group of equal values too dense to count by eye."""

    @property
    def dots(self) -> str:
        """SVG path data, as is `bins`. One path is light enough for any number of dots."""
        return "".join(f"M{x:g} {y:.1f}h0" for x, y in self.spots)

    @property
    def bins(self) -> str:
        return "".join(f"M{x:g} {50 - height / 2:.1f}v{height:.1f}" for x, height in self.bars)


def swarm(values: Iterable[float], axis: Axis, *, binned: bool) -> Swarm:
    places = sorted(map(axis.at, values))
    counts = Counter(round(place / _BIN_WIDTH) for place in places)
    if binned:
        most = max(counts.values(), default=1)
        heights = {key: max(_HEIGHT * count / most, 6) for key, count in counts.items()}
        return Swarm(bars=[(key * _BIN_WIDTH, height) for key, height in heights.items()])
    # In order, the dots of a bin would form slanted lines that mean nothing.
    random.Random(0).shuffle(places)
    drawn: Counter[int] = Counter()
    spots = []
    for place in places:
        key = round(place / _BIN_WIDTH)
        spacing = min(_DOT_SPACING, _HEIGHT / counts[key])
        spots.append((place, 50 + (drawn[key] - (counts[key] - 1) / 2) * spacing))
        drawn[key] += 1
    piles = [pile for pile in Counter(places).items() if pile[1] >= _TOO_MANY_TO_COUNT]
    return Swarm(spots, piles=piles if len(piles) <= _MOST_PILES else ())
