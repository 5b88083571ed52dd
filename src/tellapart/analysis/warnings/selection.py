"""Notes on cases that `--until-clear` or `--separating-only` left out, or could leave out."""

from collections.abc import Iterator

from tellapart.analysis.early_stopping import idle_cases
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import Summary
from tellapart.core.text import count, listed, span
from tellapart.core.trials import SEPARATING_ONLY, UNTIL_CLEAR


def left_out_cases(summary: Summary) -> Iterator[ResultWarning]:
    result_set = summary.result_set
    if names := result_set.players_with(UNTIL_CLEAR):
        rows = [row for row in summary.rows if row.name in names]
        played = [len({t.id.case for t in row.trials if t.measured}) for row in rows]
        how_far = f"played {span(played)} of {count(result_set.size, 'case')}"
        stopped = (
            f"{listed(names)} {'could stop at any point' if summary.is_single_task else how_far}. "
            "The intervals allow for stopping early, so they are wider. A lead tends to look "
            "larger than it is."
        )
        yield ResultWarning(
            "stopped_early",
            f"With --until-clear, {stopped}",
            warns=False,
            for_readers=f"In a run that was to end at a clear verdict, {stopped}",
        )
    if names := result_set.players_with(SEPARATING_ONLY):
        left_out = (
            f"{listed(names)} left out cases. Earlier players' slips chose the rest, so against "
            "those players there are only bounds."
        )
        yield ResultWarning(
            "cases_left_out",
            f"With --separating-only, {left_out}",
            advice="A plain run completes it." if result_set.is_stored else "",
            for_readers=left_out,
        )
    whole = summary.of_all
    idle = idle_cases(whole)
    if 0 < len(idle) < len(result_set.cases) and not whole.complete_contenders[0].is_control:
        message = f"No longer separating anyone: {count(len(idle), 'case')}."
        can_run = whole.can_run(*whole.contenders)
        advice = "`run --separating-only` leaves them out." if can_run else ""
        yield ResultWarning("idle_cases", message, cases=tuple(idle), warns=False, advice=advice)
