"""check and demo: play a suite's controls to prove its grader, or measure a model in a role."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tellapart.actions.catch_up import follow_players
from tellapart.actions.report import ReportForms
from tellapart.actions.stored_results import stored_results
from tellapart.actions.user_output import Feedback
from tellapart.analysis.calibration import Calibration, calibration_of
from tellapart.analysis.control_checks import Checked, Finding, findings
from tellapart.analysis.loading import load_result_sets
from tellapart.analysis.summary import summarise
from tellapart.core.cases import CaseSet
from tellapart.core.messages import Json
from tellapart.core.players import CONTROL
from tellapart.core.suite import CalibrationSuite, Suite
from tellapart.runner.build_plan import pass_on_exposures, plan_calibration, require_runnable
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.participants import MissingRole, control_players, scripted_roles
from tellapart.runner.plan import Plan
from tellapart.runner.renames import recognised
from tellapart.runner.renames.cases import recognise_cases
from tellapart.runner.run import ProgressListener, Run
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Database, Journal, Results
from tellapart.workspace.cases import NoCases, generated_cases, load_samples
from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import BrokenSuite, suite_names, suite_type

# Fixed, so that a check that passes today passes tomorrow.
_SEED = "controls"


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
        _play_controls(name, suite, case_set, database, listener, to_check=True)
        for result_set in load_result_sets(Results(database)):
            found += findings(summarise(result_set), ranges, Journal(database))
    return Checked(name, case_set.source, len(case_set.cases), found)


def demo(only: str | None, forms: ReportForms, feedback: Feedback) -> None:
    forms.check()
    with Database(None) as database:
        for name in playable([only] if only else suite_names(), feedback, insist=bool(only)):
            kind = suite_type(name)
            suite = kind(kind.options_type(**kind.demo_options))
            if kind.demo_controls:
                suite.controls = [c for c in suite.controls if c.name in kind.demo_controls]
            if not (suite.samples or suite.generates_cases):
                feedback.tell(f"Leaving out the suite {name}. It ships no sample cases.")
                continue
            cases = load_samples(suite) if suite.samples else generated_cases(suite, _SEED)
            try:
                with feedback.progress() as listener:
                    _play_controls(name, suite, cases, database, listener, to_check=False)
            except MissingRole as missing:
                feedback.tell(f"Leaving out the suite {name}. {missing}")
        forms.write(stored_results(database, None)[::-1], Journal(database), feedback)


def check_role(
    workspace: Workspace,
    suite: str,
    role: str,
    player: str,
    cases: str | None,
    limit: int | None,
    concurrency: int | None,
    budget: float | None,
    feedback: Feedback,
) -> tuple[Calibration, str]:
    """Returns the result, and where its cases came from."""
    plan = plan_calibration(workspace, suite, role, player, cases, limit)
    dispatcher = CallDispatcher(plan.models, concurrency=concurrency, budget=budget)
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
        found = calibration_of(results, setup.stored, role, model.info, probes)
    assert isinstance(setup.suite, CalibrationSuite)
    return replace(found, figure_names=setup.suite.figure_names), plan.case_set.source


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


def _play_controls(
    name: str,
    suite: Suite[Any],
    case_set: CaseSet,
    database: Database,
    listener: ProgressListener,
    *,
    to_check: bool,
) -> None:
    """With `to_check`, those that answer by chance are repeated until their range applies."""
    for role, declared in suite.roles.items():
        if suite.controls and declared.required and not declared.control:
            raise MissingRole(
                f"{name} has no scripted {role}, so its controls cannot play for free. "
                f"Play them with: tellapart run {name} -m control:NAME --{role} PLAYER"
            )
    setup = SuiteSetup(name, suite, scripted_roles(suite), _SEED)
    for player in control_players(suite).values():
        assert player.control
        repeats = math.ceil(player.control.least_trials / len(case_set.cases)) if to_check else 1
        Run(Plan(setup, case_set, [player], repeats), database, listener=listener).play()
