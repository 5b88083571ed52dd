"""Which control a stand-in acts as in a trial, chosen by how the controls really scored."""

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any

from tellapart.core.cases import Case
from tellapart.core.errors import Unmeasured
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.trials import Trial

_DIFFICULTIES = {"easy": (0.0, 0.6), "medium": (0.2, 0.9), "hard": (0.4, 1.0)}
_NARROW_WIN = 0.15
_ODDS_OF_A_NEARER_MISS = 4


def difficulties(cases: Sequence[Case], spec: ScoreSpec, rng: Random) -> dict[str, float]:
    """By id, from 0 to 1. They follow a case's level or stated difficulty. Twins share one."""
    if spec.ladder:
        levels = {case.id: getattr(case, spec.ladder.level) for case in cases}
        return {id: level / (max(levels.values()) + 1) for id, level in levels.items()}
    if len(cases) == 1:
        return {cases[0].id: 0.65}
    drawn = {
        case.twin or case.id: rng.uniform(*_DIFFICULTIES.get(_stated(case), (0, 1)))
        for case in cases
    }
    return {case.id: drawn[case.twin or case.id] for case in cases}


def _stated(case: Any) -> str:
    return str(getattr(case, "difficulty", ""))


class ControlPlays:
    """The controls' plays, for stand-ins to choose from."""

    def __init__(self, trials: Mapping[str, Mapping[str, Trial]], spec: ScoreSpec) -> None:
        """`trials` holds the measured ones, by control in the suite's order and then by case id."""
        self._trials = {name: own for name, own in trials.items() if own}
        self._sign = 1 if spec.higher_is_better else -1
        self._means = {
            name: fmean(map(self._merit, own.values())) for name, own in self._trials.items()
        }

    @property
    def has_range(self) -> bool:
        """If all controls score alike, skill can make no difference."""
        return len(set(self._means.values())) > 1

    def choose(self, case: Case, margin: float, rng: Random) -> str:
        """A control's name. `margin` is the player's form less the case's difficulty."""
        played = {name: own[case.id] for name, own in self._trials.items() if case.id in own}
        if not played:
            raise Unmeasured("No control could play this case, so no scripted player can.")
        top = max(self._means[name] for name in played)
        winners = [name for name in played if self._means[name] == top]
        best = played[winners[0]]
        misses = [name for name in played if self._merit(played[name]) < self._merit(best)]
        if margin >= 0 or not misses:
            return rng.choice(winners) if margin < _NARROW_WIN else winners[0]
        misses.sort(key=lambda name: (-self._merit(played[name]), _distance(played[name], best)))
        weights = [_ODDS_OF_A_NEARER_MISS**-place for place in range(len(misses))]
        return rng.choices(misses, weights)[0]

    def _merit(self, trial: Trial) -> float:
        return self._sign * (trial.score or 0)


def _distance(trial: Trial, best: Trial) -> tuple[bool, int]:
    """Whether it failed outright, and in how many of its numbers it differs."""
    differing = sum(trial.metrics.get(name) != value for name, value in best.metrics.items())
    return bool(trial.failure), differing + (_calls(trial) != _calls(best))


def _calls(trial: Trial) -> int:
    return sum(spend.calls for spend in trial.spend.values())
