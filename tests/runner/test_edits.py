"""What `report` shows after an edit, and what becomes of a player that cannot be run again."""

import shutil

import pytest
from filelock import FileLock
from loopback import Fault

TYPO = {0: {"request": "Do job #0 well."}}
WEIGHTS = "[suites.decisions]\nweights = { decision = 0 }"


def score(lab, player="a"):
    return lab.user.players()[player]["metrics"]["weighted_total"]


def test_a_retired_player_is_compared_on_the_cases_that_still_hold(lab):
    lab.server.respond = lambda call: lab.ACT if call.model == "a" else lab.ASK
    lab.write_cases(30)
    lab.run("-m", "a", "-m", "b")
    for edits in (TYPO, {0: {"request": "Do job #0 now."}}):
        lab.write_cases(30, edits)
        lab.run("-m", "a")
        report = lab.user.report()
        [verdict], [_, b] = report["verdicts"], report["players"]
        assert (verdict["verdict"], verdict["cases"]) == ("better", 29)
        assert (b["measured"], b["planned"], b["finished"]) == (29, 30, False)
        assert "edited_cases" in lab.warnings() and "incomplete" not in lab.warnings()
    assert "b (29 of 30 cases)" in lab.user("report", "--html", "r.html").out
    lab.user("export", "--out", "trials.jsonl")
    assert lab.user("compare", "trials.jsonl", "--json").json["verdicts"] == report["verdicts"]


@pytest.mark.parametrize("unmeasured", [0, 1])
def test_a_run_that_was_broken_off_stays_incomplete(lab, unmeasured):
    lab.server.respond = lambda call: Fault(400) if lab.job(call) == unmeasured else lab.ACT
    assert lab.run("-m", "b").status == 3
    lab.server.respond = lambda call: lab.ACT
    lab.write_cases(4, TYPO)
    lab.run("-m", "a")
    assert lab.user.report()["verdicts"][0]["verdict"] == "incomplete"


def test_so_does_a_run_on_the_edited_case(lab):
    lab.run("-m", "a", "-m", "b")
    lab.write_cases(4, TYPO)
    lab.run("-m", "a")
    lab.server.respond = lambda call: Fault(404)
    assert lab.run("-m", "b").status == 3
    assert lab.user.report()["verdicts"][0]["verdict"] == "incomplete"
    lab.user("forget", "decisions", "-m", "b")
    assert lab.user.report()["verdicts"][0]["verdict"] == "unclear"


@pytest.mark.parametrize("command", [("report",), ("export",), ("show", "decisions", "c0")])
def test_an_edited_label_is_regraded_for_free_and_once(lab, command):
    lab.run("-m", "a")
    lab.calls.clear()
    lab.write_cases(4, {0: {"decision": "DECLINE"}})
    assert "Regrading 1 edited case" in lab.user(*command).err
    assert (lab.user(*command).err, lab.calls) == ("", [])
    assert lab.user.players()["a"]["metrics"]["decision_correct"] == 0.75


def test_an_edited_weight_is_applied_and_one_given_for_a_command_is_kept(lab):
    lab.write_cases(4, decision="ASK", risk="LOW")
    lab.run("-m", "a")
    usual = score(lab)
    lab.configure(more=WEIGHTS)
    assert score(lab) == 1 > usual
    lab.configure()
    assert score(lab) == usual
    lab.user("rescore", "decisions", "--set", "weights.decision=0")
    lab.write_cases(4, decision="DECLINE", risk="LOW")
    assert score(lab) == 1


def test_an_edited_text_is_named_and_its_results_stand_until_the_next_run(lab):
    lab.run("-m", "a")
    lab.write_cases(4, TYPO)
    [warning] = [each for each in lab.user.report()["warnings"] if each["kind"] == "stale_cases"]
    assert (warning["cases"], lab.user.players()["a"]["measured"]) == (["c0"], 4)
    lab.run("-m", "a")
    assert "stale_cases" not in lab.warnings()


@pytest.mark.parametrize("name", ["tellapart.toml", "cases/decisions/mine.json"])
def test_a_mistake_in_a_file_hides_no_result(lab, name):
    lab.run("-m", "a")
    lab.user.write(name, "[{")
    assert name.split("/")[-1] in lab.warnings()["edits_unread"]
    assert score(lab) == 1


def test_a_report_during_a_run_stores_no_new_grades(lab):
    lab.write_cases(4, decision="ASK", risk="LOW")
    lab.run("-m", "a")
    lab.configure(more=WEIGHTS)
    before = lab.stored_bytes()
    [lock] = (lab.user.workspace / ".locks").glob("?" * 24)
    with FileLock(lock):
        assert score(lab) == 1
    assert lab.stored_bytes() == before


@pytest.mark.parametrize("command", [("report",), ("run", "decisions", "-m", "a")])
@pytest.mark.parametrize("edit", ["label", "weight"])
def test_a_regrading_that_is_broken_off_goes_on(lab, monkeypatch, command, edit):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    lab.write_cases(4, decision="ASK", risk="LOW")
    lab.run("-m", "a", "-m", "b")
    lab.configure(more=WEIGHTS) if edit == "weight" else lab.write_cases(4, risk="LOW")
    with monkeypatch.context() as patch:
        patch.setattr("tellapart.runner.run.stale_jobs", interrupt)
        assert lab.user(*command).status == 3
    assert (score(lab, "b"), lab.user.players()["b"]["measured"]) == (1, 4)


def test_a_label_edit_keeps_the_allowance_for_stopping_early(lab):
    lab.server.respond = lambda call: lab.ACT if call.model == "a" else lab.ASK
    lab.write_cases(40)
    lab.run("-m", "a", "-m", "b", "--until-clear")
    before = lab.user.report()["verdicts"]
    lab.write_cases(40, risk="LOW")
    assert lab.user.report()["verdicts"] == before


def test_a_file_that_is_gone_is_named(lab):
    lab.run("-m", "a")
    shutil.rmtree(lab.user.workspace / "cases")
    assert "cases/decisions is gone" in lab.user("report").err


def test_a_corrected_label_leaves_no_trial_out(lab):
    lab.run("-m", "a")
    lab.write_cases(4, {0: {"decision": "ASK"}})
    assert "retired_cases" not in lab.warnings()
    lab.write_cases(4, TYPO)
    lab.run("-m", "a")
    assert "Left out: 1 trial " in lab.warnings()["retired_cases"]
