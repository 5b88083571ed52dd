"""The commands draft and accept."""

from typing import Annotated

import typer

from tellapart.cli import options, terminal
from tellapart.core.errors import InputError


def draft(
    context: typer.Context,
    suite: options.AnySuiteArgument = None,
    idea: Annotated[
        str | None,
        typer.Argument(metavar="IDEA", help="In quotes, in the language of the cases."),
    ] = None,
    player: Annotated[
        str | None, typer.Option("--model", "-m", metavar="PLAYER", help="Who drafts.")
    ] = None,
    budget: options.BudgetOption = None,
    workspace: options.WorkspaceOption = None,
) -> None:
    """Have a model draft cases from your idea. Without one, list the drafts that wait."""
    from tellapart.actions.draft import draft, waiting_drafts
    from tellapart.report.tables import TextTable
    from tellapart.report.terminal import print_table

    usage = 'tellapart draft SUITE -m PLAYER "IDEA"'
    if suite and player and idea and idea.strip():
        found = options.find_workspace(context, workspace)
        raise typer.Exit(draft(found, suite, player, idea, budget, terminal))
    if idea is not None or player is not None:
        raise InputError(f"Give a suite, a model and an idea: {usage}")
    drafts = waiting_drafts(options.find_workspace(context, workspace), suite)
    rows = [[name, path.stem, str(path)] for name, path in drafts]
    print_table(terminal.console(), TextTable("", ["Suite", "Draft", "File"], rows, labels=3))
    terminal.tell(
        "Read and edit a file, then: tellapart accept SUITE DRAFT. To reject one, delete it."
        if rows
        else f"No drafts wait. Make one: {usage}"
    )


def accept(
    context: typer.Context,
    suite: options.SuiteArgument,
    name: Annotated[str, typer.Argument(metavar="DRAFT", help="As `tellapart draft` lists it.")],
    workspace: options.WorkspaceOption = None,
) -> None:
    """Validate a draft again, and move it among your own cases. Nothing is overwritten."""
    from tellapart.actions.draft import accept

    accept(options.find_workspace(context, workspace), suite, name, terminal)
