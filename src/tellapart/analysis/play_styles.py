"""Which of its suite's styles a player has, and why."""

from dataclasses import dataclass

from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core import text
from tellapart.core.score_spec import Metric, Style


@dataclass(frozen=True)
class StyleMatch:
    style: Style
    evidence: str
    """The figures that decided it, each with its limit."""


def style_of(row: PlayerSummary, summary: Summary) -> StyleMatch | None:
    """An incomplete player has none: the games that happened to finish are the short ones."""
    if not row.standing.complete:
        return None
    for style in summary.spec.styles:
        figures = [
            _figure(row.metrics.get(key), summary.metric(key), *ends)
            for key, ends in style.when.items()
        ]
        if all(figures):
            return StyleMatch(style, "; ".join(figures))
    return None


def _figure(value: float | None, metric: Metric, least: float | None, most: float | None) -> str:
    """Empty if the value is unknown or out of range."""
    if value is None:
        return ""
    if (least is not None and value < least) or (most is not None and value > most):
        return ""
    limits = [
        f"{words} {f'{limit:.0%}' if metric.percent else text.plain_number(limit)}"
        for words, limit in (("at least", least), ("at most", most))
        if limit is not None
    ]
    return f"{metric.label}: {text.measure(value, metric)} ({', '.join(limits)})"
