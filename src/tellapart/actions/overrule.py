"""overrule: the user replaces one grade, or restores it."""

from dataclasses import dataclass

from tellapart.actions.stored_results import find_trials
from tellapart.actions.user_output import Feedback
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.user_grades import name_of
from tellapart.core.errors import InputError
from tellapart.core.messages import valid_unicode
from tellapart.core.text import listed, plain_number
from tellapart.core.trials import Trial
from tellapart.store import Results
from tellapart.store.user_grades import Overrule
from tellapart.workspace.folder import Workspace


@dataclass(frozen=True)
class Target:
    """The trial that the user names."""

    suite: str
    case: str
    player: str
    repeat: int | None


def overrule(
    workspace: Workspace, target: Target, score: float, why: str, feedback: Feedback
) -> None:
    result_set, trial = _find(workspace, target, feedback)
    low, high = result_set.setup.spec.bounds
    if not low <= score <= high:
        raise InputError(f"--score must be from {low:g} to {high:g} in {target.suite}.")
    if trial.graders_score is None or trial.skipped:
        raise InputError(f"This trial has no grade to replace. {trial.reason}")
    with workspace.database() as database:
        store, why = Results(database).user_grades, " ".join(valid_unicode(why).split())
        name, play = name_of(result_set, trial), store.play_of(trial)
        replacement = Overrule(name, play, score, why, result_set.source)
        store.save_overrule(result_set.setup.play_key, replacement)
    feedback.say(
        f"{_named(result_set, trial)} now scores {plain_number(score)}, in place of "
        f"{plain_number(trial.graders_score)}. --undo restores it."
    )
    _tell_of_the_climb(result_set, feedback)


def undo(workspace: Workspace, target: Target, feedback: Feedback) -> None:
    result_set, trial = _find(workspace, target, feedback)
    with workspace.database() as database:
        store = Results(database).user_grades
        name, play = name_of(result_set, trial), store.play_of(trial)
        if not store.delete_overrules(result_set.setup.play_key, name, play, result_set.source):
            raise InputError(f"{_named(result_set, trial)} is not overruled.")
    feedback.say(f"{_named(result_set, trial)} has the grader's score again.")
    _tell_of_the_climb(result_set, feedback)


def _tell_of_the_climb(result_set: ResultSet, feedback: Feedback) -> None:
    if result_set.setup.spec.ladder:
        feedback.tell("This may change how far the player climbs, so run it again.", "yellow")


def _find(workspace: Workspace, target: Target, feedback: Feedback) -> tuple[ResultSet, Trial]:
    """Of a case that was played under several conditions or in several sets, the latest."""
    with workspace.database() as database:
        database.require_writable()
        found = find_trials(
            *(workspace, database, target.suite, target.case, target.player, target.repeat),
            retired=False,
            feedback=feedback,
        )
    latest = found[0][0]
    own = [trial for result_set, trial in found if result_set is latest]
    if len(own) > 1:
        repeats = listed([str(trial.id.repeat) for trial in own])
        raise InputError(f"This case has the repeats {repeats}. Say which, with --repeat N.")
    return latest, own[0]


def _named(result_set: ResultSet, trial: Trial) -> str:
    player, case = result_set.player_of(trial), result_set.case_of(trial).id
    return f"{player} on {case}, repeat {trial.id.repeat} ({result_set.source}),"
