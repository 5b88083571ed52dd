"""What can change an answer is in the key: the tools offered, and the seed if a play draws."""

import json
import sqlite3
from contextlib import closing

import pytest

from tellapart.core import keys

SUITE = """
from tellapart.plugin import Case, Message, Options, Score, ScoreSpec, Suite, Tool

class Question(Case):
    text: str

class Settings(Options):
    tool: str = ""

class Quiz(Suite):
    score_spec, case_type, options_type = ScoreSpec(score="Right"), Question, Settings

    async def play(self, case, context):
        async def work():
            return {"number": context.rng.random() if case.text == "cached" else 0}

        number = (await context.cache(case.text, work))["number"]
        if case.text == "rng":
            number = context.rng.random()
        elif case.text == "seed":
            number = context.seed
        tools = [Tool(self.options.tool, "A tool.", {})] if self.options.tool else []
        await context.player.ask([Message("user", f"{case.text} {number}")], tools=tools)
        return {"number": number}

    def score(self, case, play, evidence):
        return Score(1, "Right.")
"""
DRAWING = {"rng", "seed", "cached"}


@pytest.fixture
def run(lab, install_suite):
    install_suite("quiz", "drawing_suite:Quiz", SUITE)

    def run(player, *arguments, prefix=""):
        """Returns what was asked."""
        cases = [{"id": prefix + text, "text": text} for text in (*sorted(DRAWING), "plain")]
        lab.user.write("cases/quiz/mine.json", json.dumps(cases))
        lab.calls.clear()
        assert lab.user("run", "quiz", "-m", player, *arguments).status == 0
        return dict(call.messages[0][1].split() for call in lab.calls)

    return run


def forget_which_plays_drew(lab):
    """As format 1 left them. It stored every play under the key of one that draws nothing."""
    seed = (lab.user.workspace / "seed").read_text().strip()
    with closing(sqlite3.connect(lab.user.workspace / "results.db")) as database, database:
        query = "SELECT play_key, player, content FROM trials JOIN cases ON case_key = cases.key"
        for play_key, player, content in database.execute(query).fetchall():
            case = json.loads(content)
            key = keys.play_record(keys.play(play_key, player, case["id"], case, 1))
            update = "UPDATE stages SET key = ?1, drew = NULL WHERE key IN (?1, ?2)"
            assert database.execute(update, (key, keys.drawn(key, seed))).rowcount == 1


@pytest.mark.parametrize("is_format_1", [False, True])
def test_after_a_lost_seed_only_what_drew_is_played_again_and_nothing_is_mispaired(
    lab, run, is_format_1
):
    first = run("a")
    if is_format_1:
        forget_which_plays_drew(lab)
    seed = lab.user.workspace / "seed"
    lost = seed.read_text()
    seed.unlink()
    second = run("b")
    assert {text for text in first if first[text] != second[text]} == DRAWING
    report = lab.user.report()
    assert [each["verdict"] for each in report["verdicts"]] == ["incomplete"]
    assert "another private seed" in json.dumps(report["warnings"])
    assert run("a") == {text: second[text] for text in DRAWING}
    seed.write_text(lost)
    assert run("a") == {}


def test_a_renamed_case_keeps_its_draw(run):
    first = run("a")
    assert run("a", prefix="new-") == {}
    assert run("b", prefix="new-") == first


def test_a_reply_given_with_other_tools_is_not_reused(run):
    asked = [len(run("a", "--set", f"tool={tool}")) for tool in ("saw", "axe", "", "saw")]
    assert asked == [4, 4, 4, 0]


def test_plays_that_format_1_paired_across_a_lost_seed_are_played_again(lab, run):
    run("a")
    forget_which_plays_drew(lab)
    (lab.user.workspace / "seed").unlink()
    second = run("b")
    # Format 1 regraded the old plays under the new seed.
    with closing(sqlite3.connect(lab.user.workspace / "results.db")) as database, database:
        database.execute("UPDATE trials SET setup = (SELECT key FROM setups ORDER BY run_at DESC)")
        database.execute("INSERT INTO format_1_plays SELECT DISTINCT play_key, 1 FROM trials")
    assert run("a") == {text: second[text] for text in DRAWING}
