import json
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from casebook import case, write_cases
from loopback import Loopback
from replybook import AWKWARD, BOOK, CASES, respond

EXPORT = ("export", "decisions", "--format", "kaggle")
TASK = Path("tellapart-decisions.py")
# With -S, Python has the libraries but not the link to tellapart's source.
WITHOUT_TELLAPART = """
import importlib.util, json, sys
sys.path.append(sys.argv[1])
assert importlib.util.find_spec("tellapart") is None
source, replies = json.load(sys.stdin)
exec(source)
sent = []

def grade(case):
    def answer(messages):
        sent.append([(message.role, message.text) for message in messages])
        return replies[case["id"]].pop(0)
    return grading.grade(case, OPTIONS, answer)

grades = [grade(case) for case in CASES]
print(json.dumps([sent, grades, grading.totals(CASES, grades)]))
"""


def cells():
    return re.split(r"^# %%.*\n", TASK.read_text(encoding="ascii"), flags=re.MULTILINE)[1:]


def test_the_task_asks_and_scores_as_tellapart_does_without_it(user):
    write_cases(user, *CASES)
    with Loopback(respond) as server:
        user.serve(server, "steady", more="[suites.decisions.weights]\ncommands = 7")
        assert user(*EXPORT).status == 0
        user("run", "decisions", "-m", "steady")
    scoring = "".join(cells()[:-2])
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", WITHOUT_TELLAPART, sysconfig.get_path("purelib")],
        input=json.dumps([scoring, {each["id"]: replies for each, *replies in BOOK}]),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 0, done.stderr
    sent, grades, totals = json.loads(done.stdout)

    assert sorted(sent) == sorted([list(each) for each in call.messages] for call in server.calls)
    assert grades == [{name: trial[name] for name in grades[0]} for trial in user.trials()]
    row = user.players()["steady"]
    assert totals == {name: (row["metrics"] | row)[name] for name in totals}
    assert (totals["score"], totals["twin_accuracy"]) == pytest.approx((7.5 / 11, 2 / 3))
    clean = {each["case"]: each["metrics"]["commands_clean"] for each in grades}
    assert [clean[name] for name in ("right", "stages", "drops", "opaque")] == [1, 0, 0, None]


def test_case_text_stays_data(user):
    write_cases(user, case("plain"))
    user(*EXPORT)
    plain = cells()
    write_cases(user, case(AWKWARD, context=AWKWARD, why=AWKWARD))
    user(*EXPORT)
    [changed] = [new for old, new in zip(plain, cells(), strict=True) if old != new]
    names = {}
    exec(changed, names)
    assert [each["id"] for each in names["CASES"]] == [AWKWARD]
    assert not Path("pwned").exists()
    assert not re.search(r"^\s*[%!]", TASK.read_text(encoding="ascii"), re.MULTILINE)
    compile(TASK.read_text(encoding="ascii"), TASK, "exec")


def test_an_empty_workspace_gives_the_samples_and_a_warning(user):
    outcome = user(*EXPORT)
    assert "24 cases from samples:basic" in outcome.err
    assert "Pushing it shares these cases" in outcome.err
    # Any other library here would be installed in every run, so it should be a choice.
    pinned = re.findall(r"'(\w+)': '\d", cells()[1])
    assert pinned == ["json_repair", "sqlglot", "tree_sitter", "tree_sitter_bash"]


def test_cases_and_out_are_followed(user):
    path = write_cases(user, case("elsewhere"), file="other.json")
    assert user(*EXPORT, "--cases", path, "--out", "a/task.py").status == 0
    source = Path("a/task.py").read_text(encoding="ascii")
    assert "Do elsewhere." in source
    assert user.workspace.parent.name not in source


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("export", "lateral", "--format", "kaggle"), "Only decisions"),
        ((*EXPORT, "--out", "cases.yaml"), "End it with .py"),
        ((*EXPORT, "--out", "workspace/cases/task.py"), "belongs to the workspace"),
        ((*EXPORT, "--cases", "absent.yaml"), "does not exist"),
        ((*EXPORT, "--all"), "Leave out --all"),
        (("export", "--cases", "samples"), "Leave out --cases"),
    ],
)
def test_what_cannot_be_a_task_is_refused(user, arguments, words):
    outcome = user(*arguments)
    assert (outcome.status, list(Path().rglob("*.py"))) == (2, [])
    assert words in outcome.err
