"""Gathers what the template shows of one result set."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from tellapart.analysis.headline import answer, in_brief
from tellapart.analysis.next_step import next_step
from tellapart.analysis.pick import Pick, pick, settled_models
from tellapart.analysis.program_comparison import (
    ProgramVerdict,
    headline_program_verdicts,
    program_verdicts,
)
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.analysis.tiers import in_tiers
from tellapart.core import text
from tellapart.core.score_spec import Metric
from tellapart.report import tables
from tellapart.report.badges import Badge
from tellapart.report.charts import against_spending, draw_charts, trends
from tellapart.report.charts.plot import interval_of, score_axis
from tellapart.report.charts.swarm import swarm
from tellapart.report.html.addresses import note_names
from tellapart.report.review import review_tables
from tellapart.report.tables import TextTable
from tellapart.report.view import View
from tellapart.stats.standings import Verdict
from tellapart.store import Journal

_MOST_VERDICTS_UNFOLDED = 4
_MOST_COLUMNS = 9
_ON_TOP = ("ladder", "by_level")


def section_of(view: View, journal: Journal | None) -> dict[str, Any]:
    summary, found = view.summary, view.warnings
    all_program_verdicts = program_verdicts(summary)
    chosen, most = pick(summary), _MOST_VERDICTS_UNFOLDED
    tiers, beside_tiers = in_tiers(summary, most)
    # Tiers stand for the unclear pairs, but that of the two leaders is worth its own words.
    neighbours = summary.neighbour_verdicts(most)
    headline = list(dict.fromkeys([*neighbours[:1], *beside_tiers])) if tiers else neighbours
    return {
        "view": view,
        "answer": answer(summary),
        "in_brief": in_brief(summary),
        "pick": chosen,
        "star": "☆" if chosen and _may_be_worse(chosen, summary) else "★",
        "next": next_step(summary),
        "tiers": tiers,
        "sittings": tables.sittings(summary),
        "warnings": [warning for warning in found if warning.warns],
        "diagnoses": [warning for warning in found if not warning.warns],
        "note_names": note_names(view),
        "leaderboard": _leaderboard(view),
        "headline_verdicts": headline[:most],
        "program_verdicts": all_program_verdicts,
        "headline_program_verdicts": headline_program_verdicts(all_program_verdicts)[:most],
        "review": list(review_tables(summary)),
        "against_spending": against_spending(view),
        "spending": tables.spending(summary),
        "sweeps": trends.effort_sweeps(view),
        "styles": tables.styles(summary),
        "measures": _measures(view),
        "explained": [metric for metric in summary.reported_metrics if metric.about],
        "ladders": draw_charts(summary.spec.charts_of("ladder"), view),
        "charts": draw_charts([c for c in summary.spec.charts if c.kind not in _ON_TOP], view),
        "breaking_levels": tables.breaking_levels(summary),
        "by_level": draw_charts(summary.spec.charts_of("by_level"), view),
        "timeline": trends.timeline(view),
        "last_day": max((day for row in summary.rows for day in row.days_played), default=None),
        "cases_sent": sorted(summary.result_set.cases_sent(journal).items()) if journal else None,
    }


def with_players(table: TextTable, view: View) -> Iterator[tuple[Badge | None, str, Sequence[str]]]:
    """Each line's player, what its first cell says besides the name, and its other cells."""
    summary = view.summary
    owners = {tables.label(row, summary): (row.name, "") for row in summary.rows}
    for row in summary.rows:
        owners[row.name] = row.name, ""
        owners |= {f"{row.name}'s {role}": (row.name, f"its {role}") for role in row.spend}
    name = ""
    for first, *rest in table.rows:
        # A line without a first cell goes on from the one above.
        name, words = owners.get(first, ("", first)) if first else (name, " ")
        yield view.badges.get(name), words, rest


def numbers_in(pair: Verdict | ProgramVerdict, view: View) -> str:
    """The numbers of its two players. A program's name may end in a number of its own."""
    names = (name if name in view.badges else name.rpartition(" #")[0] for name in (pair.a, pair.b))
    return " ".join(str(view.badges[name].number) for name in names)


def _may_be_worse(chosen: Pick, summary: Summary) -> bool:
    """Unless it is shown to match or beat every model that finished, hidden or not."""
    whole = summary.of_all
    rivals = (row for row in settled_models(whole) if row.name != chosen.row.name)
    return any(whole.outcome(chosen.row, row) not in ("better", "same") for row in rivals)


def _leaderboard(view: View) -> dict[str, Any]:
    rows = view.summary.complete_rows
    units = {row.name: row.standing.units.values() for row in rows}
    ends = [end for row in rows for end in interval_of(row, view) or ()]
    axis = score_axis(view, [*ends, *(score for own in units.values() for score in own)])
    swarms = {name: swarm(own, axis, binned=view.shareable) for name, own in units.items()}
    return {"axis": axis, "swarms": swarms}


def _measures(view: View) -> list[TextTable]:
    """A table for each label prefix, as in "Level 3: median". Metrics on a ladder are left out."""
    spec, rows = view.summary.spec, view.summary.complete_rows
    on_a_ladder = {key for chart in spec.charts_of("ladder") for key in chart.legend}
    groups = defaultdict(list)
    for metric in view.summary.reported_metrics:
        if metric.key not in on_a_ladder:
            groups[metric.label.rpartition(": ")[0]].append(metric)
    return [
        _measures_table(title, part, rows)
        for title, metrics in groups.items()
        for part in _in_even_parts(metrics)
    ]


def _in_even_parts(metrics: list[Metric]) -> list[list[Metric]]:
    size = math.ceil(len(metrics) / math.ceil(len(metrics) / _MOST_COLUMNS))
    return [metrics[start : start + size] for start in range(0, len(metrics), size)]


def _measures_table(title: str, metrics: list[Metric], rows: list[PlayerSummary]) -> TextTable:
    header = [title or "Player", *(each.label.removeprefix(f"{title}: ") for each in metrics)]
    lines = [
        [row.name, *(text.measure(row.metrics[each.key], each) for each in metrics)]
        for row in rows
        if any(row.metrics[each.key] is not None for each in metrics)
    ]
    return TextTable(title, header, lines)
