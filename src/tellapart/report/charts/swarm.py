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
    """SVG path data in a box of 100 by 100. One path is light enough for any number of dots."""

    dots: str = ""
    bins: str = ""
    piles: Sequence[tuple[float, int]] = ()
    """The position and count of each group of equal values too dense to count by eye."""


def swarm(values: Iterable[float], axis: Axis, *, binned: bool) -> Swarm:
    places = sorted(map(axis.at, values))
    counts = Counter(round(place / _BIN_WIDTH) for place in places)
    if binned:
        most = max(counts.values(), default=1)
        heights = {key: max(_HEIGHT * count / most, 6) for key, count in counts.items()}
        bars = (f"M{key * _BIN_WIDTH:g} {50 - h / 2:.1f}v{h:.1f}" for key, h in heights.items())
        return Swarm(bins="".join(bars))
    # In order, the dots of a bin would form slanted lines that mean nothing.
    random.Random(0).shuffle(places)
    drawn: Counter[int] = Counter()
    dots = []
    for place in places:
        key = round(place / _BIN_WIDTH)
        spacing = min(_DOT_SPACING, _HEIGHT / counts[key])
        dots.append(f"M{place:g} {50 + (drawn[key] - (counts[key] - 1) / 2) * spacing:.1f}h0")
        drawn[key] += 1
    piles = [pile for pile in Counter(places).items() if pile[1] >= _TOO_MANY_TO_COUNT]
    return Swarm(dots="".join(dots), piles=piles if len(piles) <= _MOST_PILES else ())
