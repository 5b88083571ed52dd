"""A summary rebuilt from the parts that may be published.

Each record is made anew from the fields that are named here, so a new field stays private.
"""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace

from tellapart.analysis.effort import all_but_effort, effort_of
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.sharing.public_conditions import PublicConditions
from tellapart.analysis.summary import PlayerSummary, Summary, renamed
from tellapart.core.messages import CUT_OFF
from tellapart.core.players import CONTROL, IMPORTED, SCRIPTED, PlayerInfo
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.trials import Overruled, Spend, StoredCase, StoredSetup, Trial, TrialId

# These say that no model was called. Any other harness may give away a provider.
_HARNESSES = {CONTROL, SCRIPTED, *IMPORTED}
# Any other failure or label is hidden, since a suite may quote a case in it.
_FAILURES = {CUT_OFF, "refused", "context overflow", "unreadable", "failed"}

_Numbering = Callable[[str], str]


def public_summary(
    summary: Summary, names: Mapping[str, str], conditions: PublicConditions
) -> Summary:
    """`names` gives the public name of each player, and of each model in a role."""
    numbers: dict[str, str] = {}

    def number(text: str) -> str:
        """Replaces private text, preserving only which texts are equal."""
        return numbers.setdefault(text, f"#{len(numbers) + 1}")

    result_set = summary.result_set
    rows = {row.name: row for row in summary.rows}
    roles = {
        role: asdict(PlayerInfo(names[info.name], role, None, _harness(info.harness), "", {}))
        for role, info in result_set.roles.items()
    }
    options = conditions.options(result_set)
    public = ResultSet(
        StoredSetup("", result_set.setup.suite, "", "", options, roles, summary.spec),
        source=conditions.source(result_set),
        public=result_set.public,
        cases={number(key): _case(case, number) for key, case in result_set.cases.items()},
        players={
            number(key): _player(rows[info.name], names[info.name], number)
            for key, info in result_set.players.items()
        },
        trials=[_trial(trial, summary.spec, number) for trial in result_set.trials],
        retired_trials=result_set.retired_trials,
        selections={(number(player), selection) for player, selection in result_set.selections},
        size=result_set.size,
        is_past=result_set.is_past,
        outdated={number(player): trials for player, trials in result_set.outdated.items()},
        listing=result_set.listing,
        is_stored=result_set.is_stored,
        is_shared=True,
    )
    result = renamed(summary, public, names)
    return replace(result, rows=[_with_numbered_units(row, number) for row in result.rows])


def _harness(harness: str) -> str:
    return harness if harness in _HARNESSES else "model"


def _player(row: PlayerSummary, name: str, number: _Numbering) -> PlayerInfo:
    model = number(all_but_effort(row.info, row.model_versions))
    return PlayerInfo(name, model, effort_of(row.info), _harness(row.info.harness), "", {})


def _case(case: StoredCase, number: _Numbering) -> StoredCase:
    twin = case.twin and number(case.twin)
    return StoredCase(number(case.key), {"id": number(case.id), "twin": twin})


def _trial(trial: Trial, spec: ScoreSpec, number: _Numbering) -> Trial:
    trial_id, known = trial.id, {*_FAILURES, *spec.public_words}
    return Trial(
        TrialId(number(trial_id.player), number(trial_id.case), trial_id.repeat),
        setup="",
        status=trial.status,
        score=trial.score,
        failure=trial.failure and (trial.failure if trial.failure in known else "other"),
        metrics=trial.metrics,
        labels={key: _label(key, value, spec, number) for key, value in trial.labels.items()},
        series=trial.series,
        spend={role: Spend(s.calls, s.usage, s.seconds) for role, s in trial.spend.items()},
        skipped=trial.skipped,
        played_at=trial.played_at and trial.played_at[:10],
        judged=None if trial.judged is None else 0,
        overruled=trial.overruled and Overruled(trial.overruled.score, None, ""),
        reviewed=trial.reviewed,
        is_sampled=trial.is_sampled,
    )


def _label(key: str, value: str, spec: ScoreSpec, number: _Numbering) -> str:
    """A label named after a metric is shown in its place, to say why there is no number."""
    if any(metric.key == key for metric in spec.metrics):
        return value if value in spec.public_words else "no result"
    return number(value)


def _with_numbered_units(row: PlayerSummary, number: _Numbering) -> PlayerSummary:
    units = {number(unit): score for unit, score in row.standing.units.items()}
    return replace(row, standing=replace(row.standing, units=units))
