"""The commands that show results: report and demo."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Option

from tellapart.cli import options, terminal

if TYPE_CHECKING:
    from tellapart.analysis.summary import Summary


def report(
    suite: str | None = options.ANY_SUITE,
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

    show = partial(print_summaries, as_json=as_json, with_overview=True)
    given = {"--all": retired, "--judges": judges, "--workspace": [workspace] if workspace else ()}
    command = ["report", *filter(None, [suite]), *options.as_typed(given)]
    forms = ReportForms(show, html, markdown, share, as_json, charts, command)
    report(options.find_workspace(workspace), suite, retired, judges, forms, terminal)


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

    show, command = partial(print_summaries, brief=True), ["demo", *filter(None, [only])]
    demo(only, ReportForms(show, out, markdown, share, charts=charts, command=command), terminal)
    terminal.tell("\nThese players are scripted controls, not models. Next: tellapart run --help")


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
