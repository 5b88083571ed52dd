"""The command compare."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Argument, Option

from tellapart.cli import options, terminal
from tellapart.cli.report import print_summaries

if TYPE_CHECKING:
    from tellapart.analysis.summary import Summary


def compare(
    files: list[Path] = Argument(
        ...,
        metavar="FILE...",
        help="Results of promptfoo, lm-evaluation-harness, Inspect AI or SWE-bench, or tables "
        "(CSV, xlsx, JSON Lines) with the columns player, case and score, and optionally repeat "
        "and twin. Several are read as one table.",
    ),
    score: list[str] | None = Option(
        None,
        metavar="COLUMN",
        help="The column that holds the scores (by default, score), or one of a tool's scorers or "
        "metrics. Repeat it for tasks that have different ones.",
    ),
    player: list[str] | None = Option(
        None,
        metavar="COLUMN",
        help="The column that names the players (by default, player or model). Repeat it to join "
        "several.",
    ),
    case: list[str] | None = Option(
        None,
        metavar="COLUMN",
        help="The column that names the cases (by default, case). Repeat it to join several.",
    ),
    wide: bool = Option(
        False, "--wide", help="The table has a row for each case and a column for each player."
    ),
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
    charts: Path | None = options.CHARTS,
    share: bool = options.SHARE,
) -> None:
    """Give verdicts on other tools' results, or any table of scores. It needs no workspace."""
    from tellapart.actions.compare import compare
    from tellapart.actions.report import ReportForms
    from tellapart.report.as_json import summary_json

    def show(summaries: Sequence["Summary"]) -> None:
        if as_json:
            terminal.print_json(summary_json(summaries[0]))
        else:
            print_summaries(summaries)

    given = options.as_typed(
        {
            "--score": score,
            "--player": player,
            "--case": case,
            "--wide": wide,
            "--lower-is-better": lower_is_better,
            "--where": where,
        }
    )
    given += ["--bounds", *(f"{end:.15g}" for end in bounds)] if bounds else []
    command = ["compare", *map(str, files), *given]
    forms = ReportForms(show, html, markdown, share, as_json, charts, command)
    compare(
        files,
        score or (),
        bounds,
        not lower_is_better,
        where or (),
        forms,
        terminal,
        player=player or (),
        case=case or (),
        wide=wide,
    )
