"""When `--until-clear` may stop, and which cases `--separating-only` may leave out."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from tellapart.analysis.placing import Placer
from tellapart.analysis.result_set import ResultSet, by_player
from tellapart.analysis.summary import Summary, scale_of
from tellapart.core.trials import SEPARATING_ONLY, UNTIL_CLEAR, Trial
from tellapart.stats.pairing import Pairing, PlayerScores
from tellapart.stats.standings import pair_error_rate

_SETTLED = ("better", "worse", "same")


class StoppingRule:
    """Whether a run's verdicts are settled, at a cost that grows only with what it has played.

    `before` is the result set before the run, and `players` names those that are being run.
    """

    def __init__(self, before: ResultSet, players: Collection[str]) -> None:
        self._before, self._placer = before, Placer(before)
        stored = by_player(before.trials)
        # One of these may be an earlier holder of a name. It then stays only if it has results.
        self._staying = {
            key: before.players[key]
            for key, trials in stored.items()
            if before.players[key].name not in players or any(t.measured for t in trials)
        }
        self._possible_rivals = {
            key: _by_case(trials)
            for key, trials in stored.items()
            if len(players) == 1 and all(trial.score is not None for trial in trials)
        }

    def is_clear(self, now: ResultSet) -> bool:
        """`now` holds only the players being run: all their trials, cases and selections."""
        everyone = self._staying | dict(now.players)
        controls = {key for key, info in everyone.items() if info.is_control}
        unranked = controls if len(controls) < len(everyone) else set()
        stopping = {key for key, selection in now.selections if selection == UNTIL_CLEAR}
        stopping |= {key for key in everyone if (key, UNTIL_CLEAR) in self._before.selections}
        scale = scale_of(now.setup.spec)

        def is_settled(keys: set[str], a: PlayerScores, b: PlayerScores) -> bool:
            rate = pair_error_rate(
                len(everyone), len(everyone) - len(unranked), bool(keys & unranked)
            )
            pairing = Pairing(a, b, replace(scale, any_time=bool(keys & stopping)))
            return pairing.compare(rate).verdict in _SETTLED

        has_pairs = False
        for pair in self._pairs(now):
            if not is_settled(*pair):
                return False
            has_pairs = True
        return has_pairs

    def _pairs(self, now: ResultSet) -> Iterator[tuple[set[str], PlayerScores, PlayerScores]]:
        placer, trials = Placer(now), by_player(now.trials)
        scores = {key: placer.scores(key, own) for key, own in trials.items()}
        for a, b in combinations(scores, 2):
            yield {a, b}, scores[a], scores[b]
        others = [key for key in self._possible_rivals if key not in scores]
        models = [key for key in others if not self._before.players[key].is_control]
        for key, own in trials.items():
            for rival in models or others:
                yield {key, rival}, scores[key], self._rival_scores(rival, own)

    def _rival_scores(self, rival: str, against: Sequence[Trial]) -> PlayerScores:
        """Only on the cases that can matter against these trials."""
        by_case = self._possible_rivals[rival]
        cases = {trial.id.case for trial in against}
        # Against a selective player, any one case that it skipped leaves the verdict incomplete.
        cases.update(islice((case for case in by_case if case not in cases), 1))
        return self._placer.scores(rival, [t for case in cases for t in by_case.get(case, ())])


def _by_case(trials: Sequence[Trial]) -> dict[str, list[Trial]]:
    found = defaultdict(list)
    for trial in trials:
        found[trial.id.case].append(trial)
    return found


def rivals(summary: Summary, players: Collection[str]) -> list[str]:
    """The other models that finished or, where there is none, the controls."""
    others = [row for row in summary.complete_rows if row.name not in players]
    return [row.name for row in [row for row in others if not row.is_control] or others]


def idle_cases(summary: Summary) -> list[str]:
    """Ids of the cases on which two or more players all scored alike. Twins stay together."""
    result_set = summary.result_set
    if summary.is_single_task or summary.spec.ladder:
        return []
    first_scores: dict[str, float | None] = {}
    separating = set()
    players: Counter[str] = Counter()
    for row in summary.complete_contenders:
        if row.name not in result_set.players_with(SEPARATING_ONLY):
            players.update(row.cases)
            for trial in row.trials:
                key, score = trial.id.case, trial.best_known_score
                if first_scores.setdefault(key, score) != score:
                    separating.add(key)
    idle = {key for key, number in players.items() if number > 1 and key not in separating}
    needed = {case.twin for key, case in result_set.cases.items() if key not in idle} - {None}
    return [c.id for key, c in result_set.cases.items() if key in idle and c.twin not in needed]
