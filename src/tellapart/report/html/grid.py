"""Every case against every player."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tellapart.core import text
from tellapart.core.trials import Trial
from tellapart.report.html.view import View
from tellapart.stats.units import average


@dataclass(frozen=True)
class Cell:
    link: str
    words: str
    look: str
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
        cells[result_set.case_of(repeats[0]).id][result_set.player_of(repeats[0])] = _cell(
            view, link, repeats
        )
    return cells


def _cell(view: View, link: str, repeats: Sequence[Trial]) -> Cell:
    scores = [trial.score for trial in repeats if trial.score is not None]
    if len(scores) < len(repeats):
        return Cell(link, "…", "unmeasured", f"{len(scores)} of {len(repeats)} measured")
    score, scale = average(scores), view.summary.scale
    words = scale.show(score).replace(".0%", "%") if scale.percent else text.plain_number(score)
    look = f"h{view.shade(score)}"
    if failures := sorted({trial.failure for trial in repeats if trial.failure}):
        return Cell(link, f"{words}!", look, f"failed: {', '.join(failures)}")
    return Cell(link, words, look)
