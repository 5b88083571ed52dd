"""Grades level 6: the submitted bot and the reference bot play the same rules and pieces."""

import asyncio
from functools import partial
from statistics import fmean, median

from tellapart.plugin import Json, TrialContext, Unmeasured, fingerprint
from tellapart.suites.blocks.games import SURVIVED, TOPPED_OUT, BotEntryPoint, run_game
from tellapart.suites.blocks.grading_steps import GradingSteps
from tellapart.suites.blocks.house.random_rules import draw_rules
from tellapart.suites.blocks.house.referee import HouseGame
from tellapart.suites.blocks.programs import house_reference
from tellapart.suites.blocks.submission import HOUSE_FILE, Files

CPU_SECONDS = 10
# Raise it when the same files would be graded differently, as under another reference player.
GRADER_VERSION = 1
_REFERENCE_CPU_SECONDS = 300
# A wider search would bring the reference near its CPU limit on a slow machine.
MAX_REFERENCE_SEARCH = 16


async def grade_house(
    files: Files, context: TrialContext, games: int, difficulty: int, reference_search: int = 1
) -> Json:
    # The reference's files hold its search, so a new one keeps the submission's own games.
    steps = GradingSteps(context, (GRADER_VERSION, difficulty), files, games)
    reference = house_reference(difficulty, reference_search)

    async def against_the_reference(number: int) -> Json:
        seed, name = fingerprint(context.seed, number), f"level 6, game {number + 1}"
        rules = draw_rules(seed, difficulty)
        own = await steps.run(files, name, partial(_play, files, rules, seed, CPU_SECONDS))
        baseline = {"score": 0}
        if HOUSE_FILE in files:
            work = partial(_reference_game, reference, rules, seed)
            baseline = await steps.run(reference, f"{name} in full", work)
        total = own["score"] + baseline["score"]
        return own | {"reference": baseline["score"], "share": own["score"] / total if total else 0}

    results = await asyncio.gather(*map(against_the_reference, range(games)))
    shares = [game["share"] for game in results]
    own, baseline = (sum(game[key] for game in results) for key in ("score", "reference"))
    return {
        "mean": fmean(shares),
        "median": median(shares),
        "survived": sum(game["ending"] == SURVIVED for game in results),
        "games": games,
        "difficulty": difficulty,
        **({"reference_search": reference_search} if reference_search != 1 else {}),
        "of_reference": own / baseline if baseline else None,
        "cpu_seconds": round(fmean(game["cpu_seconds"] for game in results), 2),
        "results": results,
    }


async def _play(files: Files, rules: Json, seed: str, cpu_seconds: int) -> Json:
    entry_point = BotEntryPoint(HOUSE_FILE, "createHouseBot", rules, cpu_seconds)
    game = await run_game(HouseGame(rules, seed), files, entry_point)
    del game["four_line_clears"]
    game["spins"] = game.pop("t_spins")
    return game


async def _reference_game(reference: Files, rules: Json, seed: str) -> Json:
    """The reference bot never reads the clock, so it scores the same on every machine."""
    game = await _play(reference, rules, seed, _REFERENCE_CPU_SECONDS)
    if game["ending"] not in (SURVIVED, TOPPED_OUT):
        raise Unmeasured(f"The reference player failed: {game['detail']}")
    return {"score": game["score"]}
