"""Adds the user's own grades to trials as they are loaded. The stored grades never change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from tellapart.analysis.brief_trials import changeable
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.result_warning import ResultWarning
from tellapart.core import keys
from tellapart.core.text import count
from tellapart.core.trials import Overruled, StoredSetup, Trial, TrialId
from tellapart.stats.judge_errors import sample_size
from tellapart.store import Results
from tellapart.store.user_grades import TrialName


def name_of(result_set: ResultSet, trial: Trial) -> TrialName:
    return TrialName(trial.id.player, result_set.case_of(trial).first_id, trial.id.repeat)


def in_order_of_draw(result_set: ResultSet, salt: str) -> dict[str, list[Trial]]:
    """By a player's key, the trials that a judge decided. A review takes them from the front."""

    def place(trial: Trial) -> str:
        return keys.review_order(salt, *name_of(result_set, trial)[1:])

    found = defaultdict(list)
    for trial in sorted((t for t in result_set.trials if t.judged is not None), key=place):
        found[trial.id.player].append(trial)
    return found


class UserGrading:
    """For the result sets of one setup."""

    def __init__(self, results: Results, setup: StoredSetup) -> None:
        self._results, self._setup, self._store = results, setup, results.user_grades
        self._overrules = self._store.overrules(setup.play_key)
        self._passed = {
            (each.trial, each.judged): each.passed
            for each in self._store.reviews(setup.suite)
            if each.passed is not None
        }

    def applied_to(self, result_set: ResultSet) -> ResultSet:
        if not (self._overrules or self._passed):
            return result_set
        result_set = _with_trials(result_set, self._reviewed(result_set))
        result_set = _with_trials(result_set, self._sampled(result_set))
        overruled, lapsed = self._overruled(result_set)
        notes = [*result_set.notes, *_lapse_warning(lapsed)]
        return replace(_with_trials(result_set, overruled), notes=notes)

    @cached_property
    def _reviewable(self) -> list[Trial]:
        ids = {judged for _, judged in self._passed}
        return self._results.grades(self._setup, ids) if ids else []

    def _reviewed(self, result_set: ResultSet) -> Iterator[Trial]:
        """A grade is of one reply and rubric, so it lapses if either changes."""
        loaded = {t.id: t for t in result_set.trials if t.judged is not None}
        for stored in self._reviewable:
            if (trial := loaded.get(stored.id)) and stored.judged is not None:
                passed = self._passed.get((name_of(result_set, trial), stored.judged))
                if passed is not None:
                    yield replace(changeable(trial), judged=stored.judged, reviewed=passed)

    def _sampled(self, result_set: ResultSet) -> Iterator[Trial]:
        """New cases take random places in the draw, and are gaps until they are graded."""
        salt = self._store.review_salt(self._setup.suite) or ""
        for drawn in in_order_of_draw(result_set, salt).values():
            for trial in drawn[: sample_size(each.reviewed is not None for each in drawn)]:
                yield replace(changeable(trial), is_sampled=True)

    def _overruled(self, result_set: ResultSet) -> tuple[list[Trial], list[str]]:
        """The trials with their new grades, and the cases of those that were played again."""
        by_name = defaultdict(list)
        for each in self._overrules:
            by_name[each.trial].append(each)
        named = {
            trial.id: trial
            for trial in (result_set.trials if by_name else ())
            if trial.measured and name_of(result_set, trial) in by_name
        }
        overruled, lapsed = [], []
        cases = {trial_id.case for trial_id in named}
        for stored in self._results.trials_of_cases(self._setup.play_key, cases):
            if not (trial := named.get(stored.id)):
                continue
            plays = {each.play: each for each in by_name[name_of(result_set, trial)]}
            if not (overrule := plays.get(self._store.play_of(stored))):
                if any(each.source == result_set.source for each in plays.values()):
                    lapsed.append(result_set.case_of(trial).id)
                continue
            assert trial.score is not None
            was = Overruled(trial.score, trial.failure, overrule.why)
            overruled.append(
                replace(
                    changeable(trial),
                    status="scored",
                    score=overrule.score,
                    failure=None,
                    overruled=was,
                )
            )
        return overruled, lapsed


def _with_trials(result_set: ResultSet, changed: Iterable[Trial]) -> ResultSet:
    by_id: Mapping[TrialId, Trial] = {trial.id: trial for trial in changed}
    if not by_id:
        return result_set
    return replace(result_set, trials=[by_id.get(trial.id, trial) for trial in result_set.trials])


def _lapse_warning(cases: Sequence[str]) -> Iterator[ResultWarning]:
    if cases:
        lapsed = (
            f"no longer applies in {count(len(cases), 'overruled trial')}, whose reply has changed "
            "since."
        )
        yield ResultWarning(
            "overrule_lapsed",
            f"Your grade {lapsed}",
            cases=tuple(dict.fromkeys(cases)),
            shareable=True,
            advice="Overrule again, or add --undo.",
            for_readers=f"The author's grade {lapsed}",
        )
