"""Which trials a run is made of, and which of them are still owed."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tellapart.core.cases import Case, case_key
from tellapart.core.players import Model
from tellapart.core.trials import StoredCase, StoredSet, TrialId
from tellapart.runner.dispatcher import OVER_BUDGET
from tellapart.runner.participants import Participant
from tellapart.runner.suite_setup import SuiteSetup
from tellapart.store import Results
from tellapart.store.results import EDITED, NOT_RUN
from tellapart.workspace import CaseSet

Job = tuple[Case, int]
"""A case and a repeat."""


@dataclass(frozen=True)
class Plan:
    setup: SuiteSetup
    case_set: CaseSet
    players: Sequence[Participant]
    repeats: int = 1
    limit: int | None = None
    only: frozenset[str] | None = None
    """The ids of the cases to play."""
    terms: tuple[str, ...] = ()

    @cached_property
    def keys(self) -> dict[str, str]:
        """Each case's key, by id."""
        return {case.id: case_key(self.setup.name, case) for case in self.case_set.cases}

    @cached_property
    def cases(self) -> dict[str, Case]:
        """By key."""
        return {self.keys[case.id]: case for case in self.case_set.cases}

    @cached_property
    def jobs(self) -> list[Job]:
        """Repeat by repeat, so that a run that stops early has covered the most cases."""
        cases = [
            c for c in self.case_set.first(self.limit) if self.only is None or c.id in self.only
        ]
        return [(case, repeat) for repeat in range(1, self.repeats + 1) for case in cases]

    @property
    def models(self) -> list[Model]:
        participants = (*self.players, *self.setup.roles.values())
        return [participant.model for participant in participants if participant.model]

    def trial_ids(self, participant: Participant) -> Iterator[TrialId]:
        player = participant.info.key
        return (TrialId(player, self.keys[case.id], repeat) for case, repeat in self.jobs)

    @property
    def stored_set(self) -> StoredSet:
        return StoredSet(self.case_set.source, self.case_set.public, list(self.keys.values()))

    def save_terms(self, results: Results) -> None:
        """A player that owes nothing had its cases fixed beforehand, so no term binds it."""
        play_key = self.setup.stored.play_key
        bound = {player for player, _, _ in results.terms(play_key)}
        cases = sorted({self.keys[case.id] for case, _ in self.jobs})
        for participant in self.players:
            if self.terms and not self.pending(participant, results):
                continue
            if not self.terms and self._stops_short(participant, results):
                continue
            if self.terms and participant.info.key not in bound:
                # What is left of a plan to play everything would keep every verdict incomplete.
                results.forget_unmeasured(play_key, participant.info.key)
            results.save_terms(play_key, participant.info.key, cases, self.terms)

    def _stops_short(self, participant: Participant, results: Results) -> bool:
        """Where repeats are the evidence, fewer than are stored leave their number unfixed."""
        return bool(self.setup.suite.score_spec.repeat_unit) and any(
            trial.id.repeat > self.repeats
            for trial in results.trials(self.setup.stored.play_key, participant.info.key)
        )

    def save(self, results: Results) -> None:
        case_set = self.case_set
        results.save_plan(
            self.setup.stored,
            self.stored_set,
            [StoredCase(self.keys[case.id], case.content()) for case in case_set.cases],
            [participant.info for participant in self.players],
            (trial_id for participant in self.players for trial_id in self.trial_ids(participant)),
        )

    def pending(self, participant: Participant, results: Results) -> list[Job]:
        """What is not yet measured. What was never tried comes first."""
        setup = self.setup.stored
        stored = {
            trial.id: trial
            for trial in results.trials(setup.play_key, participant.info.key)
            if trial.setup == setup.key
        }
        fresh, retried = [], []
        for job, trial_id in zip(self.jobs, self.trial_ids(participant), strict=True):
            trial = stored.get(trial_id)
            if trial and trial.measured:
                continue
            if trial is None or trial.reason.startswith((NOT_RUN, EDITED, OVER_BUDGET)):
                fresh.append(job)
            else:
                retried.append(job)
        # In a fixed order, cases that always fail would stop every run before it reached the rest.
        random.shuffle(retried)
        return fresh + retried
