"""The table of scores with a row for each case and a column for each player."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tellapart.analysis.measures import mean_of_repeats
from tellapart.core import text
from tellapart.core.trials import Trial
from tellapart.report.tables import NOT_PLAYED
from tellapart.report.view import View


@dataclass(frozen=True)
class Cell:
    link: str
    words: str
    css_class: str
    remark: str = ""


def repeats_by_link(view: View) -> dict[str, list[Trial]]:
    repeats = defaultdict(list)
    for trial in view.summary.result_set.trials:
        repeats[view.link(trial)].append(trial)
    return repeats


def grid(view: View) -> dict[str, dict[str, Cell]]:
    """By case id, then player."""
    result_set = view.summary.result_set
    cells: dict[str, dict[str, Cell]] = {case: {} for case in view.case_anchors}
    for link, repeats in repeats_by_link(view).items():
        case, player = result_set.case_of(repeats[0]), result_set.player_of(repeats[0])
        cells[case.id][player] = _cell(view, link, repeats)
    return cells


def _cell(view: View, link: str, repeats: Sequence[Trial]) -> Cell:
    score, scale = mean_of_repeats(repeats), view.summary.scale
    if score is None:
        measured = sum(trial.measured for trial in repeats)
        return Cell(link, "…", "unmeasured", f"{measured} of {len(repeats)} measured")
    if all(trial.skipped for trial in repeats):
        return Cell(link, "–", "skipped", f"{NOT_PLAYED}: counts as lost")
    words = scale.show(score).replace(".0%", "%") if scale.percent else text.plain_number(score)
    css_class = f"h{view.shade(score)}"
    if failures := sorted({trial.failure for trial in repeats if trial.failure}):
        return Cell(link, f"{words}!", css_class, f"failed: {', '.join(failures)}")
    return Cell(link, words, css_class)
