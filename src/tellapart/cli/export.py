"""tellapart export"""

from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tellapart.cli import shared
from tellapart.cli.outputs import utf8_stdout, whole_file
from tellapart.core.errors import InputError

if TYPE_CHECKING:
    from tellapart.workspace import Workspace


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    INSPECT = "inspect"
    KAGGLE = "kaggle"


def export(
    context: typer.Context,
    suite: shared.AnySuiteArgument = None,
    form: Annotated[
        Format,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="A line or a row a trial, Inspect AI's logs, or decisions as a Kaggle task.",
        ),
    ] = Format.JSONL,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH",
            help="By default stdout, the folder logs for inspect, and tellapart-decisions.py for "
            "kaggle.",
        ),
    ] = None,
    cases: Annotated[
        str | None, typer.Option(metavar="PATH", help="For kaggle: which cases, as in run.")
    ] = None,
    retired: shared.AllOption = False,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Write every trial out for other tools, or write a task for Kaggle."""
    if cases is not None and form is not Format.KAGGLE:
        raise InputError(f"--format {form} writes all that is stored. Leave out --cases.")
    if retired and form is Format.KAGGLE:
        raise InputError("A Kaggle task holds today's cases and no results. Leave out --all.")
    home = shared.find_workspace(context, workspace)
    if form is Format.KAGGLE:
        _kaggle_task(home, suite, cases, out)
    elif form is Format.INSPECT:
        _inspect_logs(home, suite, retired, out or Path("logs"))
    else:
        _trials(home, suite, retired, form, out)


def _trials(
    home: "Workspace", suite: str | None, retired: bool, form: Format, out: Path | None
) -> None:
    from tellapart.exchange.trial_export import write_csv, write_jsonl

    with home.database() as database:
        result_sets = shared.stored_result_sets(database, suite, retired)
    write = write_csv if form is Format.CSV else write_jsonl
    if out is None:
        write(result_sets, utf8_stdout())
        return
    # Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
    encoding = "utf-8-sig" if form is Format.CSV else "utf-8"
    with whole_file(out, encoding, home) as file:
        write(result_sets, file)
    shared.tell(f"Wrote {out}.")


def _kaggle_task(home: "Workspace", name: str | None, cases: str | None, out: Path | None) -> None:
    from tellapart.core.text import count
    from tellapart.exchange.kaggle import SUITE
    from tellapart.exchange.kaggle.task import NAME, task_source
    from tellapart.workspace import load_cases

    if name not in (None, SUITE):
        raise InputError(
            f"Only {SUITE} can be a Kaggle task, not {name!r}. "
            "Other suites' results go out with --format jsonl, csv or inspect."
        )
    out = out or Path(f"{NAME}.py")
    if out.suffix != ".py":
        raise InputError(f"Kaggle takes a task as one Python file, not {out}. End it with .py.")
    suite = home.suite(SUITE)
    case_set = load_cases(suite, cases, own=home.cases_folder(SUITE), root=home.root)
    with whole_file(out, home=home) as file:
        file.write(task_source(case_set.cases, suite.options))
    shared.tell(f"Wrote {out}, with {count(len(case_set.cases), 'case')} from {case_set.source}.")
    shared.tell(
        "Pushing it shares these cases and their answers with Kaggle, and running it sends the "
        "cases to each model's provider. Publishing it shows them to everyone.",
        "yellow",
    )
    shared.tell(f'To push it: kaggle benchmarks tasks push {NAME} -f "{out}"')


def _inspect_logs(home: "Workspace", suite: str | None, retired: bool, out: Path) -> None:
    if find_spec("inspect_ai") is None:
        raise InputError(
            "--format inspect needs Inspect AI, an optional extra. In tellapart's clone, run "
            'pip install ".[inspect]" or, if you use pipx, pipx inject tellapart inspect-ai.'
        )
    from tellapart.core.text import count
    from tellapart.exchange.inspect_logs import write_logs
    from tellapart.files import with_home
    from tellapart.store import Journal

    folder = with_home(out).resolve()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{out} is a file. Name a folder for the logs.")
    if home.is_protected(folder):
        raise InputError(f"{out} belongs to the workspace. Write the logs somewhere else.")
    with home.database() as database:
        result_sets = shared.stored_result_sets(database, suite, retired)
        if not result_sets:
            raise InputError("There are no results to export. Start with `tellapart run`.")
        written = write_logs(result_sets, Journal(database), folder)
    shared.tell(f"Wrote {count(written, 'log')} to {out}. They hold the cases and transcripts.")
    shared.tell(f'To open them: inspect view --log-dir "{out}"')
