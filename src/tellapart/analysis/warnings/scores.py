"""What the results say about the benchmark itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from tellapart.analysis.measures import points
from tellapart.analysis.program_comparison import programs
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.text import count, listed, plain_number
from tellapart.core.trials import Trial
from tellapart.stats import diagnosis
from tellapart.stats.medians import HiddenFailures, hidden_failures, often_dies

_SURVIVED = "survived"
_KNOWN_COLD = "known_cold"
_STRONG = 0.8


def diagnoses(summary: Summary) -> Iterator[ResultWarning]:
    trials = [trial for row in summary.finishers for trial in row.trials]
    grid = diagnosis.grid_of(points(summary.result_set, trials), summary.scale)
    yield from _ends_of_the_scale(summary)
    yield from _medians(summary)
    yield from _deaths_of_programs(summary)
    yield from _known_cases(summary)
    if not summary.spec.repeat_unit:
        yield from _suspect_labels(summary, grid)
        yield from _cases(grid)


def at_ceiling(summary: Summary) -> list[PlayerSummary]:
    """The unbeaten players near the best score. One alone counts only if it has no rival."""
    top = [row for row in summary.unbeaten if diagnosis.near_best(_merit(row, summary))]
    return top if len(top) > 1 or len(summary.finishers) == 1 else []


def at_floor(summary: Summary) -> bool:
    """Whether everyone is near the worst score, with no winner among them."""
    rows = summary.finishers
    is_low = [diagnosis.near_worst(_merit(row, summary)) for row in rows]
    return bool(rows) and all(is_low) and len(summary.unbeaten) == len(rows)


def _merit(row: PlayerSummary, summary: Summary) -> float:
    assert row.standing.score is not None
    return summary.scale.merit(row.standing.score)


def _ends_of_the_scale(summary: Summary) -> Iterator[ResultWarning]:
    if top := at_ceiling(summary):
        names = listed([row.name for row in top])
        message = (
            f"These cases are too easy for {names}: no room is left to show a better player. "
            "Add harder cases, and pick no winner from side measures."
        )
        if top[0].is_control:
            message = f"At the ceiling, as controls that know the answers should be: {names}."
        yield ResultWarning("ceiling", message)
    if at_floor(summary):
        message = (
            "Every player is at or near the worst score. Read a few transcripts to check the "
            "prompt and the grader, then add easier cases."
        )
        if summary.spec.repeat_unit:
            message = f"{summary.spec.score} are low for every player. See the other measures."
        yield ResultWarning("floor", message)


def _medians(summary: Summary) -> Iterator[ResultWarning]:
    rows = {row.name: row for row in summary.finishers}
    survived = {name: [t.metrics.get(_SURVIVED) for t in row.trials] for name, row in rows.items()}
    scores = {name: _scores(row) for name, row in rows.items()}
    for found in hidden_failures(scores, survived, summary.scale):
        row = rows[found.player]
        cases = dict.fromkeys(summary.result_set.case_of(row.trials[i]).id for i in found.trials)
        message = (
            f"{row.name}'s median of {summary.scale.show(median(scores[row.name]))} hides "
            f"failures: {_what_is_hidden(found, row)}."
        )
        yield ResultWarning("median_hides_failures", message, cases=tuple(cases))


def _deaths_of_programs(summary: Summary) -> Iterator[ResultWarning]:
    """A series of games has its survival in the metric of its name and `_survived`."""
    for name, trial in programs(summary.finishers):
        hidden = []
        for series, title in summary.spec.paired_series.items():
            scores, share = trial.series.get(series), trial.metrics.get(f"{series}_{_SURVIVED}")
            if scores and median(scores) and share is not None and often_dies(share):
                hidden.append(
                    f"{title}: median {plain_number(median(scores))}, yet it died in "
                    f"{round((1 - share) * len(scores))} of {count(len(scores), 'game')}."
                )
        if hidden:
            message = " ".join([f"The median of {name} hides failures.", *hidden])
            yield ResultWarning("median_hides_failures", message)


def _scores(row: PlayerSummary) -> list[float]:
    return [trial.score for trial in row.trials if trial.score is not None]


def _what_is_hidden(found: HiddenFailures, row: PlayerSummary) -> str:
    if found.survived is not None:
        shares = [s for t in row.trials if (s := t.metrics.get(_SURVIVED)) is not None]
        if set(shares) <= {0, 1}:
            return f"it died in {len(found.trials):,} of {count(len(shares), 'game')}"
        return f"it survived only {found.survived:.0%} of its games"
    fell = f"its score collapsed in {len(found.trials):,} of {count(len(row.trials), 'trial')}"
    return f"{fell}, so it beats {found.rival} by median but not by mean" if found.rival else fell


def _known_cases(summary: Summary) -> Iterator[ResultWarning]:
    for row in summary.contenders:
        known = (trial for trial in row.trials if trial.metrics.get(_KNOWN_COLD) == 1)
        if cases := tuple(dict.fromkeys(summary.result_set.case_of(trial).id for trial in known)):
            message = (
                f"{row.name} guessed the solution of {count(len(cases), 'case')} before asking "
                "anything. Such a case is known to it or too easy, and flatters its score."
            )
            yield ResultWarning("known_cases", message, cases=cases)


def _suspect_labels(summary: Summary, grid: diagnosis.Grid) -> Iterator[ResultWarning]:
    rows = summary.finishers
    if any(row.is_control for row in rows):  # Controls are wrong by design.
        return
    by_case = defaultdict(list)
    for trial in (trial for row in rows for trial in row.trials):
        by_case[summary.result_set.case_of(trial).id].append(trial)
    answered = {
        case: trials
        for case, trials in by_case.items()
        if len(grid[case]) > 1 and all(trial.status == "scored" for trial in trials)
    }
    if chart := next((c for c in summary.spec.charts if c.kind == "confusion"), None):
        cases = [case for case, own in answered.items() if _agree_against(own, chart.x, chart.y)]
        finding = "Every player gave the same answer against the key"
    else:
        strong = all(_merit(row, summary) >= _STRONG for row in rows)
        cases = [case for case in diagnosis.failed_by_all(grid) if strong and case in answered]
        finding = "Players that do well elsewhere all got the worst score"
    if cases:
        message = f"{finding} on {count(len(cases), 'case')}. Check whether the key is right."
        yield ResultWarning("suspect_labels", message, cases=tuple(cases))


def _agree_against(trials: Sequence[Trial], expected: str, given: str) -> bool:
    answers = {trial.labels.get(given) for trial in trials}
    keys = {trial.labels.get(expected) for trial in trials}
    return len(answers) == 1 and None not in answers | keys and answers.isdisjoint(keys)


def _cases(grid: diagnosis.Grid) -> Iterator[ResultWarning]:
    findings = [
        ("flaky_cases", diagnosis.flaky, "A player's score swings between repeats on {}."),
        ("separating_cases", diagnosis.most_separating, "The players differ most on {}."),
        ("everyone_passes", diagnosis.passed_by_all, "Every player got the best score on {}."),
        ("everyone_fails", diagnosis.failed_by_all, "Every player got the worst score on {}."),
    ]
    for kind, find, template in findings:
        if cases := find(grid):
            message = template.format(count(len(cases), "case"))
            yield ResultWarning(kind, message, cases=tuple(cases), warns=False)
