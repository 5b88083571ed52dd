"""The commands that play: run, rescore and play."""

from pathlib import Path

import typer
from typer import Argument, Option

from tellapart.cli import options, terminal
from tellapart.cli.report import print_summaries
from tellapart.cli.suite_extensions import suite_options
from tellapart.core.errors import INCOMPLETE


def run(
    context: typer.Context,
    suite: str = options.SUITE,
    players: list[str] = Option(
        ...,
        "--model",
        "-m",
        metavar="PLAYER",
        help="A name from tellapart.toml, provider:model, claude-code:MODEL, codex:MODEL, "
        "gemini-cli:MODEL, local:MODEL or control:NAME, with an optional @effort. "
        "Give -m once for each player.",
    ),
    more_players: list[str] | None = Argument(None, hidden=True),
    cases: str | None = options.CASES,
    limit: int | None = Option(
        None, min=1, metavar="N", help="Only the first N cases and their twins."
    ),
    repeats: int = Option(1, min=1, metavar="N", help="Plays of each case."),
    settings: list[str] | None = options.SET,
    concurrency: int | None = options.CONCURRENCY,
    budget: float | None = options.BUDGET,
    until_clear: bool = Option(
        False, "--until-clear", help="Play shuffled cases until the verdict is settled."
    ),
    separating_only: bool = Option(
        False, "--separating-only", help="Leave out cases that separated no one."
    ),
    redo_wanted: list[str] | None = Option(
        None,
        "--redo",
        metavar="CASE",
        help="Play this case's stored trials again or, given `failed`, every failed trial. "
        "The old replies are kept.",
    ),
    dry_run: bool = Option(False, "--dry-run", help="Estimate calls and cost, and make none."),
    as_json: bool = options.JSON,
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Play what is not yet measured, then print the result."""
    from tellapart.actions import run as action
    from tellapart.report.forecast import forecast_json, print_forecast

    found = options.find_workspace(workspace)
    request = action.RunRequest(
        suite=suite,
        players=[*players, *(more_players or ())],
        options=suite_options(context, suite, settings),
        cases=cases,
        limit=limit,
        repeats=repeats,
        concurrency=concurrency,
        budget=budget,
        until_clear=until_clear,
        separating_only=separating_only,
        redo=redo_wanted or (),
    )
    if dry_run:
        lines = action.dry_run(found, request, terminal)
        if as_json:
            terminal.print_json(forecast_json(lines))
        else:
            print_forecast(terminal.console(), lines)
        return
    summary, unmeasured = action.run(found, request, terminal)
    print_summaries([summary], as_json)
    raise typer.Exit(INCOMPLETE if unmeasured else 0)


def rescore(
    context: typer.Context,
    suite: str = options.SUITE,
    settings: list[str] | None = options.SET,
    budget: float | None = options.BUDGET,
    as_json: bool = options.JSON,
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Grade stored plays under new weights, labels or a new judge. No player is called."""
    from tellapart.actions.run import rescore

    found = options.find_workspace(workspace)
    overrides = suite_options(context, suite, settings)
    summaries, unmeasured = rescore(found, suite, overrides, budget, terminal)
    print_summaries(summaries, as_json)
    raise typer.Exit(INCOMPLETE if unmeasured else 0)


def play(
    context: typer.Context,
    suite: str = options.SUITE,
    name: str = Option("me", help="You appear in the report as human:NAME."),
    case: str | None = Option(
        None, metavar="ID", help="By default, the next that you have not played."
    ),
    cases: str | None = options.CASES,
    settings: list[str] | None = options.SET,
    budget: float | None = options.BUDGET,
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Play one case yourself, and appear in the report beside the models."""
    from tellapart.actions.play import play, require_playable_by_people

    require_playable_by_people(suite)
    found = options.find_workspace(workspace)
    overrides = suite_options(context, suite, settings)
    if not play(found, suite, name, case, cases, overrides, budget, terminal):
        raise typer.Exit(INCOMPLETE)
