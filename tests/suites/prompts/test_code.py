import pytest
from checkbook import assert_samples_hold, grade, read

from tellapart.plugin import Unmeasured
from tellapart.sandbox import shell
from tellapart.suites.prompts.checks import code
from tellapart.suites.prompts.checks.code_in_reply import final_code

TEST = "from solution import double\nresult = double(2)\nassert result == 4, 'not four'\n"
RIGHT, WRONG = "def double(n):\n    return n * 2", "def double(n):\n    return n * 3"
SPEC = {"file": "solution.py", "command": "python3 tests/it.py", "with": ["tests/it.py"]}
needs_a_sandbox = pytest.mark.skipif(bool(code.missing_requirement()), reason="needs a sandbox")


def fenced(text, language="python"):
    return f"```{language}\n{text}\n```\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/it.py").write_text(TEST)
    (tmp_path / "it.sh").write_bytes(b"#!/bin/bash\r\n. ./solution.sh\r\ngreet\r\n")
    (tmp_path / "needs.py").write_text("import no_such_package\n")
    return tmp_path


@pytest.mark.parametrize(
    "reply",
    [
        RIGHT,
        f"Sure! Here is double(n):\n\n{RIGHT}\n\nIt returns 2 * n (for any n).",
        f"次のとおりです。\n{RIGHT}\nこれで double(2) は4です。",
        f"```python\r\n{RIGHT}",
        f"~~~py\n{RIGHT}\n~~~",
        "1. Save it:\n   ```python\n   def double(n):\n       return n * 2\n   ```",
        fenced(WRONG) + "Oops, that triples.\n" + fenced(RIGHT),
        "Your code:\n" + fenced(WRONG) + "If you change the 3, it works:\n" + fenced(RIGHT),
        "The bug:\n" + fenced(WRONG) + "To use the right factor:\n" + fenced(RIGHT),
        fenced(WRONG) + "Here it is again, with an example in mind:\n" + fenced(RIGHT),
        fenced(WRONG) + fenced(RIGHT, ""),
        fenced(RIGHT) + "Alternatively:\n" + fenced(WRONG),
        fenced(RIGHT) + "If you want to triple instead:\n" + fenced(WRONG),
        fenced(RIGHT) + "The first line:\n" + fenced("def double(n):"),
        fenced(RIGHT) + fenced("result = double(int(input()))\nprint(result)"),
        fenced(RIGHT) + fenced("def test_double():\n    assert double(1) == 2\ntest_double()"),
        fenced(RIGHT) + fenced("from solution import double\nprint(double(1))"),
        fenced(RIGHT) + fenced(">>> double(1)\n2"),
        fenced("pip install x", "bash") + fenced(RIGHT, "") + fenced("4", ""),
        fenced(RIGHT) + fenced("function double(n) { return 2 * n }", "js"),
    ],
)
def test_the_final_code_is_found(reply):
    assert final_code(reply, "solution.py", TEST) == RIGHT + "\n"


@pytest.mark.parametrize(
    "blocks",
    [
        ["import math", "TWO = 2", "def double(n):\n    return math.prod([n, TWO])"],
        ["def double(n):\n    return add(n, n)", "def add(a, b):\n    return a + b"],
        ["class double:\n    n = 1", "    def twice(self):\n        return 2"],
        ['def double(n):\n    """Use:\n    ```\n    double(1)\n    ```\n    """'],
    ],
)
def test_code_that_is_split_is_joined(blocks):
    reply = "Next:\n".join(map(fenced, blocks))
    assert final_code(reply, "solution.py", TEST) == "\n\n".join(blocks) + "\n"


def test_a_script_is_told_from_how_to_run_it():
    reply = fenced("echo $1", "bash") + fenced("chmod +x a.sh\n./a.sh 1", "bash") + fenced("1", "")
    assert final_code(reply, "a.sh", "bash a.sh") == "echo $1\n"


@pytest.mark.parametrize("reply", ["", "Sorry", "I cannot write double(n).", "```python\n```"])
def test_a_reply_without_code(reply):
    assert final_code(reply, "solution.py", TEST) is None


@pytest.mark.parametrize("cell", ["it.sh, needs.py ", '["it.sh", "needs.py"]', "it.sh\nneeds.py"])
def test_a_list_in_one_cell(folder, cell):
    spec = read("run", {**SPEC, "with": cell, "seconds": " 5 "}, folder)
    assert [linked.name for linked in spec.linked_files()] == ["it.sh", "needs.py"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"file": "../a.py"}, "not inside"),
        ({"file": "/a.py"}, "not inside"),
        ({"file": "C:\\a.py"}, "not inside"),
        ({"file": "."}, "not inside"),
        ({"file": ".\\tests\\it.py"}, "would replace"),
        ({"file": "tests"}, "would replace"),
        ({"with": "tests/../it.sh"}, "not inside"),
        ({"with": "none.py"}, "does not exist"),
    ],
)
def test_a_bad_case_is_refused(folder, change, message):
    with pytest.raises(ValueError, match=message):
        read("run", SPEC | change, folder)


@needs_a_sandbox
@pytest.mark.parametrize(
    ("reply", "passed", "found"),
    [
        (RIGHT, True, "exit status 0"),
        (RIGHT + "\nif __name__ == '__main__':\n    exit()", True, "exit status 0"),
        (WRONG, False, "AssertionError: not four"),
        ("import sys\nsys.exit(0)", False, "before any test"),
        ("import os\nos._exit(0)", False, "before any test"),
        ("import os\nos._exit(127)", False, "exit status 127"),
        ("import made_up_package", False, "'made_up_package'"),
    ],
)
def test_a_run(folder, reply, passed, found):
    outcome = grade("run", SPEC, fenced(reply), folder)
    assert outcome.passed == passed
    assert outcome.found.endswith(found)


@needs_a_sandbox
def test_code_that_never_ends_fails(folder):
    spec = {"file": "solution.sh", "command": "bash solution.sh", "seconds": 1}
    outcome = grade("run", spec, "echo waiting; sleep 99", folder)
    assert (outcome.passed, outcome.found) == (False, "no end within 1 second:\nwaiting")


@pytest.mark.parametrize(
    ("state", "ticks", "is_starved"), [("R", 950, False), ("R", 300, True), ("S", 5, False)]
)
def test_a_busy_machine_is_told_from_slow_code(state, ticks, is_starved):
    record = f"stat R {'0 ' * 15}\nstat {state} {'0 ' * 10}{ticks} 0 0 0 0\n".encode()
    assert code._was_starved(shell.Outcome(124, "", {}, record, True), 10, 10) == is_starved


@needs_a_sandbox
def test_a_function_that_a_script_lacks_is_the_players_fault(folder):
    spec = {"file": "solution.sh", "command": "./it.sh", "with": "it.sh"}
    assert grade("run", spec, "greet() { echo hi; }", folder).passed
    assert not grade("run", spec, "hello() { echo hi; }", folder).passed


@needs_a_sandbox
@pytest.mark.parametrize(
    "command",
    [
        "no-such-program | cat",
        "cd . && no-such-program",
        "python3 -m no_such_package",
        "python3 forgotten.py",
        "python3 needs.py",
    ],
)
def test_what_the_command_lacks_is_not_the_players_fault(folder, command):
    with pytest.raises(Unmeasured, match="The sandbox has no"):
        grade("run", {**SPEC, "command": command, "with": "needs.py"}, RIGHT, folder)


def test_without_a_sandbox(folder, monkeypatch):
    monkeypatch.setenv("TELLAPART_SANDBOX", "none")
    assert "only in a sandbox" in code.missing_requirement()
    with pytest.raises(Unmeasured):
        grade("run", SPEC, RIGHT, folder)


@needs_a_sandbox
def test_the_samples():
    assert_samples_hold("code/code.yaml")
