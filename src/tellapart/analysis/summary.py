"""What a study shows. Every form of the report is drawn from this."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tellapart.analysis.measures import metric_means, points
from tellapart.analysis.result_set import ResultSet
from tellapart.core.players import PLAYER, PlayerInfo
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.trials import SEPARATING_ONLY, UNTIL_CLEAR, Spend, Trial
from tellapart.stats import Scale, Standing, Verdict, assess
from tellapart.stats.comparison import Outcome


@dataclass(frozen=True)
class PlayerSummary:
    """One player's results."""

    info: PlayerInfo
    standing: Standing
    trials: Sequence[Trial]
    metrics: Mapping[str, float | None]
    spend: Mapping[str, Spend]
    """By role. The player's own is always there."""
    failures: Mapping[str, int]

    @property
    def name(self) -> str:
        return self.info.name

    @property
    def is_control(self) -> bool:
        return self.info.is_control

    @cached_property
    def cases(self) -> frozenset[str]:
        """The keys of those that it was given, measured or not."""
        return frozenset(trial.id.case for trial in self.trials)


@dataclass(frozen=True)
class Summary:
    result_set: ResultSet
    scale: Scale
    rows: Sequence[PlayerSummary]
    """Best first."""
    verdicts: Sequence[Verdict]

    @property
    def spec(self) -> ScoreSpec:
        return self.result_set.setup.spec

    @property
    def is_single_task(self) -> bool:
        """Whether repeats are the evidence, in place of cases."""
        return bool(self.spec.repeat_unit)

    def case_ids(self, trials: Iterable[Trial]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.result_set.case_of(trial).id for trial in trials))

    @property
    def contenders(self) -> list[PlayerSummary]:
        """The models or, where there is none, the controls."""
        return [row for row in self.rows if not row.is_control] or list(self.rows)

    @property
    def finishers(self) -> list[PlayerSummary]:
        """The contenders with nothing left to measure. Only they drive answer and diagnoses."""
        return [row for row in self.contenders if row.standing.complete]

    @property
    def unbeaten(self) -> list[PlayerSummary]:
        """The finishers that no other is shown to be better than."""
        rows = self.finishers
        return [a for a in rows if all(a is b or self.outcome(a, b) != "worse" for b in rows)]

    def is_finished(self, row: PlayerSummary) -> bool:
        """Whether it has a result on every case that any contender was given."""
        return row.standing.complete and row.cases >= self._cases

    def shortfall(self, row: PlayerSummary) -> str:
        """A few words to put beside an unfinished player's numbers. Empty for the others."""
        if self.is_finished(row):
            return ""
        if not row.standing.complete:
            return "incomplete"
        return f"{len(row.cases):,} of {len(self.result_set.cases):,} cases"

    def is_one_sample(self, row: PlayerSummary) -> bool:
        """One submission has no spread, so its interval would only be the scale's own range."""
        return self.is_single_task and len(row.standing.units) == 1

    @property
    def has_only_programs(self) -> bool:
        """Whether nothing can be said of the players, as against the programs that they wrote."""
        return bool(self.finishers) and all(map(self.is_one_sample, self.finishers))

    def between(self, a: PlayerSummary, b: PlayerSummary) -> Verdict:
        """The verdict on two players, which may name them in either order."""
        return self._by_pair[frozenset((a.name, b.name))]

    def outcome(self, a: PlayerSummary, b: PlayerSummary) -> Outcome:
        """How a did against b."""
        pair = self.between(a, b)
        if pair.a == a.name or pair.verdict not in ("better", "worse"):
            return pair.verdict
        return "worse" if pair.verdict == "better" else "better"

    @cached_property
    def _cases(self) -> set[str]:
        return {key for row in self.contenders for key in row.cases}

    @cached_property
    def _by_pair(self) -> dict[frozenset[str], Verdict]:
        return {frozenset((pair.a, pair.b)): pair for pair in self.verdicts}


def summarise(result_set: ResultSet) -> Summary:
    spec = result_set.setup.spec
    scale = Scale(
        spec.bounds, spec.higher_is_better, spec.margin, spec.percent, spec.repeat_unit or "case"
    )
    controls = [info.name for info in result_set.players.values() if info.is_control]
    assessment = assess(
        points(result_set, result_set.trials),
        scale,
        all_of_group=spec.all_twins,
        unranked=controls if len(controls) < len(result_set.players) else (),
        stopping=result_set.named(UNTIL_CLEAR),
        selective=result_set.named(SEPARATING_ONLY),
    )
    return Summary(result_set, scale, _rows(result_set, assessment.standings), assessment.verdicts)


def renamed(summary: Summary, result_set: ResultSet, names: Mapping[str, str]) -> Summary:
    """The same standings and verdicts, for a copy of the study whose players have other names."""
    standings = [replace(row.standing, player=names[row.name]) for row in summary.rows]
    verdicts = [v.renamed(names[v.a], names[v.b], summary.scale) for v in summary.verdicts]
    return Summary(result_set, summary.scale, _rows(result_set, standings), verdicts)


def _rows(result_set: ResultSet, standings: Sequence[Standing]) -> list[PlayerSummary]:
    keys = {info.name: key for key, info in result_set.players.items()}
    trials = result_set.by_player()
    return [
        _row(
            result_set,
            result_set.players[keys[standing.player]],
            standing,
            trials[keys[standing.player]],
        )
        for standing in standings
    ]


def _row(
    result_set: ResultSet, info: PlayerInfo, standing: Standing, trials: Sequence[Trial]
) -> PlayerSummary:
    roles = [PLAYER, *sorted({role for trial in trials for role in trial.spend} - {PLAYER})]
    spend = {
        role: Spend.total(trial.spend[role] for trial in trials if role in trial.spend)
        for role in roles
    }
    failures = Counter(trial.failure for trial in trials if trial.failure)
    metrics = metric_means(result_set, trials)
    return PlayerSummary(info, standing, trials, metrics, spend, dict(sorted(failures.items())))
