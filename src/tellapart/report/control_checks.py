"""The result of `check`, for the terminal and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from textwrap import indent

from rich.console import Console

from tellapart.analysis.control_checks import Checked
from tellapart.core.messages import Json
from tellapart.core.text import count, plain_number
from tellapart.report.tables import TextTable
from tellapart.report.terminal import print_table, say


def checks_json(checked: Sequence[Checked]) -> Json:
    suites = [
        {
            "suite": each.suite,
            "source": each.source,
            "cases": each.cases,
            "ok": each.ok,
            "notes": list(each.notes),
            "controls": [{**asdict(found), "ok": found.ok} for found in each.findings],
        }
        for each in checked
    ]
    return {"ok": all(each.ok for each in checked), "suites": suites}


def print_checked(console: Console, checked: Checked) -> None:
    title = f"{checked.suite}: {count(checked.cases, 'valid case')} from {checked.source}"
    say(console, f"\n{title}\n", "bold")
    rows = [
        [
            finding.control,
            finding.metric,
            "none" if finding.value is None else plain_number(finding.value),
            " to ".join(dict.fromkeys(map(plain_number, (finding.low, finding.high)))),
            "ok" if finding.ok else "FAILED",
        ]
        for finding in checked.findings
    ]
    print_table(
        console, TextTable("", ["Control", "Measure", "Got", "Must be", ""], rows, labels=2)
    )
    # One broken script fails every control alike, and is shown once.
    controls: dict[tuple[str, str], str] = {}
    for finding in checked.findings:
        for culprit in finding.details.items():
            controls.setdefault(culprit, finding.control)
    for (case, details), control in controls.items():
        say(console, f"\n{control}, {case}: {indent(details, '  ').lstrip()}")
    for finding in checked.findings:
        if rest := [case for case in finding.cases if case not in finding.details]:
            say(console, f"\n{finding.control} also left its range on: {', '.join(rest)}")
    for index, note in enumerate(checked.notes):
        say(console, note if index else f"\n{note}", "yellow")
    if not checked.findings:
        say(console, "This suite has no controls, so its grader is unproven.", "yellow")
    elif checked.ok:
        say(console, "\nEvery control is in its range.", "green")
    elif all(finding.ok or finding.value is None for finding in checked.findings):
        say(console, "\nSome controls could not be measured, so the grader is unproven.", "red")
    else:
        say(console, "\nA control left its range: do not trust scores on these cases yet.", "red")
