"""Sets the grades of a result set beside those that other judges gave the same plays."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from tellapart.analysis.result_set import Disagreement, OtherJudge, ResultSet
from tellapart.analysis.result_warning import ResultWarning
from tellapart.core.players import earlier_name
from tellapart.core.text import count, listed
from tellapart.core.trials import StoredSetup, Trial
from tellapart.store import Results


def judged_otherwise(results: Results, setup: StoredSetup) -> list[StoredSetup]:
    """The latest setup of each other judge that has been used on the same plays."""
    latest = {_keys(setup): setup}
    for other in results.setups():
        if other.play_key == setup.play_key:
            latest.setdefault(_keys(other), other)
    return [each for each in latest.values() if each is not setup and each.roles]


def judges_in(setup: StoredSetup, unlike: StoredSetup) -> str:
    """Such as "the judge gpt": the roles in which one setup differs from the other."""
    differing = sorted(_keys(setup) - _keys(unlike))
    names = []
    for role, key in differing:
        name = setup.roles[role]["name"]
        is_shared = name == unlike.roles.get(role, {}).get("name")  # Its settings were edited.
        names.append(f"the {role} {name} ({key[:4]})" if is_shared else f"the {role} {name}")
    return listed(names or ["no judge"])


def with_other_judges(
    result_set: ResultSet, results: Results, players: Collection[str] = ()
) -> ResultSet:
    """On the trials of these players or, if none is named, of all."""
    hidden = {k for k, info in result_set.players.items() if players and info.name not in players}
    setup, found, notes = result_set.setup, [], []
    for other in judged_otherwise(results, setup):
        ours, theirs = judges_in(setup, other), judges_in(other, setup)
        if other.options != setup.options:
            why = "were given under other options, so they are not compared."
            note = ResultWarning(
                "judges_not_compared",
                f"The grades by {theirs} {why}",
                warns=False,
                shared_as=f"another judge's grades {why}",
                advice="`tellapart rescore` with that judge brings them up to date.",
            )
            notes.append(note)
            continue
        pairs = list(_graded_by_both(result_set.without_players(hidden), results.grades(other)))
        differing = [each for pair in pairs if (each := _disagreement(result_set, *pair))]
        roles = {role: info["name"] for role, info in other.roles.items()}
        found.append(OtherJudge(roles, ours, theirs, len(pairs), differing))
        scores = sum(each.score != each.other_score for each in differing)
        trials, others = count(len(pairs), "trial"), len(differing) - scores
        differ = f"the scores differ in {scores:,}, and only other measures in {others:,}."
        message = f"Of {trials} graded by both {ours} and {theirs}, {differ}"
        shared = f"of {trials} that another judge graded too, {differ}"
        cases = tuple(dict.fromkeys(each.case for each in differing))
        kind = "judges_disagree" if differing else "judges_agree"
        notes.append(
            ResultWarning(kind, message, cases=cases, warns=bool(scores), shared_as=shared)
        )
    return replace(result_set, other_judges=found, notes=[*result_set.notes, *notes])


def with_reviewed_judges(result_set: ResultSet, results: Results) -> ResultSet:
    """The user's grades are of a reply and a rubric, so they measure every judge that saw those."""
    setup, role = result_set.setup, result_set.setup.spec.reviewed_role
    if not (role and result_set.is_reviewed):
        return result_set
    reviewed = [trial for trial in result_set.trials if trial.reviewed is not None]
    found, taken = {}, {setup.roles[role]["name"]}
    for other in judged_otherwise(results, setup):
        theirs = results.grades(other, {trial.judged or 0 for trial in reviewed})
        scores = {(t.id.player, t.id.repeat, t.judged): t.score or 0.0 for t in theirs}
        name = other.roles[role]["name"]
        if name in taken:  # Its settings were edited.
            name = earlier_name(name, other.role_keys[role])
        taken.add(name)
        if own := {
            trial.id: scores[key]
            for trial in reviewed
            if (key := (trial.id.player, trial.id.repeat, trial.judged)) in scores
        }:
            found[name] = own
    return replace(result_set, earlier_judges=found)


def _keys(setup: StoredSetup) -> frozenset[tuple[str, str]]:
    return frozenset(setup.role_keys.items())


def _graded_by_both(
    result_set: ResultSet, others: Sequence[Trial]
) -> Iterator[tuple[Trial, Trial]]:
    by_id = {trial.id: trial for trial in others}
    for trial in result_set.trials:
        other = by_id.get(trial.id)
        # After a --redo, the other grade is of another play.
        if trial.measured and other and len(other.earlier) == len(trial.earlier):
            yield trial, other


def _disagreement(result_set: ResultSet, trial: Trial, other: Trial) -> Disagreement | None:
    metrics: Mapping[str, tuple[float | None, float | None]] = {
        key: (trial.metrics.get(key), other.metrics.get(key))
        for key in {**trial.metrics, **other.metrics}
        if trial.metrics.get(key) != other.metrics.get(key)
    }
    if trial.graders_score == other.score and not metrics:
        return None
    who, case = result_set.player_of(trial), result_set.case_of(trial).id
    return Disagreement(who, case, trial.id.repeat, trial.graders_score, other.score, metrics)
