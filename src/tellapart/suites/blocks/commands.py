"""The commands task, grade and unpack, for work on a submission outside a run."""

import asyncio
import base64
import json
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from tellapart.plugin import (
    INCOMPLETE,
    CommandContext,
    CommandLine,
    Flag,
    InputError,
    Json,
    TrialContext,
    fingerprint,
    with_home,
)
from tellapart.sandbox.runtimes import missing_deno, missing_playwright
from tellapart.suites.blocks import scoring, submission
from tellapart.suites.blocks.grading import LEVELS, Grading
from tellapart.suites.blocks.house import scoring as house_scoring
from tellapart.suites.blocks.house.grading import grade_house
from tellapart.suites.blocks.house.suite import TASK as HOUSE_TASK
from tellapart.suites.blocks.kick_checks import draw_kick
from tellapart.suites.blocks.submission import Files
from tellapart.suites.blocks.suite import TASK

LADDER, HOUSE_RULES = "blocks", "blocks6"

_OutputFolder = Annotated[Path, typer.Argument(metavar="DIR", help="Made if it is missing.")]
_Level6 = Annotated[bool, typer.Option("--level-6", help="Of level 6, not levels 1 to 5.")]


def task(context: CommandContext, folder: _OutputFolder, level_6: _Level6 = False) -> None:
    """Write the falling-block task into a folder, for any tool to work on."""
    submission.write_folder({"TASK.md": HOUSE_TASK if level_6 else TASK}, with_home(folder))
    context.output.tell(
        f"Wrote {folder / 'TASK.md'}. When the work is done: tellapart grade {folder}"
    )


def grade(
    context: CommandContext,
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
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Grade a falling-block submission. An interrupted grading resumes."""
    if player is not None and (levels, games) != (None, None):
        raise InputError("A filed submission is graded in full. Leave out --levels and --games.")
    if player is not None and (not player.strip() or player.startswith("control:")):
        raise InputError("Give -m the name of the model or tool that wrote the submission.")
    folder = with_home(folder)
    files = submission.read_folder(folder)
    wanted = _levels(levels, files)
    submission.require_a_main_file(files, folder)
    _require_runtimes(wanted)
    suites = (HOUSE_RULES if level == 6 else LADDER for level in sorted(wanted))
    options = {name: context.options(name, {"games": games} if games else {}) for name in suites}
    graded: dict[str, Json] = {}
    for name, own in options.items():
        with context.local_work(name, folder.name) as local:
            graded |= asyncio.run(_grade_levels(name, files, local, own, wanted))
    _print(context, graded, as_json)
    if player:
        reply = json.dumps({"files": files})
        for name in options:
            repeat = context.add_reply(name, player, reply, lambda old: old["files"] in (files, {}))
            context.output.tell(f"Filed as submission {repeat} of {player}, in {name}.")
    if any("unmeasured" in level for level in graded.values()):
        raise typer.Exit(INCOMPLETE)


def unpack(
    context: CommandContext,
    folder: _OutputFolder,
    player: Annotated[str, typer.Option("--model", "-m", metavar="PLAYER", help="Whose.")],
    repeat: Annotated[int, typer.Option(min=1, metavar="N", help="Which of its submissions.")] = 1,
    level_6: _Level6 = False,
) -> None:
    """Write a stored falling-block submission out again. It is a model's code: take care."""
    suite = HOUSE_RULES if level_6 else LADDER
    found = {(name, n): play["files"] for name, n, play in context.plays(suite) if play["files"]}
    if (player, repeat) not in found:
        known = ", ".join(f"{name} #{number}" for name, number in found) or "none"
        hint = "" if level_6 else " For blocks6, add --level-6."
        raise InputError(f"{player} has no submission {repeat} in {suite}. Stored: {known}.{hint}")
    submission.write_folder(found[player, repeat], with_home(folder))
    context.output.tell(f"Wrote {', '.join(found[player, repeat])} to {folder}.")


COMMAND_LINE = CommandLine(
    commands=[task, grade, unpack],
    flags=[Flag("kick", 'only draw a kick, such as "T 0>1 4"', "NAME", ["check"], draw_kick)],
)


def _levels(typed: str | None, files: Files) -> set[int]:
    if typed is None:
        ladder = LEVELS if files.keys() & set(submission.LADDER_FILES) else ()
        return {*ladder, 6} if submission.HOUSE_FILE in files else set(ladder)
    known = {str(level): level for level in (*LEVELS, 6)}
    names = re.findall(r"[^,\s]+", typed)
    if not names or not all(name in known for name in names):
        raise InputError(f"--levels takes some of {','.join(known)}, not {typed!r}.")
    return {known[name] for name in names}


def _require_runtimes(levels: set[int]) -> None:
    if levels != {1} and (missing := missing_deno()):
        raise InputError(f"Levels 2 to 6 cannot be graded here. {missing}")
    if 1 in levels and (missing := missing_playwright()):
        raise InputError(f"Level 1 cannot be graded here. {missing}")


async def _grade_levels(
    suite: str, files: Files, context: TrialContext, options: Any, levels: set[int]
) -> dict[str, Json]:
    if suite == HOUSE_RULES:
        graded = await grade_house(
            files, context, options.games, options.difficulty, options.reference_search
        )
        return {"6": graded}
    return await Grading(files, context, options.games).levels(levels - {6})


def _print(context: CommandContext, graded: dict[str, Json], as_json: bool) -> None:
    output = context.output
    if picture := graded.get("1", {}).get("screenshot"):
        path = context.root / "screenshots" / f"{fingerprint(picture)}.png"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(base64.b64decode(picture))
        graded["1"]["screenshot"] = str(path)
        output.tell(f"Screenshot: {path}")
    if as_json:
        for game in (game for level in graded.values() for game in level.get("results", ())):
            del game["replay"], game["heights"]
        output.print_json({"levels": graded})
        return
    for level, result in graded.items():
        is_house = level == "6"
        sentence = house_scoring.summary(result) if is_house else scoring.summary(level, result)
        output.say(f"\n{sentence}", "bold")
        if text := (house_scoring if is_house else scoring).details(result):
            output.say(text)
