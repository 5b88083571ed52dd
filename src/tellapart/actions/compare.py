"""compare: verdicts on scores from other tools."""

from collections.abc import Sequence
from pathlib import Path

from tellapart.actions.garbage_collection import gc_paused
from tellapart.actions.report import ReportForms
from tellapart.actions.user_output import Feedback
from tellapart.exchange.score_import import read_scores
from tellapart.files.text import with_home


@gc_paused()
def compare(
    files: Sequence[Path],
    column: Sequence[str],
    bounds: tuple[float, float] | None,
    higher_is_better: bool,
    where: Sequence[str],
    forms: ReportForms,
    feedback: Feedback,
    *,
    player: Sequence[str] = (),
    case: Sequence[str] = (),
    wide: bool = False,
) -> None:
    files = [with_home(file) for file in files]
    forms.check(files)
    scores = read_scores(
        files,
        column,
        bounds,
        higher_is_better=higher_is_better,
        where=where,
        player=player,
        case=case,
        wide=wide,
    )
    forms.write([scores], None, feedback)
