"""Sorts stored trials into result sets: groups that may be compared."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from tellapart.analysis.brief_trials import BriefLoader, brief_case
from tellapart.analysis.calibration import role_warnings
from tellapart.analysis.costs import Costs
from tellapart.analysis.judges import with_reviewed_judges
from tellapart.analysis.result_set import ResultSet, by_player, without_outdated
from tellapart.analysis.sittings import SetSittings
from tellapart.analysis.user_grades import UserGrading
from tellapart.core.errors import InputError
from tellapart.core.players import PLAYER, PlayerInfo, earlier_name
from tellapart.core.trials import (
    OTHER_SEED,
    SEPARATING_ONLY,
    Spend,
    StoredSet,
    StoredSetup,
    Trial,
)
from tellapart.runner.renames.cases import play_names
from tellapart.runner.stored_plans import suite_with
from tellapart.store import Results
from tellapart.workspace.registry import suite_type

_RETIRED = "edited or removed cases"
_OTHER_GRADER = "It was graded under other conditions. Run `tellapart rescore`."


def load_result_sets(
    results: Results,
    suite: str | None = None,
    *,
    retired: bool = False,
    brief: bool = False,
    with_detail: bool = False,
    keep_outdated: bool = False,
) -> list[ResultSet]:
    """The most recently run first.

    With `brief`, the trials serve only for a summary or, `with_detail`, for any form of the report.
    `keep_outdated` is for a list of every trial.
    """
    with results.snapshot():
        how = {"brief": brief, "with_detail": with_detail, "keep_outdated": keep_outdated}
        return list(_result_sets(results, suite, retired, how))


def _result_sets(
    results: Results, suite: str | None, retired: bool, how: Mapping[str, bool]
) -> Iterator[ResultSet]:
    for setup in latest_setups(results, suite):
        loader, sets = Loader(results, setup), results.case_sets(setup.play_key)
        retired_trials = loader.count_left_out(sets)
        for case_set in reported_sets(sets):
            if (found := loader.load(case_set, None, **how)).trials:
                yield replace(found, retired_trials=retired_trials)
        if retired:
            for case_set in reported_sets(sets):
                yield from loader.earlier_sittings(case_set)
            yield from loader.retired(sets)


def load_result_set(
    results: Results, setup: StoredSetup, case_set: StoredSet, only: Collection[str] | None = None
) -> ResultSet:
    """With brief trials. `only` gives the keys of the players to load."""
    with results.snapshot():
        return Loader(results, setup).load(case_set, brief=True, only=only)


def latest_setups(results: Results, suite: str | None) -> list[StoredSetup]:
    return list(map(_with_declarations, results.latest_setups(suite)))


def reported_sets(sets: Sequence[StoredSet]) -> list[StoredSet]:
    """A set that is part of another is left out."""
    return [
        a for a in sets if not any(a is not b and set(a.case_keys) < set(b.case_keys) for b in sets)
    ]


class Loader:
    """Loads result sets under one setup."""

    def __init__(self, results: Results, setup: StoredSetup) -> None:
        self._results, self._setup, self._costs = results, setup, Costs(results)
        self._seeds = {each.key: each.seed for each in results.setups()}
        self._user_grading = UserGrading(results, setup)

    def load(
        self,
        case_set: StoredSet,
        only: Collection[str] | None = None,
        *,
        brief: bool = False,
        with_detail: bool = False,
        keep_outdated: bool = False,
    ) -> ResultSet:
        results, play_key = self._results, self._setup.play_key
        keys = set(case_set.case_keys)
        briefly = BriefLoader(results, play_key, case_set.case_keys, self._comparable, self._costs)
        sittings = SetSittings(results, play_key, keys)

        def load_briefly(player: str) -> tuple[list[Trial], dict[str, Spend]]:
            own, parts = briefly.load(player, with_detail=with_detail)
            return own, self._total(player, parts)

        trials, spend, outdated = {}, {}, {}
        for player in results.players_in(play_key) if only is None else only:
            if player in sittings.earlier:
                continue
            if brief:
                own, spend[player] = load_briefly(player)
            else:
                stored = (t for t in results.trials(play_key, player) if t.id.case in keys)
                own = [self._comparable(self.priced(trial)) for trial in stored]
            trials[player] = own if keep_outdated else without_outdated(own)
            outdated[player] = len(own) - len(trials[player])
        found = self.result_set(case_set, trials, brief=brief and not with_detail)
        outdated = {key: n for key, n in outdated.items() if n and key in found.players}
        histories = sittings.histories(found, load_briefly) if only is None else {}
        return replace(found, outdated=outdated, spend=spend if brief else None, sittings=histories)

    def earlier_sittings(
        self, case_set: StoredSet, keys: Collection[str] | None = None
    ) -> Iterator[ResultSet]:
        """One result set, if there are any. `keys` keeps only those cases."""
        results, play_key = self._results, self._setup.play_key
        sittings = SetSittings(results, play_key, case_set.case_keys)
        if not sittings.earlier:
            return
        stored = results.trials_of_cases(play_key, keys or case_set.case_keys)
        own = (self._comparable(self.priced(t)) for t in stored if t.id.player in sittings.earlier)
        found = self.result_set(case_set, by_player(own), sittings=sittings)
        if found.trials:
            yield replace(found, source=f"earlier sittings on {found.source}", is_past=True)

    def load_cases(self, case_set: StoredSet, keys: Collection[str]) -> ResultSet:
        """Only some cases of the set, with each player under the name that it has in the whole."""
        results, play_key = self._results, self._setup.play_key
        trials = by_player(
            map(self._comparable, map(self.priced, results.trials_of_cases(play_key, keys)))
        )
        known, in_set = results.players(), set(case_set.case_keys)
        names = Counter(known[key].name for key in results.players_in(play_key))
        has_results = {key: any(t.measured for t in own) for key, own in trials.items()}
        for key in (key for key, info in known.items() if names[info.name] > 1):
            counts = [n for case, n in results.counts(play_key, key).items() if case in in_set]
            has_results |= {key: any(counts)} if counts else {}
        for key in SetSittings(results, play_key, in_set).earlier:
            has_results.pop(key, None)
        return self.result_set(case_set, trials, has_results)

    def retired_keys(self, sets: Sequence[StoredSet]) -> set[str]:
        """Those of the cases that were played, and are in none of these sets."""
        current = (key for each in sets for key in each.case_keys)
        return set(self._results.cases_ever_played([self._setup.play_key])).difference(current)

    def count_left_out(self, sets: Sequence[StoredSet]) -> int:
        """The plays of retired cases, but for those that were graded anew under a later version."""
        results, setup = self._results, self._setup
        if not (retired := self.retired_keys(sets)):
            return 0
        current = {key for each in sets for key in each.case_keys}
        names = {key: key for key in retired | current}
        with suppress(InputError):  # Results outlive their suite.
            suite = suite_with(suite_type(setup.suite), setup.options)
            names |= play_names(suite, results.cases(retired), results.each_case(current))
        of, but = ({key: names[key] for key in keys} for keys in (retired, current))
        return results.count_plays(setup.play_key, of, but)

    def retired(self, sets: Sequence[StoredSet]) -> Iterator[ResultSet]:
        """Splits the trials so that no result set holds two versions of a case, or two graders."""
        results, keys = self._results, self.retired_keys(sets)
        stored = results.trials_of_cases(self._setup.play_key, keys)
        trials = [self.priced(trial) for trial in stored if trial.measured]
        if not trials:
            return
        names = defaultdict(set)
        for case in (case for each in sets for case in results.cases(each.case_keys, each)):
            names[case.first_id].add(case.id)
        ids = {
            case.key: min(names[case.first_id]) if len(names[case.first_id]) == 1 else case.id
            for case in results.cases(keys)
        }
        for grader in sorted({trial.setup for trial in trials}):
            graded = [trial for trial in trials if trial.setup == grader]
            versions: Counter[str] = Counter()
            layers: dict[int, list[str]] = {}
            for key in sorted({trial.id.case for trial in graded}, key=lambda key: (ids[key], key)):
                versions[ids[key]] += 1
                layers.setdefault(versions[ids[key]], []).append(key)
            for layer in layers.values():
                case_set = StoredSet(_RETIRED, False, layer, [ids[key] for key in layer])
                sittings = SetSittings(results, self._setup.play_key, layer)
                found = self.result_set(case_set, by_player(graded), sittings=sittings)
                yield replace(found, is_past=True)

    def result_set(
        self,
        case_set: StoredSet,
        trials: Mapping[str, Sequence[Trial]],
        has_results: Mapping[str, bool] | None = None,
        *,
        brief: bool = False,
        sittings: SetSittings | None = None,
    ) -> ResultSet:
        """`trials` are by a player's key. Those of cases that are not in the set are left out.

        `sittings` is needed if some of them are of earlier sittings.
        """
        results, setup = self._results, self._setup
        order = {key: index for index, key in enumerate(case_set.case_keys)}
        ordered, played, cases_of = {}, set(), {}
        for player, own in trials.items():
            places = sorted((order[i.case], i.repeat, t) for t in own if (i := t.id).case in order)
            ordered[player] = [trial for _, _, trial in places]
            indexes = {index for index, _, _ in places}
            played |= indexes
            cases_of[player] = len(indexes)
        if has_results is None:
            has_results = {p: any(t.measured for t in own) for p, own in ordered.items() if own}
        known = sittings.dated(results.players()) if sittings else results.players()
        named = _with_unique_names(known, has_results)
        players = {key: info for key, info in named.items() if ordered.get(key)}
        keys = [key for key, index in order.items() if index in played]
        stored = results.each_case(keys, case_set)
        # A role's calibration is matched to the cases by their content.
        cases = {c.key: brief_case(c) if brief and not setup.roles else c for c in stored}
        selections = {
            (p, term) for p, key, term in results.selections(setup.play_key) if key in order
        }
        # A player that has played every case left none out, even if it repeated only some.
        selections -= {(p, SEPARATING_ONLY) for p, n in cases_of.items() if n == len(order)}
        found = ResultSet(
            setup,
            case_set.source,
            case_set.public,
            cases,
            players,
            [trial for player in players for trial in ordered[player]],
            notes=list(role_warnings(results, setup, case_set.source, cases.values())),
            selections=selections,
            size=len(order),
        )
        return with_reviewed_judges(self._user_grading.applied_to(found), results)

    def priced(self, trial: Trial) -> Trial:
        spend = self._costs.of_one_trial(trial.id.player, trial.setup, trial.spend)
        return trial if spend == trial.spend else replace(trial, spend=spend)

    def _total(self, player: str, parts: Iterable[tuple[str, str, Spend]]) -> dict[str, Spend]:
        by_role = defaultdict(list)
        for setup, role, spend in parts:
            priced = self._costs.of(player, setup, {role: spend})
            by_role[role].append(self._as_todays(setup, priced)[role])
        return {role: Spend.total(spends) for role, spends in by_role.items()}

    def _comparable(self, trial: Trial) -> Trial:
        """A trial of another grader is unmeasured here, since grades must not be pooled."""
        if trial.setup == self._setup.key or not trial.measured:
            return trial
        is_other_seed = self._seeds[trial.setup] not in (None, self._setup.seed)
        reason = OTHER_SEED if is_other_seed else _OTHER_GRADER
        spend = self._as_todays(trial.setup, trial.spend)
        return Trial(trial.id, self._setup.key, "unmeasured", reason=reason, spend=spend)

    def _as_todays(self, setup: str, spend: Mapping[str, Spend]) -> Mapping[str, Spend]:
        """An earlier judge's versions would be taken for another model answering as today's."""
        if setup == self._setup.key:
            return spend
        return {r: s if r == PLAYER else replace(s, model_versions=()) for r, s in spend.items()}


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


def _with_unique_names(
    known: Mapping[str, PlayerInfo], has_results: Mapping[str, bool]
) -> dict[str, PlayerInfo]:
    """A name's settings may change over the years. Its latest holder keeps the plain name."""
    players = {}
    taken = set()
    for key, info in known.items():
        if key in has_results and info.name not in taken:
            taken.add(info.name)
            players[key] = info
        elif has_results.get(key):
            players[key] = replace(info, name=earlier_name(info.name, key))
    return dict(sorted(players.items(), key=lambda item: item[1].name))
