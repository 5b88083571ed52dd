"""Confidence intervals, verdicts and ranks. The methods are described in docs/verdicts.md."""

from tellapart.stats.assessment import Standing, Verdict, assess
from tellapart.stats.comparison import Comparison, compare
from tellapart.stats.scale import Scale
from tellapart.stats.units import Point, unit_scores

__all__ = [
    "Comparison",
    "Point",
    "Scale",
    "Standing",
    "Verdict",
    "assess",
    "compare",
    "unit_scores",
]
