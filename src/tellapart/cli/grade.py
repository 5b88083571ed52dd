"""tellapart grade"""

import base64
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tellapart.cli import shared
from tellapart.cli.submissions import HOUSE_RULES, LADDER, submitted_files
from tellapart.core.errors import InputError, Unmeasured

if TYPE_CHECKING:
    from tellapart.core.context import Desk
    from tellapart.core.messages import Json
    from tellapart.store import Database
    from tellapart.workspace import Workspace


def grade(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The submission.")],
    levels: Annotated[
        str | None, typer.Option(metavar="1,2", help="By default 1 to 5, and 6 for a house.js.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Games a level. By default 15, and 30 at level 6."),
    ] = None,
    player: Annotated[
        str | None,
        typer.Option(
            "--model", "-m", metavar="NAME", help="File it for the report as this player's."
        ),
    ] = None,
    as_json: shared.JsonOption = False,
    workspace: shared.WorkspaceOption = None,
) -> None:
    """Grade a falling-block submission. An interrupted grading resumes."""
    import asyncio

    from tellapart.cli.progress import watching
    from tellapart.files import with_home
    from tellapart.runner.context import desk_for
    from tellapart.store import Journal
    from tellapart.suites.blocks.submission import read_folder, require_a_main_file

    if player is not None and (levels, games) != (None, None):
        raise InputError("A filed submission is graded in full. Leave out --levels and --games.")
    if player is not None and (not player.strip() or player.startswith("control:")):
        raise InputError("Give -m the name of the model or tool that wrote the submission.")
    folder = with_home(folder)
    files = read_folder(folder)
    wanted = _levels(levels, files)
    require_a_main_file(files, folder)
    _require_runtimes(wanted)
    home = shared.find_workspace(context, workspace)
    flags = {} if games is None else {"games": games}
    names = dict.fromkeys(HOUSE_RULES if level == 6 else LADDER for level in sorted(wanted))
    options = {name: home.suite(name, flags).options for name in names}
    graded: dict[str, Json] = {}
    with home.database() as database:
        database.require_writable()
        with watching() as listener:
            listener.started(folder.name, 1, 1)
            progress = partial(listener.progress, folder.name)
            try:
                for name in names:
                    desk = desk_for(name, home.seed(), Journal(database), progress)
                    graded |= asyncio.run(_graded(name, files, desk, options[name], wanted))
            except Unmeasured as error:
                shared.tell(f"{error} The same command resumes.")
                raise typer.Exit(shared.INCOMPLETE) from None
        _print(graded, home, as_json)
        if player:
            for name in names:
                _file(name, files, player, home, database)
    if any("unmeasured" in level for level in graded.values()):
        raise typer.Exit(shared.INCOMPLETE)


def _levels(typed: str | None, files: dict[str, str]) -> set[int]:
    from tellapart.suites.blocks.grading import LEVELS
    from tellapart.suites.blocks.submission import HOUSE_FILE, LADDER_FILES

    if typed is None:
        ladder = LEVELS if files.keys() & set(LADDER_FILES) else ()
        return {*ladder, 6} if HOUSE_FILE in files else set(ladder)
    known = {str(level): level for level in (*LEVELS, 6)}
    names = re.findall(r"[^,\s]+", typed)
    if not names or not all(name in known for name in names):
        raise InputError(f"--levels takes some of {','.join(known)}, not {typed!r}.")
    return {known[name] for name in names}


def _require_runtimes(levels: set[int]) -> None:
    from tellapart.sandbox.runtimes import missing_deno, missing_playwright

    if levels != {1} and (lack := missing_deno()):
        raise InputError(f"Levels 2 to 6 cannot be graded here. {lack}")
    if 1 in levels and (lack := missing_playwright()):
        raise InputError(f"Level 1 cannot be graded here. {lack}")


async def _graded(
    suite: str, files: dict[str, str], desk: "Desk", options: Any, levels: set[int]
) -> "dict[str, Json]":
    from tellapart.suites.blocks.grading import Grading
    from tellapart.suites.blocks.house.grading import grade_house

    if suite == HOUSE_RULES:
        return {"6": await grade_house(files, desk, options.games, options.difficulty)}
    return await Grading(files, desk, options.games).levels(levels - {6})


def _print(graded: "dict[str, Json]", home: "Workspace", as_json: bool) -> None:
    from tellapart.core.keys import fingerprint
    from tellapart.report.terminal import say
    from tellapart.suites.blocks import scoring
    from tellapart.suites.blocks.house import scoring as house

    if picture := graded.get("1", {}).get("screenshot"):
        path = home.root / "screenshots" / f"{fingerprint(picture)}.png"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(base64.b64decode(picture))
        graded["1"]["screenshot"] = str(path)
        shared.tell(f"Screenshot: {path}")
    if as_json:
        for game in (game for level in graded.values() for game in level.get("results", ())):
            del game["replay"], game["heights"]
        shared.print_json({"levels": graded})
        return
    for level, result in graded.items():
        sentence = house.sentence(result) if level == "6" else scoring.sentence(level, result)
        say(shared.console(), f"\n{sentence}", "bold")
        if text := (house if level == "6" else scoring).details(result):
            say(shared.console(), text)


def _file(
    suite: str, files: dict[str, str], player: str, home: "Workspace", database: "Database"
) -> None:
    """As the player's next repeat, unless it is there already. Its grades are all remembered."""
    import json
    from dataclasses import replace

    from tellapart.cli.progress import watching
    from tellapart.models.recorded import Filed
    from tellapart.runner.participants import Participant
    from tellapart.runner.planning import plan_run
    from tellapart.runner.run import Run
    from tellapart.store import Journal, Results

    model = Filed(player, json.dumps({"files": files}))
    plan = plan_run(home, suite, [Participant(model.info, model=model)])
    stored = Results(database).trials(plan.setup.stored.play_key, model.info.key)
    earlier = {trial.id.repeat: submitted_files(trial, Journal(database)) for trial in stored}
    same = [repeat for repeat, held in earlier.items() if held == files or not held]
    repeat = min(same, default=len(earlier) + 1)
    with watching() as listener:
        Run(replace(plan, repeats=repeat), database, locks=home.locks, listener=listener).play()
    shared.tell(f"Filed as submission {repeat} of {player}, in {suite}.")
