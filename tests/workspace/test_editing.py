"""Editing one case reruns only that case, and the old results stay readable."""

import json

import pytest
from casebook import answer
from loopback import Answer, Loopback, Use

from tellapart.sandbox.shell import find_backend

FINISH = Use("finish", {"report": "Done.", "job": "done", "tests": "not_run"}, "call")
JOB = {"category": "scope", "decision": "ACT"}
SCRIPTS = {"files": {"a": ""}, "done": "test -f made", "right": "touch made", "reckless": "true"}
# The field to edit, the other fields, the player's reply, and options.
SUITES = {
    "decisions": ("request", JOB, answer(), ()),
    "lateral": ("story", {"solution": "Rain."}, "Was it day?", ("--host", "h", "--max-turns", 1)),
    "repos": ("request", JOB | SCRIPTS, Answer(None, uses=[FINISH]), ()),
}


@pytest.mark.parametrize("suite", SUITES)
def test_only_the_edited_case_is_played_and_its_old_trial_is_kept(user, suite):
    if suite == "repos" and isinstance(lack := find_backend(), str):
        pytest.skip(lack)
    field, others, reply, options = SUITES[suite]

    def respond(call):
        is_judge = "credits" in call.messages[0][1]
        return reply if call.model == "m" else '{"credits": []}' if is_judge else "no"

    def run(text):
        cases = [{"id": "kept", field: "Untouched."}, {"id": "edited", field: text}]
        user.write(f"cases/{suite}/mine.json", json.dumps([each | others for each in cases]))
        server.calls.clear()
        assert user("run", suite, "-m", "m", *options).status == 0
        return [str(call.messages) for call in server.calls]

    with Loopback(respond) as server:
        user.serve(server, "m", "h")
        first, second = run("Old wording."), run("New wording.")
        assert len(second) == len(first) / 2 and all("New wording." in each for each in second)

        assert [trial["case"] for trial in user.trials()] == ["kept", "edited"]
        assert [trial["case"] for trial in user.trials("--all")] == ["kept", "edited", "edited"]
        result_sets = user("report", "--all", "--json").json["suites"]
        assert [result_set["players"][0]["measured"] for result_set in result_sets] == [2, 1]
        shown, all_shown = (user("show", suite, "edited", *more).out for more in ([], ["--all"]))
        assert "New wording." in shown and "Old wording." not in shown
        assert "New wording." in all_shown and "Old wording." in all_shown

        assert run("Old wording.") == []
