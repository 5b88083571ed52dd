"""check: plays a suite's controls to prove its grader. It makes no call."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tellapart.actions.user_output import Feedback
from tellapart.analysis.control_checks import Checked, Finding, findings
from tellapart.analysis.loading import Loader
from tellapart.analysis.summary import summarise
from tellapart.core.cases import Case, CaseSet
from tellapart.core.messages import Json
from tellapart.core.players import CONTROL
from tellapart.core.suite import Suite
from tellapart.core.text import count
from tellapart.runner.build_plan import require_runnable
from tellapart.runner.control_plans import control_setup, plans_to_check
from tellapart.runner.participants import MissingRole
from tellapart.runner.plan import Plan
from tellapart.runner.run import Run
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Database, Journal, Results
from tellapart.workspace.cases import NoCases
from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import BrokenSuite, suite_names, suite_type


def check_suites(
    workspace: Workspace, only: str | None, cases: str | None, options: Json, feedback: Feedback
) -> Iterator[Checked]:
    """Without `only`, every suite that can be checked here."""
    for name in playable([only] if only else suite_names(), feedback, insist=bool(only)):
        try:
            yield check_suite(workspace, name, cases, options, feedback)
        except (NoCases, MissingRole) as missing:
            if only:
                raise
            feedback.tell(f"Leaving out the suite {name}. {missing}")


def check_suite(
    workspace: Workspace, name: str, cases: str | None, options: Json, feedback: Feedback
) -> Checked:
    suite = workspace.suite(name, options)
    case_set, notes = gradable(suite, workspace.cases(name, suite, cases, all_samples=True))
    setup = control_setup(name, suite, {})
    found = [Finding("reference", claim, ok, 1, 1) for claim, ok in suite.self_checks().items()]
    with Database(None) as database, feedback.progress() as listener:
        plans = list(plans_to_check(setup, case_set))
        for plan in plans:
            Run(plan, database, listener=listener).play()
        found += control_findings(plans, database)
    notes += unproven(setup, case_set.cases)
    return Checked(name, case_set.source, len(case_set.cases), found, notes)


def playable(names: Sequence[str], feedback: Feedback, *, insist: bool) -> Iterator[str]:
    """The suites that can run here. Another gets a note or, with `insist`, an error."""
    for name in names:
        try:
            kind = suite_type(name)
        except BrokenSuite as fault:
            if insist:
                raise
            feedback.tell(str(fault), "yellow")
            continue
        suite = kind(kind.options_type())
        if insist:
            require_runnable(name, suite)
        elif missing := suite.missing_requirement():
            feedback.tell(f"Leaving out the suite {name}. {missing}")
            continue
        yield name


def gradable(suite: Suite[Any], case_set: CaseSet) -> tuple[CaseSet, list[str]]:
    """The cases that this machine can grade, and a note on the others."""
    by_need = defaultdict(list)
    for case in case_set.cases:
        by_need[suite.missing_for(case)].append(case)
    notes = [
        f"Left out: {count(len(own), 'case')}. {need}" for need, own in by_need.items() if need
    ]
    if not by_need[None]:
        raise NoCases(notes[0])
    return replace(case_set, cases=by_need[None]), notes


def unproven(setup: SuiteSetup, cases: Sequence[Case]) -> Iterator[str]:
    """What a passed check does not show."""
    for control in setup.suite.controls:
        if control.replies and (ids := [case.id for case in cases if not control.replies(case)]):
            yield f"{CONTROL}:{control.name} has no reply to {count(len(ids), 'case')}."
    for name, role in setup.suite.roles.items():
        is_scripted = name in setup.roles and setup.roles[name].is_default
        if is_scripted and role.needed_by and (number := sum(map(role.needed_by, cases))):
            yield (
                f"A script stood in for the {name} in {count(number, 'case')}, which proves "
                f"nothing about a model. To try yours, add --{name} PLAYER."
            )


def control_findings(plans: Sequence[Plan], database: Database) -> Iterator[Finding]:
    if not plans:
        return
    setup, cases = plans[0].setup, plans[0].case_set.cases
    ranges = {f"{CONTROL}:{each.name}": each.ranges(cases) for each in setup.suite.controls}
    # A stored check may have had more replies, or other controls.
    planned = {each for plan in plans for each in plan.trial_ids(plan.players[0])}
    stored = Loader(Results(database), setup.stored).load(plans[0].stored_set, keep_outdated=True)
    result_set = replace(stored, trials=[trial for trial in stored.trials if trial.id in planned])
    yield from findings(summarise(result_set), ranges, Journal(database))
