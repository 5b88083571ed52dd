"""tellapart check"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from tellapart.cli import shared
from tellapart.core.errors import InputError

if TYPE_CHECKING:
    from tellapart.analysis.control_checks import Checked
    from tellapart.runner.dispatcher import CallDispatcher
    from tellapart.runner.plan import Plan
    from tellapart.workspace import Workspace


def check(
    context: typer.Context,
    suite: shared.AnySuiteArgument = None,
    cases: shared.CasesOption = None,
    host: Annotated[
        str | None,
        typer.Option(metavar="PLAYER", help="Measure this host on the cases' probes instead."),
    ] = None,
    kick: Annotated[
        str | None,
        typer.Option(metavar="NAME", help='For blocks: only draw a kick, such as "T 0>1 4".'),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="With --host, only the first N cases with probes."),
    ] = None,
    concurrency: shared.ConcurrencyOption = None,
    budget: shared.BudgetOption = None,
    as_json: shared.JsonOption = False,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Validate cases, and prove the grader with scripted players. Only --host makes calls."""
    from tellapart.report.control_checks import print_checked
    from tellapart.workspace import suite_names
    from tellapart.workspace.cases import NoCases

    if cases is not None and not suite:
        raise InputError("Say which suite the cases are for: tellapart check SUITE --cases PATH.")
    if host is None and (limit, concurrency, budget) != (None, None, None):
        raise InputError("--limit, --concurrency and --budget go with --host PLAYER.")
    if kick is not None:
        from tellapart.suites.blocks.kicks import draw_kick

        print(draw_kick(kick))
        return
    home = shared.find_workspace(context, workspace)
    if host is not None:
        from tellapart.analysis.calibration import HOST
        from tellapart.runner.calibration import plan_calibration
        from tellapart.runner.dispatcher import CallDispatcher

        if not suite:
            raise InputError(
                "Say which suite the host is for: tellapart check SUITE --host PLAYER."
            )
        plan = plan_calibration(home, suite, HOST, host, cases, limit)
        dispatcher = CallDispatcher(plan.models, concurrency=concurrency, budget=budget)
        raise typer.Exit(_check_host(home, suite, plan, dispatcher, as_json))
    names = [suite] if suite else suite_names()
    checked = []
    for name in shared.playable(names, insist=bool(suite)):
        try:
            checked.append(check_suite(home, name, cases))
        except NoCases as lack:
            if suite:
                raise
            shared.tell(f"Leaving out the suite {name}. {lack}")
    ok = all(each.ok for each in checked)
    if as_json:
        suites = [
            {
                "suite": each.suite,
                "source": each.source,
                "cases": each.cases,
                "ok": each.ok,
                "controls": [{**asdict(found), "ok": found.ok} for found in each.findings],
            }
            for each in checked
        ]
        shared.print_json({"ok": ok, "suites": suites})
    else:
        for each in checked:
            print_checked(shared.console(), each)
    if not ok:
        raise typer.Exit(shared.CHECK_FAILED)


def _check_host(
    home: "Workspace", suite: str, plan: "Plan", dispatcher: "CallDispatcher", as_json: bool
) -> int:
    """Returns the exit status."""
    from tellapart.analysis.calibration import HOST, calibration_of
    from tellapart.cli.progress import watching
    from tellapart.report.calibration import calibration_json, print_calibration
    from tellapart.runner.calibration import pass_on_exposures
    from tellapart.runner.run import Run
    from tellapart.store import Journal, Results

    [participant] = plan.players
    with home.database() as database:
        try:
            with watching(dispatcher) as listener:
                Run(plan, database, dispatcher, locks=home.locks, listener=listener).play()
        finally:
            pass_on_exposures(plan, suite, Journal(database))
        keys = [slot.case for slot in plan.trial_ids(participant)]
        calibration = calibration_of(
            Results(database), plan.setup.stored, HOST, participant.info, keys
        )
    ok = calibration.fitness in ("fit", "weak")
    source = plan.case_set.source
    if as_json:
        found = calibration_json(calibration)
        shared.print_json({"ok": ok, "suite": suite, "source": source, HOST: found})
    else:
        print_calibration(shared.console(), calibration, source)
    if calibration.fitness == "incomplete":
        return shared.INCOMPLETE
    return 0 if ok else shared.CHECK_FAILED


def check_suite(home: "Workspace", name: str, cases: str | None) -> "Checked":
    from tellapart.analysis.control_checks import Checked, Finding, findings
    from tellapart.analysis.result_set import load_result_sets
    from tellapart.analysis.summary import summarise
    from tellapart.cli.progress import watching
    from tellapart.runner.controls import control_ranges, play_controls
    from tellapart.store import Database, Journal, Results
    from tellapart.workspace import load_cases

    suite = home.suite(name)
    case_set = load_cases(
        suite, cases, own=home.cases_folder(name), root=home.root, all_samples=True
    )
    ranges = control_ranges(suite, case_set)
    found = [Finding("reference", claim, ok, 1, 1) for claim, ok in suite.self_checks().items()]
    with Database(None) as database, watching() as listener:
        play_controls(name, suite, case_set, database, listener, to_check=True)
        for result_set in load_result_sets(Results(database)):
            found += findings(summarise(result_set), ranges, Journal(database))
    return Checked(name, case_set.source, len(case_set.cases), found)
