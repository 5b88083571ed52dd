"""Arguments and options that several commands share."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from tellapart.workspace import Workspace


def _finite(amount: float | None) -> float | None:
    if amount is not None and not math.isfinite(amount):
        raise typer.BadParameter("it must be a number of dollars.")
    return amount


SuiteArgument = Annotated[
    str, typer.Argument(help="A suite. `tellapart doctor` lists them.", metavar="SUITE")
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
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Set any option of the suite. It can be repeated."
    ),
]
HtmlOption = Annotated[
    Path | None,
    typer.Option(
        "--html", metavar="FILE", help="Write the report as one page, private without --share."
    ),
]
MarkdownOption = Annotated[
    Path | None,
    typer.Option(
        "--markdown", metavar="FILE", help="Write aggregates only, for an article. - is stdout."
    ),
]
ShareOption = Annotated[
    bool, typer.Option("--share", help="Leave cases and transcripts out of the HTML report.")
]


def find_workspace(context: typer.Context, named: Path | None) -> "Workspace":
    from tellapart.workspace import Workspace

    return Workspace.find(named or context.obj)
