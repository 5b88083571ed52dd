"""Adding a run from another tool to a workspace. Its replies are graded as any player's are."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from tellapart.core import keys, text
from tellapart.core.cases import Case, CaseSet, as_first_stored, case_key, first_id
from tellapart.core.command_line import Output, RecordedPlay, RecordedRun
from tellapart.core.trials import EDITED, Trial
from tellapart.models.recorded import Recorded
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.participants import Participant, require_roles
from tellapart.runner.plan import Job, Plan, stored_case
from tellapart.runner.renames.cases import played_part_of, recognise_cases
from tellapart.runner.run import Run
from tellapart.runner.stored_plans import stored_cases
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.runner.trial import TrialRun
from tellapart.store import Database, Journal, Results
from tellapart.workspace.cases import SAMPLES, NoCases, load_samples
from tellapart.workspace.folder import Workspace


class _WithoutReplays(Journal):
    """Finds no stored reply, so that turns from two imported runs are never joined."""

    def _reply(self, condition: str, *parameters: str) -> None:
        return None


class RunImport:
    def __init__(
        self, name: str, run: RecordedRun, workspace: Workspace, database: Database
    ) -> None:
        self._run, self._workspace, self._database = run, workspace, database
        suite = workspace.suite(name)
        roles, table = require_roles(suite, {}), workspace.configured(name)
        self._setup = SuiteSetup(name, suite, roles, workspace.seed(), configured=table)
        self._play_key = self._setup.stored.play_key
        self._results, self._journal = Results(database), _WithoutReplays(database)

    def add(self, output: Output) -> None:
        """Stores the run unless it is there already, and says what became of it."""
        run, name = self._run, self._run.player.name
        done = keys.imported_run(run.player.harness, run.id)
        if self._journal.outcome(done):
            started = run.started_at[:16].replace("T", " ")
            output.say(f"{name}: the run of {started} is already imported.")
            return
        plan = Plan(self._setup, self._best_case_set(), [])
        same = self._unchanged(plan.case_set)
        matched = {case.id for case in same.values()}
        others = [case for case in plan.case_set.cases if case.id not in matched]
        today = {first_id(case): case for case in others} | {case.id: case for case in others}
        changed = [each.case for each in run.plays if each.case.id not in same]
        self._save_plan(plan, changed)
        trials = [self._grade(same.get(each.case.id, each.case), each) for each in run.plays]
        for case in changed:
            if case.id in today:
                self._grade(today[case.id], RecordedPlay(case, [], EDITED))
        # The other players catch up with today's labels and weights, as after any run.
        Run(plan, self._database, locks=self._workspace.locks).regrade()
        self._journal.save_record(done, {})
        measured = sum(t.measured and not p.error for t, p in zip(trials, run.plays, strict=True))
        total, source = text.count(len(run.plays), "case"), plan.case_set.source
        output.say(f"{name}: imported {total}, {measured:,} of them measured, into {source}.")
        if changed:
            output.say(
                f"{name}: edited or removed since the export, and so shown only with --all: "
                f"{text.listed(sorted(case.id for case in changed))}."
            )

    def _best_case_set(self) -> CaseSet:
        """The known set that the cases came from. Failing that, they are a set of their own."""
        cases = sorted((each.case for each in self._run.plays), key=lambda case: case.id)
        best, most = CaseSet(self._run.source, False, cases), 0
        for case_set in self._known_sets():
            shared = len(self._unchanged(case_set))
            if shared == len(cases):
                return case_set
            if shared > most and shared >= len(cases) / 2:
                best, most = case_set, shared
        return best

    def _known_sets(self) -> Iterator[CaseSet]:
        name, suite, own = self._setup.name, self._setup.suite, None
        with suppress(NoCases):
            own = self._workspace.cases(name, suite)
            yield recognise_cases(own, name, suite, self._workspace, self._results, lambda _: None)
        for stored in self._results.case_sets(self._play_key):
            if not own or stored.source != own.source:
                yield CaseSet(
                    stored.source, stored.public, stored_cases(suite, stored, self._results)
                )
        yield from (load_samples(suite, f"{SAMPLES}:{name}") for name in suite.samples)
        if suite.samples:
            yield load_samples(suite)

    def _unchanged(self, case_set: CaseSet) -> dict[str, Case]:
        """By exported id, its cases in which a player would see no change since the export."""
        suite, alike = self._setup.suite, defaultdict(list)
        for case in case_set.cases:
            alike[played_part_of(suite, case)].append(case)
        found: dict[str, Case] = {}
        for name_of in (lambda case: case.id, first_id, None):
            for exported in (each.case for each in self._run.plays if each.case.id not in found):
                cases = alike[played_part_of(suite, exported)]
                for case in cases:
                    if not name_of or name_of(case) == exported.id:
                        found[exported.id] = case
                        cases.remove(case)
                        break
        return found

    def _save_plan(self, plan: Plan, changed: Sequence[Case]) -> None:
        self._results.save_cases(stored_case(case_key(self._setup.name, c), c) for c in changed)
        self._results.save_players([(self._run.player, None)])
        plan.save(self._results)

    def _grade(self, case: Case, played: RecordedPlay) -> Trial:
        """An error is stored as the first repeat, until a later run measures the case."""
        job = Job(case, 1 if played.error else self._claim_repeat(case))
        model = Recorded(self._run.player, iter(played.replies), played.error)
        player, dispatcher = Participant(model.info, model), CallDispatcher([model])
        trial = asyncio.run(TrialRun(self._setup, self._journal, player, job, dispatcher).run())
        if not played.error:
            trial = replace(trial, played_at=self._run.started_at)
        self._results.save_trial(self._play_key, trial)
        return trial

    def _claim_repeat(self, case: Case) -> int:
        """The first that no other run holds. An import that was cut short gets the same again."""
        case = as_first_stored(case)
        mine, played = {"run": self._run.id}, self._setup.suite.played_part(case)

        def claim(repeat: int) -> bool:
            key = keys.imported_repeat(
                self._run.player.key, self._play_key, case.id, played, repeat
            )
            self._journal.save_record(key, mine)
            held = self._journal.outcome(key)
            return held is not None and held[0] == mine

        return next(filter(claim, count(1)))
