"""The standings and verdicts of a result set. Every form of the report is drawn from this."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import Any

from tellapart.analysis.ladder import as_metrics, breaking_level_of
from tellapart.analysis.measures import breakdown, cost_of_a_pass, metric_means
from tellapart.analysis.placing import Placer
from tellapart.analysis.result_set import ResultSet, by_player
from tellapart.core.players import IMPORTED, PLAYER, SCRIPTED, PlayerInfo
from tellapart.core.score_spec import Chart, Metric, ScoreSpec
from tellapart.core.trials import UNTIL_CLEAR, Spend, Trial
from tellapart.stats.breaking_level import BreakingLevel
from tellapart.stats.comparison import Outcome
from tellapart.stats.scale import Scale
from tellapart.stats.standings import Assessment, Standing, Verdict, assess_players, pair_error_rate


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
    breaking_level: BreakingLevel | None = None
    """For a complete player on a ladder."""

    @property
    def name(self) -> str:
        return self.info.name

    @property
    def is_control(self) -> bool:
        return self.info.is_control

    @property
    def score(self) -> float:
        """Only for a player with a measured trial, as is `interval`."""
        assert self.standing.score is not None
        return self.standing.score

    @property
    def interval(self) -> tuple[float, float]:
        assert self.standing.low is not None and self.standing.high is not None
        return self.standing.low, self.standing.high

    @property
    def model_versions(self) -> tuple[str, ...]:
        return self.spend[PLAYER].model_versions

    @cached_property
    def played(self) -> int:
        """Its trials, without those that a schedule left out. At least 1, to divide by."""
        return max(sum(not trial.skipped for trial in self.trials), 1)

    @cached_property
    def is_reviewed(self) -> bool:
        return any(trial.is_sampled for trial in self.trials)

    @cached_property
    def is_unreviewed(self) -> bool:
        """It is a model, and its score rests on a judge that nobody has checked on it."""
        is_judged = any(trial.judged is not None for trial in self.trials)
        return is_judged and not (self.info.is_scripted or self.is_reviewed)

    @property
    def cost_per_trial(self) -> float | None:
        cost = self.spend[PLAYER].usage.cost_usd
        return None if cost is None else cost / self.played

    @property
    def tokens_per_trial(self) -> float | None:
        usage = self.spend[PLAYER].usage
        if usage.input_tokens is None or usage.output_tokens is None:
            return None
        return (usage.input_tokens + usage.output_tokens) / self.played

    @property
    def days_played(self) -> set[date]:
        return {date.fromisoformat(t.played_at[:10]) for t in self.trials if t.played_at}

    @cached_property
    def cases(self) -> Set[str]:
        """The keys of the cases that it was given, measured or not."""
        # A dict takes under half the memory of a set.
        return dict.fromkeys([trial.id.case for trial in self.trials]).keys()


@dataclass(frozen=True)
class Summary:
    result_set: ResultSet
    scale: Scale
    rows: Sequence[PlayerSummary]
    """Best first."""
    verdicts: Sequence[Verdict]
    whole: "Summary | None" = None
    """If some players are hidden: the summary of all, which the verdicts and ranks come from."""
    whole_report: Sequence["Summary"] = ()
    """Under `-m`: every summary of the report, before any player was hidden."""

    @cached_property
    def memo(self) -> dict[object, Any]:
        """For slow findings that several forms of the report ask for."""
        return {}

    @property
    def of_all(self) -> "Summary":
        return self.whole or self

    @property
    def hidden(self) -> list[PlayerSummary]:
        """No output may name these."""
        shown = {info.name for info in self.result_set.players.values()}
        return [row for row in self.of_all.rows if row.name not in shown]

    def shown_of(self, rows: Iterable[PlayerSummary]) -> list[PlayerSummary]:
        """Given rows of the whole."""
        shown = {row.name for row in self.rows}
        return [row for row in rows if row.name in shown]

    @property
    def is_made_up(self) -> bool:
        """Whether the demo's stand-ins played it."""
        return any(row.info.harness == SCRIPTED for row in self.of_all.rows)

    def can_run(self, *rows: PlayerSummary) -> bool:
        """Whether tellapart could play more trials for any of them."""
        return self.result_set.is_stored and any(row.info.harness not in IMPORTED for row in rows)

    @property
    def spec(self) -> ScoreSpec:
        return self.result_set.setup.spec

    @property
    def is_single_task(self) -> bool:
        """Whether repeats are the evidence, in place of cases."""
        return bool(self.spec.repeat_unit)

    def breakdown(self, row: PlayerSummary, chart: Chart) -> dict[str, float | None]:
        key = row.name, chart.x, chart.y, chart.separator
        if key not in self.memo:
            self.memo[key] = breakdown(self.result_set, row.trials, chart)
        return dict(self.memo[key])

    def case_ids(self, trials: Iterable[Trial]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.result_set.case_of(trial).id for trial in trials))

    def metric(self, key: str, label: str = "") -> Metric:
        """The suite's declaration of a metric or, without one, a plain number."""
        declared = {metric.key: metric for metric in self.spec.metrics}
        return declared.get(key, Metric(key, label or key, percent=False))

    @property
    def reported_metrics(self) -> list[Metric]:
        """The declared metrics for which a complete player has a value."""
        rows = self.complete_rows
        return [m for m in self.spec.metrics if any(row.metrics[m.key] is not None for row in rows)]

    @cached_property
    def complete_rows(self) -> list[PlayerSummary]:
        """The players with no unmeasured trial, though they may have played only some cases."""
        return [row for row in self.rows if row.standing.complete]

    @cached_property
    def finished_rows(self) -> list[PlayerSummary]:
        """Only these are charted, since a partial result would be read as the whole."""
        return [row for row in self.rows if self.is_finished(row)]

    @property
    def contenders(self) -> list[PlayerSummary]:
        """The models or, where there is none, the controls. Hiding the models promotes none."""
        if self.whole:
            return self.shown_of(self.whole.contenders)
        return [row for row in self.rows if not row.is_control] or list(self.rows)

    @property
    def complete_contenders(self) -> list[PlayerSummary]:
        """The answer and the diagnoses of cases are based on these alone."""
        return [row for row in self.contenders if row.standing.complete]

    @property
    def unbeaten(self) -> list[PlayerSummary]:
        """The complete contenders that no other is shown to be better than."""
        rows = self.complete_contenders
        return [a for a in rows if all(a is b or self.outcome(a, b) != "worse" for b in rows)]

    def planned(self, row: PlayerSummary) -> int:
        """Its trials, with those that it lacks since their cases were edited."""
        return row.standing.planned + self.outdated(row)

    def outdated(self, row: PlayerSummary) -> int:
        return self.result_set.outdated.get(row.trials[0].id.player, 0)

    def is_finished(self, row: PlayerSummary) -> bool:
        """Whether it has a result on every case that any contender was given."""
        return row.standing.complete and row.cases >= self.cases

    def awaits_review(self, row: PlayerSummary) -> bool:
        """Against a reviewed player its judged replies could have any score, and that matters."""
        if not (self.result_set.is_reviewed and row.is_unreviewed):
            return False
        reviewed = (other for other in self.of_all.contenders if not other.is_unreviewed)
        return any(self.of_all.outcome(row, other) == "unclear" for other in reviewed)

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
        """Whether each model wrote just one program, so that only programs can be compared."""
        rows = self.of_all.complete_contenders
        return bool(rows) and all(map(self.is_one_sample, rows))

    @property
    def error_rate(self) -> float:
        """Of the verdict on one pair of contenders."""
        whole = self.of_all
        return pair_error_rate(len(whole.rows), len(whole.contenders), has_control=False)

    def scale_for(self, *names: str) -> Scale:
        """That of a verdict on these players, which allows for an early stop by any of them."""
        stopping = self.result_set.players_with(UNTIL_CLEAR)
        return replace(self.scale, any_time=any(name in stopping for name in names))

    def rank(self, row: PlayerSummary) -> int | None:
        return None if self.has_only_programs else row.standing.rank

    @property
    def main_verdicts(self) -> list[Verdict]:
        """Every pair of contenders or, for a lone one, its verdicts against the controls."""
        if self.has_only_programs:
            return []
        names = {row.name for row in self.contenders}
        if len(names) == 1:
            return [pair for pair in self.verdicts if names & {pair.a, pair.b}]
        return [pair for pair in self.verdicts if names >= {pair.a, pair.b}]

    def neighbour_verdicts(self, most: int | None = None) -> list[Verdict]:
        """Each contender against the next, from the top. A lone one keeps all its verdicts."""
        if len(self.contenders) == 1:
            return self.main_verdicts
        return [self.between(a, b) for a, b in pairwise(self.contenders)][:most]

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
    def cases(self) -> set[str]:
        """The keys of those that any contender was given."""
        return {key for row in self.of_all.contenders for key in row.cases}

    @cached_property
    def _by_pair(self) -> dict[frozenset[str], Verdict]:
        return {frozenset((pair.a, pair.b)): pair for pair in self.verdicts}


def summarise(result_set: ResultSet) -> Summary:
    scale = scale_of(result_set.setup.spec)
    assessment = _assess(result_set, scale)
    return Summary(result_set, scale, _rows(result_set, assessment.standings), assessment.verdicts)


def scale_of(spec: ScoreSpec) -> Scale:
    unit = spec.repeat_unit or "case"
    return Scale(spec.bounds, spec.higher_is_better, spec.margin, spec.percent, unit)


def _assess(result_set: ResultSet, scale: Scale) -> Assessment:
    placer = Placer(result_set)
    controls = [info.name for info in result_set.players.values() if info.is_control]
    return assess_players(
        [placer.scores(key, trials) for key, trials in by_player(result_set.trials).items()],
        scale,
        unranked=controls if len(controls) < len(result_set.players) else (),
        stopping=result_set.players_with(UNTIL_CLEAR),
    )


def renamed(summary: Summary, result_set: ResultSet, names: Mapping[str, str]) -> Summary:
    """The same standings and verdicts, for a copy of the result set with renamed players."""
    standings = [replace(row.standing, player=names[row.name]) for row in summary.rows]
    verdicts = [v.renamed(names[v.a], names[v.b], summary.scale) for v in summary.verdicts]
    return Summary(result_set, summary.scale, _rows(result_set, standings), verdicts)


def _rows(result_set: ResultSet, standings: Sequence[Standing]) -> list[PlayerSummary]:
    players = {info.name: info for info in result_set.players.values()}
    by_name = {
        result_set.players[key].name: own for key, own in by_player(result_set.trials).items()
    }
    rows = []
    for standing in standings:
        info, trials = players[standing.player], by_name[standing.player]
        spend = result_set.spend_of(trials)
        failures = Counter(sorted(trial.failure for trial in trials if trial.failure))
        metrics = metric_means(result_set, trials)
        for metric in result_set.setup.spec.metrics:
            if metric.is_cost_of_a_pass and not info.is_control:
                metrics[metric.key] = cost_of_a_pass(spend[PLAYER], trials)
        level = None
        if ladder := result_set.setup.spec.ladder:
            level = breaking_level_of(trials, ladder)
            metrics |= as_metrics(level)
        rows.append(PlayerSummary(info, standing, trials, metrics, spend, dict(failures), level))
    return rows
