"""tellapart report"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer

from tellapart.cli import shared
from tellapart.cli.outputs import HtmlOption, MarkdownOption, Outputs, ShareOption

if TYPE_CHECKING:
    from tellapart.analysis.result_set import ResultSet
    from tellapart.analysis.summary import Summary


def report(
    context: typer.Context,
    suite: shared.AnySuiteArgument = None,
    as_json: shared.JsonOption = False,
    html: HtmlOption = None,
    markdown: MarkdownOption = None,
    share: ShareOption = False,
    retired: shared.AllOption = False,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Show everything stored, and which player is better."""
    from tellapart.analysis.summary import summarise
    from tellapart.store import Journal

    outputs = Outputs(html, markdown, share, as_json)
    home = shared.find_workspace(context, workspace)
    with home.database() as database:
        result_sets = shared.stored_result_sets(database, suite, retired)
        outputs.check([home.root / result_set.source for result_set in result_sets], home)
        if not result_sets:
            shared.tell(f"There are no results in {home.root} yet. Start with `tellapart run`.")
        summaries = [summarise(result_set) for result_set in result_sets]
        if not outputs.takes_stdout:
            _print_summaries(summaries, as_json)
        outputs.write(summaries, Journal(database))


def print_result_sets(result_sets: Sequence["ResultSet"], as_json: bool) -> None:
    from tellapart.analysis.summary import summarise

    _print_summaries([summarise(result_set) for result_set in result_sets], as_json)


def _print_summaries(summaries: Sequence["Summary"], as_json: bool) -> None:
    from tellapart.report.as_json import summary_json
    from tellapart.report.terminal import print_summary

    if as_json:
        shared.print_json({"suites": [summary_json(summary) for summary in summaries]})
        return
    for summary in summaries:
        print_summary(shared.console(), summary)
