"""The table of players by suites, which opens every form of the report."""

from collections.abc import Sequence
from dataclasses import dataclass

from tellapart.analysis.headline import MADE_UP
from tellapart.analysis.main_sets import conditions
from tellapart.analysis.overview import Column, Overview
from tellapart.core.text import dollars
from tellapart.report.tables import TextTable


@dataclass(frozen=True)
class Cell:
    score: str = ""
    rank: int | None = None
    remark: str = ""
    share: float = 0
    """Of the way from the worst score to the best."""


def overview_table(overview: Overview, players: Sequence[str] | None = None) -> TextTable:
    names = overview.players() if players is None else players
    header = ["Player", *(column.title for column in overview.columns)]
    lines = [
        [name, *(_in_words(cell_of(column, name)) for column in overview.columns)] for name in names
    ]
    costs = list(map(overview.cost_of_one_pass, names))
    if any(cost is not None for cost in costs):
        header.append("Cost")
        for line, cost in zip(lines, costs, strict=True):
            line.append("-" if cost is None else dollars(cost))
    return TextTable("", header, lines, by_player=True)


def legend(overview: Overview, table: TextTable) -> list[str]:
    lines = ["In brackets: the rank, shared where no winner is shown."]
    if table.header[-1] == "Cost":
        lines[0] += " Cost: each case once."
    if any(column.summary.whole for column in overview.columns):
        lines[0] += " Ranks count hidden players too."
    if any(column.summary.is_made_up for column in overview.columns):
        lines.append(MADE_UP)
    for column in overview.columns:
        result_set = column.summary.result_set
        about = [conditions(result_set)] if column.title != result_set.setup.suite else []
        about += [] if column.summary.spec.higher_is_better else ["lower is better"]
        if any(about):
            lines.append(f"{column.title}: {', '.join(filter(None, about))}.")
    return lines


def cell_of(column: Column, name: str) -> Cell | None:
    summary = column.summary
    if not (row := column.row(name)):
        return None
    if not row.standing.complete:  # A partial score would be read as the final one.
        return Cell(remark="incomplete")
    is_waiting = summary.awaits_review(row)
    return Cell(
        summary.scale.show(row.score),
        None if is_waiting else summary.rank(row),
        "not reviewed" if is_waiting else summary.shortfall(row),
        summary.scale.normalised(row.score),
    )


def _in_words(cell: Cell | None) -> str:
    if not cell:
        return "-"
    if not cell.score:
        return cell.remark
    note = cell.rank or cell.remark
    return cell.score + (f" ({note})" if note else "")
