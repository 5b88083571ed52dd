"""check: plays a suite's controls to prove its grader, or measures a model in a role."""

from collections.abc import Iterator
from dataclasses import replace

from tellapart.actions.feedback import Feedback
from tellapart.actions.suites import playable
from tellapart.analysis.calibration import Calibration, calibration_of
from tellapart.analysis.control_checks import Checked, Finding, findings
from tellapart.analysis.result_set import load_result_sets
from tellapart.analysis.summary import summarise
from tellapart.core.messages import Json
from tellapart.core.players import CONTROL
from tellapart.core.suite import CalibrationSuite
from tellapart.runner.controls import play_controls
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.participants import MissingRole
from tellapart.runner.planning import pass_on_exposures, plan_calibration
from tellapart.runner.run import Run
from tellapart.store import Database, Journal, Results
from tellapart.workspace import Workspace, suite_names
from tellapart.workspace.cases import NoCases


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
    case_set = workspace.cases(name, suite, cases, all_samples=True)
    ranges = {f"{CONTROL}:{each.name}": each.ranges(case_set.cases) for each in suite.controls}
    found = [Finding("reference", claim, ok, 1, 1) for claim, ok in suite.self_checks().items()]
    with Database(None) as database, feedback.progress() as listener:
        play_controls(name, suite, case_set, database, listener, to_check=True)
        for result_set in load_result_sets(Results(database)):
            found += findings(summarise(result_set), ranges, Journal(database))
    return Checked(name, case_set.source, len(case_set.cases), found)


def check_role(
    workspace: Workspace,
    suite: str,
    role: str,
    player: str,
    feedback: Feedback,
    *,
    cases: str | None,
    limit: int | None,
    concurrency: int | None,
    budget: float | None,
) -> tuple[Calibration, str]:
    """Returns the result, and where its cases came from."""
    plan = plan_calibration(workspace, suite, role, player, cases, limit)
    dispatcher = CallDispatcher(plan.models, concurrency=concurrency, budget=budget)
    [model], setup = plan.players, plan.setup
    with workspace.database() as database:
        try:
            with feedback.progress(dispatcher) as listener:
                Run(plan, database, dispatcher, locks=workspace.locks, listener=listener).play()
        finally:
            pass_on_exposures(plan, suite, Journal(database))
        probes = [each.case for each in plan.trial_ids(model)]
        found = calibration_of(Results(database), setup.stored, role, model.info, probes)
    assert isinstance(setup.suite, CalibrationSuite)
    return replace(found, figure_names=setup.suite.figure_names), plan.case_set.source
