"""Compares each control's results with the ranges that a working grader must give."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from textwrap import indent

from tellapart.analysis.play_styles import style_of
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.controls import Ranges
from tellapart.core.trials import Trial
from tellapart.store import Journal

_ROUNDING = 1e-9
_MOST_DETAILS = 10
_MOST_LINES = 20
_MOST_CHARACTERS = 2000


@dataclass(frozen=True)
class Finding:
    """One metric of one control, with the range that it must be in."""

    control: str
    metric: str
    value: float | None
    low: float
    high: float
    culprits: Sequence[str] = ()
    """If it is out of its range: the cases to look at, each with the reason for its score."""
    details: Mapping[str, str] = field(default_factory=dict)
    """By case id: the same at full length, with each tool call and what it printed."""
    cases: Sequence[str] = ()
    """The ids of all the culprits. Only the first few have details."""

    @property
    def ok(self) -> bool:
        return (
            self.value is not None and self.low - _ROUNDING <= self.value <= self.high + _ROUNDING
        )


@dataclass(frozen=True)
class Checked:
    """The result of `check` for one suite."""

    suite: str
    source: str
    cases: int
    findings: Sequence[Finding]
    notes: Sequence[str] = ()
    """What was left out, or is not proven."""

    @property
    def is_incomplete(self) -> bool:
        return any(finding.value is None for finding in self.findings)

    @property
    def ok(self) -> bool:
        return all(finding.ok for finding in self.findings)


def findings(summary: Summary, ranges: Mapping[str, Ranges], journal: Journal) -> Iterator[Finding]:
    """In the order of `ranges`, which are by player. An incomplete control has no value."""
    rows = {row.name: row for row in summary.rows}
    for name, expected in ranges.items():
        values = _values(rows[name], summary) if expected else {}
        for metric, (low, high) in expected.items():
            finding = Finding(name, metric, values.get(metric), float(low), float(high))
            yield finding if finding.ok else _with_culprits(finding, rows[name], summary, journal)


def _with_culprits(
    finding: Finding, row: PlayerSummary, summary: Summary, journal: Journal
) -> Finding:
    blamed = {}
    for trial in row.trials:
        value = trial.score if finding.metric == "score" else trial.metrics.get(finding.metric)
        is_to_blame = value is not None and not replace(finding, value=value).ok
        if not trial.measured or (is_to_blame and finding.value is not None):
            blamed[summary.result_set.case_of(trial).id] = trial
    first = list(blamed.items())[:_MOST_DETAILS]
    return replace(
        finding,
        culprits=[f"{case}: {' '.join(trial.reason.split())}" for case, trial in blamed.items()],
        cases=list(blamed),
        details={case: _details(trial, journal) for case, trial in first},
    )


def _details(trial: Trial, journal: Journal) -> str:
    """The reason, each tool call with its result, and the attachments that show a failure."""
    parts = [trial.reason]
    # An unmeasured trial's reason already says what broke, whatever the control did.
    if trial.measured:
        for call, result in pairwise(journal.transcript_of(trial)):
            if result.speaker == "tool":
                parts += [call.text, indent(_tail(result.text), "  ")]
        for attachment in journal.attachments(trial):
            if attachment.shows_failure:
                parts += [f"{attachment.title}:", indent(attachment.content, "  ")]
    return "\n".join(parts)


def _tail(output: str) -> str:
    tail = "\n".join(output[-_MOST_CHARACTERS:].split("\n")[-_MOST_LINES:])
    return tail if tail == output else f"...\n{tail}"


def _values(row: PlayerSummary, summary: Summary) -> dict[str, float | None]:
    if not row.standing.complete:
        return {}
    fit = style_of(row, summary)
    styles = {s.range_key: float(fit is not None and fit.style == s) for s in summary.spec.styles}
    return {**row.metrics, **styles, "score": row.standing.score}
