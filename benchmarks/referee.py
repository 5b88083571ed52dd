"""Print the referee's own CPU time a move at level 4. The target is under 0.2 ms.

Its own work is to build and serialise the view, read the move and play it. The moves are those of
Dellacherie's player, recorded first. A whole grading also pays for the pipe to the player's
process, the watchdog and the replay, so that figure is printed too.
"""

import asyncio
import json
import time

from tellapart.sandbox.javascript import load_script
from tellapart.suites.blocks.games import CPU_SECONDS, play_game
from tellapart.suites.blocks.programs import bot
from tellapart.suites.blocks.referee import Game
from tellapart.suites.blocks.rules import seven_bag

LEVEL = 4
SEEDS = "12345"
TARGET_MS = 0.2
PLAYER = bot("dellacherie")


async def recorded_moves(seed):
    game, moves = Game(LEVEL, seven_bag(seed)), []
    async with load_script(PLAYER, "bot.js", CPU_SECONDS) as script:
        player = await script.call(name="createBot", args=[{"level": LEVEL}], keep=True)
        while not game.is_over:
            move = await script.call(on=player, name="move", args=[game.view()])
            game.play(move)
            moves.append(json.dumps(move))
    return moves


def referee(recordings):
    for seed, moves in recordings.items():
        game = Game(LEVEL, seven_bag(seed))
        for move in moves:
            json.dumps(game.view(), separators=(",", ":")).encode()
            game.play(json.loads(move))


def grade(recordings):
    for seed in recordings:
        asyncio.run(play_game(PLAYER, LEVEL, seed))


def ms_per_move(work, recordings):
    start = time.process_time()
    work(recordings)
    return 1000 * (time.process_time() - start) / sum(map(len, recordings.values()))


if __name__ == "__main__":
    recordings = {seed: asyncio.run(recorded_moves(seed)) for seed in SEEDS}
    own, whole = ms_per_move(referee, recordings), ms_per_move(grade, recordings)
    print(f"The referee's own work: {own:.3f} ms a move, {own / TARGET_MS:.0%} of the target")
    print(f"With the pipe, watchdog and replay: {whole:.3f} ms, {whole / own:.1f} times that")
    raise SystemExit(int(own >= TARGET_MS))
