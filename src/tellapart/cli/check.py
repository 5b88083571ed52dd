"""The command check."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer
from typer import Option

from tellapart.cli import options, terminal
from tellapart.cli.suite_extensions import given_flags, role_names, suite_options
from tellapart.core.errors import CHECK_FAILED, INCOMPLETE, InputError

if TYPE_CHECKING:
    from tellapart.analysis.control_checks import Checked


def check(
    context: typer.Context,
    suite: str | None = options.ANY_SUITE,
    cases: str | None = options.CASES,
    settings: list[str] | None = options.SET,
    limit: int | None = Option(
        None, min=1, metavar="N", help="To try a role: only the first N cases that can test it."
    ),
    concurrency: int | None = options.CONCURRENCY,
    budget: float | None = options.BUDGET,
    as_json: bool = options.JSON,
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Validate cases, and prove the grader with scripted players. Only trying a role costs."""
    from tellapart.actions.check import check_suites
    from tellapart.actions.check_role import RoleCheck, check_role, check_with_judge
    from tellapart.report.calibration import calibration_json, print_calibration
    from tellapart.workspace.registry import suite_type

    flags = given_flags(context)
    if (cases is not None or flags or settings) and not suite:
        raise InputError("Say which suite these options are for: tellapart check SUITE ...")
    found = options.find_workspace(workspace)
    if not (suite and (roles := [name for name in flags if name in role_names()])):
        if (limit, concurrency, budget) != (None, None, None):
            raise InputError(
                "--limit, --concurrency and --budget go with a role's flag. See --help."
            )
        overrides = suite_options(context, suite, settings) if suite else {}
        checked = list(check_suites(found, suite, cases, overrides, terminal))
        raise typer.Exit(_print_checked(checked, as_json))
    role = roles[0]
    if len(flags) > 1 or settings:
        raise InputError(f"--{role} is measured alone. Leave out the suite's other options.")
    wanted = RoleCheck(role, str(flags[role]), limit, concurrency, budget)
    declared = suite_type(suite).roles.get(role)
    if declared and declared.stage == "examine" and not declared.calibration:
        checked = [check_with_judge(found, suite, cases, wanted, terminal)]
        status = _print_checked(checked, as_json)
        raise typer.Exit(INCOMPLETE if checked[0].is_incomplete else status)
    calibration, source = check_role(found, suite, cases, wanted, terminal)
    ok = calibration.is_usable
    if as_json:
        figures = calibration_json(calibration)
        terminal.print_json({"ok": ok, "suite": suite, "source": source, role: figures})
    else:
        print_calibration(terminal.console(), calibration, source)
    raise typer.Exit(
        INCOMPLETE if calibration.fitness == "incomplete" else 0 if ok else CHECK_FAILED
    )


def _print_checked(checked: "Sequence[Checked]", as_json: bool) -> int:
    """Returns the exit status."""
    from tellapart.report.control_checks import checks_json, print_checked

    if as_json:
        terminal.print_json(checks_json(checked))
    for each in () if as_json else checked:
        print_checked(terminal.console(), each)
    return 0 if all(each.ok for each in checked) else CHECK_FAILED
