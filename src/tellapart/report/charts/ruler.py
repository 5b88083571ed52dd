"""Sets out the labels of a level axis so that none touches another or an edge."""

from collections.abc import Sequence
from dataclasses import dataclass

from tellapart.report.charts.text_fitting import shortened, width_of

LINE_HEIGHT = 16
_GAP = 8


@dataclass(frozen=True)
class TickLabel:
    tick: float
    middle: float
    words: str
    row: int


def tick_labels(ticks: Sequence[tuple[float, str]], width: float, rows: int = 2) -> list[TickLabel]:
    """More rows are used only if all labels then fit. If not, some are left out, but no end."""
    labels = _set_out(ticks, width, rows)
    return labels if len(labels) == len(ticks) else _set_out([ticks[-1], *ticks[:-1]], width, 1)


def _set_out(ticks: Sequence[tuple[float, str]], width: float, rows: int) -> list[TickLabel]:
    labels: list[TickLabel] = []
    for tick, whole in ticks:
        words = shortened(whole, width / 3)
        half = width_of(words) / 2
        middle = min(max(tick, half + 1), width - half - 1)
        taken = {
            other.row
            for other in labels
            if abs(other.middle - middle) < half + _GAP + width_of(other.words) / 2
        }
        if free := set(range(rows)) - taken:
            labels.append(TickLabel(tick, middle, words, min(free)))
    return labels
