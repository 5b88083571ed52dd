"""tellapart run"""

from typing import TYPE_CHECKING, Annotated

import typer

from tellapart.cli import shared

if TYPE_CHECKING:
    from tellapart.runner.estimate import Forecast
    from tellapart.runner.redo import Redo


def run(
    context: typer.Context,
    suite: shared.SuiteArgument,
    players: Annotated[
        list[str],
        typer.Option(
            "--model",
            "-m",
            metavar="PLAYER",
            help="A name from tellapart.toml, provider:model, claude-code:MODEL, codex:MODEL, "
            "gemini-cli:MODEL, local:MODEL or control:NAME, with an optional @effort. "
            "Give -m once for each player.",
        ),
    ],
    more_players: Annotated[list[str] | None, typer.Argument(hidden=True)] = None,
    cases: shared.CasesOption = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the first N cases and their twins.")
    ] = None,
    repeats: Annotated[int, typer.Option(min=1, metavar="N", help="Plays of each case.")] = 1,
    host: shared.HostOption = None,
    judge: shared.JudgeOption = None,
    max_turns: shared.MaxTurnsOption = None,
    show_progress: shared.ShowProgressOption = None,
    cold_guess: shared.ColdGuessOption = None,
    concurrency: shared.ConcurrencyOption = None,
    budget: shared.BudgetOption = None,
    until_clear: Annotated[
        bool,
        typer.Option("--until-clear", help="Play shuffled cases until the verdict is settled."),
    ] = False,
    separating_only: Annotated[
        bool, typer.Option("--separating-only", help="Leave out cases that separated no one.")
    ] = False,
    redo_wanted: Annotated[
        list[str] | None,
        typer.Option(
            "--redo",
            metavar="CASE",
            help="Play this case's stored trials again or, given `failed`, every failed trial. "
            "The old replies are kept.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Estimate calls and cost, and make none.")
    ] = False,
    as_json: shared.JsonOption = False,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Play what is not yet measured, then print the result."""
    from tellapart.analysis.result_set import load_result_set
    from tellapart.cli import thrift
    from tellapart.cli.progress import watching
    from tellapart.cli.report import print_result_sets
    from tellapart.core.text import count
    from tellapart.runner.dispatcher import CallDispatcher
    from tellapart.runner.estimate import forecast
    from tellapart.runner.planning import plan_run
    from tellapart.runner.redo import Redo, refuse_unknown
    from tellapart.runner.run import Run
    from tellapart.store import Results

    home = shared.find_workspace(context, workspace)
    names = [*players, *(more_players or ())]
    flags = {
        "host": host,
        "judge": judge,
        "max_turns": max_turns,
        "show_progress": show_progress,
        "cold_guess": cold_guess,
    }
    plan = plan_run(home, suite, names, cases=cases, repeats=repeats, limit=limit, flags=flags)
    refuse_unknown(redo_wanted or (), plan)
    dispatcher = CallDispatcher(plan.models, concurrency=concurrency, budget=budget)
    shared.tell(f"Workspace: {home.root}", "dim")
    if plan.case_set.public and cases is None and not plan.setup.suite.score_spec.repeat_unit:
        shared.tell(f"There are no cases in {home.cases_folder(suite)}; using the public samples.")
    with home.database() as database:
        is_clear = redo = None
        if (redo_wanted or separating_only or until_clear) and not dry_run:
            Run(plan, database).catch_up()
        if separating_only:
            plan = thrift.separating_only(plan, Results(database))
        if until_clear:
            plan, is_clear = thrift.until_clear(plan, Results(database))
        if redo_wanted:
            redo = Redo(plan, redo_wanted, database)
            _announce(redo)
        if dry_run:
            _print_forecast(forecast(plan, database, redo), as_json)
            return
        with watching(dispatcher) as listener:
            running = Run(plan, database, dispatcher, locks=home.locks, listener=listener)
            unmeasured = running.play(is_clear, redo)
        if redo and redo.unfinished:
            shared.tell(
                f"The earlier result stands in {count(len(redo.unfinished), 'trial')} that could "
                f"not be played again. The same command resumes. {redo.unfinished[0].reason}",
                "yellow",
            )
        result_set = load_result_set(Results(database), plan.setup.stored, plan.stored_set)
    print_result_sets([result_set], as_json)
    if unmeasured:
        raise typer.Exit(shared.INCOMPLETE)


def _announce(redo: "Redo") -> None:
    from tellapart.core.text import count

    if redo.is_resumed:
        shared.tell(f"Resuming this command's redo of {count(len(redo), 'trial')}.")
    elif redo:
        shared.tell(f"To be played again: {count(len(redo), 'trial')}.")
    else:
        shared.tell("No stored trial is to be played again.")


def _print_forecast(lines: list["Forecast"], as_json: bool) -> None:
    from tellapart.core import text
    from tellapart.report.tables import TextTable
    from tellapart.report.terminal import print_table, say

    if as_json:
        estimates = [
            {"player": line.name, "role": line.role, "calls": line.calls, "cost_usd": line.cost_usd}
            for line in lines
        ]
        shared.print_json({"estimates": estimates})
        return
    rows = [
        [
            line.name,
            line.role,
            line.price.source if line.price else "none",
            *map(text.tokens, (line.trials, line.calls, line.input_tokens, line.output_tokens)),
            text.dollars(line.cost_usd),
        ]
        for line in lines
    ]
    header = ["", "Role", "Price from", "Trials", "Calls", "Tokens in", "Tokens out", "Cost"]
    console = shared.console()
    print_table(console, TextTable("Estimate of what is left to play", header, rows, labels=3))
    costs = [line.cost_usd for line in lines if line.cost_usd is not None]
    total = text.dollars(sum(costs) if len(costs) == len(lines) else None)
    calls = text.count(round(sum(line.calls for line in lines)), "call")
    say(
        console, f"\nAbout {calls}, cost {total}. A model that reasons can cost several times more."
    )
