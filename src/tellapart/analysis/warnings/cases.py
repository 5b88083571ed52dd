"""Warnings about the cases: wrong labels, cases that separate nobody, and so on."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product

from tellapart.analysis.result_warning import ResultWarning, finding_and_advice
from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.analysis.warnings.scores import normalised_score
from tellapart.core.text import count
from tellapart.core.trials import Trial
from tellapart.stats import case_diagnosis

_STRONG = 0.8


def declared_by_suite(summary: Summary) -> Iterator[ResultWarning]:
    models = [row for row in summary.contenders if not row.is_control]
    for declared, row in product(summary.spec.case_warnings, models):
        found = (t for t in row.trials if t.metrics.get(declared.metric) == 1 and not t.overruled)
        if cases := summary.case_ids(found):
            words = {"player": row.name, "cases": count(len(cases), "case")}
            finding, advice = (
                part.format(**words) for part in finding_and_advice(declared.message)
            )
            yield ResultWarning(declared.kind, finding, cases=cases, advice=advice)


def public_samples(summary: Summary) -> Iterator[ResultWarning]:
    if summary.result_set.public and not (summary.is_single_task or summary.is_made_up):
        message = "These are the public samples, labelled by a model. Models may have seen them."
        yield ResultWarning("public_samples", message)


def retired(summary: Summary) -> Iterator[ResultWarning]:
    if trials := summary.result_set.retired_trials:
        message = f"Left out: {count(trials, 'trial')} of cases that were since edited or removed."
        advice = "Add --all to report, show or export to see them."
        yield ResultWarning("retired_cases", message, advice=advice)


def diagnoses(summary: Summary) -> Iterator[ResultWarning]:
    """They name no player, so hidden ones count too."""
    summary = summary.of_all
    # On a ladder, everyone is meant to win the first games and lose the last.
    if summary.is_single_task or summary.spec.ladder:
        return
    grid, by_case = _grid(summary, summary.complete_contenders)
    if label := summary.spec.unfair_label:
        yield from _possibly_unfair(summary, by_case, label)
    else:
        yield from _suspect_labels(summary, summary.complete_contenders, grid, by_case)
    yield from _notes(grid)


def disputed_labels(summary: Summary, by: Collection[str] = ()) -> tuple[str, ...]:
    """As for the warning suspect_labels, but a weak player's lucky hit does not clear a case.

    If players are named, one of them must be among those that dispute it.
    """
    rows = [r for r in summary.complete_contenders if normalised_score(r, summary) >= _STRONG]
    spec = summary.spec
    if len(rows) < 2 or summary.is_single_task or spec.ladder or spec.unfair_label:
        return ()
    if by and not any(row.name in by for row in rows):
        return ()
    found = _suspect_labels(summary, rows, *_grid(summary, rows))
    return tuple(case for warning in found for case in warning.cases)


def _grid(
    summary: Summary, rows: Sequence[PlayerSummary]
) -> tuple[case_diagnosis.Grid, dict[str, list[Trial]]]:
    ids = {key: case.id for key, case in summary.result_set.cases.items()}
    grid, by_case = case_diagnosis.Grid(summary.scale), defaultdict(list)
    for row in rows:
        cases = [ids[trial.id.case] for trial in row.trials]
        grid.add_player(cases, [x for t in row.trials if (x := t.best_known_score) is not None])
        for case, trial in zip(cases, row.trials, strict=True):
            by_case[case].append(trial)
    return grid, by_case


def _possibly_unfair(
    summary: Summary, by_case: Mapping[str, Sequence[Trial]], label: str
) -> Iterator[ResultWarning]:
    if any(row.info.is_scripted for row in summary.complete_contenders):
        return
    failed = {}
    for case, trials in by_case.items():
        causes = Counter(trial.labels[label] for trial in trials if label in trial.labels)
        if causes and all(trial.score == summary.spec.worst for trial in trials):
            [(failed[case], _)] = causes.most_common(1)
    if failed:
        message = f"Every player failed {count(len(failed), 'case')}, which may be unfair."
        advice = "Check that the task asks for what is tested."
        lines = "".join(f"\n  {case}: {what}" for case, what in failed.items())
        yield ResultWarning(
            "possibly_unfair", message, lines, tuple(failed), lists_cases=True, advice=advice
        )


def _suspect_labels(
    summary: Summary,
    rows: Sequence[PlayerSummary],
    grid: case_diagnosis.Grid,
    by_case: Mapping[str, Sequence[Trial]],
) -> Iterator[ResultWarning]:
    if any(row.info.is_scripted for row in rows):  # They are wrong by design.
        return
    answered = {
        case: trials
        for case, trials in by_case.items()
        if len(grid.means[case]) > 1 and all(trial.status == "scored" for trial in trials)
    }
    if chart := next((c for c in summary.spec.charts if c.kind == "confusion"), None):
        cases = [
            case for case, own in answered.items() if _same_wrong_answer(own, chart.x, chart.y)
        ]
        finding = "Every player gave the same answer against the key"
    else:
        strong = all(normalised_score(row, summary) >= _STRONG for row in rows)
        cases = [case for case in case_diagnosis.failed_by_all(grid) if strong and case in answered]
        finding = "Players that do well elsewhere all got the worst score"
    if cases:
        message = f"{finding} on {count(len(cases), 'case')}."
        yield ResultWarning(
            "suspect_labels",
            message,
            cases=tuple(cases),
            advice="Check whether the key is right.",
            for_readers=f"{message} The key may be wrong there.",
        )


def _same_wrong_answer(trials: Sequence[Trial], expected: str, given: str) -> bool:
    answers = {trial.labels.get(given) for trial in trials}
    keys = {trial.labels.get(expected) for trial in trials}
    return len(answers) == 1 and None not in answers | keys and answers.isdisjoint(keys)


def _notes(grid: case_diagnosis.Grid) -> Iterator[ResultWarning]:
    findings = [
        ("flaky_cases", case_diagnosis.flaky, "A player's score swings between repeats on {}."),
        ("separating_cases", case_diagnosis.most_separating, "The players differ most on {}."),
        ("everyone_passes", case_diagnosis.passed_by_all, "Every player got the best score on {}."),
        ("everyone_fails", case_diagnosis.failed_by_all, "Every player got the worst score on {}."),
    ]
    for kind, find, template in findings:
        if cases := find(grid):
            message = template.format(count(len(cases), "case"))
            yield ResultWarning(kind, message, cases=tuple(cases), warns=False)
