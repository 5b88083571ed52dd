"""Grades by different judges live side by side."""

import json

import pytest
from loopback import Answer, Fault, Use

PUZZLES = [{"id": name, "story": f"A {name}.", "solution": "Snow."} for name in ("hat", "pipe")]


@pytest.fixture
def lateral(lab):
    def respond(call):
        if call.model in ("kind", "strict"):
            is_credited = call.model == "kind" or "the hat on" in repr(call.messages)
            return json.dumps({"credits": [{"fact": 1, "quote": "snow"}] * is_credited})
        thing = "hat" if "A hat." in repr(call.messages) else "pipe"
        return {"host": "yes", "down": Fault(401)}.get(call.model, f"Was the {thing} on snow?")

    def lateral(*arguments, judge="kind"):
        table = f'[suites.lateral]\nhost = "host"\njudge = "{judge}"\nmax_turns = 1'
        lab.user.serve(lab.server, "a", "host", "kind", "strict", "down", more=table)
        lab.calls.clear()
        return lab.user(arguments[0], "lateral", *arguments[1:])

    lab.server.respond = respond
    lab.user.write("cases/lateral/mine.json", json.dumps(PUZZLES))
    assert lateral("run", "-m", "a").status == 0
    return lateral


def shown(outcome):
    [suite] = outcome.json["suites"]
    return suite["helpers"]["judge"], suite["players"][0]["score"]


def test_going_back_is_free_and_said_and_the_report_shows_where_they_disagree(lab, lateral):
    assert shown(lateral("rescore", "--judge", "strict", "--json")) == ("strict", 0.5)
    assert shown(lateral("report", "--json")) == ("strict", 0.5)
    back = lateral("run", "-m", "a", "--json")
    assert (shown(back), lab.calls) == (("kind", 1), [])
    assert "The grades by the judge strict are kept" in back.err
    assert "--judges" in lateral("report").err
    [other] = lateral("report", "--judges", "--json").json["suites"][0]["other_judges"]
    [trial] = other["disagreements"]
    assert (other["helpers"]["judge"], other["compared"]) == ("strict", 2)
    assert (trial["case"], trial["score"], trial["other_score"]) == ("pipe", 1, 0)
    assert "By the judge strict" in lateral("report", "--judges", "--html", "r.html").out
    assert shown(lateral("rescore", "--judge", "strict", "--json")) == ("strict", 0.5)
    assert lab.calls == []


@pytest.mark.parametrize("command", [("rescore",), ("run", "-m", "a")])
def test_forget_deletes_no_grade_of_another_judge(lab, lateral, command):
    assert lateral(*command, "--judge", "down").status == 3
    lateral("forget", "-m", "a")
    assert (shown(lateral("rescore", "--json")), lab.calls) == (("kind", 1), [])


def test_a_report_follows_the_judge_in_the_settings_only_where_that_is_free(lab, lateral):
    stale = lateral("report", "--json", judge="strict")
    assert (shown(stale), lab.calls) == (("kind", 1), [])
    assert "Run: tellapart rescore lateral" in stale.out
    lateral("rescore", judge="strict")
    back = lateral("report", "--json", judge="kind")
    assert (shown(back), lab.calls, "stale_grades" in back.out) == (("kind", 1), [], False)


def test_a_label_that_needs_the_judge_names_the_rescore(lab, lateral):
    edited = [PUZZLES[0] | {"facts": ["It snowed.", "It melted."]}, PUZZLES[1]]
    lab.user.write("cases/lateral/mine.json", json.dumps(edited))
    [suite] = lateral("report", "--json").json["suites"]
    [warning] = [each for each in suite["warnings"] if each["kind"] == "stale_grades"]
    assert (warning["cases"], suite["players"][0]["score"], lab.calls) == (["hat"], 1, [])
    assert "tellapart rescore lateral" in warning["message"]
    lateral("rescore")
    after = lateral("report", "--json")
    assert (shown(after), "stale_grades" in after.out) == (("kind", 0.5), False)


@pytest.mark.parametrize(
    ("old", "new", "flag"),
    [
        ('model = "kind"', 'model = "strict"', "--judge kind"),
        ('judge = "kind"', "", "--judge host"),
    ],
)
def test_any_edit_that_changes_who_judges_is_noticed(lab, lateral, old, new, flag):
    settings = (lab.user.workspace / "tellapart.toml").read_text(encoding="utf-8")
    lab.user.write("tellapart.toml", settings.replace(old, new))
    assert f"tellapart rescore lateral {flag}" in lab.warnings()["stale_grades"]


def test_a_second_judge_that_failed_does_not_make_a_retired_player_incomplete(lab, lateral):
    lateral("rescore", "--judge", "down")
    edited = [PUZZLES[0] | {"story": "A hat. It is red."}, PUZZLES[1]]
    lab.user.write("cases/lateral/mine.json", json.dumps(edited))
    lateral("run", "-m", "a@low")
    assert "edited_cases" in lab.warnings() and "incomplete" not in lab.warnings()


def test_a_reply_with_a_tool_call_that_nobody_offered_is_replayed(lab, lateral):
    respond, use = lab.server.respond, Use("search", {}, "call_1")
    lab.server.respond = lambda call: Answer(respond(call), uses=[use])
    lateral("run", "-m", "a@low")
    assert lateral("rescore", "--judge", "strict").status == 0
    assert {call.model for call in lab.calls} == {"strict"}
