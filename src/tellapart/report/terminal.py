"""The report in a terminal."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console, JustifyMethod
from rich.table import Table
from rich.text import Text

from tellapart.analysis.headline import answer, findings
from tellapart.analysis.next_step import next_step
from tellapart.analysis.overview import Overview
from tellapart.analysis.pick import pick
from tellapart.analysis.program_comparison import (
    PROGRAMS_TITLE,
    headline_program_verdicts,
    program_verdicts,
)
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import Summary
from tellapart.analysis.tiers import TIERS_TITLE, in_tiers
from tellapart.analysis.warnings import find_warnings
from tellapart.core.text import count, escape_controls, listed
from tellapart.report import tables
from tellapart.report.overview import legend, overview_table
from tellapart.report.review import review_tables
from tellapart.report.tables import TextTable

_MOST_VERDICTS = 10
_MOST_OF_A_KIND = 3
_GAP = 2


def say(console: Console, words: str, style: str = "") -> None:
    """Prints plain text, with no markup and no wrapping, so that a search finds it."""
    console.print(Text(escape_controls(words), style), soft_wrap=True)


def print_table(console: Console, table: TextTable) -> None:
    if not table.rows:
        return
    if table.title:
        say(console, f"\n{table.title}", "bold")
    columns = list(zip(table.header, *table.rows, strict=True))
    labels, numbers = columns[: table.labels], columns[table.labels :]
    room = console.width - sum(map(_width, labels)) + _GAP
    groups = _side_by_side(numbers, room if table.by_player else math.inf)
    for position, group in enumerate(groups):
        drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        part = [*labels, *group]
        for index, (name, *_) in enumerate(part):
            side: JustifyMethod = "left" if index < table.labels else "right"
            drawn.add_column(Text(escape_controls(name)), justify=side, overflow="fold")
        for line in list(zip(*part, strict=True))[1:]:
            drawn.add_row(*(Text(escape_controls(cell)) for cell in line))
        if position:
            console.print()
        console.print(drawn)


def _width(column: Sequence[str]) -> int:
    return max(map(cell_len, column)) + _GAP


def _side_by_side(columns: Sequence[Sequence[str]], room: float) -> Iterator[list[Sequence[str]]]:
    """Splits the columns into groups that each fit the room without breaking a name."""
    group: list[Sequence[str]] = []
    for column in columns:
        if group and sum(map(_width, (*group, column))) > room:
            yield group
            group = []
        group.append(column)
    yield group


def print_overview(
    console: Console, overview: Overview, players: Sequence[str] | None = None
) -> None:
    table = overview_table(overview, players)
    console.print()
    print_table(console, table)
    for line in legend(overview, table):
        say(console, line, "dim")


def print_answers(console: Console, overview: Overview) -> None:
    """The table, then only the answer and the pick of each column."""
    print_overview(console, overview)
    for column in overview.columns:
        say(console, f"\n{column.title}", "bold")
        say(console, " ".join(findings(column.summary)))
        if column.pick:
            say(console, f"Pick: {column.pick.reason}")


def print_summary(console: Console, summary: Summary, *, brief: bool = False) -> None:
    say(console, f"\n{_heading(summary)}\n", "bold")
    sentences = answer(summary)
    for sentence in sentences:
        say(console, sentence)
    console.print()
    print_table(console, tables.leaderboard(summary))
    tiers, verdicts = in_tiers(summary, _MOST_VERDICTS)
    if tiers:
        say(console, f"\n{TIERS_TITLE}", "bold")
    for sentence in tiers:
        say(console, sentence)
    if verdicts := [each for each in verdicts if each.sentence not in sentences]:
        console.print()
    for verdict in verdicts:
        say(console, verdict.sentence)
    if neighbours := headline_program_verdicts(program_verdicts(summary)):
        say(console, f"\n{PROGRAMS_TITLE}", "bold")
    for program_verdict in neighbours[:_MOST_VERDICTS]:
        say(console, program_verdict.sentence)
    if left_out := len(neighbours[_MOST_VERDICTS:]):
        say(console, f"Add --json to see {count(left_out, 'more verdict')} like these.", "dim")
    print_table(console, tables.breaking_levels(summary))
    print_table(console, tables.styles(summary))
    if not brief:
        for table in (
            *review_tables(summary),
            *tables.details(summary),
            tables.spending(summary),
            tables.sittings(summary),
            *tables.disagreements(summary),
        ):
            print_table(console, table)
    _print_warnings(console, [each for each in find_warnings(summary) if each.warns or not brief])
    chosen, step = pick(summary), next_step(summary)
    if chosen or step:
        console.print()
    if chosen:
        say(console, f"Pick: {chosen.reason}", "bold")
    if step:
        say(console, f"Next: {step.message}")


def _heading(summary: Summary) -> str:
    source = "" if summary.is_single_task else f" from {summary.result_set.source}"
    parts = [tables.sample_size(summary) + source, *tables.roles(summary)]
    return f"{summary.result_set.title}: {', '.join(parts)}"


def _print_warnings(console: Console, found: Sequence[ResultWarning]) -> None:
    if found:
        console.print()
    seen: Counter[str] = Counter()
    for warning in found:
        seen[warning.kind] += 1
        if seen[warning.kind] <= _MOST_OF_A_KIND:
            unnamed = () if warning.lists_cases else warning.cases
            which = f" See {listed(unnamed)}." if unnamed else ""
            text = warning.in_full + which
            if not warning.private.endswith("."):  # A command to copy stays last.
                text = f"{warning.message}{which} {warning.private}".strip()
            say(console, f"Note: {text}", "yellow" if warning.warns else "dim")
    if left_out := sum(max(number - _MOST_OF_A_KIND, 0) for number in seen.values()):
        say(console, f"Add --json to see {count(left_out, 'more note')} like these.", "dim")
