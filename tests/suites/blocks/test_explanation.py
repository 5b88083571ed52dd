"""What the report shows of a submission, and where its replays end."""

import asyncio
import base64
import json
import shutil
import zlib
from pathlib import Path

import pytest
from explanations import explained

from tellapart.core.explanation import Code, Image, Replay
from tellapart.sandbox.runtimes import missing_deno
from tellapart.suites.blocks.explanation import ending
from tellapart.suites.blocks.games import BotEntryPoint, run_game
from tellapart.suites.blocks.house.random_rules import DEFAULT_DIFFICULTY, draw_rules
from tellapart.suites.blocks.house.referee import HouseGame
from tellapart.suites.blocks.programs import house_bot

FORMATS = Path(__file__).parents[2] / "store/formats"
needs_deno = pytest.mark.skipif(bool(missing_deno()), reason="It needs Deno.")


def final_board(replay):
    replay = json.loads(zlib.decompress(base64.b64decode(replay)))
    width = replay["width"]
    board = [[0] * width for _ in range(replay["height"])]
    for _, cells, cleared, _, hole in replay["frames"]:
        for cell in cells:
            board[cell // width][cell % width] = 1
        board = [[0] * width for _ in cleared] + [
            r for y, r in enumerate(board) if y not in cleared
        ]
        if hole is not None:
            board = [*board[1:], [int(x != hole) for x in range(width)]]
    return board


def test_a_submission_of_the_first_release(tmp_path):
    [trial] = explained(shutil.copytree(FORMATS / "1/workspace", tmp_path / "old"), "blocks")
    assert {each.title: each.text for each in trial.of_kind(Code)} == trial.record.play["files"]
    checks = trial.titled("Level 1, the page: 1 of 4 checks").findings
    assert [each.tone for each in checks] == ["good", "bad", "bad", "bad"] and trial.of_kind(Image)
    [fault] = trial.titled("Level 2, the rules: 0 of 100").findings
    assert fault.text == "There is no rules.js."
    assert [(each.title, each.ending[:22]) for each in trial.of_kind(Replay)] == [
        (f"Game 1: 0 {unit}; topped out", "Topped out at piece 12")
        for unit in ("lines", "points", "points")
    ]


@needs_deno
def test_a_filed_submission_has_its_files_and_says_how_a_game_ended(user):
    code = "let n = 0;\nexport const createHouseBot = () => ({move: () => n++ < 2 && {keys: []}});"
    user.write("tellapart.toml", "[suites.blocks6]\ngames = 1\n")
    user.write("work/house.js", code)
    assert user("grade", user.workspace / "work", "-m", "mine").status == 0
    [trial] = explained(user, "blocks6")
    assert trial.of_kind(Code) == [Code("house.js", code)]
    [replay] = trial.of_kind(Replay)
    assert replay.title.startswith("Game 1: 0 points to the reference's")
    assert replay.ending.startswith("Made an illegal move after 2 pieces. It returned false")


@needs_deno
def test_a_replay_ends_on_the_referees_board():
    rules = draw_rules("seed", DEFAULT_DIFFICULTY) | {"placements": 30, "garbageEvery": 7}
    game, entry = HouseGame(rules, "seed"), BotEntryPoint("house.js", "createHouseBot", rules, 10)
    result = asyncio.run(run_game(game, house_bot("greedy"), entry))
    assert ending(result) == "Survived all 30 pieces." and result["lines"]
    assert final_board(result["replay"]) == game.board
