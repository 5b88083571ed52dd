"""Arguments and options that several commands share."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer
from typer import Argument, Option

if TYPE_CHECKING:
    from tellapart.workspace.folder import Workspace


def is_every_suite(name: str) -> bool:
    """A suite of the user's own may be called all, and keeps that name."""
    from tellapart.workspace.registry import suite_names

    return name == "all" and name not in suite_names()


def _workspace(context: typer.Context, named: Path | None) -> Path | None:
    """It may be given before the command's name or after it."""
    context.obj = named = named or context.obj
    return named


def _finite(amount: float | None) -> float | None:
    if amount is not None and not math.isfinite(amount):
        raise typer.BadParameter("it must be a number of dollars.")
    return amount


SUITE = Argument(..., help="A suite. `tellapart doctor` lists them.", metavar="SUITE")
ANY_SUITE = Argument(None, help="A suite. By default, all.", metavar="SUITE")
WORKSPACE = Option(
    None,
    "--workspace",
    callback=_workspace,
    metavar="DIR",
    help="By default TELLAPART_WORKSPACE, else the nearest folder with a tellapart.toml, "
    "else one in your user folder.",
)
CASES = Option(
    None,
    "--cases",
    metavar="PATH",
    help="A file or folder of cases, or shipped ones: samples, or samples:NAME.",
)
JSON = Option(False, "--json", help="Print JSON.")
ALL = Option(False, "--all", help="Include earlier sittings, and cases since edited or removed.")
CONCURRENCY = Option(None, min=1, max=1000, metavar="N", help="Calls at once to each provider.")
BUDGET = Option(
    None, min=0, metavar="USD", callback=_finite, help="Stop once this command has spent this much."
)
SET = Option(
    None, "--set", metavar="KEY=VALUE", help="Set any option of the suite. It can be repeated."
)
HTML = Option(
    None, "--html", metavar="FILE", help="Write the report as one page, private without --share."
)
MARKDOWN = Option(
    None, "--markdown", metavar="FILE", help="Write aggregates only, for an article. - is stdout."
)
CHARTS = Option(None, "--charts", metavar="DIR", help="Write each chart there, as SVG and PNG.")
SHARE = Option(
    False, "--share", help="Leave cases and transcripts out of the HTML report and the charts."
)


def as_typed(given: Mapping[str, Sequence[object] | bool | None]) -> list[str]:
    """The words that give these options again. A flag has a bool, and any other its values."""
    words = []
    for option, values in given.items():
        if isinstance(values, bool):
            words += [option] * values
        else:
            words += [word for value in values or () for word in (option, str(value))]
    return words


def find_workspace(named: Path | None) -> "Workspace":
    from tellapart.workspace.folder import Workspace

    return Workspace.find(named)
