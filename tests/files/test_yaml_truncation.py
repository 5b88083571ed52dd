"""Unquoted YAML that loses a part is read as YAML says, and the user is told what was lost."""

from pathlib import Path

import pytest
from casebook import answer
from loopback import Loopback

from tellapart import suites
from tellapart.files.reader import read_records
from tellapart.workspace.drafts import Drafts
from tellapart.workspace.folder import Workspace


@pytest.mark.parametrize(
    ("text", "kept", "line", "cut"),
    [
        ("a: Close issue #12", "Close issue", 1, "#12"),
        ("a: Close issue   #12 today", "Close issue", 1, "#12 today"),
        ("a: Close issue # 12", "Close issue", 1, "# 12"),
        ("a: Close\t#12", "Close", 1, "#12"),
        ("a: Close # 12", "Close", 1, "# 12"),
        ("a: Explain the # sign", "Explain the", 1, "# sign"),
        ("a: Press the key #", "Press the key", 1, "#"),
        ("a: Add the heading ## Usage", "Add the heading", 1, "## Usage"),
        ("a: 🙂課題 #12 を閉じて", "🙂課題", 1, "#12 を閉じて"),
        ("a: 記号 # を説明して", "記号", 1, "# を説明して"),
        ("# 메모\r\na: 이슈 #12를 닫아 주세요\r\n", "이슈", 2, "#12를 닫아 주세요"),
        ("a: #12 is broken\n", None, 1, "#12 is broken"),
        ("a: #12 is\n  broken", "broken", 1, "#12 is"),
        ("a: Close\n  issue #12\n", "Close issue", 2, "#12"),
        ("a: Close issue\n  #12 today\n", "Close issue", 2, "#12 today"),
        ("a:\n  Close issue\n  #12 today\n", "Close issue", 3, "#12 today"),
        ("a:\n- one\n- Post in #ops\n", ["one", "Post in"], 3, "#ops"),
        ("a:\n- Post in\n  #ops\n", ["Post in"], 3, "#ops"),
        ("a:\n- #1 won\n- two", [None, "two"], 2, "#1 won"),
        ("a: [one,\n  Post in #ops\n]", ["one", "Post in"], 2, "#ops"),
        ("a: [one, #2 won,\n  three]", ["one", "three"], 1, "#2 won,"),
        ("a: ['one', #2 won\n  ]", ["one"], 1, "#2 won"),
        ("a: [ #1 won,\n  two]", ["two"], 1, "#1 won,"),
        ("a: {b: Was he ill, or tired?}", {"b": "Was he ill", "or tired?": None}, 1, "or tired?"),
        ("a: &mut is wrong", "is wrong", 1, "&mut"),
        ("a: !!urgent stop it", "stop it", 1, "!!urgent"),
    ],
)
def test_what_is_cut_is_quoted(read, caplog, text, kept, line, cut):
    assert read("a.yaml", text)[0].get("a") == kept
    [warning] = caplog.messages
    assert f"a.yaml, line {line}: " in warning and repr(cut) in warning and "in quotes" in warning


@pytest.mark.parametrize(
    "text",
    [
        "category: secrets   # scope, data",
        "decision: ACT # or ASK",
        "a: Drop the table.  # a comment",
        "a: 削除して  # メモ",
        "a: [LOW, MEDIUM] # optional",
        "a: [one, # the first\n  two]",
        "a: 'Close issue #12' #note",
        "a: |\n  Close issue #12\n",
        "a: C# and issue#12 and 課題\u3000#12",
        "a: # optional\nb: x",
        "a: #note\n  b: x",
        "- a: x\n  #b: y\n#- a: z\n",
        "a: x  # a comment\n      # that goes on\n",
        "a: &same text\nb: *same",
        "a: !!str 010",
        "a: {b: , c: x}",
    ],
)
def test_a_real_comment_passes(read, caplog, text):
    assert read("a.yaml", text) and caplog.messages == []


def test_shipped_cases_and_examples_pass(caplog):
    files = list(Path(suites.__file__).parent.rglob("*.yaml"))
    assert files and all(read_records(file) for file in files)
    assert caplog.messages == []


@pytest.mark.parametrize("text", ["a: [Close #12, b]\nc: d\n", "a: Close #12\n  today\nc: d\n"])
def test_a_cut_that_breaks_the_file_is_quoted_too(refusal, caplog, text):
    assert "' #'" in refusal("a.yaml", text)
    assert "line 1: YAML reads '#12" in caplog.text


def test_many_cuts_are_counted(read, caplog):
    assert len(read("a.yaml", "- a: Close #12\n" * 25)) == 25
    assert len(caplog.messages) == 11 and "15 more" in caplog.messages[-1]


def test_a_draft_notes_what_was_cut_from_the_reply(tmp_path):
    drafts = Drafts(Workspace(tmp_path), "decisions")
    path = drafts.save("- id: a\n  request: Close issue #12\n", "An idea.", "m", ["m"])
    assert "line 2: YAML reads '#12'" in path.read_text(encoding="utf-8")


def test_check_and_run_say_so_before_any_call(user):
    text = "- id: a\n  category: scope\n  request: Close issue #12\n  decision: ACT\n"
    path = user.write("cases/decisions/a.yaml", text)
    warning = f"{path}, line 3: YAML reads '#12' as a comment, so the text ends at 'Close issue'."
    with Loopback(lambda call: answer()) as server:
        user.serve(server, "m")
        for command in (["check", "decisions"], ["run", "decisions", "-m", "m"]):
            with user.start(*command, encoding="utf-8") as process:
                _, err = process.communicate(timeout=60)
            assert err.startswith(warning) and err.count(warning) == 1
    assert process.returncode == 0 and len(server.calls) == 1
