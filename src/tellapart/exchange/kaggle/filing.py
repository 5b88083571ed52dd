"""Adding a Kaggle run to a workspace. Its replies are graded here, as any player's are."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from tellapart.core import keys, text
from tellapart.core.cases import Case, case_key
from tellapart.core.errors import Unmeasured
from tellapart.core.messages import Reply, Request
from tellapart.core.players import PlayerInfo, Price
from tellapart.core.text import listed
from tellapart.core.trials import Stage, StoredCase, StoredSet, Trial
from tellapart.exchange.kaggle import SUITE
from tellapart.exchange.kaggle.run_files import KaggleRun, Played
from tellapart.files import validated
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.participants import Participant
from tellapart.runner.plan import Plan
from tellapart.runner.run import Run
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.runner.trial import TrialRun
from tellapart.store import Database, Journal, Results
from tellapart.store.results import EDITED
from tellapart.workspace import CaseSet, Workspace, load_cases
from tellapart.workspace.cases import SAMPLES, load_samples

HARNESS = "kaggle"


@dataclass
class _Recording:
    """A model that gives one case's recorded replies, and then the error that ended them."""

    info: PlayerInfo
    replies: Iterator[Reply]
    error: str | None
    price: Price | None = None
    concurrency: int = 1
    retries: int = 0
    takes_tools: bool = False

    async def complete(self, request: Request) -> Reply:
        if reply := next(self.replies, None):
            return reply
        raise Unmeasured(self.error or "The run file lacks a turn of this case.")

    async def close(self) -> None:
        """Nothing was opened."""


class _WithoutReplays(Journal):
    """Or a first turn from one run could be joined to a second turn from another."""

    def reply(self, key: str) -> None:
        return None


class Filing:
    def __init__(self, run: KaggleRun, workspace: Workspace, database: Database) -> None:
        self._run, self._workspace, self._database = run, workspace, database
        self._suite_setup = SuiteSetup(SUITE, workspace.suite(SUITE), {}, workspace.seed())
        self._results, self._journal = Results(database), _WithoutReplays(database)
        self._player = PlayerInfo(f"{HARNESS}:{run.model}", run.model, None, HARNESS, "Kaggle", {})

    def file(self) -> Iterator[str]:
        """Keeps the run unless it is there already, and says what became of it."""
        run, name = self._run, self._player.name
        done = keys.imported_run(HARNESS, run.key)
        if self._journal.outcome(done):
            yield f"{name}: the run of {run.started_at[:16].replace('T', ' ')} is already imported."
            return
        case_set = self._home_of_the_cases()
        today, same = {case.id: case for case in case_set.cases}, self._unchanged(case_set)
        changed = [each.case for each in run.plays if each.case.id not in same]
        self._save_plan(case_set, changed)
        trials = [self._save(same.get(each.case.id, each.case), each) for each in run.plays]
        for case in changed:
            if case.id in today:
                self._save(today[case.id], Played(case, [], EDITED))
        # The other players catch up with today's labels and weights, as after any run.
        Run(
            Plan(self._suite_setup, case_set, []), self._database, locks=self._workspace.locks
        ).regrade()
        self._journal.save_stage(done, Stage({}, [], {}))

        measured = sum(t.measured and not p.error for t, p in zip(trials, run.plays, strict=True))
        total = text.count(len(run.plays), "case")
        yield f"{name}: imported {total}, {measured:,} of them measured, into {case_set.source}."
        if changed:
            yield (
                f"{name}: edited or removed since the export, and so shown only with --all: "
                f"{listed(sorted(case.id for case in changed))}."
            )

    def _home_of_the_cases(self) -> CaseSet:
        """The known set that they were exported from. Failing that, they are a set of their own."""
        cases = sorted((each.case for each in self._run.plays), key=lambda case: case.id)
        best, most = CaseSet(f"Kaggle task {self._run.key[:6]}", False, cases), 0
        for case_set in self._known_sets():
            shared = len(self._unchanged(case_set))
            if shared == len(cases):
                return case_set
            if shared > most and shared >= len(cases) / 2:
                best, most = case_set, shared
        return best

    def _known_sets(self) -> Iterator[CaseSet]:
        workspace, suite = self._workspace, self._suite_setup.suite
        own = load_cases(suite, None, own=workspace.cases_folder(SUITE), root=workspace.root)
        yield own
        for stored in self._results.case_sets(self._suite_setup.stored.play_key):
            if stored.source != own.source:
                cases = [
                    validated(suite.case_type, each.content, f"The stored case {each.id!r}")
                    for each in self._results.cases(stored.case_keys)
                ]
                yield CaseSet(stored.source, stored.public, cases)
        for name in (*(f"{SAMPLES}:{name}" for name in suite.samples), SAMPLES):
            yield load_samples(suite, name)

    def _unchanged(self, case_set: CaseSet) -> dict[str, Case]:
        """By id, its cases in which a player would see no change since the export."""
        seen = self._suite_setup.suite.played_part
        exported = {each.case.id: seen(each.case) for each in self._run.plays}
        return {case.id: case for case in case_set.cases if exported.get(case.id) == seen(case)}

    def _save_plan(self, case_set: CaseSet, changed: Sequence[Case]) -> None:
        def stored(cases: Sequence[Case]) -> list[StoredCase]:
            return [StoredCase(case_key(SUITE, case), case.content()) for case in cases]

        current = stored(case_set.cases)
        stored_set = StoredSet(case_set.source, case_set.public, [case.key for case in current])
        self._results.save_plan(
            self._suite_setup.stored, stored_set, [*current, *stored(changed)], [self._player], ()
        )

    def _save(self, case: Case, played: Played) -> Trial:
        """An error stands as the first repeat, until any run measures the case."""
        repeat = 1 if played.error else self._claim_repeat(case)
        model = _Recording(self._player, iter(played.replies), played.error)
        participant = Participant(self._player, model=model)
        attempt = TrialRun(
            self._suite_setup, self._journal, CallDispatcher([model]), participant, case, repeat
        )
        trial = asyncio.run(attempt.run())
        if not played.error:
            trial = replace(trial, played_at=self._run.started_at)
        self._results.save_trial(self._suite_setup.stored.play_key, trial)
        return trial

    def _claim_repeat(self, case: Case) -> int:
        """The first that no other run holds. An import that was cut short gets the same again."""
        mine = {"run": self._run.key}
        play = (
            self._suite_setup.stored.play_key,
            case.id,
            self._suite_setup.suite.played_part(case),
        )

        def claim(repeat: int) -> bool:
            key = keys.imported_repeat(self._player.key, *play, repeat)
            self._journal.save_stage(key, Stage(mine, [], {}))
            held = self._journal.outcome(key)
            return held is not None and held[0] == mine

        return next(filter(claim, count(1)))
