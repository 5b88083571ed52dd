"""The report for pasting into an article. It holds aggregates only."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from tellapart.analysis.headline import answer
from tellapart.analysis.main_sets import conditions
from tellapart.analysis.overview import opening_overview
from tellapart.analysis.pick import pick
from tellapart.analysis.program_comparison import (
    PROGRAMS_TITLE,
    neighbour_program_verdicts,
    program_verdicts,
)
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.sharing import for_sharing
from tellapart.analysis.summary import Summary
from tellapart.analysis.tiers import TIERS_TITLE, in_tiers
from tellapart.core.text import escape_controls
from tellapart.report import tables
from tellapart.report.overview import legend, overview_table
from tellapart.report.review import review_tables
from tellapart.report.tables import TextTable

_MOST_VERDICTS = 15
# Markup anywhere, what would turn into a link or an emoji, then what would start a list.
_MARKUP = re.compile(r"[\\`*_\[\]{}|~$#@^]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_METHOD = (
    "Method: tellapart compares players case by case. Repeats are averaged within a case, and "
    "twins count as one. Intervals are Gaffke's for a bounded mean, at 95%; verdicts are "
    "Bonferroni-corrected for the number of pairs. Players share a rank unless one is shown to "
    "be better."
)


def render_markdown(summaries: Sequence[Summary]) -> str:
    parts = for_sharing(summaries)
    blocks = [block for shared in parts for block in _section(*shared)]
    if overview := opening_overview([summary for summary, _ in parts]):
        table = overview_table(overview)
        blocks[:0] = [*_table(table), _escaped(" ".join(legend(overview, table)))]
    return "\n\n".join([*blocks, _METHOD] if blocks else ["There are no results yet."]) + "\n"


def _section(summary: Summary, warnings: Sequence[ResultWarning]) -> Iterator[str]:
    result_set = summary.result_set
    parts = [tables.sample_size(summary), *tables.roles(summary)]
    if result_set.is_one_of_several or result_set.is_past:
        parts = [conditions(result_set)]
    if not summary.spec.higher_is_better:
        parts.append("lower is better")
    yield f"## {_escaped(result_set.title)}: {_escaped(', '.join(parts))}"
    if opening := answer(summary):
        yield _escaped(" ".join(opening))
    if chosen := pick(summary):
        yield _escaped(f"Pick: {chosen.reason}")
    yield from _table(tables.leaderboard(summary))
    if any(row.is_control for row in summary.rows):
        yield "Players named `control:` are scripts that test the grader, not models."
    yield from _verdicts(summary)
    neighbours = neighbour_program_verdicts(program_verdicts(summary))
    yield from _list(PROGRAMS_TITLE, (each.sentence for each in neighbours))
    # Breakdowns and confusion matrices are left out: they show labels from the private cases.
    measures = (tables.styles(summary), tables.measures(summary), tables.spending(summary))
    ladder = [tables.by_level(c, summary) for c in summary.spec.charts_of("by_level")]
    for table in (tables.breaking_levels(summary), *ladder, *review_tables(summary), *measures):
        yield from _table(table)
    yield from _list("Caveats and findings", (warning.message for warning in warnings))


def _verdicts(summary: Summary) -> Iterator[str]:
    title, verdicts = "Verdicts", summary.main_verdicts
    tiers, left = in_tiers(summary, _MOST_VERDICTS)
    if tiers:
        yield from _list(TIERS_TITLE, tiers)
        verdicts = left
    if len(verdicts) > _MOST_VERDICTS and len(summary.contenders) > 1:
        title = "Verdicts on the first player against each other one"
        verdicts = [each for each in verdicts if each.a == summary.contenders[0].name]
    yield from _list(title, (each.sentence for each in verdicts))


def _list(title: str, items: Iterable[str]) -> Iterator[str]:
    if lines := [f"- {_escaped(item)}" for item in items]:
        yield f"### {title}"
        yield "\n".join(lines)


def _table(table: TextTable) -> Iterator[str]:
    if not table.rows:
        return
    if table.title:
        yield f"### {_escaped(table.title)}"
    header, *rows = ([_escaped(cell) for cell in row] for row in (table.header, *table.rows))
    rule = ["---" if index < table.labels else "--:" for index in range(len(header))]
    yield "\n".join(f"| {' | '.join(cells)} |" for cells in (header, rule, *rows))


def _escaped(text: str) -> str:
    """The text on one line, so that it is read as neither Markdown nor HTML."""
    text = html.escape(" ".join(escape_controls(text).split()), quote=False)
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
