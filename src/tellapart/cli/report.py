"""The commands that show results: report and demo."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Argument, Option

from tellapart.cli import options, terminal

if TYPE_CHECKING:
    from tellapart.analysis.summary import Summary

_WHAT_IT_IS = (
    "tellapart is a workbench for your own private benchmark of language models.\n"
    "It says which model is better and which to pay for, or that it cannot tell yet."
)


def report(
    suite: str | None = options.ANY_SUITE,
    players: list[str] | None = Option(
        None,
        "--model",
        "-m",
        metavar="PLAYER",
        help="Show only this player. It can be repeated, and changes no verdict.",
    ),
    more_players: list[str] | None = Argument(None, hidden=True),
    as_json: bool = options.JSON,
    html: Path | None = options.HTML,
    markdown: Path | None = options.MARKDOWN,
    charts: Path | None = options.CHARTS,
    share: bool = options.SHARE,
    retired: bool = options.ALL,
    judges: bool = Option(False, "--judges", help="Show where earlier judges disagree."),
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Show everything stored, and which player is better."""
    from tellapart.actions.report import ReportForms, report
    from tellapart.core.errors import InputError

    show = partial(print_summaries, as_json=as_json, with_overview=True)
    if more_players and not players:
        raise InputError(f"report takes one suite. To show a player, add -m {more_players[0]}.")
    players = [*(players or ()), *(more_players or ())]
    named = [workspace] if workspace else []
    given = options.as_typed(
        {"-m": players, "--all": retired, "--judges": judges, "--workspace": named}
    )
    command = ["report", *filter(None, [suite]), *given]
    forms = ReportForms(show, html, markdown, share, as_json, charts, command)
    report(options.find_workspace(workspace), suite, retired, judges, forms, terminal, players)


def demo(
    only: str | None = options.ANY_SUITE,
    out: Path = Option(
        Path("tellapart-demo.html"),
        "--out",
        "--html",
        metavar="FILE",
        help="Where the HTML report goes.",
    ),
    markdown: Path | None = options.MARKDOWN,
    charts: Path | None = options.CHARTS,
    share: bool = options.SHARE,
) -> None:
    """Play every suite with scripted players. It needs no key, network or workspace."""
    from tellapart.actions.demo import demo
    from tellapart.actions.report import ReportForms

    command = ["demo", *filter(None, [only])]
    forms = ReportForms(_print_demo, out, markdown, share, charts=charts, command=command)
    forms.check()
    terminal.tell(_WHAT_IT_IS)
    demo(only, forms, terminal)
    terminal.tell(
        "\nThese players are scripts, not models, and nothing was spent. "
        "To compare real ones: tellapart run --help"
    )


def _print_demo(summaries: Sequence["Summary"]) -> None:
    from tellapart.analysis.overview import opening_overview
    from tellapart.report.terminal import print_answers

    if overview := opening_overview(summaries):
        print_answers(terminal.console(), overview)
    else:
        print_summaries(summaries, brief=True)


def print_summaries(
    summaries: Sequence["Summary"],
    as_json: bool = False,
    brief: bool = False,
    with_overview: bool = False,
) -> None:
    from tellapart.analysis.overview import opening_overview
    from tellapart.report.as_json import summary_json
    from tellapart.report.terminal import print_overview, print_summary

    if as_json:
        terminal.print_json({"suites": [summary_json(summary) for summary in summaries]})
        return
    if with_overview and (overview := opening_overview(summaries)):
        print_overview(terminal.console(), overview)
    for summary in summaries:
        print_summary(terminal.console(), summary, brief=brief)
