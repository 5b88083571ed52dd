"""A player's results level by level, for a suite whose cases form a ladder."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from tellapart.core.score_spec import Ladder
from tellapart.core.trials import Trial
from tellapart.stats.breaking_level import BreakingLevel, breaking_level

SCORE = "score"


@dataclass(frozen=True)
class Rung:
    level: float
    played: Sequence[Trial]
    """Empty if the player stopped below it."""

    @property
    def won(self) -> float:
        return sum(trial.score or 0 for trial in self.played)

    def mean(self, key: str) -> float | None:
        """Of a metric, or of SCORE. A game's repeats count once."""
        values = self.by_game(key)
        return fmean(values) if values else None

    def by_game(self, key: str) -> list[float]:
        values = defaultdict(list)
        for trial in self.played:
            if (value := trial.score if key == SCORE else trial.metrics.get(key)) is not None:
                values[trial.id.case].append(value)
        return list(map(fmean, values.values()))


def rungs_of(trials: Sequence[Trial], metric: str) -> list[Rung]:
    """One player's, from the lowest. `metric` holds a trial's level."""
    by_level: dict[float, list[Trial]] = defaultdict(list)
    for trial in trials:
        if (level := trial.metrics.get(metric)) is not None:
            by_level[level] += [] if trial.skipped else [trial]
    return [Rung(level, by_level[level]) for level in sorted(by_level)]


def breaking_level_of(trials: Sequence[Trial], ladder: Ladder) -> BreakingLevel | None:
    """From the games played. None while one is unmeasured, or if they rule out no level."""
    rungs = rungs_of(trials, ladder.level)
    scores = {rung.level: rung.by_game(SCORE) for rung in rungs if rung.played}
    if not scores or not all(trial.measured for trial in trials):
        return None
    results = {level: (sum(own), len(own)) for level, own in scores.items()}
    found = breaking_level(results, top=rungs[-1].level)
    return None if found.bounds == (None, None) else found


def as_metrics(found: BreakingLevel | None) -> dict[str, float | None]:
    """A value that lies off the ladder is None."""
    low, high = found.bounds if found else (None, None)
    return {
        "breaking_level": found.on_ladder(found.level) if found else None,
        "breaking_level_low": low,
        "breaking_level_high": high,
    }
