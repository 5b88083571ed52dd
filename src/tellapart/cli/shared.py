"""Options, exit statuses and output that several commands share."""

import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tellapart.core.errors import InputError

if TYPE_CHECKING:
    from rich.console import Console

    from tellapart.analysis.result_set import ResultSet
    from tellapart.store import Database
    from tellapart.workspace import Workspace

CHECK_FAILED = 1
BAD_INPUT = 2
INCOMPLETE = 3
_WIDTH_OF_A_FILE = 160


def _finite(amount: float | None) -> float | None:
    if amount is not None and not math.isfinite(amount):
        raise typer.BadParameter("it must be a number of dollars.")
    return amount


SuiteArgument = Annotated[
    str, typer.Argument(help="A suite, such as decisions or lateral.", metavar="SUITE")
]
AnySuiteArgument = Annotated[
    str | None, typer.Argument(help="A suite. By default, all.", metavar="SUITE")
]
WorkspaceOption = Annotated[
    Path | None,
    typer.Option(
        "--workspace",
        metavar="DIR",
        help="By default TELLAPART_WORKSPACE, else the nearest folder with a tellapart.toml, "
        "else one in your user folder.",
    ),
]
CasesOption = Annotated[
    str | None,
    typer.Option(
        "--cases",
        metavar="PATH",
        help="A file or folder of cases, or shipped ones: samples, or samples:NAME.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
AllOption = Annotated[
    bool, typer.Option("--all", help="Include results of cases since edited or removed.")
]
ConcurrencyOption = Annotated[
    int | None, typer.Option(min=1, max=1000, metavar="N", help="Calls at once to each provider.")
]
BudgetOption = Annotated[
    float | None,
    typer.Option(
        min=0, metavar="USD", callback=_finite, help="Stop once this command has spent this much."
    ),
]
HostOption = Annotated[
    str | None, typer.Option(metavar="PLAYER", help="For lateral: who answers the questions.")
]
JudgeOption = Annotated[
    str | None,
    typer.Option(metavar="PLAYER", help="For lateral: who credits facts. At first, the host."),
]
MaxTurnsOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="For lateral: turns a game. By default, 100.")
]
ShowProgressOption = Annotated[
    bool | None,
    typer.Option("--show-progress", help="For lateral: tell the solver how many facts it has."),
]
ColdGuessOption = Annotated[
    bool | None,
    typer.Option("--cold-guess", help="For lateral: test whether a puzzle is already known."),
]


def find_workspace(context: typer.Context, named: Path | None) -> "Workspace":
    from tellapart.workspace import Workspace

    return Workspace.find(named or context.obj)


def stored_result_sets(database: "Database", suite: str | None, retired: bool) -> list["ResultSet"]:
    """The suite need not be installed any more, but a mistyped name is refused."""
    from tellapart.analysis.result_set import load_result_sets
    from tellapart.store import Results
    from tellapart.workspace import suite_type

    result_sets = load_result_sets(Results(database), suite, retired=retired)
    if suite and not result_sets:
        suite_type(suite)
    return result_sets


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, width=None if is_terminal else _WIDTH_OF_A_FILE, highlight=False)


def tell(message: str, style: str = "") -> None:
    """Says something that is not a result, on stderr."""
    from tellapart.report.terminal import say

    say(console(stderr=True), message, style)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def playable(names: list[str], *, insist: bool) -> Iterator[str]:
    """The suites that this machine can play. It says why of the others or, to `insist`, stops."""
    from tellapart.workspace.registry import BrokenSuite, suite_type

    for name in names:
        try:
            kind = suite_type(name)
        except BrokenSuite as fault:
            if insist:
                raise
            tell(str(fault), "yellow")
            continue
        if not (lack := kind(kind.options_type()).missing_requirement()):
            yield name
        elif insist:
            raise InputError(f"The suite {name} cannot run here. {lack}")
        else:
            tell(f"Leaving out the suite {name}. {lack}")
