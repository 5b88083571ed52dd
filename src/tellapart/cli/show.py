"""tellapart show"""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Annotated, TypeVar

import typer

from tellapart.cli import shared
from tellapart.core.errors import InputError

T = TypeVar("T")
_MOST_NAMES = 30


def show(
    context: typer.Context,
    suite: shared.SuiteArgument,
    case: Annotated[
        str | None, typer.Argument(metavar="CASE", help="A case's id. Without one, list trials.")
    ] = None,
    player: Annotated[
        str | None, typer.Option("--model", "-m", metavar="PLAYER", help="Only this player.")
    ] = None,
    repeat: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only this repeat.")
    ] = None,
    retired: shared.AllOption = False,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Print a trial's transcript, and why it scored as it did."""
    from tellapart.report.terminal import print_table
    from tellapart.report.transcript import list_of_trials, print_trial
    from tellapart.store import Journal

    with shared.find_workspace(context, workspace).database() as database:
        result_sets = shared.stored_result_sets(database, suite, retired)
        found = [(result_set, trial) for result_set in result_sets for trial in result_set.trials]
        if not found:
            raise InputError(f"No trial of {suite} is stored. Start with `tellapart run`.")
        found = _only(found, "player", player, lambda each: each[0].player_of(each[1]))
        found = _only(found, "case", case, lambda each: each[0].case_of(each[1]).id)
        found = _only(found, "repeat", repeat, lambda each: each[1].id.repeat)
        if case is None:
            print_table(shared.console(), list_of_trials(found))
            return
        for result_set, trial in found:
            print_trial(shared.console(), result_set, trial, Journal(database))


def _only(found: list[T], what: str, wanted: object, name_of: Callable[[T], object]) -> list[T]:
    if kept := [each for each in found if wanted in (None, name_of(each))]:
        return kept
    known = list(dict.fromkeys(str(name_of(each)) for each in found))
    which = "There are"
    if len(known) > _MOST_NAMES:
        which, known = "The nearest are", get_close_matches(str(wanted), known, n=5, cutoff=0)
    raise InputError(f"No trial has the {what} {wanted!r}. {which}: {', '.join(known)}.")
