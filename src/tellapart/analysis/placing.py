"""Where each trial falls among the cases and units that the statistics count."""

from collections.abc import Iterable, Sequence
from functools import cache

from tellapart.analysis.result_set import ResultSet
from tellapart.core.trials import SEPARATING_ONLY, Trial
from tellapart.stats.evidence_units import Place
from tellapart.stats.pairing import PlayerScores


class Placer:
    """Places trials of a result set. All that it places on one case share one Place."""

    def __init__(self, result_set: ResultSet) -> None:
        def place(key: str) -> Place:
            case = result_set.cases[key]
            name, twin = case.id, case.twin
            return f"{twin} (twins)" if twin else name, name

        self._result_set, self._place = result_set, cache(place)

    def places_and_repeats(self, trials: Iterable[Trial]) -> tuple[list[Place], list[int]]:
        places, repeats = [], []
        for trial in trials:
            trial_id = trial.id
            places.append(self._place(trial_id.case))
            repeats.append(trial_id.repeat)
        if self._result_set.setup.spec.repeat_unit:
            return list(map(_as_own_case, places, repeats)), [1] * len(repeats)
        return places, repeats

    def scores(self, player: str, trials: Sequence[Trial]) -> PlayerScores:
        """Of the player with this key."""
        result_set = self._result_set
        return PlayerScores(
            result_set.players[player].name,
            *self.places_and_repeats(trials),
            [trial.score for trial in trials],
            all_of_group=result_set.setup.spec.all_twins,
            is_selective=(player, SEPARATING_ONLY) in result_set.selections,
        )


def _as_own_case(place: Place, repeat: int) -> Place:
    """In a single task, each repeat counts as a case."""
    unit, case = place
    name = f"{case} {repeat}"
    return name if unit == case else unit, name
