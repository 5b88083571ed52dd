"""The commands export and import."""

from pathlib import Path
from typing import Annotated

import typer

from tellapart.cli import options
from tellapart.cli.suite_extensions import command_context


def export(
    context: typer.Context,
    suite: options.AnySuiteArgument = None,
    form: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="jsonl or csv, with a line a trial; inspect, for Inspect AI's logs; or one below.",
        ),
    ] = "jsonl",
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="By default stdout, or the folder logs for inspect."),
    ] = None,
    cases: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="For a suite's format: which cases, as in run."),
    ] = None,
    retired: options.AllOption = False,
    workspace: options.WorkspaceOption = None,
) -> None:
    """Write every trial out for other tools, or a suite's cases as a task for one."""
    from tellapart.actions.export import export

    export(command_context(context, workspace), suite, form.lower(), out, cases, retired)


def import_(
    context: typer.Context,
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, or folders that hold them.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For cases: a new file. By default, one under cases/."),
    ] = None,
    workspace: options.WorkspaceOption = None,
) -> None:
    """Read another tool's runs as results, or a published set as cases."""
    from tellapart.actions.import_ import import_paths

    import_paths(command_context(context, workspace), paths, out)
