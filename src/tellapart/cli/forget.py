"""tellapart forget"""

from typing import Annotated

import typer

from tellapart.cli import shared
from tellapart.core.errors import InputError


def forget(
    context: typer.Context,
    suite: shared.SuiteArgument,
    player: Annotated[str, typer.Option("--model", "-m", metavar="PLAYER", help="Whose trials.")],
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Drop a player's unplayed trials, as after a mistyped name. Results are never dropped."""
    from tellapart.core.text import count
    from tellapart.store import Results

    with shared.find_workspace(context, workspace).database() as database:
        held = {
            (result_set.setup.play_key, key)
            for result_set in shared.stored_result_sets(database, suite, retired=False)
            for key, info in result_set.players.items()
            if info.name == player
        }
        if not held:
            raise InputError(f"{suite} has no player {player!r}. `tellapart report` names them.")
        dropped = sum(Results(database).forget_unmeasured(*each) for each in held)
    shared.tell(f"Dropped {count(dropped, 'unmeasured trial')}.")
