"""tellapart rescore"""

import typer

from tellapart.cli import shared
from tellapart.core.errors import InputError


def rescore(
    context: typer.Context,
    suite: shared.SuiteArgument,
    judge: shared.JudgeOption = None,
    budget: shared.BudgetOption = None,
    as_json: shared.JsonOption = False,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Grade stored plays under new weights, labels or a new judge. No player is called."""
    from tellapart.cli.progress import watching
    from tellapart.cli.report import print_result_sets
    from tellapart.runner.dispatcher import CallDispatcher
    from tellapart.runner.planning import plan_regrading
    from tellapart.runner.run import Run
    from tellapart.store import Results

    home = shared.find_workspace(context, workspace)
    with home.database() as database:
        plans = list(plan_regrading(home, suite, Results(database), {"judge": judge}))
        if not plans:
            raise InputError(f"{home.root} holds no plays of {suite}. Start with `tellapart run`.")
        unmeasured, spent = 0, 0.0
        for plan in plans:
            dispatcher = CallDispatcher(
                plan.models, budget=None if budget is None else max(budget - spent, 0)
            )
            with watching(dispatcher) as listener:
                unmeasured += Run(
                    plan, database, dispatcher, locks=home.locks, listener=listener
                ).regrade()
            spent += dispatcher.spent
        print_result_sets(shared.stored_result_sets(database, suite, retired=False), as_json)
    if unmeasured:
        raise typer.Exit(shared.INCOMPLETE)
