"""Applies the user's edits to stored results, as far as that takes no call.

Only an edit of tellapart.toml or of a case file sets this off. A new release or another machine
does not, so that looking at results never starts a long regrading unasked.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from tellapart.core.cases import Case, CaseSet, case_key, first_id, with_first_id
from tellapart.core.players import PlayerInfo
from tellapart.core.suite import Suite
from tellapart.core.text import count
from tellapart.core.trials import StoredSet, StoredSetup, Trial
from tellapart.runner.participants import stored_player, without_models
from tellapart.runner.plan import Job, Plan
from tellapart.runner.regrading import cases_of_every_set
from tellapart.runner.run import Run
from tellapart.runner.stored_plans import Relabelled, StoredPlans, stored_cases, suite_with
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.runner.trial import TrialRun
from tellapart.store import Database, Journal, Results
from tellapart.workspace.cases import is_unchanged
from tellapart.workspace.folder import Workspace


@dataclass
class Unapplied:
    """The edits that one setup's results do not show."""

    options: list[str] = field(default_factory=list)
    """Those that `rescore` would apply."""
    judges: dict[str, str] = field(default_factory=dict)
    """By role, whom `rescore` would have to call."""
    graders: dict[str, str] = field(default_factory=dict)
    """By role, the models that gave the grades. `rescore` calls one only if it is named."""
    labels: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By source, the ids of the cases that `rescore` would grade again."""
    rewritten: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By source, the ids of the cases that `run` would play again."""


class Edits:
    """Those since one setup was last used."""

    def __init__(
        self,
        old: StoredSetup,
        plans: StoredPlans,
        workspace: Workspace,
        database: Database,
        tell: Callable[[str], None],
    ) -> None:
        self._old, self._plans, self._workspace, self._tell = old, plans, workspace, tell
        self._database, self._results = database, Results(database)
        self._unapplied = Unapplied()
        before, self._configured = (
            self._results.configured(old.key),
            workspace.configured(old.suite),
        )
        names = sorted(before.keys() | self._configured.keys())
        self._options = [name for name in names if before.get(name) != self._configured.get(name)]
        self._table = workspace.config.suites.get(old.suite, {})
        self._sets = list(filter(self._is_edited, self._results.case_sets(old.play_key)))
        self._was_broken_off = self._results.is_regrading(old.key)

    def __bool__(self) -> bool:
        return bool(self._options or self._sets or self._was_broken_off)

    def apply(self) -> Unapplied:
        old, results, left = self._old, self._results, self._unapplied
        suite = suite_with(type(self._workspace.suite(old.suite)), old.options)
        setup = self._with_edited_options(suite)
        relabelled = [self._plans.relabelled(each, suite, old.play_key) for each in self._sets]
        if setup is None and any(self._new_labels(r) or r.has_returns for r in relabelled):
            setup = self._try_setup(suite, {})
        elif setup is None and self._was_broken_off:
            setup = self._try_setup(suite, {}, only_if_stored=True)
        plans = [self._plan(each, setup, suite) for each in relabelled]
        if setup and setup.stored.key != old.key:
            self._tell(f"Regrading {setup.name} under today's options. No call is made.")
            results.save_setup(setup.stored, results.configured(old.key), is_run=False)
        for plan in plans:
            plan.save_cases(results, is_run=False)
        if setup:
            for plan in plans or [self._any_plan(setup)]:
                Run(plan, self._database).regrade_edited()
        for role, info in (setup.stored if setup else old).roles.items():
            is_grader = role in suite.roles and suite.roles[role].stage != "play"
            if is_grader and not PlayerInfo(**info).is_control:
                left.graders[role] = info["name"]
        if not (left.options or left.judges):
            results.save_configured((setup.stored if setup else old).key, self._configured)
        return left

    def _is_edited(self, stored: StoredSet) -> bool:
        path = self._workspace.root / stored.source
        if stored.public or not path.exists():
            return False
        return stored.digest is None or not is_unchanged(path, stored.digest)

    def _with_edited_options(self, suite: Suite[Any]) -> SuiteSetup | None:
        """None unless an edited option changes the grades, and can be applied."""
        options, was = dict(self._old.options), suite.conditions()
        judges: dict[str, str] = {}
        for name in self._options:
            if name in suite.roles:
                judges |= self._other_judge(suite, name)
                continue
            edited = {key: value for key, value in options.items() if key != name}
            edited |= {name: self._table[name]} if name in self._table else {}
            now = suite_with(type(suite), edited).conditions()
            if now.play == was.play and now.examine != was.examine:
                self._unapplied.options.append(name)  # It may run code for minutes.
            elif now.play == was.play:
                options = edited
        changed = [n for n in self._options if options.get(n) != self._old.options.get(n)]
        edited_suite = suite_with(type(suite), options)
        if edited_suite.conditions() == was:
            changed = []
        # Format 1 cannot tell an edit from a --judge, and the judge that was asked for stays.
        if judges and self._old.seed and (setup := self._try_setup(edited_suite, judges)):
            return setup
        self._unapplied.judges = judges
        if changed and (setup := self._try_setup(edited_suite, {})):
            return setup
        self._unapplied.options += changed
        return None

    def _other_judge(self, suite: Suite[Any], role: str) -> dict[str, str]:
        """The role with the name that tellapart.toml gives it, if that is another player."""
        default = self._old.roles.get(suite.roles[role].default_to or "", {})
        if suite.roles[role].stage == "play" or not (
            name := self._table.get(role) or default.get("name")
        ):
            return {}
        found = self._plans.roles(self._old, suite, {role: name}).get(role)
        return {role: name} if found and found.info.key != self._old.role_keys.get(role) else {}

    def _try_setup(
        self, suite: Suite[Any], judges: dict[str, str], *, only_if_stored: bool = False
    ) -> SuiteSetup | None:
        """The setup, if every grade can be had under it without a call."""
        if not self._workspace.has_seed or suite.missing_requirement():
            return None
        setup = self._plans.setup(self._old, suite, judges)
        setup = replace(setup, roles=without_models(setup.roles))
        if only_if_stored:
            return setup if setup.stored.key == self._old.key else None
        if setup.stored.examine_key == self._old.examine_key:
            return setup
        cases = cases_of_every_set(self._any_plan(setup), self._results)
        graded = self._results.trials_of_cases(self._old.play_key, cases)
        jobs = [
            (t.id.player, Job(cases[t.id.case], t.id.repeat)) for t in graded if self._counts(t)
        ]
        return setup if self._try_grading(setup, jobs) else None

    def _counts(self, trial: Trial) -> bool:
        return trial.measured and not trial.skipped and trial.setup == self._old.key

    def _new_labels(self, relabelled: Relabelled) -> list[Case]:
        name = self._old.suite
        return [
            case
            for case in relabelled.case_set.cases
            if case_key(name, case) != case_key(name, relabelled.stored.get(case.id, case))
        ]

    def _plan(self, relabelled: Relabelled, setup: SuiteSetup | None, suite: Suite[Any]) -> Plan:
        """A case keeps its stored labels unless all its trials can have the new ones."""
        case_set, name, kept = relabelled.case_set, self._old.suite, {}
        new_labels = self._new_labels(relabelled)
        for case in new_labels:
            old = relabelled.stored[case.id]
            trials = self._results.trials_of_cases(self._old.play_key, [case_key(name, old)])
            jobs = [(t.id.player, Job(case, t.id.repeat)) for t in trials if self._counts(t)]
            if not (setup and self._try_grading(setup, jobs)):
                kept[case.id] = with_first_id(old.model_copy(update={"id": case.id}), first_id(old))
        if regraded := len(new_labels) - len(kept):
            self._tell(f"Regrading {count(regraded, 'edited case')} of {name}. No call is made.")
        if kept:
            cases = [kept.get(case.id, case) for case in case_set.cases]
            case_set = replace(case_set, cases=cases, digest=None)
            self._unapplied.labels[case_set.source] = tuple(kept)
        if relabelled.rewritten:
            self._unapplied.rewritten[case_set.source] = relabelled.rewritten
        return Plan(setup or SuiteSetup(name, suite, {}, "", self._old.play_key), case_set, [])

    def _any_plan(self, setup: SuiteSetup) -> Plan:
        stored = self._results.case_sets(self._old.play_key)[0]
        cases = stored_cases(setup.suite, stored, self._results)
        return Plan(setup, CaseSet(stored.source, stored.public, cases), [])

    def _try_grading(self, setup: SuiteSetup, jobs: Iterable[tuple[str, Job]]) -> bool:
        """Whether all can be graded for free. Their stages are stored, and the trials are not."""
        infos, journal = self._results.players(), Journal(self._database)

        async def grade() -> bool:
            for key, job in jobs:
                player = stored_player(infos[key], setup.suite)
                if not (await TrialRun(setup, journal, player, job).run()).measured:
                    return False
                await asyncio.sleep(0)  # Lets Ctrl-C in.
            return True

        return asyncio.run(grade())
