"""Rebuilds plans from what is stored, to grade their plays again."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tellapart.core.cases import Case, CaseSet, case_key, first_id, with_first_id
from tellapart.core.messages import Json
from tellapart.core.players import PlayerInfo
from tellapart.core.suite import Suite
from tellapart.core.trials import StoredSet, StoredSetup
from tellapart.files.validation import validated
from tellapart.runner.participants import Participant, open_role, require_roles, stored_role
from tellapart.runner.plan import Plan
from tellapart.runner.renames.cases import played_part_of, recognise_cases
from tellapart.runner.renames.players import PlayerNames
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Results
from tellapart.workspace.cases import load_samples, own_cases
from tellapart.workspace.folder import Workspace


@dataclass(frozen=True)
class Relabelled:
    """A stored set, with each case as it now stands if the player would see no change."""

    case_set: CaseSet
    stored: Mapping[str, Case]
    """The stored version of each, by today's id, but for those that have come back to the set."""
    rewritten: tuple[str, ...] = ()
    """The ids of the cases in which the player would see a change."""

    @property
    def has_returns(self) -> bool:
        return len(self.case_set.cases) > len(self.stored)


class StoredPlans:
    def __init__(
        self, workspace: Workspace, name: str, results: Results, tell: Callable[[str], None]
    ) -> None:
        self._workspace, self._name, self._results, self._tell = workspace, name, results, tell
        self._loaded: dict[str, CaseSet] = {}

    def for_rescore(self, options: Json) -> Iterator[Plan]:
        """A plan without players for each stored set of cases, oldest first to keep their order."""
        today = self._workspace.suite(self._name, options)
        judges = {role: getattr(today.options, role) for role in today.roles}
        for old in reversed(self._results.latest_setups(self._name)):
            # A play that a judge took part in is graded by replaying it, under its own options.
            suite = suite_with(type(today), old.options) if today.is_judged_in_play else today
            for stored in reversed(self._results.case_sets(old.play_key)):
                setup = self.setup(old, suite, judges)
                yield Plan(setup, self.relabelled(stored, suite, old.play_key).case_set, [])

    def setup(
        self, old: StoredSetup, suite: Suite[Any], judges: Mapping[str, str | None]
    ) -> SuiteSetup:
        workspace, roles = self._workspace, self.roles(old, suite, judges)
        configured = workspace.configured(self._name)
        return SuiteSetup(self._name, suite, roles, workspace.seed(), old.play_key, configured)

    def roles(
        self, old: StoredSetup, suite: Suite[Any], judges: Mapping[str, str | None]
    ) -> dict[str, Participant]:
        """Each keeps its stored model, which is only replayed, unless `judges` names one."""
        workspace = self._workspace
        stored = {role: PlayerInfo(**info) for role, info in old.roles.items()}
        is_all_scripted = bool(stored) and all(info.is_control for info in stored.values())
        filled = {}
        for role, declared in suite.roles.items():
            if (named := judges.get(role)) and declared.stage != "play" and not is_all_scripted:
                filled[role] = open_role(named, role, suite, workspace.config.models)
            elif info := stored.get(role):
                filled[role] = stored_role(info, role, suite)
        names = PlayerNames(workspace.config, self._results, self._tell)
        roles = dict(zip(filled, names.recognise([*filled.values()]), strict=True))
        return require_roles(suite, roles)

    def relabelled(self, stored: StoredSet, suite: Suite[Any], play_key: str) -> Relabelled:
        today = self._today(stored, suite)
        left = {(first_id(case), played_part_of(suite, case)): case for case in today.cases}
        pairs = [
            (old, left.pop((first_id(old), played_part_of(suite, old)), None))
            for old in stored_cases(suite, stored, self._results)
        ]
        # A case that has left the file stays until the next run, unless another has taken its id.
        ids = {new.id for _, new in pairs if new}
        pairs = [(old, new) for old, new in pairs if new or old.id not in ids]
        # Or unless it is the twin of one that looks the same, which would count twice.
        if any(old.twin and not new for old, new in pairs):
            shown = {played_part_of(suite, new) for _, new in pairs if new}
            pairs = [
                (old, new)
                for old, new in pairs
                if new or not (old.twin and played_part_of(suite, old) in shown)
            ]
        unmatched = {first_id(old) for old, new in pairs if not new}
        rewritten = tuple(case.id for case in left.values() if first_id(case) in unmatched)
        earlier = {(new or old).id: old for old, new in pairs}
        returned = [
            case
            for case in left.values()
            if first_id(case) not in unmatched and case.id not in earlier
            if self._has_results(case, today, play_key)
        ]
        cases = [*(new or old for old, new in pairs), *returned]
        if returned:
            order = {case.id: index for index, case in enumerate(today.cases)}
            cases.sort(key=lambda case: order.get(case.id, len(order)))
        digest = None if rewritten else today.digest
        versions = {case.id: today.earlier_keys.get(case.id, ()) for case in returned}
        case_set = CaseSet(stored.source, stored.public, cases, digest, versions)
        return Relabelled(case_set, earlier, rewritten)

    def _has_results(self, case: Case, today: CaseSet, play_key: str) -> bool:
        keys = [case_key(self._name, case), *today.earlier_keys.get(case.id, ())]
        return self._results.count_measured(play_key, keys) > 0

    def _today(self, stored: StoredSet, suite: Suite[Any]) -> CaseSet:
        """Empty if the file is gone."""
        source, path = stored.source, self._workspace.root / stored.source
        if stored.public:
            return load_samples(suite, source)
        if source not in self._loaded:
            loaded = CaseSet(source, False, [])
            if path.exists():
                loaded = replace(own_cases(suite, path, self._workspace.root), source=source)
            self._loaded[source] = recognise_cases(
                loaded, self._name, suite, self._workspace, self._results, self._tell
            )
        return self._loaded[source]


def suite_with(kind: type[Suite[Any]], options: Json) -> Suite[Any]:
    return kind(validated(kind.options_type, options, "The stored options"))


def stored_cases(suite: Suite[Any], stored: StoredSet, results: Results) -> list[Case]:
    return [
        with_first_id(
            validated(suite.case_type, each.content, f"The stored case {each.id!r}"), each.first_id
        )
        for each in results.cases(stored.case_keys, stored)
    ]
