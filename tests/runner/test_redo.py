"""run --redo, and the warnings that a score may not be the player's ability."""

import json

import pytest
from loopback import Answer, Fault
from serverfaults import SERVER_FAULTS

SLIP = "My first reply, which cannot be read."


@pytest.fixture
def slipped(lab):
    """a has failed c0 and c1, answered c2 wrongly and c3 rightly. It would now get all right."""
    replies = [SLIP, SLIP, lab.ASK, lab.ACT]
    lab.server.respond = lambda call: replies[lab.job(call)]
    assert lab.run("-m", "a").status == 0
    lab.server.respond = lambda call: lab.ACT
    return lab


def scores(user):
    return [trial["score"] for trial in user.trials()]


def jobs(lab):
    return sorted(map(lab.job, lab.calls))


@pytest.mark.parametrize(
    ("wanted", "played", "after"),
    [
        (["failed"], [0, 1], [1, 1, 0, 1]),
        (["c2"], [2], [0, 0, 1, 1]),
        (["c3", "failed"], [0, 1, 3], [1, 1, 0, 1]),
    ],
)
def test_only_the_chosen_trials_are_played_again(slipped, user, wanted, played, after):
    flags = [word for each in wanted for word in ("--redo", each)]
    [estimate] = slipped.run("-m", "a", *flags, "--dry-run", "--json").json["estimates"]
    assert (estimate["calls"], slipped.calls) == (len(played), [])
    assert slipped.run("-m", "a", *flags).status == 0
    assert (jobs(slipped), scores(user)) == (played, after)
    assert slipped.run("-m", "a").status == 0
    assert (slipped.calls, scores(user)) == ([], after)


def test_the_old_reply_is_kept_and_the_redo_is_counted(slipped, user):
    assert "redone" not in slipped.warnings()
    assert "2 of 4 trials" in slipped.warnings()["unreadable"]
    slipped.run("-m", "a", "--redo", "failed")
    slipped.run("-m", "a", "--redo", "c0")
    assert jobs(slipped) == [0]
    warning = slipped.warnings()["redone"]
    assert "2 trials" in warning and "3 times" in warning and "better in 2" in warning
    assert "unreadable" not in slipped.warnings()
    for_readers = warning.replace(" with --redo", "")
    assert for_readers in user("report", "--markdown", "-").out.replace("\\", "")
    assert SLIP in user("show", "decisions", "c0").out
    assert [trial["redone"] for trial in user.trials()] == [2, 1, 0, 0]


def test_a_new_label_keeps_the_redo_and_its_warning(slipped, user):
    slipped.run("-m", "a", "--redo", "failed")
    slipped.write_cases(4, {0: {"decision": "ASK"}})
    assert user("rescore", "decisions").status == slipped.run("-m", "a").status == 0
    assert (slipped.calls, scores(user)) == ([], [0, 1, 0, 1])
    assert "2 trials" in slipped.warnings()["redone"]


def test_undoing_an_edit_does_not_hide_a_redo(slipped, user):
    slipped.write_cases(4, {0: {"decision": "ASK"}})
    slipped.run("-m", "a", "--redo", "c0")
    slipped.write_cases(4)
    assert slipped.run("-m", "a").status == 0
    assert (slipped.calls, scores(user)) == ([], [1, 0, 0, 1])
    assert "1 trial" in slipped.warnings()["redone"]


def test_a_broken_off_redo_hides_nothing_and_resumes_without_redoing_twice(slipped, user):
    command = ("-m", "a", "--redo", "c0", "--redo", "c1")
    slipped.server.respond = lambda call: Fault(400) if slipped.job(call) else slipped.ACT
    outcome = slipped.run(*command)
    assert outcome.status == 3 and "earlier result stands in 1 trial" in outcome.err
    assert scores(user) == [1, 0, 0, 1]
    slipped.server.respond = lambda call: slipped.ACT
    assert slipped.run(*command).status == 0
    assert (jobs(slipped), scores(user)) == ([1], [1, 1, 0, 1])
    slipped.run(*command)
    assert jobs(slipped) == [0, 1]


def test_a_redo_covers_every_repeat_but_no_other_player_and_no_new_trial(lab):
    lab.server.respond = lambda call: SLIP
    lab.run("-m", "a", "-m", "b", "--limit", 1, "--repeats", 2)
    lab.run("-m", "a", "--limit", 2, "--redo", "failed")
    assert (jobs(lab), {call.model for call in lab.calls}) == ([0, 0, 1], {"a"})


def test_an_unknown_case_is_refused_before_any_call(slipped):
    outcome = slipped.run("-m", "a", "--redo", "c11")
    assert (outcome.status, slipped.calls) == (2, [])
    assert "no case 'c11'" in outcome.err


def test_a_game_is_played_again_by_every_role(lab, user):
    puzzle = {"id": "p", "story": "She leaves.", "solution": "She won the lottery."}
    user.write("cases/lateral/mine.json", json.dumps([puzzle]))
    replies = {"a": "Did she win the lottery?", "b": "no"}
    replies["j"] = json.dumps({"credits": [{"fact": 1, "quote": "win the lottery"}]})
    user.serve(lab.server, *replies)
    lab.server.respond = lambda call: replies[call.model]
    command = ("run", "lateral", "-m", "a", "--host", "b", "--judge", "j", "--max-turns", 1)
    user(*command)
    replies["b"] = "yes"
    user(*command, "--redo", "p")
    assert ([call.model for call in lab.calls], scores(user)) == (list("ababj"), [1])


@pytest.mark.parametrize(
    ("fault", "settings", "calls"),
    [
        ("dropped", "", 2),
        ("cut body", "price = { input = 1, output = 1 }", 2),
        ("504", "price = { input = 1, output = 1 }", 2),
        ("only reasoning", "", 1),
        ("cut body", "", 5),
        ("503 memory", "price = { input = 1, output = 1 }", 5),
    ],
)
def test_a_call_that_may_be_billed_is_repeated_once_at_most(lab, fault, settings, calls):
    lab.configure(settings)
    lab.server.respond = lambda call: SERVER_FAULTS[fault]
    assert (lab.run("-m", "a", "--limit", 1).status, len(lab.calls)) == (3, calls)


def test_the_budget_counts_a_reply_that_was_billed_and_broken(lab):
    lab.configure("price = { input = 1e5, output = 0 }\nconcurrency = 1")
    lab.server.respond = lambda call: Answer("half", "network_error")
    assert (lab.run("-m", "a", "--budget", 1).status, len(lab.calls)) == (3, 1)


@pytest.mark.parametrize("field", ["messages", "model", "system", "input", "contents"])
def test_extra_body_may_not_replace_the_question_or_the_model(lab, field):
    lab.configure(f'extra_body = {{ {field} = "other" }}')
    outcome = lab.run("-m", "a")
    assert (outcome.status, lab.calls) == (2, [])
    assert f"extra_body may not hold {field}" in outcome.err
