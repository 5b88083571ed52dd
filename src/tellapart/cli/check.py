"""The command check."""

from pathlib import Path

import typer
from typer import Option

from tellapart.cli import options, terminal
from tellapart.cli.suite_extensions import given_flags, role_names, suite_options
from tellapart.core.errors import CHECK_FAILED, INCOMPLETE, InputError


def check(
    context: typer.Context,
    suite: str | None = options.ANY_SUITE,
    cases: str | None = options.CASES,
    settings: list[str] | None = options.SET,
    limit: int | None = Option(
        None, min=1, metavar="N", help="To measure a role: only the first N cases with probes."
    ),
    concurrency: int | None = options.CONCURRENCY,
    budget: float | None = options.BUDGET,
    as_json: bool = options.JSON,
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Validate cases, and prove the grader with scripted players. Only measuring a role costs."""
    from tellapart.actions.check import check_role, check_suites
    from tellapart.report.calibration import calibration_json, print_calibration
    from tellapart.report.control_checks import checks_json, print_checked

    flags = given_flags(context)
    if (cases is not None or flags or settings) and not suite:
        raise InputError("Say which suite these options are for: tellapart check SUITE ...")
    found = options.find_workspace(workspace)
    if suite and (roles := [name for name in flags if name in role_names()]):
        role, player = roles[0], str(flags[roles[0]])
        if len(flags) > 1 or settings:
            raise InputError(f"--{role} is measured alone. Leave out the suite's other options.")
        calibration, source = check_role(
            found, suite, role, player, cases, limit, concurrency, budget, terminal
        )
        ok = calibration.is_usable
        if as_json:
            figures = calibration_json(calibration)
            terminal.print_json({"ok": ok, "suite": suite, "source": source, role: figures})
        else:
            print_calibration(terminal.console(), calibration, source)
        if calibration.fitness == "incomplete":
            raise typer.Exit(INCOMPLETE)
    elif (limit, concurrency, budget) != (None, None, None):
        raise InputError("--limit, --concurrency and --budget go with a role's flag. See --help.")
    else:
        overrides = suite_options(context, suite, settings) if suite else {}
        checked = list(check_suites(found, suite, cases, overrides, terminal))
        ok = all(each.ok for each in checked)
        if as_json:
            terminal.print_json(checks_json(checked))
        for each in () if as_json else checked:
            print_checked(terminal.console(), each)
    raise typer.Exit(0 if ok else CHECK_FAILED)
