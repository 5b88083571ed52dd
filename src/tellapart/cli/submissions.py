"""tellapart task and tellapart unpack: the blocks suite's files, out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tellapart.cli import shared
from tellapart.core.errors import InputError

if TYPE_CHECKING:
    from tellapart.core.trials import Trial
    from tellapart.store import Journal

FolderArgument = Annotated[Path, typer.Argument(metavar="DIR", help="Made if it is missing.")]
Level6Option = Annotated[bool, typer.Option("--level-6", help="Of level 6, not levels 1 to 5.")]
LADDER, HOUSE_RULES = "blocks", "blocks6"


def task(folder: FolderArgument, level_6: Level6Option = False) -> None:
    """Write the falling-block task into a folder, for any tool to work on."""
    from tellapart.files import with_home
    from tellapart.suites.blocks import suite as ladder
    from tellapart.suites.blocks.house import suite as house
    from tellapart.suites.blocks.submission import write_folder

    write_folder({"TASK.md": house.TASK if level_6 else ladder.TASK}, with_home(folder))
    shared.tell(f"Wrote {folder / 'TASK.md'}. When the work is done: tellapart grade {folder}")


def unpack(
    context: typer.Context,
    folder: FolderArgument,
    player: Annotated[str, typer.Option("--model", "-m", metavar="PLAYER", help="Whose.")],
    repeat: Annotated[int, typer.Option(min=1, metavar="N", help="Which of its submissions.")] = 1,
    level_6: Level6Option = False,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Write a stored falling-block submission out again. It is a model's code: take care."""
    from tellapart.files import with_home
    from tellapart.store import Journal
    from tellapart.suites.blocks.submission import write_folder

    suite = HOUSE_RULES if level_6 else LADDER
    with shared.find_workspace(context, workspace).database() as database:
        found = {
            (result_set.player_of(trial), trial.id.repeat): files
            for result_set in reversed(shared.stored_result_sets(database, suite, retired=False))
            for trial in result_set.trials
            if (files := submitted_files(trial, Journal(database)))
        }
    if (player, repeat) not in found:
        known = ", ".join(f"{name} #{number}" for name, number in found) or "none"
        hint = "" if level_6 else " For blocks6, add --level-6."
        raise InputError(f"{player} has no submission {repeat} in {suite}. Stored: {known}.{hint}")
    write_folder(found[player, repeat], with_home(folder))
    shared.tell(f"Wrote {', '.join(found[player, repeat])} to {folder}.")


def submitted_files(trial: "Trial", journal: "Journal") -> dict[str, str]:
    played = journal.outcome(trial.stages[0]) if trial.stages else None
    return played[0]["files"] if played else {}
