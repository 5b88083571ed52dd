"""play: a person plays one case, as a model would."""

from dataclasses import replace

from tellapart.actions.user_output import Feedback
from tellapart.core.errors import InputError
from tellapart.core.messages import Json, Message
from tellapart.models.human import Human
from tellapart.runner.build_plan import plan_run
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.participants import Participant
from tellapart.runner.renames import recognised
from tellapart.runner.run import Run
from tellapart.store import Journal, Results
from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import suite_type, working_suites

_STYLES = {"system": "dim", "user": "bold"}


def require_playable_by_people(suite: str) -> None:
    if not suite_type(suite).hint_for_people:
        others = [name for name, kind in working_suites().items() if kind.hint_for_people]
        raise InputError(f"{suite} is for models only. Try `tellapart play {others[0]}`.")


def play(
    workspace: Workspace,
    suite: str,
    name: str,
    case: str | None,
    cases: str | None,
    options: Json,
    budget: float | None,
    feedback: Feedback,
) -> bool:
    """Returns whether the trial was measured."""

    def show(message: Message) -> None:
        typed = "> " if message.role == "assistant" else ""
        feedback.say(typed + message.text, _STYLES.get(message.role, ""))

    human = Human(name, show)
    person = Participant(human.info, human)
    plan = plan_run(workspace, suite, [person], cases=cases, options=options)
    if case is not None and case not in plan.keys:
        raise InputError(f"{plan.case_set.source} has no case {case!r}. Check its id.")
    feedback.tell(f"{plan.setup.suite.hint_for_people} Ctrl-C stops, and the same command goes on.")
    dispatcher = CallDispatcher(plan.models, budget=budget)
    with workspace.database() as database:
        results = Results(database)
        plan = recognised(plan, workspace, results, feedback.tell)
        pending = {job.case.id for job in plan.pending(person, results)}
        wanted = [each for each in plan.keys if each in pending and case in (None, each)]
        if not wanted:
            raise InputError("You have played that already. `tellapart show` has the transcript.")
        plan = replace(plan, only=frozenset(wanted[:1]))
        try:
            Run(plan, database, dispatcher, locks=workspace.locks).play()
        except KeyboardInterrupt:
            return False
        trial = plan.stored_trials(human.info.key, results)[next(plan.trial_ids(person))]
        feedback.say(f"\n{trial.reason}", "bold")
        for attachment in Journal(database).attachments(trial):
            feedback.say(f"\n{attachment.title}:\n{attachment.content}")
    feedback.tell(f"This game: {dispatcher.bill}.")
    return trial.measured
