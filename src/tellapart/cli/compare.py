"""tellapart compare"""

from pathlib import Path
from typing import Annotated

import typer

from tellapart.cli import shared
from tellapart.cli.outputs import HtmlOption, MarkdownOption, Outputs, ShareOption


def compare(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="CSV, xlsx or JSON Lines with the columns player, case and score, and "
            "optionally repeat and twin. Several are read as one table.",
        ),
    ],
    score: Annotated[
        str, typer.Option(metavar="COLUMN", help="The column that holds the scores.")
    ] = "score",
    bounds: Annotated[
        tuple[float, float] | None,
        typer.Option(
            metavar="LO HI",
            help="The lowest and highest possible score. By default 0 and 1, if all scores fit.",
        ),
    ] = None,
    lower_is_better: Annotated[
        bool, typer.Option("--lower-is-better", help="As for errors, turns or seconds.")
    ] = False,
    where: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN=VALUE",
            help="Keep only these rows, such as one setup of an export. It can be repeated.",
        ),
    ] = None,
    as_json: shared.JsonOption = False,
    html: HtmlOption = None,
    markdown: MarkdownOption = None,
    share: ShareOption = False,
) -> None:
    """Give verdicts on a table of scores from any tool. It needs no workspace."""
    from tellapart.analysis.summary import summarise
    from tellapart.exchange.scores import read_scores
    from tellapart.files import with_home
    from tellapart.report.as_json import summary_json
    from tellapart.report.terminal import print_summary

    files = [with_home(file) for file in files]
    outputs = Outputs(html, markdown, share, as_json)
    outputs.check(files)
    result_set = read_scores(
        files, score, bounds, higher_is_better=not lower_is_better, where=where or ()
    )
    summary = summarise(result_set)
    if as_json:
        shared.print_json(summary_json(summary))
    elif not outputs.takes_stdout:
        print_summary(shared.console(), summary)
    outputs.write([summary], None)
