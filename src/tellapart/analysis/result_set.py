"""Stored trials, sorted into groups that may be compared."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace

from tellapart.analysis.calibration import role_warnings
from tellapart.analysis.result_warning import ResultWarning
from tellapart.core.players import PlayerInfo
from tellapart.core.trials import SEPARATING_ONLY, StoredCase, StoredSet, StoredSetup, Trial
from tellapart.store import Results
from tellapart.workspace.registry import working_suites

RETIRED = "edited or removed cases"
_GRADED_OTHERWISE = "It was graded under other conditions. Run `tellapart rescore`."


@dataclass(frozen=True)
class ResultSet:
    """Players on one set of cases under one setup. Cases and players are held by key."""

    setup: StoredSetup
    source: str
    public: bool
    cases: Mapping[str, StoredCase]
    players: Mapping[str, PlayerInfo]
    trials: Sequence[Trial]
    """By player, then case, then repeat."""
    retired_trials: int = 0
    """How many more are kept, of cases that have since been edited or removed."""
    notes: Sequence[ResultWarning] = ()
    """What had to be assumed to make it, and what is known of its helpers."""
    selections: Set[tuple[str, str]] = frozenset()
    """Players' keys, each with a term on which it played only some of the cases."""
    size: int = 0
    """How many cases the set has, played or not."""

    def named(self, selection: str) -> list[str]:
        return [
            info.name for key, info in self.players.items() if (key, selection) in self.selections
        ]

    def player_of(self, trial: Trial) -> str:
        return self.players[trial.id.player].name

    def case_of(self, trial: Trial) -> StoredCase:
        return self.cases[trial.id.case]

    def by_player(self) -> dict[str, list[Trial]]:
        trials: dict[str, list[Trial]] = {key: [] for key in self.players}
        for trial in self.trials:
            trials[trial.id.player].append(trial)
        return trials


def load_result_sets(
    results: Results, suite: str | None = None, *, retired: bool = False
) -> list[ResultSet]:
    """The most recently run first. A set that another holds whole is shown as part of it."""
    result_sets = []
    for setup in map(_with_declarations, results.latest_setups(suite)):
        trials = results.trials(setup.play_key)
        sets = results.case_sets(setup.play_key)
        current = {key for each in sets for key in each.case_keys}
        old = [trial for trial in trials if trial.measured and trial.id.case not in current]
        found = [
            _result_set(results, setup, each, _graded_alike(trials, setup))
            for each in sets
            if not any(set(each.case_keys) < set(other.case_keys) for other in sets)
        ]
        result_sets += [
            replace(result_set, retired_trials=len(old))
            for result_set in found
            if result_set.trials
        ]
        if retired and old:
            result_sets += _retired(results, setup, old)
    return result_sets


def load_result_set(results: Results, setup: StoredSetup, case_set: StoredSet) -> ResultSet:
    return _result_set(
        results, setup, case_set, _graded_alike(results.trials(setup.play_key), setup)
    )


def _with_declarations(setup: StoredSetup) -> StoredSetup:
    """An early setup lacks some of what suites now declare, so the installed suite supplies it."""
    if setup.calibrated is not None or not (kind := working_suites().get(setup.suite)):
        return setup
    today = kind.score_spec
    spec = replace(
        setup.spec,
        survival=today.survival,
        case_warnings=today.case_warnings,
        public_words=today.public_words,
    )
    calibrated = [name for name, role in kind.roles.items() if role.calibration]
    return replace(setup, spec=spec, calibrated=calibrated)


def _graded_alike(trials: Sequence[Trial], setup: StoredSetup) -> list[Trial]:
    """Grades from different graders are never pooled."""
    return [
        trial
        if trial.setup == setup.key or not trial.measured
        else Trial(trial.id, setup.key, "unmeasured", reason=_GRADED_OTHERWISE, spend=trial.spend)
        for trial in trials
    ]


def _result_set(
    results: Results, setup: StoredSetup, case_set: StoredSet, trials: Sequence[Trial]
) -> ResultSet:
    order = {key: index for index, key in enumerate(case_set.case_keys)}
    own = [trial for trial in trials if trial.id.case in order]
    played = {trial.id.case for trial in own}
    cases = {case.key: case for case in results.cases(key for key in order if key in played)}
    players = _named_apart(results.players(), own)
    own = [trial for trial in own if trial.id.player in players]
    own.sort(key=lambda t: (players[t.id.player].name, order[t.id.case], t.id.repeat))
    notes = list(role_warnings(results, setup, case_set.source, cases.values()))
    selections = {
        (player, selection)
        for player, key, selection in results.selections(setup.play_key)
        if key in order
    }
    # Further repeats of some cases leave none out.
    cases_of = Counter(player for player, _ in {(t.id.player, t.id.case) for t in own})
    selections -= {(player, SEPARATING_ONLY) for player, n in cases_of.items() if n == len(order)}
    return ResultSet(
        setup,
        case_set.source,
        case_set.public,
        cases,
        players,
        own,
        notes=notes,
        selections=selections,
        size=len(order),
    )


def _named_apart(known: Mapping[str, PlayerInfo], trials: Sequence[Trial]) -> dict[str, PlayerInfo]:
    """A name's settings may change over the years. Its latest holder keeps the plain name."""
    present = {trial.id.player for trial in trials}
    has_results = {trial.id.player for trial in trials if trial.measured}
    players = {}
    taken = set()
    for key, info in known.items():
        if key in present and info.name not in taken:
            taken.add(info.name)
            players[key] = info
        elif key in has_results:
            players[key] = replace(info, name=f"{info.name} (earlier, {key[:4]})")
    return dict(sorted(players.items(), key=lambda item: item[1].name))


def _retired(results: Results, setup: StoredSetup, trials: Sequence[Trial]) -> Iterator[ResultSet]:
    """As many studies as it takes for none to hold two versions of a case, or two graders."""
    ids = {case.key: case.id for case in results.cases({trial.id.case for trial in trials})}
    for grader in sorted({trial.setup for trial in trials}):
        graded = [trial for trial in trials if trial.setup == grader]
        versions: Counter[str] = Counter()
        layers: dict[int, list[str]] = {}
        for key in sorted({trial.id.case for trial in graded}, key=lambda key: (ids[key], key)):
            versions[ids[key]] += 1
            layers.setdefault(versions[ids[key]], []).append(key)
        for keys in layers.values():
            yield _result_set(results, setup, StoredSet(RETIRED, False, keys), graded)
