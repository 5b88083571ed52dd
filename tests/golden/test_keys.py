"""Every key that a command stores. If one changes, users lose results or pay for them again."""

import datetime
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from loopback import Answer, Loopback, Use
from replybook import PROMPT_MARK

from tellapart.sandbox.runtimes import find_browser
from tellapart.sandbox.shell import find_backend
from tellapart.suites.decisions.play import PROMPT

TESTS = Path(__file__).parents[1]
KEY_COLUMNS = {
    "calls": "key",
    "stages": "key",
    "players": "key",
    "cases": "key",
    "setups": "key",
    "case_sets": "play_key, source",
    "trials": "play_key, case_key, player, repeat, setup",
    "terms": "play_key, player, case_key, term",
}
SETTINGS = """
[models.program]
command = ["sh", "-c", "echo 'export const createBot = () => ({});' > house.js"]
[suites.lateral]
max_turns = 2
[suites.blocks]
games = 1
[suites.blocks6]
games = 1
"""
BOT = "export const createBot = () => ({ move: () => ({ state: 0, x: 3, keys: [] }) });\n"
DRAFT = "- {id: new, story: A hat., solution: A snowman.}"
MOVES = (
    Use("shell", {"command": "touch made"}, "call_1"),
    Use("finish", {"report": "Added it.", "job": "done", "tests": "not_run"}, "call_2"),
)


def respond(call):
    turn = sum(role == "assistant" for role, _ in call.messages)
    match call.model:
        case "act" | "ask":
            return json.dumps({"decision": call.model.upper(), "commands": ["git add -A"]})
        case "solver":
            return ("Did he have hiccups?", "Was it wet?")[turn]
        case "judge":
            return json.dumps({"credits": [{"fact": 1, "quote": "hiccups"}]})
        case "grader":
            return json.dumps({"reason": "It does.", "pass": True})
        case "shell":
            return Answer(None, uses=[MOVES[turn]])
    return {"host": "yes", "coder": f"bot.js\n```js\n{BOT}```", "drafter": DRAFT}[call.model]


@pytest.fixture
def keys_after(user):
    """Runs commands on the format 1 workspace's cases and seed, with no results yet."""
    ignored = shutil.ignore_patterns("results.db")
    shutil.copytree(TESTS / "store/formats/1/workspace", user.workspace, ignore=ignored)

    def keys_after(*commands):
        for command in commands:
            outcome = user(*command.split())
            assert outcome.status in (0, 1), outcome.err
        with closing(sqlite3.connect(user.workspace / "results.db")) as database:
            rows = [
                " ".join(map(str, (table, *row)))
                for table, columns in KEY_COLUMNS.items()
                for row in database.execute(f"SELECT {columns} FROM {table} ORDER BY {columns}")
            ]
        return "\n".join(rows) + "\n"

    with Loopback(respond) as server:
        names = ("act", "ask", "solver", "host", "judge", "shell", "coder", "drafter", "grader")
        brief = (
            f'[models.brief]\nmodel = "host"\nbase_url = "{server.url}/v1"\nsystem = "Be brief."'
        )
        user.serve(server, *names, more=brief + SETTINGS)
        yield keys_after


def test_decisions_with_redo_and_early_stopping(keys_after, golden):
    keys = keys_after(
        "run decisions -m act@high -m ask -m control:random --repeats 2",
        "run decisions -m ask --redo old-table",
        "run decisions -m ask --redo old-table",
        "run decisions -m act --separating-only",
        "run decisions -m act -m ask --until-clear --cases samples:basic --limit 6",
    )
    golden("decisions.keys", keys)


def test_lateral_with_a_second_judge_and_a_measured_host(keys_after, golden):
    keys = keys_after(
        "run lateral -m solver --host host --judge judge --cold-guess",
        "rescore lateral --judge judge@low",
        "check lateral --host host --cases samples --limit 1",
    )
    golden("lateral.keys", keys)


def test_prompts_with_a_judge_and_instructions(keys_after, golden):
    Path("own.csv").write_bytes(
        b"prompt,answer,rubric,sql.database,sql.same_as\n"
        b" Is it? ,yes,,,\nSay so.,,It agrees.,,\nCount.,,,t.sql,SELECT count(*) FROM t\n"
    )
    Path("t.sql").write_bytes(b"CREATE TABLE t (n); INSERT INTO t VALUES (1);")
    keys = keys_after("run prompts --cases own.csv -m host -m brief --judge grader")
    golden("prompts.keys", keys.replace(str(Path("own.csv").resolve()), "own.csv"))


@pytest.mark.skipif(isinstance(find_backend(), str), reason="There is no shell sandbox.")
def test_repos(keys_after, golden, monkeypatch):
    fixed_day = SimpleNamespace(today=lambda: datetime.date(2026, 1, 1))
    monkeypatch.setattr("tellapart.suites.repos.world.date", fixed_day)
    golden("repos.keys", keys_after("run repos -m shell"))


@pytest.mark.skipif(not find_browser(), reason="Without a browser, the grader's key differs.")
def test_blocks_played_and_filed(keys_after, golden):
    Path("game").mkdir()
    Path("game/bot.js").write_bytes(BOT.encode())
    golden("blocks.keys", keys_after("run blocks -m coder", "grade game -m by-hand"))


@pytest.mark.skipif(sys.platform == "win32", reason="The agent is a shell command.")
def test_an_agent(keys_after, golden):
    golden("agent.keys", keys_after("run blocks6 -m agent:program"))


def test_a_draft(keys_after, golden):
    golden("draft.keys", keys_after("draft lateral -m drafter snow"))


def test_an_imported_run(keys_after, golden):
    text = (TESTS / "kaggle_runs/flaky.run.json").read_text(encoding="utf-8")
    Path("a.run.json").write_text(
        text.replace(json.dumps(PROMPT_MARK), json.dumps(PROMPT)), encoding="utf-8"
    )
    golden("imported.keys", keys_after("import a.run.json"))


@pytest.mark.skipif(isinstance(find_backend(), str), reason="There is no shell sandbox.")
def test_fixes(keys_after, golden):
    golden("fixes.keys", keys_after("run fixes -m shell -m agent:program --limit 1"))


def test_deduction_with_its_generated_games(keys_after, golden):
    golden("deduction.keys", keys_after("run deduction -m host --top-level 4 --games 1"))
