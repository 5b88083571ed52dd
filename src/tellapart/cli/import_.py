"""tellapart import"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tellapart.cli import shared
from tellapart.core.errors import InputError

if TYPE_CHECKING:
    from tellapart.exchange.kaggle.run_files import KaggleRun


def import_(
    context: typer.Context,
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, or folders that hold them.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="For puzzles: a new YAML file. By default, one in cases/lateral."
        ),
    ] = None,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Read Kaggle run files as results, or published puzzle sets as lateral cases."""
    from tellapart.exchange import kaggle
    from tellapart.exchange.kaggle.filing import Filing
    from tellapart.exchange.kaggle.run_files import SUFFIX, run_files
    from tellapart.exchange.puzzles import KNOWN, read_puzzle_sets
    from tellapart.exchange.puzzles_import import SUITE, import_puzzles
    from tellapart.files import with_home
    from tellapart.report.terminal import say

    if len(paths) > 1 and paths[0] in (SUITE, kaggle.SUITE):
        paths = paths[1:]
    sets, files = [], []
    for path in (with_home(Path(each)) for each in paths):
        found_files = run_files(path)
        found_sets = [] if found_files == [path] else read_puzzle_sets(path)
        if not found_files and not found_sets:
            raise InputError(
                f"{path} holds nothing that import knows. It reads Kaggle's *{SUFFIX}, {KNOWN}. "
                "Your own case files need no import: give them to --cases."
            )
        sets += found_sets
        files += found_files
    if out and not sets:
        raise InputError("--out is for puzzles, and runs go into the workspace. Leave it out.")
    runs = _read_runs(files, is_all=not sets)
    home = shared.find_workspace(context, workspace)
    if sets:
        for sentence in import_puzzles(sets, home, out and with_home(out).resolve()):
            say(shared.console(), sentence)
        shared.tell("These puzzles are public, so models may know their solutions.", "dim")
    if runs:
        with home.database() as database:
            for run in runs:
                for sentence in Filing(run, home, database).file():
                    say(shared.console(), sentence)


def _read_runs(files: list[Path], *, is_all: bool) -> list["KaggleRun"]:
    """Oldest first. Runs of other tasks are passed over, unless there is nothing else."""
    from tellapart.core.text import count
    from tellapart.exchange.kaggle.run_files import ForeignRun, read_run

    runs, foreign = [], []
    for file in files:
        try:
            runs.append(read_run(file))
        except ForeignRun as error:
            foreign.append(error)
    if foreign and is_all and not runs:
        raise foreign[0]
    if foreign:
        shared.tell(f"Passed over {count(len(foreign), 'file')}. {foreign[0]}", "yellow")
    return sorted(runs, key=lambda run: run.started_at)
