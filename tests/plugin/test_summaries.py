"""examples/summaries: an outside suite with a judge and a metric."""

import shutil
import tomllib
from pathlib import Path

import pytest
from loopback import Answer, Loopback

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/summaries"
MODULE = (EXAMPLE / "tellapart_summaries.py").read_text(encoding="utf-8")
PROJECT = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))
CASES, POINTS = 3, 7
RUN = ("run", "summaries", "-m", "writer")


@pytest.fixture
def install(install_suite):
    [entry] = PROJECT["project"]["entry-points"]["tellapart.suites"].items()
    return lambda source=MODULE: install_suite(*entry, source)


@pytest.fixture
def server(user, install):
    install()
    shutil.copy(EXAMPLE / "passages.yaml", user.write("cases/summaries/passages.yaml", ""))
    replies = {"writer": "Short.", "wordy": "Long. " * 50, "kind": "**Yes.**", "harsh": "no"}
    with Loopback(lambda call: replies.get(call.model, "It depends.")) as server:
        user.serve(server, *replies, "vague")
        yield server


def calls(server):
    models = [call.model for call in server.calls]
    server.calls.clear()
    return {model: models.count(model) for model in models}


def test_the_judge_grades_and_the_metric_is_reported(user, server):
    outcome = user(*RUN, "-m", "wordy", "--judge", "kind")
    assert outcome.status == 0 and "Too long" in outcome.out
    assert max(len(call.messages[-1][1]) for call in server.calls if call.model == "kind") == 160
    assert calls(server) == {"writer": CASES, "wordy": CASES, "kind": 2 * POINTS}
    players = user.players()
    assert {name: each["metrics"]["too_long"] for name, each in players.items()} == {
        "writer": 0,
        "wordy": 1,
    }
    assert players["writer"]["score"] == 1
    assert players["writer"]["helper_usage"]["judge"]["input_tokens"] == 10 * POINTS


@pytest.mark.parametrize("command", [RUN, ("rescore", "summaries")])
@pytest.mark.parametrize("naming", [("--judge", "harsh"), ("--set", "judge=harsh")])
def test_a_new_judge_costs_only_the_judging(user, server, command, naming):
    user(*RUN, "--judge", "kind")
    calls(server)
    assert (user(*command, *naming).status, calls(server)) == (0, {"harsh": POINTS})
    assert user.players()["writer"]["score"] == 0


def test_a_new_prompt_for_the_judge_costs_only_the_judging(user, server, install):
    user(*RUN, "--judge", "kind")
    calls(server)
    install(MODULE.replace("state this point", "make this point"))
    assert (user(*RUN, "--judge", "kind").status, calls(server)) == (0, {"kind": POINTS})


def test_the_judge_can_be_named_in_the_settings_and_is_forecast(user, server):
    user.serve(server, "writer", "kind", more='[suites.summaries]\njudge = "kind"')
    assert "kind" in user(*RUN, "--dry-run").out and not server.calls
    assert (user(*RUN).status, calls(server)) == (0, {"writer": CASES, "kind": POINTS})


def test_a_model_needs_a_judge(user, server):
    outcome = user(*RUN)
    assert (outcome.status, server.calls) == (2, []) and "--judge PLAYER" in outcome.err


def test_an_unreadable_judge_leaves_the_trial_unmeasured(user, server):
    assert user(*RUN, "--judge", "vague").status == 3
    assert {trial["status"] for trial in user.trials()} == {"unmeasured"}


def test_an_earlier_judge_is_not_taken_for_another_model_answering(user, server):
    user(*RUN, "-m", "wordy", "--judge", "kind")
    user(*RUN, "--judge", "harsh")
    assert [each["kind"] for each in user.report()["warnings"]].count("other_model") == 0
    assert user.players()["wordy"]["measured"] == 0


@pytest.mark.parametrize("wrong", ['"cut off"', 'metrics={"too_long": "yes"}', "labels={1: []}"])
def test_a_score_that_could_not_be_read_back_is_not_stored(user, server, install, wrong):
    install(MODULE.replace("metrics=metrics", wrong))
    outcome = user(*RUN, "--judge", "kind")
    assert outcome.status == 2 and "Score cannot be stored" in outcome.err
    assert {trial["status"] for trial in user.trials()} == {"unmeasured"}


def test_a_summary_that_is_cut_off_fails_without_the_judge(user, server):
    server.respond = lambda call: Answer("Half a", finish="length")
    assert (user(*RUN, "--judge", "kind").status, calls(server)) == (0, {"writer": CASES})
    assert {trial["status"] for trial in user.trials()} == {"failed"}


def test_the_scripted_judge_of_the_controls_never_grades_a_model(user, server):
    def scores():
        trials = user.trials()
        return {trial["score"] for trial in trials if trial["player"] == "writer"}

    user(*RUN, "--judge", "kind")
    assert user("run", "summaries", "-m", "control:perfect").status == 0
    assert scores() == {1}
    assert (user("rescore", "summaries").status, scores()) == (0, {1})


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("", "", 0),
        ('["summary"][:LIMIT]', '["summary"]', 1),
        ('== "yes"\n', '!= "yes"\n', 1),
        ("> LIMIT)", "< LIMIT)", 1),
    ],
)
def test_check_is_free_and_passes_only_a_grader_that_works(user, server, install, old, new, status):
    assert old in MODULE
    install(MODULE.replace(old, new))
    assert (user("check", "summaries").status, server.calls) == (status, [])
