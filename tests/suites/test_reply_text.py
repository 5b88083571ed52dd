"""Replies are read again for a report, as they were when they were stored."""

import shutil
from pathlib import Path

import pytest
from explanations import explained

from tellapart.core.explanation import Checks, Turns
from tellapart.plugin import final_text
from tellapart.suites.reply_text import without_reasoning

FORMATS = sorted((Path(__file__).parents[1] / "store/formats").glob("*/workspace"))


@pytest.mark.parametrize(
    "reply",
    [
        " 4\n",
        "<think>5</think>4",
        "[THINK]5[/THINK]4",
        "◁think▷5◁/think▷4",
        " analysisIt is 5.assistantfinal4",
        "Thinking...\n5\n...done thinking.\n4",
        "Here are my reasoning steps: 5 [BEGIN FINAL RESPONSE]4",
    ],
)
def test_the_quick_reading_misses_no_reasoning(reply):
    assert without_reasoning(reply) == final_text(reply) == "4"


@pytest.mark.parametrize("stored", FORMATS, ids=lambda path: path.parent.name)
def test_the_accounts_of_old_trials_agree_with_their_scores(stored, tmp_path):
    root = shutil.copytree(stored, tmp_path / "workspace")
    for trial in explained(root, "decisions") + explained(root, "prompts"):
        passed = [check.passed for check in trial.of_kind(Checks)[0].checks]
        is_right = passed[0] if "request" in trial.record.case else all(passed)
        assert is_right == trial.record.trial.graders_score
    for game in explained(root, "lateral"):
        [turns] = game.of_kind(Turns)
        assert all(turn.traffic for turn in turns.turns)
        won = sum(each.tone == "good" for turn in turns.turns for each in turn.findings)
        assert f" {won} of " in game.record.trial.reason
