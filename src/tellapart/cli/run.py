"""The commands that play: run, rescore and play."""

from typing import Annotated

import typer

from tellapart.cli import options, terminal
from tellapart.cli.report import print_summaries
from tellapart.cli.suite_extensions import suite_options
from tellapart.core.errors import INCOMPLETE


def run(
    context: typer.Context,
    suite: options.SuiteArgument,
    players: Annotated[
        list[str],
        typer.Option(
            "--model",
            "-m",
            metavar="PLAYER",
            help="A name from tellapart.toml, provider:model, claude-code:MODEL, codex:MODEL, "
            "gemini-cli:MODEL, local:MODEL or control:NAME, with an optional @effort. "
            "Give -m once for each player.",
        ),
    ],
    more_players: Annotated[list[str] | None, typer.Argument(hidden=True)] = None,
    cases: options.CasesOption = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the first N cases and their twins.")
    ] = None,
    repeats: Annotated[int, typer.Option(min=1, metavar="N", help="Plays of each case.")] = 1,
    settings: options.SetOption = None,
    concurrency: options.ConcurrencyOption = None,
    budget: options.BudgetOption = None,
    until_clear: Annotated[
        bool,
        typer.Option("--until-clear", help="Play shuffled cases until the verdict is settled."),
    ] = False,
    separating_only: Annotated[
        bool, typer.Option("--separating-only", help="Leave out cases that separated no one.")
    ] = False,
    redo_wanted: Annotated[
        list[str] | None,
        typer.Option(
            "--redo",
            metavar="CASE",
            help="Play this case's stored trials again or, given `failed`, every failed trial. "
            "The old replies are kept.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Estimate calls and cost, and make none.")
    ] = False,
    as_json: options.JsonOption = False,
    workspace: options.WorkspaceOption = None,
) -> None:
    """Play what is not yet measured, then print the result."""
    from tellapart.actions import run as action
    from tellapart.analysis.summary import summarise
    from tellapart.report.forecast import forecast_json, print_forecast

    found = options.find_workspace(context, workspace)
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
    result_set, unmeasured = action.run(found, request, terminal)
    print_summaries([summarise(result_set)], as_json)
    raise typer.Exit(INCOMPLETE if unmeasured else 0)


def rescore(
    context: typer.Context,
    suite: options.SuiteArgument,
    settings: options.SetOption = None,
    budget: options.BudgetOption = None,
    as_json: options.JsonOption = False,
    workspace: options.WorkspaceOption = None,
) -> None:
    """Grade stored plays under new weights, labels or a new judge. No player is called."""
    from tellapart.actions.run import rescore
    from tellapart.analysis.summary import summarise

    found = options.find_workspace(context, workspace)
    overrides = suite_options(context, suite, settings)
    result_sets, unmeasured = rescore(found, suite, overrides, budget, terminal)
    print_summaries([summarise(each) for each in result_sets], as_json)
    raise typer.Exit(INCOMPLETE if unmeasured else 0)


def play(
    context: typer.Context,
    suite: options.SuiteArgument,
    name: Annotated[str, typer.Option(help="You appear in the report as human:NAME.")] = "me",
    case: Annotated[
        str | None,
        typer.Option(metavar="ID", help="By default, the next that you have not played."),
    ] = None,
    cases: options.CasesOption = None,
    settings: options.SetOption = None,
    budget: options.BudgetOption = None,
    workspace: options.WorkspaceOption = None,
) -> None:
    """Play one case yourself, and appear in the report beside the models."""
    from tellapart.actions.play import play, require_playable_by_people

    require_playable_by_people(suite)
    found = options.find_workspace(context, workspace)
    overrides = suite_options(context, suite, settings)
    if not play(found, suite, name, case, cases, overrides, budget, terminal):
        raise typer.Exit(INCOMPLETE)
