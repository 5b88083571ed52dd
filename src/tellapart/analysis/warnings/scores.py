"""Warnings about misleading scores: a ceiling, a floor, or a median that hides failures."""

from collections.abc import Iterator, Sequence
from statistics import median

from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.text import count, listed
from tellapart.stats import case_diagnosis
from tellapart.stats.medians import HiddenFailures, hidden_failures


def at_ceiling(summary: Summary) -> list[PlayerSummary]:
    """The unbeaten players near the best score. One alone counts only if it has no rival."""
    if summary.whole:
        return summary.shown_of(at_ceiling(summary.whole))
    top = [
        row for row in summary.unbeaten if case_diagnosis.near_best(normalised_score(row, summary))
    ]
    return top if len(top) > 1 or len(summary.complete_contenders) == 1 else []


def at_floor(summary: Summary) -> bool:
    """Whether everyone is near the worst score, with no winner among them."""
    summary = summary.of_all
    rows = summary.complete_contenders
    is_low = [case_diagnosis.near_worst(normalised_score(row, summary)) for row in rows]
    return bool(rows) and all(is_low) and len(summary.unbeaten) == len(rows)


def normalised_score(row: PlayerSummary, summary: Summary) -> float:
    return summary.scale.normalised(row.score)


def ceiling(summary: Summary) -> Iterator[ResultWarning]:
    if top := at_ceiling(summary):
        names = listed([row.name for row in top])
        ladder = summary.spec.ladder
        message = f"These cases are too easy for {names}: no room is left to show a better player."
        advice = (
            ladder.higher if ladder else "Add harder cases, and pick no winner from side measures."
        )
        if top[0].is_control:
            message = f"At the ceiling, as controls that know the answers should be: {names}."
            advice = ""
        yield ResultWarning("ceiling", message, advice=advice)


def floor(summary: Summary) -> Iterator[ResultWarning]:
    if at_floor(summary):
        message = "Every player is at or near the worst score."
        advice = "Read a few transcripts to check the prompt and the grader, then add easier cases."
        if summary.spec.ladder:
            message = "Every player is at the foot of the ladder."
            advice = "`tellapart show` has the games."
        if summary.is_single_task:
            message = f"{summary.spec.score} are low for every player. See the other measures."
            advice = ""
        yield ResultWarning("floor", message, advice=advice)


def medians(summary: Summary) -> Iterator[ResultWarning]:
    if summary.spec.ladder:  # Every climb ends in losses.
        return
    rows = {row.name: row for row in summary.complete_contenders}
    metric = summary.spec.survival.get("score", "")
    survived = {name: [t.metrics.get(metric) for t in row.trials] for name, row in rows.items()}
    scores = {name: _scores(row) for name, row in rows.items()}
    for found in hidden_failures(scores, survived, summary.scale):
        row = rows[found.player]
        cases = summary.case_ids(row.trials[index] for index in found.trials)
        message = (
            f"{row.name}'s median of {summary.scale.show(median(scores[row.name]))} hides "
            f"failures: {_what_is_hidden(found, row, survived[row.name])}."
        )
        yield ResultWarning("median_hides_failures", message, cases=cases)


def _scores(row: PlayerSummary) -> list[float]:
    return [trial.score for trial in row.trials if trial.score is not None]


def _what_is_hidden(
    found: HiddenFailures, row: PlayerSummary, survived: Sequence[float | None]
) -> str:
    if found.survived is not None:
        shares = [share for share in survived if share is not None]
        if set(shares) <= {0, 1}:
            return f"it died in {len(found.trials):,} of {count(len(shares), 'game')}"
        return f"it survived only {found.survived:.0%} of its games"
    fell = f"its score collapsed in {len(found.trials):,} of {count(len(row.trials), 'trial')}"
    return f"{fell}, so it beats {found.rival} by median but not by mean" if found.rival else fell
