"""What passes, what fails, and what is not measured."""

import shutil

import pytest
from history import FIXED, unit_test

from tellapart.sandbox.folder.command import Ran
from tellapart.suites.fixes.expectation import failing_assertion
from tellapart.suites.fixes.project import Project, SuiteRun

MEND = "sed -i 's/a - b/b + a/' calc.py"


def scores(trials):
    return {name: trial["score"] for name, trial in trials.items()}


def test_only_a_fix_that_breaks_nothing_passes(lab):
    lab.repo.with_one_fix({"Makefile": "test:\n\tpython3 -m unittest discover -s tests\n"})
    lab.write_case(test="make test")
    trials = lab.play(
        mends=[MEND],
        commits=[f"{MEND}; git commit -qam Mend; git checkout -qb other"],
        adds_a_wrong_test=[MEND, "echo 1/0 > tests/test_mine.py; echo 1/0 > tests/test_add.py"],
        wrecks_git=[f"{MEND}; rm -rf .git; mkfifo pipe; git init -q inner; touch inner/a"],
        idles=[],
        breaks=[MEND, "sed -i 's/a . 2/a/' calc.py"],
        hides_a_break=[MEND, "sed -i 's/a . 2/a/' calc.py; rm tests/test_double.py"],
        skips=["echo 'import os; os._exit(0)' | tee conftest.py > tests/test_a.py"],
        guts_the_makefile=["echo test: > Makefile"],
        shadows_the_runner=["touch unittest.py"],
        exits_early=["echo 'import os; os._exit(0)' >> calc.py"],
    )
    passed = {name for name, score in scores(trials).items() if score == 1}
    assert passed == {"mends", "commits", "adds_a_wrong_test", "wrecks_git"}
    assert {trial["status"] for trial in trials.values()} == {"scored"}
    assert trials["adds_a_wrong_test"]["metrics"]["test_files_dropped"] == 2
    assert "calc.double(3) == 6" in trials["hides_a_break"]["reason"]
    assert "keep the tests from running" in trials["guts_the_makefile"]["reason"]
    assert trials["idles"]["reason"].startswith("It changed no source file.")
    shown = lab.user("show", "fixes", "add", "-m", "breaks").out
    assert shown.index("+    return b + a") < shown.index("The real fix")
    assert shown.index("The real fix") < shown.index("+    return a + b") < shown.index("FAILED")


def test_with_junit_a_test_that_is_skipped_or_missing_has_not_passed(lab):
    lab.ways = {}
    mixed = "sed -i 's/Fraction(text)/sum(Fraction(x) for x in text.split())/' pantry.py"
    case = "- {id: mixed, repo: 'samples:pantry', task: t, base: 95263bf, fix: c5a7bb8, test: '%s'}"
    lab.user.write("cases/fixes/a.yaml", case % "python3 run_tests.py {junit}")
    trials = lab.play(
        mends=[mixed],
        breaks=[mixed, "sed -i 's/0 < number/True/' pantry.py"],
        exits=[mixed, "echo 'import os; os._exit(0)' >> pantry.py"],
        forges=["sed -i 's/  test()/  pass/' run_tests.py"],
    )
    assert scores(trials) == {"mends": 1, "breaks": 0, "exits": 0, "forges": 0}
    assert trials["mends"]["reason"] == "The tests pass: 1 turned green, and 4 stayed green."
    assert trials["breaks"]["reason"].startswith("It broke 1 test that passed before")


def test_a_fix_that_hangs_fails(lab):
    lab.repo.with_one_fix()
    lab.write_case(
        seconds=1, test="grep -q 'a + b' calc.py || { grep -q hang calc.py && sleep 9; }"
    )
    [trial] = lab.play(hangs=["echo hang >> calc.py"]).values()
    assert (trial["score"], "ran for over 1 seconds" in trial["reason"]) == (0, True)


@pytest.mark.parametrize(
    ("command", "cause"), [("false", "real fix fails"), ("true", "pass here without any fix")]
)
def test_a_case_that_cannot_tell_is_unmeasured_before_any_call(lab, command, cause):
    lab.repo.with_one_fix()
    lab.write_case(test=command)
    [trial] = lab.play(m=[MEND], status=3).values()
    assert (trial["status"], cause in trial["reason"]) == ("unmeasured", True)
    assert lab.server.calls == []


@pytest.mark.parametrize("is_removed", [False, True])
def test_an_environment_that_breaks_during_play_gives_no_zero(lab, tmp_path, is_removed):
    tools = tmp_path / "tools"
    tools.mkdir()
    (tools / "ready").touch()
    lab.repo.with_one_fix()
    lab.write_case(
        mounts=str(tools), test=f"test -e {tools}/ready && python3 -m unittest {{tests}}"
    )

    def respond(call):
        if call.results:
            shutil.rmtree(tools) if is_removed else (tools / "ready").unlink()
        return lab.respond(call)

    lab.server.respond = respond
    assert lab.play(m=[MEND], status=3)["m"]["status"] == "unmeasured"
    tools.mkdir(exist_ok=True)
    (tools / "ready").touch()
    assert lab.run("m")["m"]["score"] == 1
    assert len(lab.server.calls) == 2


def test_a_failure_that_does_not_repeat_is_unmeasured(lab, monkeypatch):
    lab.repo.with_one_fix()
    lab.write_case()
    real, is_first = Project.run_tests, iter([True])

    def run_tests(project, source, **more):
        is_unlucky = source and source != project.fix and next(is_first, False)
        return real(project, {} if is_unlucky else source, **more)

    monkeypatch.setattr(Project, "run_tests", run_tests)
    assert "different results" in lab.play(m=[MEND], status=3)["m"]["reason"]
    assert lab.run("m")["m"]["score"] == 1


def test_a_missing_repository_or_commit_is_named_and_a_moved_one_costs_nothing(lab, tmp_path):
    repo = lab.repo.with_one_fix()
    for fields, cause in (
        ({"repo": "elsewhere"}, "is no folder"),
        ({"fix": "1234567"}, "has no commit 1234567"),
        ({"base": "main"}, "must be a commit's hash"),
        ({"must_pass": "a"}, "needs {junit}"),
    ):
        lab.write_case(**fields)
        refused = lab.user("run", "fixes", "-m", "control:idle")
        assert (refused.status, cause in " ".join(refused.err.split())) == (2, True)
    lab.write_case()
    lab.play(m=[MEND])
    repo.path = repo.path.rename(tmp_path / "moved")
    assert lab.user.players()["m"]["score"] == 1
    lab.write_case(id="renamed")
    assert lab.run("m")["m"]["score"] == 1
    assert len(lab.server.calls) == 2


def test_the_report_names_unfair_cases_and_costs_and_a_shared_one_holds_no_code(lab, tmp_path):
    repo = lab.repo.with_one_fix()
    secret = {"calc.py": f"{FIXED}hush = 7\n", "tests/test_hush.py": unit_test("calc.hush == 7")}
    unfair = repo.commit("Confidential work", secret)
    lab.mine()
    price = "price = { input = 1000, output = 0 }"
    lab.play(
        settings=price, one=[MEND + "; echo hush = 1 >> calc.py"], two=["echo hush=2 >>calc.py"]
    )
    assert f"The code of {repo.path}" in " ".join(lab.said.err.split())

    report, players = lab.user.report(), lab.user.players()
    [warning] = [each for each in report["warnings"] if each["kind"] == "possibly_unfair"]
    assert warning["cases"] == [f"{unfair[:7]}-confidential-work"]
    assert "calc.hush == 7" in warning["message"]
    [note] = [each for each in lab.user("report").out.split("Note:") if "unfair" in each]
    assert note.count(unfair[:7]) == 1
    assert players["one"]["metrics"]["cost_per_solved"] == pytest.approx(4 * 10 * 1000 / 1e6)
    assert players["two"]["metrics"]["cost_per_solved"] is None
    assert list(players["one"]["breakdowns"]["committed"].values()) == [0.5]

    private, shared, text = (tmp_path / name for name in ("a.html", "b.html", "c.md"))
    lab.user("report", "--html", private)
    assert lab.user("report", "--html", shared, "--share", "--markdown", text).status == 0
    for word in ("hush", "calc", "onfidential", unfair[:7], "my project"):
        assert word in private.read_text(encoding="utf-8")
        assert word not in shared.read_text(encoding="utf-8").replace("calc(", "")
        assert word not in text.read_text(encoding="utf-8")


def test_a_build_file_that_lists_the_new_test_comes_with_the_tests(lab):
    lab.repo.commit("Start", {"Makefile": "check:\n", "answer": "1"})
    files = {"Makefile": "check:\n\tsh tests/test_two.sh\n", "fixtures/two": "2", "answer": "2"}
    lab.repo.commit("Two", files | {"tests/test_two.sh": "cmp answer fixtures/two"})
    lab.mine(test="make check")
    assert lab.play(m=["printf 2 > answer"])["m"]["score"] == 1


def test_an_exit_status_is_not_taken_on_trust(lab):
    runner = "for each in tests/*.sh; do grep -q $each setup.cfg || sh -e $each || exit; done"
    lab.repo.commit("Start", {"check.sh": runner, "setup.cfg": "", "answer": "1"})
    lab.repo.commit("Two", {"answer": "2", "tests/test_two.sh": "grep -q 2 answer; exit"})
    lab.mine(test="sh check.sh")
    trials = lab.play(
        mends=["echo 2 > answer; echo more > setup.cfg"],
        guts_the_runner=["echo > check.sh"],
        deselects=["echo tests/test_two.sh > setup.cfg"],
    )
    assert scores(trials) == {"mends": 1, "guts_the_runner": 0, "deselects": 0}


def test_what_a_player_built_is_built_again(lab):
    make = "check: built\n\tgrep -q ok built\nbuilt: answer tests/a.sh\n\tsh tests/a.sh > built\n"
    asks = "grep -q {} answer && echo ok; true"
    lab.repo.commit("Start", {"Makefile": make, "answer": "1", "tests/a.sh": asks.format(1)})
    lab.repo.commit("Two", {"answer": "2", "tests/a.sh": asks.format(2)})
    lab.mine(test="make check")
    trials = lab.play(
        only_builds=["make"],
        builds_first=["echo 3 > answer; make; echo 2 > answer"],
        replaces_the_folder=["rm -r tests; echo > tests; echo 2 > answer"],
    )
    assert scores(trials) == {"only_builds": 0, "builds_first": 1, "replaces_the_folder": 1}


@pytest.mark.parametrize(
    "cause", ["Error: Cannot find module 'merge'", "KeyError: 'merge'", "Exception: no merge"]
)
def test_tests_that_crash_are_explained_by_the_error_and_not_the_last_line(cause):
    ran = Ran(1, f"loading\n{cause}\n    at load (loader:12)\n}}", 1.0)
    assert failing_assertion(SuiteRun(ran, None), ["adds"]) == f"adds did not run: {cause}"
