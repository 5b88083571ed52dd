"""check --ROLE PLAYER: tries a model as a host or judge. Its replies are paid for and stored."""

from dataclasses import dataclass, replace

from tellapart.actions.catch_up import follow_players
from tellapart.actions.check import control_findings, gradable, unproven
from tellapart.actions.user_output import Feedback
from tellapart.analysis.calibration import Calibration, calibration_of
from tellapart.analysis.control_checks import Checked
from tellapart.core.cases import first_id
from tellapart.core.players import CONTROL
from tellapart.core.suite import CalibrationSuite
from tellapart.runner.build_plan import pass_on_exposures, plan_calibration, require_runnable
from tellapart.runner.control_plans import control_setup, plans_to_check
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.participants import control_players, open_role
from tellapart.runner.plan import Plan
from tellapart.runner.renames import recognised
from tellapart.runner.renames.cases import recognise_cases
from tellapart.runner.run import Run
from tellapart.store import Journal, Results
from tellapart.store.results import calibration_name
from tellapart.workspace.folder import Workspace


@dataclass(frozen=True)
class RoleCheck:
    """The arguments of `check --ROLE PLAYER`."""

    role: str
    player: str
    limit: int | None
    concurrency: int | None
    budget: float | None


def check_role(
    workspace: Workspace, suite: str, cases: str | None, wanted: RoleCheck, feedback: Feedback
) -> tuple[Calibration, str]:
    """Returns the result, and where its cases came from."""
    plan = plan_calibration(workspace, suite, wanted.role, wanted.player, cases, wanted.limit)
    dispatcher = CallDispatcher(plan.models, concurrency=wanted.concurrency, budget=wanted.budget)
    with workspace.database() as database:
        results, main = Results(database), workspace.suite(suite)
        follow_players(workspace, database, feedback)
        parents = workspace.cases(suite, main, cases)
        parents = recognise_cases(parents, suite, main, workspace, results, lambda _: None)
        plan = recognised(plan, workspace, results, feedback.tell)
        [model], setup = plan.players, plan.setup
        try:
            with feedback.progress(dispatcher) as listener:
                Run(plan, database, dispatcher, locks=workspace.locks, listener=listener).play()
        finally:
            pass_on_exposures(plan, suite, parents, Journal(database))
        probes = [each.case for each in plan.trial_ids(model)]
        found = calibration_of(results, setup.stored, wanted.role, model.info, probes)
    assert isinstance(setup.suite, CalibrationSuite)
    return replace(found, figure_names=setup.suite.figure_names), plan.case_set.source


def check_with_judge(
    workspace: Workspace, name: str, cases: str | None, judge: RoleCheck, feedback: Feedback
) -> Checked:
    """The controls, graded by a model. Its replies are stored, apart from the results."""
    suite = workspace.suite(name)
    require_runnable(name, suite)
    every = workspace.cases(name, suite, cases, all_samples=True)
    case_set, notes = gradable(suite, replace(every, cases=every.first(judge.limit), digest=None))
    named = {judge.role: open_role(judge.player, judge.role, suite, workspace.config.models)}
    setup = control_setup(calibration_name(name, CONTROL), suite, named)
    whole = Plan(setup, case_set, list(control_players(suite).values()))
    dispatcher = CallDispatcher(whole.models, concurrency=judge.concurrency, budget=judge.budget)
    with workspace.database() as database:
        results, journal = Results(database), Journal(database)
        follow_players(workspace, database, feedback)
        known = recognise_cases(case_set, name, suite, workspace, results, lambda _: None)
        whole = recognised(whole, workspace, results, feedback.tell)
        plans = list(plans_to_check(whole.setup, whole.case_set))
        try:
            with feedback.progress(dispatcher) as listener:
                Run(whole, database, dispatcher, locks=workspace.locks, listener=listener).play(
                    lambda *_: iter(plans)
                )
        finally:
            first_ids = dict(
                zip(map(first_id, whole.case_set.cases), map(first_id, known.cases), strict=True)
            )
            for case, provider in journal.exposures(whole.setup.name):
                journal.save_exposure(name, first_ids.get(case, case), provider)
        found = list(control_findings(plans, database))
    notes += unproven(whole.setup, case_set.cases)
    return Checked(name, case_set.source, len(case_set.cases), found, notes)
