"""Warnings about one player's trials: missing, cut off, unreadable or played again."""

from collections.abc import Iterator
from dataclasses import replace

from tellapart.analysis.measures import main_cause
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.messages import CONTEXT_OVERFLOW, CUT_OFF, UNREADABLE
from tellapart.core.text import count
from tellapart.core.trials import Trial

_MANY_UNREADABLE = 0.1
_FILL_THE_GAP = (
    "Running it again fills the gap; so does `tellapart rescore`, if only labels were edited."
)
_SEVERAL_VERSIONS = "more than one model answered under one name in its trials."


def each_player(summary: Summary) -> Iterator[ResultWarning]:
    for row in summary.rows:
        yield from (replace(each, players=(row.name,)) for each in _of_player(row, summary))


def _of_player(row: PlayerSummary, summary: Summary) -> Iterator[ResultWarning]:
    standing = row.standing
    played, every = len(row.cases), len(summary.result_set.cases)
    if not standing.complete:
        message = (
            f"{row.name} is incomplete, with {standing.measured} of {standing.planned} measured, "
            "so it has no rank."
        )
        advice = "Running it again resumes." if summary.can_run(row) else ""
        yield ResultWarning(
            "incomplete", message, f"Cause: {main_cause(row.trials)}", advice=advice
        )
    elif outdated := summary.outdated(row):
        message = (
            f"{row.name} finished the set as it then stood, but edits have since outdated "
            f"{outdated:,} of its {count(summary.planned(row), 'trial')}. It is compared on the "
            "cases that still hold."
        )
        advice = _FILL_THE_GAP if summary.result_set.is_stored else ""
        yield ResultWarning("edited_cases", message, advice=advice)
    elif played < every and any(row is each for each in summary.contenders):
        message = (
            f"{row.name} played {played} of the {every} cases, so it has no rank. "
            "Its verdicts use only the cases that both players played."
        )
        yield ResultWarning("different_cases", message)
    elif summary.is_single_task and not row.is_control and standing.rank is None:
        unit = summary.scale.unit
        message = (
            f"{row.name} has fewer {unit}s than another player, so it has no rank. "
            f"A verdict uses only as many {unit}s as both players have."
        )
        yield ResultWarning("different_cases", message)
    yield from _failures(row, summary)
    for role, spend in row.spend.items():
        if len(spend.model_versions) > 1:
            message = (
                f"More than one model answered as the {role} in {row.name}'s trials: "
                f"{', '.join(spend.model_versions)}."
            )
            yield ResultWarning("several_versions", message, shared_as=_SEVERAL_VERSIONS)


def _failures(row: PlayerSummary, summary: Summary) -> Iterator[ResultWarning]:
    ids = summary.case_ids

    def failed_as(failure: str) -> tuple[str, ...]:
        return ids(trial for trial in row.trials if trial.failure == failure)

    if cut_off := row.failures.get(CUT_OFF):
        message = (
            f"{row.name} was cut off at its output limit in {count(cut_off, 'trial')}, which got "
            "the worst score."
        )
        yield ResultWarning("cut_off", message, advice="Raise max_tokens for it in tellapart.toml.")
    if overflows := row.failures.get(CONTEXT_OVERFLOW):
        message = (
            f"{row.name} outgrew its context in {count(overflows, 'trial')}, which got the worst "
            "score."
        )
        advice = "If its server was at fault, `run --redo failed` plays them again."
        cases = failed_as(CONTEXT_OVERFLOW)
        yield ResultWarning("context_overflow", message, cases=cases, advice=advice)
    if redone := [trial for trial in row.trials if trial.earlier]:
        yield _redone(row, redone, summary)
    if row.is_control:
        return
    played = sum(trial.measured and not trial.skipped for trial in row.trials)
    if (unreadable := row.failures.get(UNREADABLE)) and unreadable / played >= _MANY_UNREADABLE:
        message = (
            f"{row.name} gave an unreadable reply in {unreadable:,} of {count(played, 'trial')}, "
            "which got the worst score. Its score may show its format more than its ability."
        )
        yield ResultWarning("unreadable", message, cases=failed_as(UNREADABLE), shareable=True)
    for metric in summary.spec.metrics:
        share = row.metrics.get(metric.key)
        if share and metric.warn_from is not None and share >= metric.warn_from:
            message = (
                f"{row.name} has {share:.0%} {metric.label.lower()}, so its score may show its "
                "format more than its ability."
            )
            advice = "Read a transcript with `tellapart show`."
            cases = ids(trial for trial in row.trials if trial.metrics.get(metric.key))
            yield ResultWarning(metric.key, message, cases=cases, advice=advice)


def _redone(row: PlayerSummary, redone: list[Trial], summary: Summary) -> ResultWarning:
    sign = 1 if summary.spec.higher_is_better else -1
    better = sum(sign * ((t.score or 0) - (t.earlier[0].score or 0)) > 0 for t in redone)
    plays = sum(len(trial.earlier) for trial in redone)
    times = f" ({plays:,} times in all)" if plays > len(redone) else ""
    again = f"{row.name} had {count(len(redone), 'trial')} played again"
    effect = f"{times}, and now scores better in {better:,}. Redoing only losses flatters a player."
    return ResultWarning(
        "redone",
        f"{again} with --redo{effect}",
        cases=summary.case_ids(redone),
        shareable=True,
        for_readers=again + effect,
    )
