"""Stored trials, sorted into groups that may be compared."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace

from tellapart.analysis.calibration import role_warnings
from tellapart.analysis.result_warning import ResultWarning
from tellapart.core.errors import InputError
from tellapart.core.players import PLAYER, PlayerInfo
from tellapart.core.trials import SEPARATING_ONLY, StoredCase, StoredSet, StoredSetup, Trial
from tellapart.store import Journal, Results
from tellapart.workspace.registry import suite_type

_RETIRED = "edited or removed cases"
_OTHER_GRADER = "It was graded under other conditions. Run `tellapart rescore`."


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
    """How many more trials are stored, of cases that have since been edited or removed."""
    notes: Sequence[ResultWarning] = ()
    """Warnings found while loading: assumptions made, and the calibration of its roles."""
    selections: Set[tuple[str, str]] = frozenset()
    """Pairs of a player's key and a case selection that it ran with, such as UNTIL_CLEAR."""
    size: int = 0
    """How many cases the set has, played or not."""

    @property
    def roles(self) -> dict[str, PlayerInfo]:
        return {role: PlayerInfo(**info) for role, info in self.setup.roles.items()}

    @property
    def unit_count(self) -> int:
        """The number of cases, with twins counted as one, as in verdicts."""
        return len({(case.twin, None if case.twin else key) for key, case in self.cases.items()})

    def players_with(self, selection: str) -> list[str]:
        return [
            info.name for key, info in self.players.items() if (key, selection) in self.selections
        ]

    def player_of(self, trial: Trial) -> str:
        return self.players[trial.id.player].name

    def case_of(self, trial: Trial) -> StoredCase:
        return self.cases[trial.id.case]

    def cases_sent(self, journal: Journal) -> dict[str, int]:
        """How many of these cases each provider has been sent."""
        ids = {case.id for case in self.cases.values()}
        sent = journal.exposures(self.setup.suite)
        return Counter(provider for case, provider in sent if case in ids)


def load_result_sets(
    results: Results, suite: str | None = None, *, retired: bool = False
) -> list[ResultSet]:
    """The most recently run first. A case set that is a subset of another is left out."""
    result_sets = []
    for setup in map(_with_declarations, results.latest_setups(suite)):
        trials = results.trials(setup.play_key)
        sets = results.case_sets(setup.play_key)
        current = {key for each in sets for key in each.case_keys}
        old = [trial for trial in trials if trial.measured and trial.id.case not in current]
        comparable = _without_other_graders(trials, setup)
        for case_set in sets:
            if any(set(case_set.case_keys) < set(other.case_keys) for other in sets):
                continue
            found = _result_set(results, setup, case_set, comparable)
            if found.trials:
                result_sets.append(replace(found, retired_trials=len(old)))
        if retired and old:
            result_sets += _retired(results, setup, old)
    return result_sets


def load_result_set(results: Results, setup: StoredSetup, case_set: StoredSet) -> ResultSet:
    trials = _without_other_graders(results.trials(setup.play_key), setup)
    return _result_set(results, setup, case_set, trials)


def _with_declarations(setup: StoredSetup) -> StoredSetup:
    """Fills in, from the installed suite, the fields that older versions did not store."""
    if setup.calibrated is not None:
        return setup
    try:
        kind = suite_type(setup.suite)
    except InputError:  # Results outlive their suite.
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


def _without_other_graders(trials: Sequence[Trial], setup: StoredSetup) -> list[Trial]:
    """Marks trials of another grader as unmeasured, since grades must not be pooled."""

    def ungraded(trial: Trial) -> Trial:
        # An earlier judge's versions would be taken for another model answering as today's.
        spend = {
            role: each if role == PLAYER else replace(each, model_versions=())
            for role, each in trial.spend.items()
        }
        return Trial(trial.id, setup.key, "unmeasured", reason=_OTHER_GRADER, spend=spend)

    return [t if t.setup == setup.key or not t.measured else ungraded(t) for t in trials]


def _result_set(
    results: Results, setup: StoredSetup, case_set: StoredSet, trials: Sequence[Trial]
) -> ResultSet:
    order = {key: index for index, key in enumerate(case_set.case_keys)}
    own = [trial for trial in trials if trial.id.case in order]
    played = {trial.id.case for trial in own}
    cases = {case.key: case for case in results.cases(key for key in order if key in played)}
    players = _with_unique_names(results.players(), own)
    own = [trial for trial in own if trial.id.player in players]
    own.sort(key=lambda t: (players[t.id.player].name, order[t.id.case], t.id.repeat))
    notes = list(role_warnings(results, setup, case_set.source, cases.values()))
    selections = {
        (player, selection)
        for player, key, selection in results.selections(setup.play_key)
        if key in order
    }
    # A player that has played every case left none out, even if it repeated only some.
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


def _with_unique_names(
    known: Mapping[str, PlayerInfo], trials: Sequence[Trial]
) -> dict[str, PlayerInfo]:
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
    """Splits the trials so that no result set holds two versions of a case, or two graders."""
    ids = {case.key: case.id for case in results.cases({trial.id.case for trial in trials})}
    for grader in sorted({trial.setup for trial in trials}):
        graded = [trial for trial in trials if trial.setup == grader]
        versions: Counter[str] = Counter()
        layers: dict[int, list[str]] = {}
        for key in sorted({trial.id.case for trial in graded}, key=lambda key: (ids[key], key)):
            versions[ids[key]] += 1
            layers.setdefault(versions[ids[key]], []).append(key)
        for keys in layers.values():
            yield _result_set(results, setup, StoredSet(_RETIRED, False, keys), graded)
