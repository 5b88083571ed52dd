"""The arguments of `mine`. Its work is imported only when it runs."""

import math
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tellapart.plugin import CommandContext, CommandLine, Flag, InputError
from tellapart.suites.fixes.cases import DEFAULT_SECONDS, MAX_SECONDS


def mine(
    context: CommandContext,
    repo: Annotated[Path, Argument(metavar="REPO", help="Your git repository. It is only read.")],
    test: Annotated[
        str,
        Option(
            metavar="COMMAND",
            help="Runs the tests. {tests} stands for a commit's test files, and {junit} for the "
            "path of a JUnit report, which tells tests apart.",
        ),
    ],
    tests: Annotated[
        list[str] | None,
        Option(metavar="GLOB", help="The test files, in place of the usual conventions."),
    ] = None,
    mount: Annotated[
        list[Path] | None,
        Option(metavar="DIR", help="What the tests need, such as .venv. It is shown read-only."),
    ] = None,
    image: Annotated[
        str | None, Option(metavar="NAME", help="Run the tests in this Docker or Podman image.")
    ] = None,
    limit: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop at the N newest cases.")
    ] = None,
    timeout: Annotated[
        int, Option(min=1, max=MAX_SECONDS, metavar="SECONDS", help="For one run of the tests.")
    ] = DEFAULT_SECONDS,
    player: Annotated[
        str | None,
        Option("--model", "-m", metavar="PLAYER", help="Rewrites each task as a fair bug report."),
    ] = None,
    budget: Annotated[
        float | None, Option(min=0, metavar="USD", help="With -m: start no call after this cost.")
    ] = None,
    again: Annotated[
        bool,
        Option("--again", help="Retry dropped commits and deleted cases; with -m, rewrite anew."),
    ] = False,
    keep_going: Annotated[
        bool, Option("--keep-going", help="Go on when the tests fail on ten fixes in a row.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Write cases for the fixes suite from a git history. It resumes, and adds only new commits."""
    from tellapart.suites.fixes.mining import action, settings

    if budget is not None and not math.isfinite(budget):
        raise InputError("--budget must be a number of dollars.")
    template = settings.template_case(context, repo, test, tests or [], mount or [], image, timeout)
    action.mine(
        context, template, action.Request(limit, player, budget, again, keep_going, as_json)
    )


COMMAND_LINE = CommandLine(
    commands=[mine],
    flags=[
        Flag(
            "show_tests", "put the commit's tests in the player's folder", commands=["run", "check"]
        )
    ],
)
