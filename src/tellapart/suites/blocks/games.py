"""Plays a submitted bot against a referee, and summarises its games."""

import json
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple, Protocol

from tellapart.plugin import Json, replay_of
from tellapart.sandbox.javascript import ScriptFault, load_script
from tellapart.suites.blocks.referee import CEILINGS, Game, IllegalMove, Placement
from tellapart.suites.blocks.rules import seven_bag
from tellapart.suites.blocks.submission import Files

CPU_SECONDS = 20
SAMPLE_INTERVAL = 10  # placements between two samples of the stack's height
SURVIVED, TOPPED_OUT = "survived", "topped out"


class RefereedGame(Protocol):
    size: tuple[int, int]
    score: int
    placed: int
    is_topped_out: bool

    @property
    def is_over(self) -> bool: ...

    @property
    def height(self) -> int: ...

    def view(self) -> Json: ...

    def play(self, move: object) -> Placement: ...


class BotEntryPoint(NamedTuple):
    """The file and function that create a bot, with the function's argument and CPU limit."""

    file: str
    function: str
    argument: Json
    cpu_seconds: int


async def play_game(files: Files, level: int, seed: str) -> Json:
    entry_point = BotEntryPoint("bot.js", "createBot", {"level": level}, CPU_SECONDS)
    return await run_game(Game(level, seven_bag(seed)), files, entry_point)


async def run_game(game: RefereedGame, files: Files, entry_point: BotEntryPoint) -> Json:
    width, height = game.size
    frames, heights, clears = [], [], []
    t_spins = 0
    ending, detail, script = SURVIVED, "", None
    try:
        async with load_script(files, entry_point.file, entry_point.cpu_seconds) as script:
            bot = await script.call(
                name=entry_point.function, args=[entry_point.argument], keep=True
            )
            while not game.is_over:
                move = await script.call(on=bot, name="move", args=[game.view()])
                placed = game.play(move)
                spots = [y * width + x for x, y in placed.cells if y >= 0]
                frames.append(
                    (placed.colour, spots, placed.cleared, game.score, placed.garbage_hole)
                )
                t_spins += placed.spin != "none"
                if placed.cleared:
                    clears.append(len(placed.cleared))
                if game.placed % SAMPLE_INTERVAL == 0:
                    heights.append(game.height)
    except ScriptFault as fault:
        ending, detail = fault.kind, str(fault)
    except IllegalMove as fault:
        ending, detail = "illegal move", f"It returned {json.dumps(move)[:100]}: {fault}."
    if game.is_topped_out:
        ending = TOPPED_OUT
    return {
        "score": game.score,
        "placements": game.placed,
        "lines": sum(clears),
        "clears": len(clears),
        "four_line_clears": clears.count(4),
        "t_spins": t_spins,
        "ending": ending,
        "detail": detail,
        "cpu_seconds": round(script.cpu_seconds, 2) if script else 0,
        "heights": heights if ending == SURVIVED else [*heights, height],
        "replay": replay_of(width, height, frames) if frames else None,
    }


def summarise(level: int, games: Sequence[Json], baseline: Sequence[Json]) -> Json:
    """`baseline` holds the games of Dellacherie's bot on the same seeds."""
    scores = [game["score"] for game in games]
    mean, clears = fmean(scores), sum(game["clears"] for game in games)
    baseline_mean = fmean(game["score"] for game in baseline) if baseline else 0
    return {
        "mean": mean,
        "median": median(scores),
        "survived": sum(game["ending"] == SURVIVED for game in games),
        "games": len(games),
        "four_line_share": sum(g["four_line_clears"] for g in games) / clears if clears else None,
        "t_spins": fmean(game["t_spins"] for game in games),
        "cpu_seconds": round(fmean(game["cpu_seconds"] for game in games), 2),
        "of_dellacherie": mean / baseline_mean if baseline_mean else 0.0,
        "of_ceiling": mean / CEILINGS[level] if level in CEILINGS else None,
        "results": list(games),
    }
