"""What the built-in suites can do, an outside one can: here it is ladder_suite.py."""

import json
import sys
from pathlib import Path

import pytest
from loopback import Fault, Loopback

MODULE = Path(__file__).with_name("ladder_suite.py").read_text(encoding="utf-8")
RUN = ("run", "ladder", "-m")


def climb(call):
    """The model `upto3` repeats the word on the rungs 1 to 3."""
    if call.model == "lenient":
        return "pardon"
    height, word, *_ = call.messages[-1][1].split()
    return word if int(height) <= int(call.model.removeprefix("upto")) else "I fell."


@pytest.fixture(autouse=True)
def server(user, install_suite):
    install_suite("ladder", "ladder_suite:Climb", MODULE)
    with Loopback(climb) as server:
        user.serve(server, "upto1", "upto3", "upto9", "lenient", settings="retries = 0")
        yield server


def prompts(server, model):
    return [call.messages[-1][1] for call in server.calls if call.model == model]


def heights(server, model):
    return [int(prompt.split()[0]) for prompt in prompts(server, model)]


def scores(user):
    return {name: each["score"] for name, each in user.players().items()}


def test_generated_cases_follow_the_private_seed(user, server, tmp_path):
    user(*RUN, "upto9", "-m", "upto3")
    first = prompts(server, "upto9")
    assert len(first) == 5 and prompts(server, "upto3") == first[:4]
    server.calls.clear()
    assert (user(*RUN, "upto9").status, server.calls) == (0, [])

    (other := tmp_path / "other").mkdir()
    (other / "tellapart.toml").write_bytes((user.workspace / "tellapart.toml").read_bytes())
    user(*RUN, "upto9", "--workspace", other)
    assert len(server.calls) == 5 and set(first).isdisjoint(prompts(server, "upto9"))


def test_check_and_demo_play_generated_cases(user):
    assert user("check", "ladder", "--set", "rungs=2", "--json").json["suites"][0]["cases"] == 2
    assert user("check", "ladder", "--set", "points.right=0.5").status == 1
    assert "control:echo" in user("demo", "ladder").out


def test_the_schedule_stops_each_player_and_the_rest_get_the_worst_score(user, server):
    assert user(*RUN, "upto1", "-m", "upto3").status == 0
    assert (heights(server, "upto1"), heights(server, "upto3")) == ([1, 2], [1, 2, 3, 4])
    assert scores(user) == {"upto1": 0.2, "upto3": 0.6}
    assert "schedule stopped" in user("show", "ladder", "r5", "-m", "upto1").out
    server.calls.clear()
    assert (user(*RUN, "upto1", "-m", "upto3").status, server.calls) == (0, [])


def test_an_unmeasured_trial_holds_the_schedule_and_costs_no_points(user, server):
    server.respond = lambda call: Fault(500) if call.messages[-1][1][0] == "2" else climb(call)
    assert user(*RUN, "upto3").status == 3
    assert [trial["status"] for trial in user.trials()] == ["scored", *["unmeasured"] * 4]
    server.respond = climb
    assert (user(*RUN, "upto3").status, scores(user)) == (0, {"upto3": 0.6})
    assert heights(server, "upto3") == [1, 2, 2, 3, 4]


def test_a_better_grade_reopens_what_was_skipped(user, server):
    user(*RUN, "upto3")
    user("rescore", "ladder", "--referee", "lenient")
    assert [trial["score"] for trial in user.trials()] == [1, 1, 1, 1, None]
    assert user(*RUN, "upto3", "--referee", "lenient").status == 0
    assert (scores(user), heights(server, "upto3")) == ({"upto3": 1}, [1, 2, 3, 4, 5])


def test_a_worse_grade_stops_a_player_earlier_and_loses_no_reply(user, server):
    user(*RUN, "upto3", "--referee", "lenient")
    server.calls.clear()
    assert (user(*RUN, "upto3", "--set", "points.right=0").status, scores(user)) == (
        0,
        {"upto3": 0},
    )
    assert (user(*RUN, "upto3", "--referee", "lenient").status, scores(user)) == (0, {"upto3": 1})
    assert server.calls == []


def test_more_rungs_cost_only_the_new_ones(user, server):
    user(*RUN, "upto9", "-m", "upto1", "--rungs", 2)
    assert user(*RUN, "upto9", "--rungs", 4).status == 0
    assert heights(server, "upto9") == [1, 2, 3, 4] and scores(user)["upto9"] == 1


def test_each_repeat_has_its_own_schedule(user, server):
    user(*RUN, "upto1", "--repeats", 2)
    assert (sorted(heights(server, "upto1")), len(user.trials())) == ([1, 1, 2, 2], 10)


def test_two_schedules_do_not_mix(user, server):
    outcome = user(*RUN, "upto1", "-m", "upto3", "--until-clear")
    assert (outcome.status, server.calls) == (2, []) and "Leave out --until-clear" in outcome.err


def test_an_agent_gets_a_folder_for_each_case(user):
    code = "import shutil; shutil.copy('in.txt', 'out.txt')"
    user.write(
        "tellapart.toml", f"[models.cp]\ncommand = {json.dumps([sys.executable, '-c', code])}"
    )
    assert (user(*RUN, "agent:cp", "--rungs", 2).status, scores(user)) == (0, {"agent:cp": 1})


@pytest.mark.parametrize(
    "typed", [("--loud", "--rungs=1"), ("--set", "loud=true", "--set", " rungs = 1")]
)
def test_a_flag_is_short_for_set_and_both_override_the_settings(user, server, typed):
    user.serve(server, "upto9", more="[suites.ladder]\nrungs = 3")
    assert user(*RUN, "upto9", *typed).status == 0
    assert [prompt[-1] for prompt in prompts(server, "upto9")] == ["!"]


def test_set_changes_one_entry_of_a_table(user, server):
    user.serve(server, "upto1", more="[suites.ladder.points]\nright = 0.5\nwrong = 0")
    user(*RUN, "upto1", "--rungs", 2, "--set", "points.wrong=0.25")
    assert [trial["score"] for trial in user.trials()] == [0.5, 0.25]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (("--set", "rungs"), "KEY=VALUE"),
        (("--set", "=1"), "KEY=VALUE"),
        (("--set", "rung=1"), "rungs"),
        (("--set", "rungs=many"), "rungs"),
        (("--set", "rungs=0"), "no cases"),
        (("--host", "lenient"), "takes no --host"),
    ],
)
def test_a_bad_option_is_explained_and_costs_nothing(user, server, typed, cause):
    outcome = user(*RUN, "upto9", *typed)
    assert (outcome.status, server.calls) == (2, []) and cause in outcome.err


def test_its_command_and_formats_are_on_the_command_line(user):
    assert "List the rungs." in user("--help").out and "For ladder" in user("run", "--help").out
    assert user("rungs", "--above", 3).json == [4, 5]
    Path("mine.words").write_text("犬 고양이", encoding="utf-8")
    imported = user("import", "mine.words")
    assert (imported.status, user("rungs").json) == (0, [1, 2]), imported.err
    assert user("export", "--format", "words", "--out", "back.txt").status == 0
    assert Path("back.txt").read_text(encoding="utf-8") == "犬 고양이"
