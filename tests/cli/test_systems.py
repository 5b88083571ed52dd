"""Where Windows and macOS differ from Linux. Some of these can fail only there."""

import pytest

from tellapart.workspace.folder import Workspace


@pytest.mark.parametrize("word", ["$MY_KEY", "%MY_KEY%"])
def test_no_variable_is_expanded_in_an_argument(user, monkeypatch, word):
    monkeypatch.setenv("MY_KEY", "secret")
    assert f"Unknown player {word!r}" in user("run", "decisions", "-m", word).err


def test_a_tilde_that_the_shell_left_is_the_home_folder(user, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert user("task", "~/game").status == 0
    assert (tmp_path / "home/game/TASK.md").is_file()
    assert "holds none of" in user("grade", "~/game").err


def test_cases_are_safe_from_an_output_named_in_other_letter_case(user):
    user.write("tellapart.toml", "")
    outcome = user("report", "--html", user.workspace / "Cases/decisions/mine.yaml")
    assert outcome.status == 2 and "belongs to the workspace" in outcome.err


def test_a_file_of_the_workspace_keeps_its_line_endings(tmp_path):
    Workspace(tmp_path).add_file("reply.txt", "a\r\nb\n")
    assert (tmp_path / "reply.txt").read_bytes() == b"a\r\nb\n"
