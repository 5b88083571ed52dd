"""Where each trial falls among the cases and units that the statistics count."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from tellapart.analysis.result_set import ResultSet, by_player
from tellapart.core.trials import SEPARATING_ONLY, Trial
from tellapart.stats.evidence_units import Place
from tellapart.stats.judge_errors import Judged, Stratum, strata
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
        scores, sources = self.corrected(trials)
        return PlayerScores(
            result_set.players[player].name,
            *self.places_and_repeats(trials),
            scores,
            all_of_group=result_set.setup.spec.all_twins,
            is_selective=(player, SEPARATING_ONLY) in result_set.selections,
            strata=sources,
            is_reviewed=any(each.graded for each in self._strata.get(player, {}).values()),
            unplayed={self._place(trial.id.case)[0] for trial in trials if trial.skipped},
        )

    def corrected(self, trials: Sequence[Trial]) -> tuple[list[float | None], list[Stratum | None]]:
        """Their scores after the user's review and, if there was one, the stratum of each guess."""
        if not self._strata:
            return [trial.score for trial in trials], []
        pairs = list(map(self._corrected, trials))
        return [score for score, _ in pairs], [stratum for _, stratum in pairs]

    def _corrected(self, trial: Trial) -> tuple[float | None, Stratum | None]:
        if trial.overruled or trial.judged is None or trial.id.player not in self._strata:
            return trial.score, None
        if trial.reviewed is not None:
            return float(trial.reviewed), None
        stratum = self._strata[trial.id.player][trial.score or 0.0]
        return stratum.chance, stratum

    @cached_property
    def _strata(self) -> dict[str, dict[float, Stratum]]:
        """By a player's key. A control among models is not reviewed, and keeps its grades."""
        result_set = self._result_set
        found = {}
        for key, own in by_player(result_set.trials if result_set.is_reviewed else ()).items():
            if not result_set.players[key].is_control or any(t.is_sampled for t in own):
                found[key] = strata(_judged(trial) for trial in own if trial.judged is not None)
        return found


def _judged(trial: Trial) -> Judged:
    by_judge = trial.graders_score or 0.0
    # A sampled reply counts as reviewed even if it was overruled too, or errors would drop out.
    if trial.is_sampled and trial.reviewed is not None:
        return Judged(by_judge, True, float(trial.reviewed))
    if trial.overruled:
        return Judged(by_judge, trial.is_sampled, trial.score)
    return Judged(by_judge, trial.is_sampled, trial.reviewed)


def _as_own_case(place: Place, repeat: int) -> Place:
    """In a single task, each repeat counts as a case."""
    unit, case = place
    name = f"{case} {repeat}"
    return name if unit == case else unit, name
