"""Warnings about the user's own grades: overrules, and a judge that is checked or not."""

from collections.abc import Iterator

from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.review import review_of, unreviewed
from tellapart.analysis.summary import Summary
from tellapart.core.text import count, listed, plain_number


def overrules(summary: Summary) -> Iterator[ResultWarning]:
    for row in summary.rows:
        if changed := [(trial, trial.overruled) for trial in row.trials if trial.overruled]:
            message = f"The grader was overruled in {count(len(changed), 'trial')} of {row.name}."
            each = [
                f"{summary.result_set.case_of(trial).id} from {plain_number(was.score)} to "
                f"{plain_number(trial.score or 0)} ({was.why})"
                for trial, was in changed
            ]
            cases = summary.case_ids(trial for trial, _ in changed)
            yield ResultWarning("overruled", message, f"{listed(each)}.", cases, shareable=True)


def judge(summary: Summary) -> Iterator[ResultWarning]:
    if not summary.spec.reviewed_role:
        return
    command = f"tellapart review {summary.result_set.setup.suite}"
    if rows := unreviewed(summary):
        message = (
            f"The judge is unchecked on {listed([row.name for row in rows])}. If it favours a "
            "player, more cases will only make the wrong verdict look surer."
        )
        remedy = f"To correct for that, grade a sample yourself: {command}"
        yield ResultWarning("judge_unchecked", message, remedy, shareable=True)
    if not (review := review_of(summary)):
        return
    if gaps := sum(t.is_sampled and t.reviewed is None for t in summary.result_set.trials):
        message = (
            f"The random sample lacks {count(gaps, 'grade')}, for replies that were skipped or "
            "came later. That widens the intervals."
        )
        remedy = f"They come first in: {command}"
        yield ResultWarning("review_gaps", message, remedy, shareable=True)
    [standing] = [each for each in review.ranking.standings if each.player == review.judge]
    agreement = review.agreement
    message = (
        f"The judge agreed with {agreement.agreed:,} of {count(agreement.graded, 'grade')} from "
        f"the review ({standing.score:.0%}, 95% interval {standing.low:.0%} to "
        f"{standing.high:.0%}). Scores, intervals and verdicts are corrected for its errors."
    )
    yield ResultWarning("judge_corrected", message, warns=False, shareable=True)
