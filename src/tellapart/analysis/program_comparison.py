"""Verdicts on single programs, paired by seed. They say nothing of the models behind them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, groupby
from statistics import fmean

from tellapart.analysis.summary import PlayerSummary, Summary
from tellapart.core.text import plain_number
from tellapart.core.trials import Trial
from tellapart.stats.comparison import Comparison, Outcome, decide
from tellapart.stats.interval import ERROR_RATE
from tellapart.stats.scale import Scale

PROGRAMS_TITLE = "Programs, seed by seed"


@dataclass(frozen=True)
class ProgramVerdict:
    """`low` and `high` bound the share of seeds that a wins, less the share that it loses."""

    measure: str
    a: str
    b: str
    verdict: Outcome
    low: float
    high: float
    is_next: bool
    """The two are neighbours in order of mean score, hidden programs included."""
    sentence: str


def program_verdicts(summary: Summary) -> list[ProgramVerdict]:
    """Hidden players' programs still share the risk of a false winner."""
    paired, shown = summary.spec.paired_series.items(), dict(programs(summary.rows))
    found = (v for series, title in paired for v in _verdicts_on(series, title, summary.of_all))
    return [each for each in found if each.a in shown and each.b in shown]


def neighbour_program_verdicts(found: Sequence[ProgramVerdict]) -> list[ProgramVerdict]:
    """Each program against the next one that is shown, which comes first among its verdicts."""
    return [next(own) for _, own in groupby(found, lambda each: (each.measure, each.a))]


def headline_program_verdicts(found: Sequence[ProgramVerdict]) -> list[ProgramVerdict]:
    """Each program against the next, on the first series that two programs played."""
    return [each for each in neighbour_program_verdicts(found) if each.measure == found[0].measure]


def programs(rows: Sequence[PlayerSummary]) -> Iterator[tuple[str, Trial]]:
    """Each submission with its name: its player's, and a number if that has several."""
    for row in rows:
        for trial in row.trials:
            yield f"{row.name} #{trial.id.repeat}" if len(row.trials) > 1 else row.name, trial


def _verdicts_on(series: str, title: str, summary: Summary) -> Iterator[ProgramVerdict]:
    # An unfinished run is left out: the programs graded so far would be taken for all of them.
    scored = [
        (name, trial.series[series])
        for name, trial in programs(summary.finished_rows)
        if series in trial.series and series not in trial.labels and not trial.failure
    ]
    scored.sort(key=lambda program: -fmean(program[1]))
    error_rate = ERROR_RATE / max(math.comb(len(scored), 2), 1)
    for (i, (a, own)), (j, (b, other)) in combinations(enumerate(scored), 2):
        found = by_seed(own, other, error_rate)
        sentence = f"{title}: {_verdict(a, b, found)}. {_tally(own, other)}"
        yield ProgramVerdict(
            series, a, b, found.verdict, found.low, found.high, j == i + 1, sentence
        )


def by_seed(a: Sequence[float], b: Sequence[float], error_rate: float = ERROR_RATE) -> Comparison:
    """Counts seeds won, since scores with no ceiling put no bound on a mean."""
    found = decide(_wins(a, b), Scale(), error_rate)
    # A program that wins most seeds and throws away the rest is not the better one.
    by_mean = "better" if fmean(a) > fmean(b) else "worse"
    if found.verdict in ("better", "worse") and found.verdict != by_mean:
        return replace(found, verdict="unclear")
    return found


def _wins(a: Sequence[float], b: Sequence[float]) -> Counter[float]:
    return Counter((x > y) - (x < y) for x, y in zip(a, b, strict=True))


def _verdict(a: str, b: str, found: Comparison) -> str:
    if found.verdict in ("better", "worse"):
        return f"the program of {a} is {found.verdict} than that of {b}"
    if found.verdict == "same":
        return f"the programs of {a} and {b} are the same"
    return f"cannot tell the programs of {a} and {b} apart"


def _tally(a: Sequence[float], b: Sequence[float]) -> str:
    wins = _wins(a, b)
    means = " to ".join(plain_number(fmean(scores)) for scores in (a, b))
    return f"Seeds won: {wins[1]} to {wins[-1]}, of {len(a)}. Means: {means}."
