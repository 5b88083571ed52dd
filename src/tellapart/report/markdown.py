"""The report for pasting into an article. It holds aggregates only."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from tellapart.analysis.answer import answer
from tellapart.analysis.program_comparison import PROGRAMS_TITLE, program_verdicts
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.sharing import for_sharing
from tellapart.analysis.summary import Summary
from tellapart.core.text import escape_controls
from tellapart.report import tables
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
    blocks = [block for shared in for_sharing(summaries) for block in _Section(*shared).blocks()]
    return "\n\n".join([*blocks, _METHOD] if blocks else ["There are no results yet."]) + "\n"


class _Section:
    def __init__(self, summary: Summary, find_warnings: Sequence[ResultWarning]) -> None:
        self._summary = summary
        self._warnings = find_warnings

    def blocks(self) -> Iterator[str]:
        summary, result_set = self._summary, self._summary.result_set
        parts = [tables.extent(summary)]
        parts += [f"{role} {info['name']}" for role, info in result_set.setup.roles.items()]
        if not summary.spec.higher_is_better:
            parts.append("lower is better")
        yield f"## {self._text(result_set.setup.suite)}: {self._text(', '.join(parts))}"
        if opening := answer(summary):
            yield self._text(" ".join(opening))
        yield from self._table(tables.leaderboard(summary))
        if any(row.is_control for row in summary.rows):
            yield "Players named `control:` are scripts that test the grader, not models."
        if not summary.has_only_programs:
            yield from self._verdicts()
        yield from self._list(
            PROGRAMS_TITLE, (d.sentence for d in program_verdicts(summary) if d.is_next)
        )
        yield from self._table(tables.styles(summary))
        # The other tables are headed by labels, which users write in their cases.
        for table in tables.details(summary):
            if table.title == "Measures":
                yield from self._table(table)
        yield from self._table(tables.spending(summary))
        yield from self._list("Caveats and findings", (each.message for each in self._warnings))

    def _verdicts(self) -> Iterator[str]:
        names = [row.name for row in self._summary.contenders]
        needed = min(2, len(names))  # A lone model is set against the controls.
        verdicts = [v for v in self._summary.verdicts if (v.a in names) + (v.b in names) >= needed]
        title = "Verdicts"
        if len(verdicts) > _MOST_VERDICTS and len(names) > 1:
            title = "Verdicts on the first player against each other one"
            verdicts = [each for each in verdicts if each.a == names[0]]
        return self._list(title, (each.sentence for each in verdicts))

    def _list(self, title: str, items: Iterable[str]) -> Iterator[str]:
        if lines := [f"- {self._text(item)}" for item in items]:
            yield f"### {title}"
            yield "\n".join(lines)

    def _table(self, table: TextTable) -> Iterator[str]:
        if not table.rows:
            return
        if table.title:
            yield f"### {self._text(table.title)}"
        header, *rows = ([self._text(cell) for cell in row] for row in (table.header, *table.rows))
        rule = ["---" if index < table.labels else "--:" for index in range(len(header))]
        yield "\n".join(f"| {' | '.join(cells)} |" for cells in (header, rule, *rows))

    def _text(self, text: str) -> str:
        """On one line, and read as neither Markdown nor HTML."""
        text = html.escape(" ".join(escape_controls(text).split()), quote=False)
        return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
