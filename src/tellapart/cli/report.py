"""The commands that show results: report, show, compare and demo."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Argument, Option

from tellapart.cli import options, terminal

if TYPE_CHECKING:
    from tellapart.analysis.summary import Summary


def report(
    suite: str | None = options.ANY_SUITE,
    as_json: bool = options.JSON,
    html: Path | None = options.HTML,
    markdown: Path | None = options.MARKDOWN,
    share: bool = options.SHARE,
    retired: bool = options.ALL,
    judges: bool = Option(False, "--judges", help="Show where earlier judges disagree."),
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Show everything stored, and which player is better."""
    from tellapart.actions.report import ReportForms, report

    forms = ReportForms(partial(print_summaries, as_json=as_json), html, markdown, share, as_json)
    report(options.find_workspace(workspace), suite, retired, judges, forms, terminal)


def show(
    suite: str = options.SUITE,
    case: str | None = Argument(
        None, metavar="CASE", help="A case's id. Without one, list trials."
    ),
    player: str | None = Option(None, "--model", "-m", metavar="PLAYER", help="Only this player."),
    repeat: int | None = Option(None, min=1, metavar="N", help="Only this repeat."),
    retired: bool = options.ALL,
    workspace: Path | None = options.WORKSPACE,
) -> None:
    """Print a trial's transcript, and why it scored as it did."""
    from tellapart.actions.stored_results import find_trials
    from tellapart.report.terminal import print_table
    from tellapart.report.transcript import list_of_trials, print_trial
    from tellapart.store import Journal

    home = options.find_workspace(workspace)
    with home.database() as database:
        found = find_trials(home, database, suite, case, player, repeat, retired, terminal)
        if case is None:
            print_table(terminal.console(), list_of_trials(found))
            return
        for result_set, trial in found:
            print_trial(terminal.console(), result_set, trial, Journal(database))


def compare(
    files: list[Path] = Argument(
        ...,
        metavar="FILE...",
        help="CSV, xlsx or JSON Lines with the columns player, case and score, and "
        "optionally repeat and twin. Several are read as one table.",
    ),
    score: str = Option("score", metavar="COLUMN", help="The column that holds the scores."),
    bounds: tuple[float, float] | None = Option(
        None,
        metavar="LO HI",
        help="The lowest and highest possible score. By default 0 and 1, if all scores fit.",
    ),
    lower_is_better: bool = Option(
        False, "--lower-is-better", help="As for errors, turns or seconds."
    ),
    where: list[str] | None = Option(
        None,
        metavar="COLUMN=VALUE",
        help="Keep only these rows, such as one setup of an export. It can be repeated.",
    ),
    as_json: bool = options.JSON,
    html: Path | None = options.HTML,
    markdown: Path | None = options.MARKDOWN,
    share: bool = options.SHARE,
) -> None:
    """Give verdicts on a table of scores from any tool. It needs no workspace."""
    from tellapart.actions.report import ReportForms, compare
    from tellapart.report.as_json import summary_json

    def show(summaries: Sequence["Summary"]) -> None:
        if as_json:
            terminal.print_json(summary_json(summaries[0]))
        else:
            print_summaries(summaries)

    forms = ReportForms(show, html, markdown, share, as_json)
    compare(files, score, bounds, not lower_is_better, where or (), forms, terminal)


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
    share: bool = options.SHARE,
) -> None:
    """Play every suite with scripted players. It needs no key, network or workspace."""
    from tellapart.actions.demo import demo
    from tellapart.actions.report import ReportForms

    demo(only, ReportForms(partial(print_summaries, brief=True), out, markdown, share), terminal)
    terminal.tell("\nThese players are scripted controls, not models. Next: tellapart run --help")


def print_summaries(
    summaries: Sequence["Summary"], as_json: bool = False, brief: bool = False
) -> None:
    from tellapart.report.as_json import summary_json
    from tellapart.report.terminal import print_summary

    if as_json:
        terminal.print_json({"suites": [summary_json(summary) for summary in summaries]})
        return
    for summary in summaries:
        print_summary(terminal.console(), summary, brief=brief)
