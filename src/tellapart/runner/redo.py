"""Which stored trials `run --redo` plays again, and how a broken-off redo resumes."""

from collections.abc import Sequence
from difflib import get_close_matches

from tellapart.core import keys
from tellapart.core.errors import InputError
from tellapart.core.trials import Trial, TrialId
from tellapart.runner.participants import Participant
from tellapart.runner.plan import Job, Plan
from tellapart.store import Database, Journal, Results

FAILED = "failed"


def refuse_unknown(wanted: Sequence[str], plan: Plan) -> None:
    for name in sorted(set(wanted) - {FAILED, *plan.keys}):
        nearest = ", ".join(get_close_matches(name, [FAILED, *plan.keys], cutoff=0))
        raise InputError(
            f"--redo takes {FAILED} or a case's id, and {plan.case_set.source} has no case "
            f"{name!r}. The nearest are: {nearest}."
        )


class Redo:
    """The choice is stored until the command completes, so that resuming redoes nothing twice."""

    def __init__(self, plan: Plan, wanted: Sequence[str], database: Database) -> None:
        self._plan, self._wanted = plan, set(wanted)
        self._results, self._journal = Results(database), Journal(database)
        players = [player.info.key for player in plan.players]
        scope = (plan.play_key, plan.case_set.source, plan.limit)
        self._key = keys.redo(scope, players, list(self._wanted))
        while self._journal.outcome(following := keys.redo_finished(self._key)):
            self._key = following
        begun = self._journal.outcome(keys.redo_chosen(self._key))
        self.unfinished: list[Trial] = []
        """This run's plays that could not be measured. The earlier result of each stands."""
        self.is_resumed = begun is not None
        rows = begun[0]["trials"] if begun else ()
        self._chosen = {TrialId(*trial_id): times for *trial_id, times in rows} or self._choose()
        """Each trial, with how many times it had been redone when it was chosen."""

    def __len__(self) -> int:
        return len(self._chosen)

    def begin(self) -> None:
        if self._chosen:
            rows = [[*trial_id, times] for trial_id, times in self._chosen.items()]
            self._journal.save_record(keys.redo_chosen(self._key), {"trials": rows})

    def finish(self) -> None:
        if self._chosen:
            self._journal.save_record(keys.redo_finished(self._key), {})

    def pending(self, player: Participant) -> list[Job]:
        """The stored trials that are still to be replaced."""
        return [
            Job(self._plan.cases[trial.id.case], trial.id.repeat, trial)
            for trial in self._measured(player)
            if self._chosen.get(trial.id) == len(trial.earlier)
        ]

    def _choose(self) -> dict[TrialId, int]:
        """Every stored repeat counts, whatever --repeats says."""
        planned = {job.case.id for job in self._plan.jobs} if FAILED in self._wanted else set()
        named = self._wanted - {FAILED}
        return {
            trial.id: len(trial.earlier)
            for player in self._plan.players
            for trial in self._measured(player)
            if (name := self._plan.cases[trial.id.case].id) in named
            or (trial.status == FAILED and name in planned)
        }

    def _measured(self, player: Participant) -> list[Trial]:
        trials = self._results.trials(self._plan.play_key, player.info.key)
        return [
            trial
            for trial in trials
            if trial.measured and not trial.skipped and trial.id.case in self._plan.cases
        ]
