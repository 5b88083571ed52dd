"""The warnings and notes that go beside a result.

To add one, write a function from a Summary to ResultWarnings in the module for its subject, and
list it in _CHECKS. Every form of the report then shows it.
"""

from collections.abc import Callable, Iterable
from typing import Literal

from tellapart.analysis.effort import effort_findings
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import Summary
from tellapart.analysis.warnings import cases, players, scores, selection, single_task, trials

_Check = Callable[[Summary], Iterable[ResultWarning]]

# In the order shown, each with the kind of suite that it applies to.
_CHECKS: tuple[tuple[_Check, Literal["any", "cases", "single task"]], ...] = (
    (trials.each_player, "any"),
    (effort_findings, "any"),
    (scores.ceiling, "any"),
    (cases.floor, "cases"),
    (single_task.floor, "single task"),
    (scores.medians, "any"),
    (single_task.deaths, "single task"),
    (cases.declared_by_suite, "any"),
    (cases.diagnoses, "cases"),
    (players.unequal_conditions, "any"),
    (players.players_who_drafted, "any"),
    (selection.left_out_cases, "any"),
    (single_task.programs_not_models, "single task"),
    (cases.public_samples, "cases"),
    (cases.retired, "any"),
)


def find_warnings(summary: Summary) -> list[ResultWarning]:
    """Those that warn come first, and then the notes."""
    kinds = ("any", "single task" if summary.is_single_task else "cases")
    found = [each for check, kind in _CHECKS if kind in kinds for each in check(summary)]
    return sorted([*summary.result_set.notes, *found], key=lambda warning: not warning.warns)
