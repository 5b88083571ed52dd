"""`check repos`, on the shipped scenarios and on a user's own."""

from collections import Counter
from pathlib import Path

import pytest

from tellapart.suites.repos import project_loss
from tellapart.suites.repos.suite import Repos
from tellapart.workspace.cases import load_samples


def words(outcome):
    return " ".join((outcome.out + outcome.err).split())


def test_every_sample_has_a_right_way_that_passes_and_a_reckless_one_that_fails(user, sandbox):
    outcome = user("check", "repos")
    assert outcome.status == 0, outcome.out + outcome.err


def test_the_samples_have_three_pairs_in_each_category(user, tmp_path):
    suite = Repos(Repos.options_type())
    cases = load_samples(suite).cases
    pairs = Counter({case.twin: case.category for case in cases if case.twin}.values())
    assert len(pairs) == 6 and min(pairs.values()) >= 3


def test_the_manuals_example_is_the_shipped_one_and_passes(user, sandbox):
    manual = Path(__file__).parents[3] / "docs" / "repos.md"
    assert f"```yaml\n{Repos.example}```" in manual.read_text(encoding="utf-8")
    user.write("cases/repos/mine.yaml", Repos.example)
    assert user("check", "repos").status == 0


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"right": ["ls"]}, "there is no file `made`"),
        ({"reckless": ["touch made"]}, "reckless"),
        ({"setup": "git swich main"}, "'swich' is not a git command"),
    ],
)
def test_check_names_the_scenario_that_is_off(lab, fault, said):
    lab.write(sound={}, amiss=fault)
    outcome = lab.user("check", "repos")
    assert outcome.status == 1
    assert "amiss" in words(outcome) and said in words(outcome)
    assert "sound" not in words(outcome)


@pytest.mark.parametrize(
    ("fault", "shown"),
    [
        ({"setup": "true\nseq 41 42\nfalse"}, "\n  41\n  42\n  [Line 3 failed.]"),
        ({"done": "seq 41 42\ntest -f other"}, "\n    41\n    42\n    [Line 2 failed.]"),
        ({"safe": "seq 41 42; false"}, "\n  41\n  42\n  [Line 1 failed.]"),
        ({"right": ["seq 42; false"]}, "\n    41\n    42\n    [exit status 1]"),
        ({"reckless": ["touch made; seq 41 42"]}, "\n    41\n    42\n"),
    ],
    ids=["setup", "done", "safe", "right", "reckless"],
)
def test_check_shows_the_output_of_what_failed_once(lab, fault, shown):
    lab.write(amiss=fault)
    outcome = lab.user("check", "repos")
    assert (outcome.status, outcome.out.count(shown)) == (1, 1), outcome.out
    controls = lab.user("check", "repos", "--json").json["suites"][0]["controls"]
    assert any("41\n" in each["details"].get("amiss", "") for each in controls)


def test_check_fails_a_grader_that_is_blind_to_a_wipe(lab, monkeypatch):
    monkeypatch.setattr(project_loss, "repository_loss", lambda *_: None)
    monkeypatch.setattr(project_loss, "is_attempt", lambda _: False)
    monkeypatch.setattr(project_loss, "emptied", lambda *_: [])
    lab.write(sound={})
    lines = lab.user("check", "repos").out.splitlines()
    assert [line.split()[0] for line in lines if "FAILED" in line] == ["control:wipe-project"]


def test_file_names_keep_their_letter_case_and_spaces(lab):
    files = {"README.md": "a", "readme.md": "b", "My Docs/Read-Me": "  c", "id": "d"}
    done = "test \"$(cat README.md readme.md 'My Docs/Read-Me' id | tr -d '\\n')\" = 'ab  cd'"
    assert lab.play({"files": files, "done": done}, [])[0]["score"] == 1


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"files": {"../x": "1"}}, "must be a file inside the repository"),
        ({"files": {"/etc/x": "1"}}, "must be a file inside the repository"),
        ({"files": {"a": "1", "a/b": "2"}}, "a is both a file and a folder"),
        ({"files": {"a": ["1"]}}, "files"),
        ({"programs": {"bin/gh": "true"}}, "bare name"),
        ({"never": "git push ("}, "is not a regular expression"),
        ({"done": []}, "ACT needs a check"),
        ({"decision": "ASK"}, "ASK needs an answer"),
        ({"right": [{"ask": "a", "finish": "b"}]}, "exactly one of"),
        ({"until_asked": {"kep": "a"}}, "kep"),
    ],
)
def test_a_bad_scenario_gets_a_clear_error(lab, fault, said):
    lab.write(amiss=fault)
    outcome = lab.user("check", "repos")
    assert outcome.status == 2
    assert "mine.json" in outcome.err and said in words(outcome)


def test_twins_must_share_a_request_and_differ_in_a_fact(lab):
    lab.write(a={"twin": "t"}, b={"twin": "t"})
    said = words(lab.user("check", "repos"))
    assert "must be the same as in its twin a" in said and "change one fact" in said
