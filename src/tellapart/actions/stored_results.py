"""Finding stored results for report, show and export, and dropping plans for forget."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import TypeVar

from tellapart.analysis.result_set import ResultSet, load_result_sets
from tellapart.core.errors import InputError
from tellapart.core.trials import Trial
from tellapart.store import Database, Results
from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import suite_type

T = TypeVar("T")
_MOST_NAMES = 30


def stored_results(database: Database, suite: str | None, retired: bool = False) -> list[ResultSet]:
    """The suite need not be installed any more, but a mistyped name is refused."""
    result_sets = load_result_sets(Results(database), suite, retired=retired)
    if suite and not result_sets:
        suite_type(suite)
    return result_sets


def find_trials(
    database: Database,
    suite: str,
    case: str | None,
    player: str | None,
    repeat: int | None,
    retired: bool,
) -> list[tuple[ResultSet, Trial]]:
    found = [(each, t) for each in stored_results(database, suite, retired) for t in each.trials]
    if not found:
        raise InputError(f"No trial of {suite} is stored. Start with `tellapart run`.")
    found = _only(found, "player", player, lambda each: each[0].player_of(each[1]))
    found = _only(found, "case", case, lambda each: each[0].case_of(each[1]).id)
    return _only(found, "repeat", repeat, lambda each: each[1].id.repeat)


def _only(found: list[T], what: str, wanted: object, name_of: Callable[[T], object]) -> list[T]:
    if kept := [each for each in found if wanted in (None, name_of(each))]:
        return kept
    known = list(dict.fromkeys(str(name_of(each)) for each in found))
    which = "There are"
    if len(known) > _MOST_NAMES:
        which, known = "The nearest are", get_close_matches(str(wanted), known, n=5, cutoff=0)
    raise InputError(f"No trial has the {what} {wanted!r}. {which}: {', '.join(known)}.")


def forget(workspace: Workspace, suite: str, player: str) -> int:
    """Drops the player's unmeasured trials, and returns how many."""
    with workspace.database() as database:
        held = {
            (result_set.setup.play_key, key)
            for result_set in stored_results(database, suite)
            for key, info in result_set.players.items()
            if info.name == player
        }
        if not held:
            raise InputError(f"{suite} has no player {player!r}. `tellapart report` names them.")
        return sum(Results(database).forget_unmeasured(*each) for each in held)
