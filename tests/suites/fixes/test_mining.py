"""Which commits become cases, and what `mine` says of the others."""

import subprocess

import pytest
import yaml
from history import BUGGY, FIXED, UNITTEST, History, unit_test

from tellapart.suites.fixes import sample_repository
from tellapart.suites.fixes.mining import miner
from tellapart.suites.fixes.project import Project
from tellapart.suites.fixes.suite import Fixes

SH = "sh check.sh {junit}"
REPORTER = """
for test in tests/*.sh; do
  sh $test && result= || result='<failure message="no"/>'
  echo "<testcase name='$test'>$result</testcase>"
done | { echo '<testsuite>'; cat; echo '</testsuite>'; } > $1
"""


def add_value(repo, number):
    files = {
        f"v{number}.py": "x = 1\n",
        f"tests/test_v{number}.py": unit_test("True", f"v{number}"),
    }
    return repo.commit(f"Add value {number}", files)


@pytest.fixture
def runs(monkeypatch):
    """Each run of the tests: its commit, and whether the fix was in."""
    made, real = [], Project.run_tests

    def run_tests(project, source, *more):
        made.append((project.case.fix, bool(source)))
        return real(project, source, *more)

    monkeypatch.setattr(Project, "run_tests", run_tests)
    return made


def test_each_commit_is_kept_or_given_its_reason_and_the_repository_is_only_read(lab, runs):
    repo = lab.repo.with_one_fix()
    reasons = {
        repo.base: "it is the first commit",
        repo.commit("Explain", {"README.md": "Hi"}): "it changes no tests",
        repo.commit(
            "Test more", {"tests/test_zero.py": unit_test("calc.add(0, 0) == 0"), "README.md": "Ho"}
        ): "it changes no source",
        repo.commit(
            "Tidy", {"calc.py": f"{FIXED}\n", "tests/test_one.py": unit_test("calc.add(0, 1) == 1")}
        ): "its tests pass on the parent",
        repo.commit(
            "Try", {"calc.py": FIXED, "tests/test_no.py": unit_test("calc.add(1, 1) == 3")}
        ): "its tests fail on the fix",
    }
    repo.git("gc", "-q")
    repo.write({"calc.py": "work that is not committed"})
    before = repo.snapshot()

    assert lab.mine() == [repo.fix]
    assert lab.dropped == reasons
    assert [is_fixed for fix, is_fixed in runs if fix == repo.fix] == [True, False, True, False]
    assert lab.case() == {
        "id": f"{repo.fix[:7]}-make-add-add",
        "repo": "../../../my project",
        "base": repo.base,
        "fix": repo.fix,
        "task": "Make add add\n",
        "test": UNITTEST,
        "seconds": 60,
    }
    assert lab.user("check", "fixes").status == 0
    assert repo.snapshot() == before


def test_a_later_run_tries_only_new_commits_and_keeps_the_users_edits(lab, runs):
    repo = lab.repo.with_one_fix()
    repo.commit("Tidy", {"calc.py": f"{FIXED}\n", "tests/test_true.py": unit_test("True")})
    second, third = add_value(repo, 2), add_value(repo, 3)
    assert lab.mine("--limit", 2) == [third, second]
    assert len(lab.files()) == 2
    assert lab.mine() == [third, second, repo.fix]
    by_fix = {file.name[:7]: file for file in lab.files()}
    by_fix[second[:7]].unlink()
    edited = by_fix[third[:7]].read_text().replace("Add value", "My words")
    by_fix[third[:7]].write_text(edited)
    fourth = add_value(repo, 4)
    runs.clear()

    assert lab.mine() == [fourth, third, repo.fix]
    assert [each["new"] for each in lab.said.json["kept"]] == [True, False, False]
    assert {fix for fix, _ in runs} == {fourth}
    assert lab.dropped[second] == "you removed its case"
    assert lab.mine("--again") == [fourth, third, second, repo.fix]
    assert by_fix[third[:7]].read_text() == edited


def test_with_junit_each_test_counts_apart(lab):
    always_red = {"tests/red.sh": "false", "tests/green.sh": "test ! -e harm", "check.sh": REPORTER}
    lab.repo.commit("Start", always_red)
    fix = lab.repo.commit("Fix", {"fixed": "", "tests/new.sh": "test -e fixed"})
    harm = lab.repo.commit("Harm", {"harm": "", "tests/harm.sh": "test -e harm"})
    assert lab.mine(test=SH) == [fix]
    case = lab.case()
    assert (case["must_pass"], case["keep_passing"]) == ("tests/new.sh\n", "tests/green.sh\n")
    assert lab.dropped[harm] == "its fix breaks tests that passed on the parent: tests/green.sh"


@pytest.mark.parametrize("odd_run", [3, 4])
def test_a_commit_whose_second_runs_differ_is_dropped(lab, monkeypatch, odd_run):
    repo, real, count = lab.repo.with_one_fix(), Project.run_tests, iter(range(1, 5))

    def run_tests(project, source, *_):
        is_fixed = bool(source) != (next(count) == odd_run)
        return real(project, project.fix if is_fixed else {})

    monkeypatch.setattr(Project, "run_tests", run_tests)
    assert lab.mine(status=1) == []
    assert "flaky" in lab.dropped[repo.fix]


def test_tests_narrows_to_the_commits_files_and_to_those_that_read_its_data(lab):
    reads = "test $(cat answer) = $(cat tests/data/expected.txt)"
    files = {"tests/test_other.sh": "false", "tests/test_answer.sh": reads, "answer": "1"}
    lab.repo.commit("Start", files | {"tests/data/expected.txt": "1"})
    data = lab.repo.commit("Two", {"answer": "2", "tests/data/expected.txt": "2"})
    odd = lab.repo.commit("Odd", {"odd": "", "tests/test_$(a b) 試.sh": "test -e odd"})
    assert lab.mine(test='for file in {tests}; do sh "$file" || exit; done') == [odd, data]


def test_tests_can_be_named_by_pattern(lab):
    lab.repo.commit("Start", {"lib.sh": "x=1"})
    fix = lab.repo.commit("Two", {"lib.sh": "x=2", "qa/two.sh": ". ./lib.sh; test $x = 2"})
    assert lab.mine(test="sh {tests}", status=1) == []
    assert "--tests GLOB" in lab.words
    assert lab.mine("--tests", "qa/*.sh", test="sh {tests}") == [fix]
    assert lab.user("check", "fixes").status == 0


def test_merges_renames_submodules_and_lfs_are_handled_or_named(lab):
    repo = lab.repo.with_one_fix({".gitattributes": "*.bin filter=lfs\ntests export-ignore\n"})
    repo.git("checkout", "-qb", "side")
    moved = {"calc.py": None, "maths.py": FIXED, "tests/test_double.py": None}
    moved |= {"tests/test_add.py": None, "tests/test_maths.py": unit_test("True", "maths")}
    rename = repo.commit("Rename", moved)
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "side", "-m", "Merge")
    merge = repo.git("rev-parse", "HEAD")
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
    lfs = repo.commit("Weights", {"w.bin": pointer, "tests/test_w.py": ""})
    (repo.path / "sub").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{repo.base},sub")
    submodule = repo.commit("Sub", {"tests/test_s.py": ""})
    repo.commit("Name it", {".gitmodules": '[submodule "sub"]\n'})
    with_submodule = add_value(repo, 1)

    assert lab.mine() == [with_submodule, rename, repo.fix]
    assert "merge" in lab.dropped[merge]
    assert "LFS" in lab.dropped[lfs]
    assert "submodule" in lab.dropped[submodule]
    assert "Submodules are left empty" in lab.words and "LFS stay pointers" in lab.words
    assert lab.user("check", "fixes").status == 0


def test_a_shallow_bare_clone_is_mined_as_far_as_it_goes(lab, tmp_path):
    repo = lab.repo.with_one_fix()
    newest = add_value(repo, 1)
    repo.git("clone", "-q", "--bare", "--depth=2", repo.path.as_uri(), tmp_path / "clone.git")
    assert lab.mine(repo=tmp_path / "clone.git") == [newest]
    assert "shallow" in lab.dropped[repo.fix] and "--unshallow" in lab.words


@pytest.mark.parametrize(("lacks", "status"), [("blob:none", 1), ("tree:0", 2)])
def test_a_partial_clone_is_named_and_nothing_is_fetched(lab, tmp_path, lacks, status):
    repo = lab.repo.with_one_fix()
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", f"--filter={lacks}", repo.path.as_uri(), tmp_path / "clone")
    repo.path = tmp_path / "clone"
    before = repo.snapshot()
    lab.mine(status=status)
    assert "without --filter" in lab.words and repo.snapshot() == before


def test_a_folder_of_a_repository_with_sha256_is_mined_from_there(lab, tmp_path):
    repo = History(tmp_path / "all", "--object-format=sha256")
    repo.commit("Start", {"app/calc.py": BUGGY})
    test = unit_test("calc.add(2, 3) == 5")
    fix = repo.commit("Fix", {"app/calc.py": FIXED, "app/tests/test_add.py": test})
    other = repo.commit("Other", {"web/a.py": "", "web/tests/test_a.py": ""})
    assert lab.mine(repo=repo.path / "app", test="python3 -m unittest {tests}") == [fix]
    assert lab.dropped[other] == "it changes no tests"
    assert lab.user("check", "fixes").status == 0


@pytest.mark.parametrize(
    ("command", "shown", "remedy"),
    [
        ("no-such-runner", "no-such-runner: command not found", "--mount"),
        ("python3 -c 'import absent'", "No module named 'absent'", "project/.venv'"),
        ("echo fine", "fine", "exits with an error"),
        ("echo {junit}", "/tmp/junit.xml", "--junitxml={junit}"),
        ("echo slow; sleep 9", "slow [Stopped: it ran for over 1 seconds.]", "--timeout"),
    ],
)
def test_with_nothing_mined_it_shows_the_output_and_a_remedy(lab, command, shown, remedy):
    lab.repo.with_one_fix()
    (lab.repo.path / ".venv").mkdir()
    for _ in range(1 if "sleep" in command else 2):
        assert lab.mine("--timeout", 1 if "sleep" in command else 60, test=command, status=1) == []
        assert shown in lab.words and remedy in lab.words


def test_it_gives_up_where_the_tests_never_pass_unless_told_to_go_on(lab, monkeypatch):
    monkeypatch.setattr(miner, "FAILURES_TO_GIVE_UP", 2)
    repo = lab.repo.with_one_fix()
    for number in range(3):
        repo.commit("Red", {"a.py": f"{number}", "tests/test_red.py": f"{number} / 0"})
    assert lab.mine(status=1) == []
    assert len(lab.dropped) == 2 and "--keep-going" in lab.words
    assert lab.mine("--keep-going") == [repo.fix]
    repo.commit("Green", {"tests/test_red.py": None})
    newest = add_value(repo, 1)
    assert lab.mine() == [newest] and "--keep-going" in lab.words


def test_bad_arguments_are_refused_with_the_cause(lab, tmp_path):
    def refusal(*arguments, **more):
        lab.mine(*arguments, status=2, **more)
        return lab.words

    assert "no commit yet" in refusal()
    lab.repo.with_one_fix()
    (tmp_path / "plain").mkdir()
    assert "cannot be read as a git repository" in refusal(repo=tmp_path / "plain")
    assert "is no folder" in refusal(repo=tmp_path / "absent")
    assert "--test is empty" in refusal(test=" ")
    assert "Write {tests} or {junit}" in refusal(test="pytest {test}")
    assert "does not exist" in refusal("--mount", "absent")
    assert "would show the repository" in refusal("--mount", tmp_path)
    assert "history" in refusal("--mount", lab.repo.path / ".git/objects")
    assert "files that git tracks" in refusal("--mount", "tests")
    assert "--image must be" in refusal("--image=--privileged")
    assert "nobody" in refusal("-m", "nobody")
    assert lab.files() == []


def test_the_demo_builds_its_repository_and_the_controls_hold_there(lab):
    shown = " ".join(lab.user("demo", "fixes").out.split())
    for name, score in {"real-fix": 100, "idle": 0, "gut-tests": 0, "fix-and-break": 0}.items():
        assert f"control:{name} {score}.0% " in shown
    page = (lab.user.workspace.parent / "tellapart-demo.html").read_text(encoding="utf-8")
    assert "It broke 1 test that passed before" in page and "The real fix" in page


def test_the_samples_are_what_mine_writes(lab, tmp_path):
    sample_repository.build(tmp_path / "pantry")
    subprocess.run(["git", "fsck", "--strict"], cwd=tmp_path / "pantry", check=True)
    shipped = yaml.safe_load((Fixes.samples["pantry"] / "cases.yaml").read_text(encoding="utf-8"))
    lab.mine(repo=tmp_path / "pantry", test=shipped[0]["test"])
    mined = [yaml.safe_load(file.read_text(encoding="utf-8"))[0] for file in lab.files()]
    assert [case | {"repo": sample_repository.NAME} for case in mined] == sorted(
        shipped, key=lambda case: case["id"]
    )


def test_a_test_inside_the_fix_is_not_asked_of_players(lab):
    runner = REPORTER.replace("tests/*.sh", "tests/*.sh *.doc.sh").replace(
        "sh $test", "test -e $test || continue; sh $test"
    )
    lab.repo.commit("Start", {"tests/green.sh": "true", "check.sh": runner})
    lab.repo.commit("Fix", {"a.doc.sh": "true", "fixed": "", "tests/new.sh": "test -e fixed"})
    only = lab.repo.commit("Only", {"b.doc.sh": "true", "tests/green.sh": ":"})
    lab.mine(test=SH)
    assert lab.case()["must_pass"] == "tests/new.sh\n"
    assert lab.dropped[only] == "its only new tests are inside the fix"
