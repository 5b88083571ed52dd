"""The CommandContext that a suite's own commands, importers and exporters are handed."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import repeat
from pathlib import Path
from typing import Any

from tellapart.actions.recorded_runs import RunImport
from tellapart.actions.stored_results import current_results
from tellapart.actions.user_output import Feedback
from tellapart.core.cases import CaseSet
from tellapart.core.command_line import CaseWriter, RecordedRun
from tellapart.core.errors import InputError
from tellapart.core.messages import Json, Reply
from tellapart.core.players import CONTROL, PlayerInfo
from tellapart.core.trial_context import TrialContext
from tellapart.core.trials import Trial
from tellapart.models import open_model
from tellapart.models.recorded import Recorded
from tellapart.runner.build_plan import plan_run
from tellapart.runner.case_writer import JournaledWriter
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.draws import Draws
from tellapart.runner.participants import Participant
from tellapart.runner.run import Run
from tellapart.store import Journal, Results
from tellapart.workspace.folder import Workspace
from tellapart.workspace.output_files import atomic_write


@dataclass
class WorkspaceAccess:
    """core/command_line.py says what each method does."""

    find_workspace: Callable[[], Workspace]
    output: Feedback

    @cached_property
    def workspace(self) -> Workspace:
        return self.find_workspace()

    @property
    def root(self) -> Path:
        return self.workspace.root

    def options(self, suite: str, overrides: Json | None = None) -> Any:
        return self.workspace.suite(suite, overrides).options

    def cases_folder(self, suite: str) -> Path:
        return self.workspace.cases_folder(suite)

    def cases(self, suite: str, wanted: str | None = None) -> CaseSet:
        return self.workspace.cases(suite, self.workspace.suite(suite), wanted)

    def write_file(self, path: Path, text: str) -> None:
        with atomic_write(path, workspace=self.workspace) as file:
            file.write(text)

    @contextmanager
    def local_work(self, suite: str, label: str) -> Iterator[TrialContext]:
        with self.workspace.database() as database:
            database.require_writable()
            with self.progress(label) as progress:
                yield Draws(suite, self.workspace.seed(), Journal(database)).context(progress)

    @contextmanager
    def progress(self, label: str) -> Iterator[Callable[[str], None]]:
        with self.output.progress() as listener:
            listener.started(label, None, 0)
            yield partial(listener.progress, label)

    def case_writer(
        self, suite: str, player: str, budget: float | None
    ) -> AbstractAsyncContextManager[CaseWriter]:
        if player.startswith(f"{CONTROL}:"):
            raise InputError(f"{player} is a script, and cannot write. Name a model.")
        model = open_model(player, self.workspace.config.models)
        dispatcher = CallDispatcher([model], budget=budget)

        @asynccontextmanager
        async def opened() -> AsyncIterator[CaseWriter]:
            with self.workspace.database() as database:
                database.require_writable()
                try:
                    yield JournaledWriter(suite, model, dispatcher, Journal(database))
                finally:
                    await model.close()
                    self.output.tell(f"{model.info.name}: {dispatcher.bill}.")

        return opened()

    def plays(self, suite: str) -> list[tuple[str, int, Json]]:
        with self.workspace.database() as database:
            result_sets = current_results(self.workspace, database, suite, False, self.output)
            return [
                (result_set.player_of(trial), trial.id.repeat, play)
                for result_set in reversed(result_sets)
                for trial in result_set.trials
                if (play := _play_record(trial, Journal(database)))
            ]

    def add_reply(self, suite: str, player: str, text: str, is_same: Callable[[Json], bool]) -> int:
        info = PlayerInfo(player, player, None, "filed", "a tool of your own", {})
        plan = plan_run(
            self.workspace, suite, [Participant(info, Recorded(info, repeat(Reply(text))))]
        )
        with self.workspace.database() as database:
            trials = Results(database).trials(plan.play_key, info.key)
            earlier = {t.id.repeat: _play_record(t, Journal(database)) for t in trials}
            same = [number for number, play in earlier.items() if not play or is_same(play)]
            plan = replace(plan, repeats=min(same, default=len(earlier) + 1))
            with self.output.progress() as listener:
                Run(plan, database, locks=self.workspace.locks, listener=listener).play()
        return plan.repeats

    def add_run(self, suite: str, run: RecordedRun) -> None:
        with self.workspace.database() as database:
            RunImport(suite, run, self.workspace, database).add(self.output)


def _play_record(trial: Trial, journal: Journal) -> Json | None:
    played = journal.outcome(trial.stages[0]) if trial.stages else None
    return played[0] if played else None
