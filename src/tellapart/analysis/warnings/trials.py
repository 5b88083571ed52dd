"""Scores that may say more about form, limits or second tries than about ability."""

from collections.abc import Iterable, Iterator

from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.replies import CONTEXT_OVERFLOW, CUT_OFF, UNREADABLE
from tellapart.core.text import count
from tellapart.core.trials import Trial

MANY_UNREADABLE = 0.1


def slips(row: PlayerSummary, summary: Summary) -> Iterator[ResultWarning]:
    def ids(trials: Iterable[Trial]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(summary.result_set.case_of(trial).id for trial in trials))

    def failed_as(failure: str) -> tuple[str, ...]:
        return ids(trial for trial in row.trials if trial.failure == failure)

    if cut_off := row.failures.get(CUT_OFF):
        message = (
            f"{row.name} was cut off at its output limit in {count(cut_off, 'trial')}, which got "
            "the worst score. Raise max_tokens for it in tellapart.toml."
        )
        yield ResultWarning("cut_off", message)
    if overflows := row.failures.get(CONTEXT_OVERFLOW):
        message = (
            f"{row.name} outgrew its context in {count(overflows, 'trial')}, which got the worst "
            "score. If its server was at fault, `run --redo failed` plays them again."
        )
        yield ResultWarning("context_overflow", message, cases=failed_as(CONTEXT_OVERFLOW))
    if redone := [trial for trial in row.trials if trial.earlier]:
        yield ResultWarning("redone", _of_redone(row, redone, summary), cases=ids(redone))
    if row.is_control:
        return
    measured = sum(trial.measured for trial in row.trials)
    if (unreadable := row.failures.get(UNREADABLE)) and unreadable / measured >= MANY_UNREADABLE:
        message = (
            f"{row.name} gave an unreadable reply in {unreadable:,} of {count(measured, 'trial')}, "
            "which got the worst score. Its score may show its format more than its ability."
        )
        yield ResultWarning("unreadable", message, cases=failed_as(UNREADABLE))
    for metric in summary.spec.metrics:
        share = row.metrics.get(metric.key)
        if share and metric.warn_from is not None and share >= metric.warn_from:
            message = (
                f"{row.name} has {share:.0%} {metric.label.lower()}, so its score may show its "
                "format more than its ability. Read a transcript with `tellapart show`."
            )
            cases = ids(trial for trial in row.trials if trial.metrics.get(metric.key))
            yield ResultWarning(metric.key, message, cases=cases)


def _of_redone(row: PlayerSummary, redone: list[Trial], summary: Summary) -> str:
    sign = 1 if summary.spec.higher_is_better else -1
    better = sum(sign * ((t.score or 0) - (t.earlier[0].score or 0)) > 0 for t in redone)
    plays = sum(len(trial.earlier) for trial in redone)
    times = f" ({plays:,} times in all)" if plays > len(redone) else ""
    return (
        f"{row.name} had {count(len(redone), 'trial')} played again with --redo{times}, and now "
        f"scores better in {better:,}. Redoing only losses flatters a player."
    )
