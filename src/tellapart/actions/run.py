"""run and rescore: playing what is not yet measured, and grading stored plays again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tellapart.actions.catch_up import follow_players
from tellapart.actions.stored_results import stored_results
from tellapart.actions.user_output import Feedback
from tellapart.analysis.early_stopping import StoppingRule, idle_cases, rivals
from tellapart.analysis.judges import judges_in
from tellapart.analysis.loading import load_result_set
from tellapart.analysis.summary import Summary, summarise
from tellapart.core.errors import InputError
from tellapart.core.messages import Json
from tellapart.core.text import count
from tellapart.core.trials import SEPARATING_ONLY, UNTIL_CLEAR
from tellapart.runner.build_plan import plan_run, with_earlier_roles
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.forecast import Forecast, forecast
from tellapart.runner.plan import Plan
from tellapart.runner.redo import Redo, refuse_unknown
from tellapart.runner.renames import recognised
from tellapart.runner.run import Run
from tellapart.runner.schedule import Schedule, shuffled_until, suite_schedule
from tellapart.runner.stored_plans import StoredPlans
from tellapart.store import Database, Results
from tellapart.workspace.folder import Workspace


@dataclass(frozen=True, kw_only=True)
class RunRequest:
    """The arguments of `tellapart run`."""

    suite: str
    players: Sequence[str]
    options: Json
    cases: str | None
    limit: int | None
    repeats: int
    concurrency: int | None
    budget: float | None
    until_clear: bool
    separating_only: bool
    redo: Sequence[str]


def run(workspace: Workspace, request: RunRequest, feedback: Feedback) -> tuple[Summary, int]:
    """Returns the results, and how many of the trials that it tried are unmeasured."""
    plan, dispatcher = _plan(workspace, request, feedback)
    with workspace.database() as database:
        follow_players(workspace, database, feedback)
        plan = _as_stored(plan, workspace, Results(database), feedback)
        _tell_of_changes(plan, Results(database), feedback)
        if request.redo or request.separating_only or request.until_clear:
            Run(plan, database, locks=workspace.locks).prepare_selection()
        plan, schedule, redo = _select(plan, request, database, feedback)
        with feedback.progress(dispatcher) as listener:
            running = Run(plan, database, dispatcher, locks=workspace.locks, listener=listener)
            unmeasured = running.play(schedule, redo)
        if redo and redo.unfinished:
            feedback.tell(
                f"The earlier result stands in {count(len(redo.unfinished), 'trial')} that could "
                f"not be played again. The same command resumes. {redo.unfinished[0].reason}",
                "yellow",
            )
        return _summary(plan, database), unmeasured


def dry_run(workspace: Workspace, request: RunRequest, feedback: Feedback) -> list[Forecast]:
    plan, _ = _plan(workspace, request, feedback)
    with workspace.database() as database:
        plan = _as_stored(plan, workspace, Results(database), feedback)
        plan, _, redo = _select(plan, request, database, feedback)
        return forecast(plan, database, redo)


def rescore(
    workspace: Workspace, suite: str, options: Json, budget: float | None, feedback: Feedback
) -> tuple[list[Summary], int]:
    """Returns as `run` does."""
    with workspace.database() as database:
        follow_players(workspace, database, feedback)
        stored = StoredPlans(workspace, suite, Results(database), feedback.tell)
        plans = list(stored.for_rescore(options))
        if not plans:
            raise InputError(
                f"{workspace.root} holds no plays of {suite}. Start with `tellapart run`."
            )
        unmeasured = 0
        for plan in plans:
            dispatcher = CallDispatcher(plan.models, budget=budget)
            with feedback.progress(dispatcher) as listener:
                running = Run(plan, database, dispatcher, locks=workspace.locks, listener=listener)
                unmeasured += running.regrade()
            budget = budget and max(budget - dispatcher.spent, 0)
        return [summarise(each) for each in stored_results(database, suite, brief=True)], unmeasured


def _plan(
    workspace: Workspace, request: RunRequest, feedback: Feedback
) -> tuple[Plan, CallDispatcher]:
    name = request.suite
    plan = plan_run(
        workspace,
        name,
        request.players,
        cases=request.cases,
        repeats=request.repeats,
        limit=request.limit,
        options=request.options,
    )
    refuse_unknown(request.redo, plan)
    if plan.setup.suite.has_schedule and (request.until_clear or request.separating_only):
        raise InputError(
            f"{name} chooses each player's cases itself. "
            "Leave out --until-clear and --separating-only."
        )
    dispatcher = CallDispatcher(plan.models, concurrency=request.concurrency, budget=request.budget)
    feedback.tell(f"Workspace: {workspace.root}", "dim")
    if plan.case_set.public and request.cases is None and not plan.is_single_task:
        folder = workspace.cases_folder(name)
        feedback.tell(f"There are no cases in {folder}; using the public samples.")
    needs = Counter(map(plan.setup.suite.missing_for, plan.case_set.first(plan.limit)))
    for missing in filter(None, needs):
        cases = count(needs[missing], "case")
        feedback.tell(
            f"The replies to {cases} are stored, and stay unmeasured. {missing}", "yellow"
        )
    if models := [model.info for model in plan.models]:
        for notice in plan.setup.suite.notices(plan.case_set.first(plan.limit), models):
            feedback.tell(notice, "yellow")
    return plan, dispatcher


def _as_stored(plan: Plan, workspace: Workspace, results: Results, feedback: Feedback) -> Plan:
    return with_earlier_roles(recognised(plan, workspace, results, feedback.tell), results)


def _select(
    plan: Plan, request: RunRequest, database: Database, feedback: Feedback
) -> tuple[Plan, Schedule, Redo | None]:
    """Applies the options that choose trials by the stored results."""
    schedule: Schedule = suite_schedule
    if request.separating_only:
        plan = _without_idle_cases(plan, set(idle_cases(_summary(plan, database))), feedback)
    if request.until_clear:
        plan = replace(plan, selections=(*plan.selections, UNTIL_CLEAR))
        schedule = _until_clear(plan, Results(database))
    if not request.redo:
        return plan, schedule, None
    redo = Redo(plan, request.redo, database)
    if redo.is_resumed:
        feedback.tell(f"Resuming this command's redo of {count(len(redo), 'trial')}.")
    elif redo:
        feedback.tell(f"To be played again: {count(len(redo), 'trial')}.")
    else:
        feedback.tell("No stored trial is to be played again.")
    return plan, schedule, redo


def _until_clear(plan: Plan, results: Results) -> Schedule:
    names = {player.info.key: player.info.name for player in plan.players}
    before = load_result_set(results, plan.setup.stored, plan.stored_set)
    if len(names) == 1 and not rivals(summarise(before), names.values()):
        raise InputError("--until-clear needs a rival. Give a second -m, or run one first.")
    rule = StoppingRule(before, names.values())

    def is_clear() -> bool:
        return rule.is_clear(load_result_set(results, plan.setup.stored, plan.stored_set, names))

    return shuffled_until(is_clear)


def _summary(plan: Plan, database: Database) -> Summary:
    return summarise(load_result_set(Results(database), plan.setup.stored, plan.stored_set))


def _tell_of_changes(plan: Plan, results: Results, feedback: Feedback) -> None:
    """Says so if the judge or the seed is not the one that these plays were last graded with."""
    now = plan.setup.stored
    for last in (
        each for each in results.latest_setups(now.suite) if each.play_key == now.play_key
    ):
        if last.roles and last.role_keys != now.role_keys:
            feedback.tell(
                f"Grading with {judges_in(now, last)}. The grades by {judges_in(last, now)} are "
                "kept, and `tellapart report --judges` compares them.",
                "yellow",
            )
        if last.seed not in (None, now.seed):
            feedback.tell(
                "The private seed has changed, so plays that drew from it are played again. "
                "To keep them, stop and restore the file `seed`.",
                "yellow",
            )


def _without_idle_cases(plan: Plan, idle: set[str], feedback: Feedback) -> Plan:
    wanted = frozenset(job.case.id for job in plan.jobs)
    if wanted <= idle:
        raise InputError("None of these cases separates the stored players. Add harder ones.")
    if not wanted & idle:
        feedback.tell("Stored results give no reason to leave out any case.")
        return plan
    feedback.tell(f"Leaving out {count(len(wanted & idle), 'case')} that separated no one.")
    return replace(plan, only=wanted - idle, selections=(*plan.selections, SEPARATING_ONLY))
