"""tellapart play"""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from tellapart.cli import shared
from tellapart.core.errors import InputError

if TYPE_CHECKING:
    from tellapart.runner.dispatcher import CallDispatcher
    from tellapart.runner.plan import Plan
    from tellapart.workspace import Workspace


def play(
    context: typer.Context,
    suite: shared.SuiteArgument,
    name: Annotated[str, typer.Option(help="You appear in the report as human:NAME.")] = "me",
    case: Annotated[
        str | None,
        typer.Option(metavar="ID", help="By default, the next that you have not played."),
    ] = None,
    cases: shared.CasesOption = None,
    host: shared.HostOption = None,
    judge: shared.JudgeOption = None,
    max_turns: shared.MaxTurnsOption = None,
    show_progress: shared.ShowProgressOption = None,
    budget: shared.BudgetOption = None,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Play one case yourself, and appear in the report beside the models."""
    from tellapart.core.messages import Message
    from tellapart.models.human import Human
    from tellapart.report.terminal import say
    from tellapart.runner.dispatcher import CallDispatcher
    from tellapart.runner.participants import Participant
    from tellapart.runner.planning import plan_run
    from tellapart.workspace import suite_type

    hint = suite_type(suite).hint_for_people
    if not hint:
        raise InputError(f"{suite} is for models only. Try `tellapart play lateral`.")

    def show(message: Message) -> None:
        styles = {"system": "dim", "user": "bold", "assistant": ""}
        typed = "> " if message.role == "assistant" else ""
        say(shared.console(), typed + message.text, styles[message.role])

    home = shared.find_workspace(context, workspace)
    person = Human(name, show)
    flags = {"host": host, "judge": judge, "max_turns": max_turns, "show_progress": show_progress}
    plan = plan_run(home, suite, [Participant(person.info, model=person)], cases=cases, flags=flags)
    if case is not None and case not in plan.keys:
        raise InputError(f"{plan.case_set.source} has no case {case!r}. Check its id.")
    shared.tell(f"{hint} Ctrl-C stops, and the same command goes on.")
    _play_one(
        replace(plan, only=frozenset([case]) if case else None),
        CallDispatcher(plan.models, budget=budget),
        home,
    )


def _play_one(plan: "Plan", dispatcher: "CallDispatcher", home: "Workspace") -> None:
    from tellapart.cli.progress import bill
    from tellapart.report.terminal import say
    from tellapart.runner.run import Run
    from tellapart.store import Journal, Results

    [participant], setup = plan.players, plan.setup.stored
    with home.database() as database:
        results = Results(database)
        pending = {case.id for case, _ in plan.pending(participant, results)}
        if not pending:
            raise InputError("You have played that already. `tellapart show` has the transcript.")
        plan = replace(plan, only=frozenset([next(each for each in plan.keys if each in pending)]))
        try:
            Run(plan, database, dispatcher, locks=home.locks).play()
        except KeyboardInterrupt:
            raise typer.Exit(shared.INCOMPLETE) from None
        slots = set(plan.trial_ids(participant))
        [trial] = [t for t in results.trials(setup.play_key, participant.info.key) if t.id in slots]
        say(shared.console(), f"\n{trial.reason}", "bold")
        for attachment in Journal(database).attachments(trial):
            say(shared.console(), f"\n{attachment.title}:\n{attachment.content}")
    shared.tell(f"This game: {bill(dispatcher)}.")
    if not trial.measured:
        raise typer.Exit(shared.INCOMPLETE)
