"""Averages and counts over trials. As in verdicts, a mean counts repeats and twins once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean, median

from tellapart.analysis.result_set import ResultSet
from tellapart.core.score_spec import Metric
from tellapart.core.trials import Spend, Trial
from tellapart.stats.evidence_units import Point, average, unit_scores


def points(
    result_set: ResultSet,
    trials: Iterable[Trial],
    value: Callable[[Trial], float | None] = lambda trial: trial.score,
) -> list[Point]:
    """Each trial's score or, given `value`, another number of it."""
    found = []
    for trial in trials:
        case = result_set.case_of(trial)
        group = f"{case.twin} (twins)" if case.twin else None
        name, repeat = case.id, trial.id.repeat
        if result_set.setup.spec.repeat_unit:
            name, repeat = f"{name} {repeat}", 1
        found.append(Point(result_set.player_of(trial), name, repeat, value(trial), group))
    return found


def _mean(found: Iterable[Point], all_twins: bool) -> float | None:
    units = unit_scores(found, all_of_group=all_twins)
    return average(units.values()) if units else None


def metric_means(result_set: ResultSet, trials: Sequence[Trial]) -> dict[str, float | None]:
    """One player's declared metrics, then any others that its trials record."""
    metrics = {metric.key: metric for metric in result_set.setup.spec.metrics}
    for key in sorted({key for trial in trials for key in trial.metrics}):
        metrics.setdefault(key, Metric(key, key))
    return {key: _metric_mean(result_set, trials, metric) for key, metric in metrics.items()}


def _metric_mean(result_set: ResultSet, trials: Sequence[Trial], metric: Metric) -> float | None:
    found = points(result_set, trials, lambda trial: trial.metrics.get(metric.source or metric.key))
    if metric.all_twins:
        sizes = Counter((point.group, point.repeat) for point in found if point.score is not None)
        found = [p for p in found if p.group and sizes[p.group, p.repeat] > 1]
    if metric.all_repeats:
        scores = defaultdict(list)
        for point in found:
            if point.score is not None:
                scores[point.case].append(point.score)
        worst = [min(each) for each in scores.values() if len(each) > 1]
        return fmean(worst) if worst else None
    return _mean(found, metric.all_twins)


def breakdown(
    result_set: ResultSet, trials: Sequence[Trial], label: str
) -> dict[str, float | None]:
    """One player's score for each value of a label."""
    groups = defaultdict(list)
    for trial in trials:
        if label in trial.labels:
            groups[trial.labels[label]].append(trial)
    all_twins = result_set.setup.spec.all_twins
    return {name: _mean(points(result_set, groups[name]), all_twins) for name in sorted(groups)}


def mean_curve(result_set: ResultSet, trials: Sequence[Trial], series: str) -> list[float]:
    """One player's mean of a series at each step. A series that ends early keeps its last value."""
    having = [trial for trial in trials if trial.series.get(series)]
    runs = [trial.series[series] for trial in having]
    places = points(result_set, having)
    repeats = Counter(point.case for point in places)
    twins = Counter(unit for unit, _ in {(point.unit, point.case) for point in places})
    weights = [1 / (repeats[point.case] * twins[point.unit]) for point in places]
    return [
        fmean([run[min(step, len(run) - 1)] for run in runs], weights)
        for step in range(max(map(len, runs), default=0))
    ]


def mean_of_repeats(repeats: Sequence[Trial]) -> float | None:
    """One player's score on one case, or None while a repeat is unmeasured."""
    scores = [trial.score for trial in repeats if trial.score is not None]
    return average(scores) if len(scores) == len(repeats) else None


def mean_and_median(values: Sequence[float]) -> dict[str, float]:
    return {"mean": fmean(values), "median": median(values)}


def shares_of_best(values: Mapping[str, float | None]) -> dict[str, float]:
    """Each value as a share of the highest. Zeros and unknown values are left out."""
    best = max((value or 0 for value in values.values()), default=0)
    return {name: value / best for name, value in values.items() if value}


def latency(spend: Spend) -> float | None:
    """Seconds a call, if they were recorded."""
    return spend.seconds / spend.calls if spend.seconds else None


def main_cause(trials: Sequence[Trial]) -> str:
    """The most common reason for which trials are unmeasured."""
    [(cause, _)] = Counter(trial.reason for trial in trials if not trial.measured).most_common(1)
    return cause


def confusion(trials: Sequence[Trial], expected: str, given: str) -> dict[str, dict[str, int]]:
    """Counts of trials by one label, then by another."""
    counts = Counter(
        (trial.labels[expected], trial.labels[given])
        for trial in trials
        if expected in trial.labels and given in trial.labels
    )
    columns = sorted({name for pair in counts for name in pair})
    rows = sorted({row for row, _ in counts})
    return {row: {column: counts[row, column] for column in columns} for row in rows}
