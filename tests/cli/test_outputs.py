from pathlib import Path

import pytest
from casebook import PERFECT, case, write_cases

from tellapart.workspace.output_files import atomic_write

TABLE = "player,case,score\na,secret-case,1\nb,secret-case,0\n"


@pytest.fixture
def scores(user):
    path = Path("scores.csv")
    path.write_text(TABLE, encoding="utf-8")
    return path


def test_both_forms_are_written_beside_json(user, scores):
    outcome = user("compare", scores, "--json", "--html", "new/r.html", "--markdown", "r.md")
    assert outcome.json["cases"] == 1 and "private" in outcome.err
    assert "secret-case" in Path("new/r.html").read_text(encoding="utf-8")
    assert Path("r.md").read_text(encoding="utf-8").startswith("## compare")


def test_share_keeps_cases_out_of_a_stored_report(user):
    write_cases(user, case("secret-case"))
    user(*PERFECT)
    assert "secret-case" in user("report", "--html", "-").out
    page = user("report", "--html", "-", "--share").out
    assert "control:perfect" in page and "secret-case" not in page


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--share"], "needs a form"),
        (["--share", "--json", "--html", "r.html"], "cannot go with --share"),
        (["--json", "--markdown", "-"], "already prints"),
        (["--html", "r", "--markdown", "./r"], "both name"),
        (["--html", "r.html", "--markdown", "x/../scores.csv"], "is the input"),
        (["--html", "."], "folder"),
    ],
)
def test_a_refusal_writes_nothing(user, scores, options, words):
    outcome = user("compare", scores, *options)
    assert outcome.status == 2 and words in outcome.err
    assert list(Path().iterdir()) == [scores] and scores.read_text(encoding="utf-8") == TABLE


@pytest.mark.parametrize("command", [["report"], ["demo", "decisions"], ["compare", "scores.csv"]])
@pytest.mark.parametrize("name", ["tellapart.toml", "results.db", "seed", "cases/x/new.yaml"])
def test_no_command_writes_over_a_workspace(user, scores, command, name):
    user.write("tellapart.toml", "# mine\n")
    outcome = user(*command, "--html", user.workspace / name)
    assert outcome.status == 2 and "belongs to the workspace" in outcome.err
    assert (user.workspace / "tellapart.toml").read_text(encoding="utf-8") == "# mine\n"


def test_a_report_does_not_replace_cases_kept_elsewhere(user):
    user(*PERFECT, "--cases", Path(write_cases(user, case("a"))).rename("mine.json"))
    assert "is the input" in user("report", "--markdown", "mine.json").err


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(user, scores):
    with pytest.raises(KeyboardInterrupt), atomic_write(scores) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert list(Path().iterdir()) == [scores] and scores.read_text(encoding="utf-8") == TABLE
