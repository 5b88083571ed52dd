"""Carrying out a plan."""

import asyncio
import os
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Container,
    Iterable,
    Mapping,
    Sequence,
)
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from tellapart.core import keys
from tellapart.core.cases import Case
from tellapart.core.trials import Trial, TrialId
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.participants import Participant, stored_player
from tellapart.runner.plan import Job, Plan
from tellapart.runner.redo import Redo
from tellapart.runner.schedule import rounds
from tellapart.runner.trial import TrialRun
from tellapart.store import Database, Journal, Results

_SECONDS_BETWEEN_LOOKS_AT_A_LOCK = 0.2


class ProgressListener:
    """Hears how a run goes. This one ignores it."""

    def waiting(self, player: str) -> None: ...

    def started(self, player: str, planned: int, pending: int) -> None: ...

    def progress(self, player: str, words: str) -> None: ...

    def finished(self, player: str, trial: Trial) -> None: ...


class Run:
    def __init__(
        self,
        plan: Plan,
        database: Database,
        dispatcher: CallDispatcher | None = None,
        *,
        locks: Path | None = None,
        listener: ProgressListener | None = None,
    ) -> None:
        self._plan, self._locks = plan, locks
        self._dispatcher = dispatcher or CallDispatcher(plan.models)
        self._listener = listener or ProgressListener()
        self._results, self._journal = Results(database), Journal(database)
        self._unmeasured = 0

    def play(self, is_clear: Callable[[], bool] | None = None, redo: Redo | None = None) -> int:
        """Plays what is owed or, given `is_clear`, round by round until it says so.

        Returns how many of the trials that it tried are still unmeasured.
        """
        return self._to_the_end(partial(self._play, is_clear, redo))

    def catch_up(self) -> None:
        """Brings stored results up to date where that is free, before a choice rests on them."""
        replace(self._plan, players=()).save(self._results)
        asyncio.run(self._regrade_for_free())

    def regrade(self) -> int:
        """Grades the stored plays of these cases anew. Only a judge is ever called."""
        return self._to_the_end(self._regrade_all)

    def _to_the_end(self, work: Callable[[], Awaitable[None]]) -> int:
        async def main() -> None:
            try:
                await work()
            finally:
                for model in self._plan.models:
                    await model.close()

        asyncio.run(main())
        return self._unmeasured

    async def _play(self, is_clear: Callable[[], bool] | None, redo: Redo | None) -> None:
        if redo:
            redo.begin()
            await _together(self._redo_as(participant, redo) for participant in self._plan.players)
        self._plan.save_terms(self._results)
        for plan in rounds(self._plan) if is_clear else [self._plan]:
            self._plan = plan
            plan.save(self._results)
            await _together(self._play_as(participant) for participant in plan.players)
            if self._unmeasured or (is_clear and is_clear()):
                break
        just_tried = {
            trial_id
            for participant in self._plan.players
            for trial_id in self._plan.trial_ids(participant)
        }
        await self._regrade_for_free(leave=just_tried)
        if redo and not self._unmeasured:
            redo.finish()

    async def _play_as(self, participant: Participant) -> None:
        async with self._alone(participant):
            pending = self._plan.pending(participant, self._results)
            self._listener.started(participant.info.name, len(self._plan.jobs), len(pending))
            await self._work_through(participant, [(*job, None) for job in pending])

    async def _redo_as(self, participant: Participant, redo: Redo) -> None:
        async with self._alone(participant):
            pending = [(case, old.id.repeat, old) for case, old in redo.pending(participant)]
            self._listener.started(participant.info.name, len(pending), len(pending))
            await self._work_through(participant, pending, redo.unfinished.append)

    async def _regrade_all(self) -> None:
        self._plan.save(self._results)
        stale = self._stale(self._plan.cases)
        await _together(self._regrade_as(participant, jobs) for participant, jobs in stale)

    async def _regrade_as(self, participant: Participant, jobs: list[Job]) -> None:
        async with self._alone(participant):
            self._listener.started(participant.info.name, len(jobs), len(jobs))
            await self._work_through(participant, [(*job, None) for job in jobs])

    async def _regrade_for_free(self, leave: Container[TrialId] = ()) -> None:
        """After new weights, a corrected label or a mended grader, stored players catch up."""
        suite_setup = self._plan.setup
        roles = {
            role: replace(participant, model=None)
            for role, participant in suite_setup.roles.items()
        }
        unpaid = replace(suite_setup, roles=roles)
        for participant, jobs in self._stale(self._cases_of_every_set(), leave):
            for case, repeat in jobs:
                trial = await TrialRun(
                    unpaid, self._journal, self._dispatcher, participant, case, repeat
                ).run()
                if trial.measured:
                    self._results.save_trial(suite_setup.stored.play_key, trial)
                await asyncio.sleep(0)  # Lets Ctrl-C in.

    def _cases_of_every_set(self) -> dict[str, Case]:
        """By key. Left under the old grades, another set's results would drop out of the report."""
        suite_setup, cases = self._plan.setup, dict(self._plan.cases)
        sets = self._results.case_sets(suite_setup.stored.play_key)
        for stored in self._results.cases({k for each in sets for k in each.case_keys} - {*cases}):
            with suppress(ValidationError):
                cases[stored.key] = suite_setup.suite.case_type.model_validate(stored.content)
        return cases

    def _stale(
        self, cases: Mapping[str, Case], leave: Container[TrialId] = ()
    ) -> list[tuple[Participant, list[Job]]]:
        """For each stored player, the plays that lack a grade under today's conditions."""
        suite_setup = self._plan.setup
        # Trials first: another run may add a player between the two reads.
        trials = self._results.trials(suite_setup.stored.play_key)
        participants = {
            key: stored_player(info, suite_setup.suite)
            for key, info in self._results.players().items()
        }
        stale: dict[str, list[Job]] = {}
        have_redone = {trial.id.player for trial in trials if trial.earlier}
        for trial in trials:
            player, key, repeat = trial.id
            is_current = trial.measured and trial.setup == suite_setup.stored.key
            if key not in cases or (is_current and player not in have_redone):
                continue
            if trial.id in leave and not is_current:
                continue
            participant, case = participants[player], cases[key]
            attempt = TrialRun(
                suite_setup, self._journal, self._dispatcher, participant, case, repeat
            )
            # It may have been redone while its case had another label.
            if is_current and len(trial.earlier) == attempt.times_redone:
                continue
            if attempt.is_played() or (participant.control and not suite_setup.stored_play_key):
                stale.setdefault(player, []).append((case, repeat))
        return [(participants[player], jobs) for player, jobs in stale.items()]

    async def _work_through(
        self,
        participant: Participant,
        jobs: Sequence[tuple[Case, int, Trial | None]],
        put_aside: Callable[[Trial], None] = lambda _: None,
    ) -> None:
        """Each job is a case, a repeat, and any stored trial that it is to replace."""
        suite_setup = self._plan.setup
        queue = iter(jobs)
        progress = partial(self._listener.progress, participant.info.name)

        async def worker() -> None:
            for case, repeat, old in queue:
                attempt = TrialRun(
                    suite_setup,
                    self._journal,
                    self._dispatcher,
                    participant,
                    case,
                    repeat,
                    progress,
                    replaces=old,
                )
                try:
                    trial = await attempt.run()
                    if trial.measured or not old:
                        self._results.save_trial(suite_setup.stored.play_key, trial)
                    else:
                        put_aside(trial)
                except Exception as fault:
                    # Cancelling the other workers takes a few turns, enough for them to call.
                    self._dispatcher.fault = fault
                    raise
                self._unmeasured += not trial.measured
                self._listener.finished(participant.info.name, trial)
                # A replay never waits, and Ctrl-C and the other players need their turn.
                await asyncio.sleep(0)

        called = [each.model for each in (participant, *suite_setup.roles.values()) if each.model]
        workers = max(
            (self._dispatcher.limit(model) for model in called), default=os.cpu_count() or 1
        )
        await _together(worker() for _ in range(min(workers, len(jobs))))

    @asynccontextmanager
    async def _alone(self, participant: Participant) -> AsyncIterator[None]:
        """Another run with this player goes first, so that no call is paid for twice."""
        if self._locks is None:
            yield
            return
        lock = FileLock(self._locks / keys.player_lock(self._plan.setup.name, participant.info.key))
        has_said_so = False
        while not lock.is_locked:
            try:
                lock.acquire(blocking=False)
            except Timeout:
                if not has_said_so:
                    self._listener.waiting(participant.info.name)
                    has_said_so = True
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS_AT_A_LOCK)
        try:
            yield
        finally:
            lock.release()


async def _together(works: Iterable[Awaitable[None]]) -> None:
    """Runs all at once. The first fault ends the rest, and is raised as itself."""
    tasks = [asyncio.ensure_future(work) for work in works]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
