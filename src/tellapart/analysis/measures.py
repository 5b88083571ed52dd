"""Averages and counts over trials. As in verdicts, a mean counts repeats and twins once."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from statistics import fmean, median

from tellapart.analysis.placing import Placer
from tellapart.analysis.result_set import ResultSet
from tellapart.core.score_spec import Chart, Metric
from tellapart.core.trials import Spend, Trial
from tellapart.stats.evidence_units import Place, Units, average
from tellapart.stats.grouping import Grouping

_Values = Sequence[float | None]
# Words for a degree of something, from least to most.
_DEGREES = (
    "none",
    "trivial|minimal|tiny|very easy|very low",
    "easy|simple|basic|beginner|low|small|short|minor|簡単|易|初級|低|쉬움|초급|하",
    "medium|moderate|normal|intermediate|mid|普通|中|中級|보통|중급|중",
    "hard|difficult|advanced|high|large|long|major|難しい|難|上級|高|어려움|고급|상",
    "very hard|very high|xhigh|expert|huge|critical",
    "extreme|max",
)
_DEGREE_OF = {word: place for place, words in enumerate(_DEGREES) for word in words.split("|")}


def metric_means(
    result_set: ResultSet, trials: Sequence[Trial], only: str | None = None
) -> dict[str, float | None]:
    """One player's declared metrics, then any others that its trials record."""
    recorded = [trial.metrics for trial in trials]
    metrics = {metric.key: metric for metric in result_set.setup.spec.metrics}
    for key in sorted(set[str]().union(*recorded)):
        metrics.setdefault(key, Metric(key, key))
    places, repeats = Placer(result_set).places_and_repeats(trials)
    units = cache(lambda all_twins: Units(places, repeats, all_twins))

    def mean(metric: Metric) -> float | None:
        source = metric.source or metric.key
        values: _Values = [each.get(source) for each in recorded]
        if metric.all_twins:
            values = _where_a_twin_has_one(values, places, repeats)
        if metric.all_repeats:
            worst = Grouping(places).combined(values, _worst_of_several)
            known = [value for value in worst if value is not None]
            return fmean(known) if known else None
        return units(metric.all_twins).mean(values)

    return {key: mean(metric) for key, metric in metrics.items() if only in (None, key)}


def _where_a_twin_has_one(values: _Values, places: list[Place], repeats: list[int]) -> _Values:
    rounds = list(zip([unit for unit, _ in places], repeats, strict=True))
    sizes = Counter(each for each, value in zip(rounds, values, strict=True) if value is not None)
    return [value if sizes[each] > 1 else None for each, value in zip(rounds, values, strict=True)]


def _worst_of_several(values: _Values) -> float | None:
    known = [value for value in values if value is not None]
    return min(known) if len(known) > 1 else None


def breakdown(
    result_set: ResultSet, trials: Sequence[Trial], chart: Chart
) -> dict[str, float | None]:
    """One player's score, or its mean of the chart's metric, for each value of the label."""
    groups = defaultdict(list)
    for trial in trials:
        if (label := trial.labels.get(chart.x)) is not None:
            for value in label.split(chart.separator) if chart.separator else [label]:
                groups[value].append(trial)
    ordered = {name: groups[name] for name in in_natural_order(groups)}
    if key := metric_of(chart):
        return {name: metric_means(result_set, own, key).get(key) for name, own in ordered.items()}
    placer, all_twins = Placer(result_set), result_set.setup.spec.all_twins
    return {
        name: Units(*placer.places_and_repeats(own), all_twins).mean(placer.corrected(own)[0])
        for name, own in ordered.items()
    }


def in_natural_order(labels: Iterable[str]) -> list[str]:
    """Each label once: easy, medium, hard, then the rest by the alphabet, with 2 before 10."""
    words = {label: re.sub("[-_]", " ", label.casefold()) for label in labels}
    degrees = {label: _DEGREE_OF[word] for label, word in words.items() if word in _DEGREE_OF}
    # Alone, a word such as "long" is no step of a scale.
    if len(degrees) < 2:
        degrees = {}
    return sorted(words, key=lambda each: (degrees.get(each, len(_DEGREES)), _parts(each), each))


def _parts(label: str) -> list[str | float]:
    """Text and numbers by turns. Only in a label that is one number do a sign and a point count."""
    if re.fullmatch(r"-?\d+(\.\d+)?", label):
        return ["", float(label), ""]
    parts = re.split(r"(\d+)", label.casefold())
    return [float(part) if place % 2 else part for place, part in enumerate(parts)]


def metric_of(chart: Chart) -> str | None:
    """The key of the metric that a breakdown shows, or None for the score."""
    return None if chart.y in ("", "score") else chart.y


def mean_curve(result_set: ResultSet, trials: Sequence[Trial], series: str) -> list[float]:
    """One player's mean of a series at each step. A series that ends early keeps its last value."""
    having = [trial for trial in trials if trial.series.get(series)]
    runs = [trial.series[series] for trial in having]
    places, _ = Placer(result_set).places_and_repeats(having)
    repeats = Counter(places)
    twins = Counter(unit for unit, _ in repeats)
    weights = [1 / (repeats[unit, case] * twins[unit]) for unit, case in places]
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
    """How far each value is along the way to the highest, from zero or from the lowest below it.

    Unknown values are left out, and so are zeros where nothing is lower.
    """
    known = {name: value for name, value in values.items() if value is not None}
    floor, best = min([0, *known.values()]), max(known.values(), default=0)
    return {
        name: 1 if value == best else (value - floor) / (best - floor)
        for name, value in known.items()
        if value or floor
    }


def latency(spend: Spend) -> float | None:
    """Seconds a call, if they were recorded."""
    return spend.seconds / spend.calls if spend.seconds else None


def cost_of_a_pass(spend: Spend, trials: Sequence[Trial]) -> float | None:
    """What all the trials cost, the failed ones too, for each that passed."""
    cost, passes = spend.usage.cost_usd, sum(trial.score or 0 for trial in trials)
    return cost / passes if cost is not None and passes else None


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
    columns = in_natural_order(name for pair in counts for name in pair)
    rows = in_natural_order(row for row, _ in counts)
    return {row: {column: counts[row, column] for column in columns} for row in rows}
