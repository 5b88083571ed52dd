"""The commands draft and accept."""

from pathlib import Path

import typer
from typer import Argument, Option

from tellapart.cli import options, terminal
from tellapart.core.errors import InputError


def draft(
    suite: str | None = options.ANY_SUITE,
    idea: str | None = Argument(
        None, metavar="IDEA", help="In quotes, in the language of the cases."
    ),
    player: str | None = Option(None, "--model", "-m", metavar="PLAYER", help="Who drafts."),
    budget: float | None = options.BUDGET,
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Have a model draft cases from your idea. Without one, list the drafts that wait."""
    from tellapart.actions.draft import draft, waiting_drafts
    from tellapart.report.tables import TextTable
    from tellapart.report.terminal import print_table

    usage = 'tellapart draft SUITE -m PLAYER "IDEA"'
    if suite and player and idea and idea.strip():
        found = options.find_workspace(workspace)
        raise typer.Exit(draft(found, suite, player, idea, budget, terminal))
    if idea is not None or player is not None:
        raise InputError(f"Give a suite, a model and an idea: {usage}")
    drafts = waiting_drafts(options.find_workspace(workspace), suite)
    rows = [[name, path.stem, str(path)] for name, path in drafts]
    print_table(terminal.console(), TextTable("", ["Suite", "Draft", "File"], rows, labels=3))
    terminal.tell(
        "Read and edit a file, then: tellapart accept SUITE DRAFT. To reject one, delete it."
        if rows
        else f"No drafts wait. Make one: {usage}"
    )


def accept(
    suite: str = options.SUITE,
    name: str = Argument(..., metavar="DRAFT", help="As `tellapart draft` lists it."),
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Validate a draft again, and move it among your own cases. Nothing is overwritten."""
    from tellapart.actions.draft import accept

    accept(options.find_workspace(workspace), suite, name, terminal)
