"""The warnings and notes that go beside a result.

To add one, write a function from a Summary to ResultWarnings in the module for its subject, and
list it in _WARNING_FUNCTIONS. Every form of the report then shows it.
"""

from tellapart.analysis.effort import effort_findings
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import Summary
from tellapart.analysis.warnings import (
    cases,
    drift,
    players,
    scores,
    selection,
    single_task,
    trials,
    user_grades,
    widening,
)

# In the order shown.
_WARNING_FUNCTIONS = (
    players.hidden,
    drift.drift,
    trials.each_player,
    user_grades.judge,
    user_grades.overrules,
    effort_findings,
    scores.ceiling,
    scores.floor,
    scores.medians,
    single_task.deaths,
    cases.declared_by_suite,
    cases.diagnoses,
    players.unequal_conditions,
    players.players_who_drafted,
    widening.wider_intervals,
    selection.left_out_cases,
    single_task.programs_not_models,
    cases.public_samples,
    cases.retired,
)


def find_warnings(summary: Summary) -> list[ResultWarning]:
    """Warnings first, then notes."""
    if (found := summary.memo.get(find_warnings)) is None:
        found = [warning for find in _WARNING_FUNCTIONS for warning in find(summary)]
        summary.memo[find_warnings] = found
    return sorted([*summary.result_set.notes, *found], key=lambda warning: not warning.warns)
