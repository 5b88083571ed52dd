"""Gathers what the template shows of one study."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from tellapart.analysis.answer import answer
from tellapart.analysis.program_comparison import headline_program_verdicts, program_verdicts
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import PlayerSummary
from tellapart.core import text
from tellapart.core.score_spec import Chart, Metric
from tellapart.report import tables
from tellapart.report.html import trends
from tellapart.report.html.charts import draw_charts
from tellapart.report.html.charts.scatter import interval_of
from tellapart.report.html.grid import grid
from tellapart.report.html.swarm import swarm
from tellapart.report.html.view import View
from tellapart.stats.comparison import Outcome
from tellapart.store import Journal

_AGAINST_SPENDING = (
    Chart("scatter", "Score against cost", x="cost", y="score"),
    Chart("scatter", "Score against tokens", x="tokens", y="score"),
)
_MOST_SAID_FIRST = 4
_MOST_COLUMNS = 8
_MIRRORED: dict[Outcome, Outcome] = {"better": "worse", "worse": "better"}


def section_of(
    view: View, found: Sequence[ResultWarning], journal: Journal | None
) -> dict[str, Any]:
    summary = view.summary
    all_program_verdicts = program_verdicts(summary)
    return {
        "view": view,
        "answer": answer(summary),
        "warnings": [warning for warning in found if warning.warns],
        "diagnoses": [warning for warning in found if warning.cases or not warning.warns],
        "leaderboard": _leaderboard(view),
        "verdicts": _verdicts(view),
        "program_verdicts": all_program_verdicts,
        "headline_program_verdicts": headline_program_verdicts(all_program_verdicts),
        "extent": tables.extent(summary),
        "against_spending": draw_charts(_AGAINST_SPENDING, view),
        "spending": tables.spending(summary),
        "sweeps": trends.effort_sweeps(view),
        "styles": tables.styles(summary),
        "badges_by_label": {tables.label(r, summary): view.badges[r.name] for r in summary.rows},
        "measures": _measures(view),
        "explained": [
            metric
            for metric in summary.spec.metrics
            if metric.about and any(row.metrics[metric.key] is not None for row in view.measured)
        ],
        "ladders": draw_charts([c for c in summary.spec.charts if c.kind == "ladder"], view),
        "charts": draw_charts([c for c in summary.spec.charts if c.kind != "ladder"], view),
        "grid": None if view.shareable else grid(view),
        "has_transcripts": journal is not None,
        "timeline": trends.timeline(view),
        "days": sorted({day for row in summary.rows for day in trends.days_played(row)}),
        "exposures": _exposures(view, journal) if journal else None,
    }


def _leaderboard(view: View) -> dict[str, Any]:
    units = {row.name: row.standing.units.values() for row in view.measured}
    spread = [row for row in view.measured if not view.summary.is_one_sample(row)]
    ends = [end for row in spread for end in interval_of(row)]
    axis = view.score_axis([*ends, *(score for own in units.values() for score in own)])
    swarms = {name: swarm(own, axis, binned=view.shareable) for name, own in units.items()}
    return {"axis": axis, "swarms": swarms}


def _verdicts(view: View) -> dict[str, Any]:
    """The pairs to say first: each leader against the next, or a lone one against all."""
    summary = view.summary
    names = [row.name for row in summary.contenders]
    pairs = {(each.a, each.b): each for each in summary.verdicts}
    if len(names) == 1:
        first = [each for pair, each in pairs.items() if names[0] in pair]
    else:
        first = [pairs[pair] for pair in pairwise(names[: _MOST_SAID_FIRST + 1])]
    matrix = {pair: (each.verdict, each.sentence) for pair, each in pairs.items()}
    for (a, b), each in pairs.items():
        matrix[b, a] = (_MIRRORED.get(each.verdict, each.verdict), each.sentence)
    rest = [each for each in summary.verdicts if each not in first]
    return {"names": names, "matrix": matrix, "first": first, "rest": rest}


def _measures(view: View) -> list[tables.TextTable]:
    """Labels such as "Level 3: median" make a table for each prefix. A ladder's are left to it."""
    spec, rows = view.summary.spec, view.measured
    on_a_ladder = {key for chart in spec.charts if chart.kind == "ladder" for key in chart.legend}
    groups = defaultdict(list)
    for metric in spec.metrics:
        if metric.key not in on_a_ladder and any(r.metrics[metric.key] is not None for r in rows):
            groups[metric.label.rpartition(": ")[0]].append(metric)
    return [
        _measures_table(title, metrics[start : start + _MOST_COLUMNS], rows)
        for title, metrics in groups.items()
        for start in range(0, len(metrics), _MOST_COLUMNS)
    ]


def _measures_table(
    title: str, metrics: list[Metric], rows: list[PlayerSummary]
) -> tables.TextTable:
    header = [title or "Player", *(each.label.removeprefix(f"{title}: ") for each in metrics)]
    lines = [
        [row.name, *(text.measure(row.metrics[each.key], each) for each in metrics)]
        for row in rows
        if any(row.metrics[each.key] is not None for each in metrics)
    ]
    return tables.TextTable(title, header, lines)


def _exposures(view: View, journal: Journal) -> list[tuple[str, int]]:
    """How many of this study's cases each provider was sent."""
    sent = journal.exposures(view.summary.result_set.setup.suite)
    return sorted(Counter(provider for case, provider in sent if case in view.case_anchors).items())
