"""examples/quiz, which is written with the first released names, and broken copies of it."""

import re
import tomllib
from pathlib import Path

import pytest
from casebook import PERFECT, case, write_cases
from loopback import Answer, Fault, Loopback

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples/quiz"
MODULE = (EXAMPLE / "tellapart_quiz.py").read_text(encoding="utf-8")
PROJECT = (EXAMPLE / "pyproject.toml").read_text(encoding="utf-8")
RUN = ("run", "quiz", "-m", "wise", "-m", "dull")


@pytest.fixture
def install(install_suite):
    def install(source=MODULE, package="tellapart-quiz", name="quiz"):
        target = tomllib.loads(PROJECT)["project"]["entry-points"]["tellapart.suites"]["quiz"]
        return install_suite(name, target, source, package)

    return install


def write_sums(user, count, wrong_by=0):
    rows = "".join(f"sum{n};What is {n} + 1?;{n + 1 + wrong_by}\n" for n in range(count))
    user.write("cases/quiz/sums.csv", f"ID;Question;Answer\n{rows}")


def add_up(call):
    number = int(re.search(r"\d+", call.messages[-1][1])[0])
    return f"<think>0?</think> {number + 1}." if call.model == "wise" else "0"


@pytest.fixture
def server(user, install):
    install()
    write_sums(user, 12)
    with Loopback(add_up) as server:
        settings = "retries = 0\nprice = { input = 1000, output = 2000 }"
        user.serve(server, "wise", "dull", settings=settings)
        yield server


def test_it_gets_resume_cost_verdicts_and_reports(user, server):
    server.respond = lambda call: Fault(500) if " 7 " in call.messages[-1][1] else add_up(call)
    assert user(*RUN).status == 3
    server.respond = add_up
    server.calls.clear()
    assert (user(*RUN).status, len(server.calls)) == (0, 2)

    wise, dull = user.players().values()
    assert (wise["score"], dull["score"]) == (1, 0)
    assert wise["usage"]["cost_usd"] == pytest.approx(12 * (10 * 1000 + 5 * 2000) / 1e6)
    assert [(v["a"], v["verdict"]) for v in user.report()["verdicts"]] == [("wise", "better")]
    assert user("report", "--html", "quiz.html").status == 0
    page = Path("quiz.html").read_text(encoding="utf-8")
    assert "Right answers" in page and "What is 7 + 1?" in page
    assert len(user("export", "quiz", "--format", "csv").out.splitlines()) == 1 + 24
    assert "The answer is 8." in user("show", "quiz", "sum7", "-m", "dull").out


def test_only_a_new_prompt_is_paid_for_again(user, server, install):
    def rerun():
        server.calls.clear()
        assert user("run", "quiz", "-m", "wise").status == 0
        return len(server.calls), user.players()["wise"]["score"]

    assert rerun() == (12, 1)
    write_sums(user, 12, wrong_by=1)
    assert rerun() == (0, 0)
    lenient = MODULE.replace('"grader": 1', '"grader": 2').replace("float(is_right)", "0.5")
    install(lenient)
    assert rerun() == (0, 0.5)
    install(lenient.replace("as few words", "as few letters"))
    assert rerun() == (12, 0.5)


def test_a_reply_that_is_cut_off_fails(user, server):
    server.respond = lambda call: Answer("1", finish="length")
    user("run", "quiz", "-m", "wise", "--limit", 1)
    assert [(trial["status"], trial["score"]) for trial in user.trials()] == [("failed", 0)]


def test_results_outlive_the_package(user, server, install):
    user(*RUN, "--limit", 2)
    (install() / "entry_points.txt").unlink()
    assert user.players("quiz")["wise"]["score"] == 1
    assert "There is no suite named" in user(*RUN).err


@pytest.mark.parametrize(("grade", "status"), [("float(is_right)", 0), ("1.0", 1), ("0.0", 1)])
def test_check_passes_only_a_grader_that_works(user, install, grade, status):
    install(MODULE.replace("float(is_right)", grade))
    assert user("check", "quiz", "--cases", EXAMPLE / "questions.csv").status == status


def test_init_writes_its_example_and_demo_needs_no_samples(user, install):
    install()
    demo = user("demo", "quiz")
    assert (demo.status, user("init").status) == (0, 0) and "no sample cases" in demo.err
    example = user.workspace / "cases/quiz/example.yaml"
    example.write_text(
        re.sub(r"(?m)^# (?!yaml)", "", example.read_text(encoding="utf-8")), encoding="utf-8"
    )
    assert user("check", "quiz", "--json").json["suites"][0]["cases"] == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("import unicodedata", "import absent", "'absent' (.*tellapart_quiz.py, line 3)"),
        ("import unicodedata", "def (", "SyntaxError.*line 3"),
        ("import unicodedata", "raise SystemExit(0)", "SystemExit"),
        ("class Quiz", "class Exam", "no attribute 'Quiz'"),
        ("(plugin.Suite[Question])", "", "not a subclass of tellapart.plugin.Suite"),
        ("def score", "def grade", "does not define score"),
        (
            "def conditions",
            "def generate_cases(self, n=3): ...\n    def conditions",
            "another name",
        ),
        ("case_type = Question", "case_type = Question; command_line = ''", "another name"),
        ("card =", "cards =", "needs a score_spec"),
        ("case_type = Question", "case_type = dict", "needs a case_type"),
        ("    async def play", "    def play(self): ...\n    async def old", "async def"),
    ],
)
def test_a_broken_suite_names_its_fault(user, install, old, new, cause):
    install(MODULE.replace(old, new))
    outcome = user(*RUN)
    message = " ".join(outcome.err.split())
    assert outcome.status == 2 and "uninstall tellapart-quiz" in message
    assert re.search(cause.replace("(", r"\(").replace(")", r"\)"), message)


def test_a_broken_suite_leaves_the_others_alone(user, install, caplog):
    install("import absent")
    user.write("tellapart.toml", "[suites.quiz]\n")
    assert user("init").status == 0 and "quiz" in caplog.text
    for command in ((*PERFECT, "--limit", 1), ("report",), ("export",), ("check", "decisions")):
        assert user(*command).status == 0


@pytest.mark.parametrize("own", ["card", "score_spec"])
@pytest.mark.parametrize("inherited", ["card", "score_spec"])
def test_a_subclass_sets_its_scale_under_either_name(user, server, install, own, inherited):
    child = f"class Quiz(Quiz):\n    {own} = plugin.Card('Errors', higher_is_better=False)\n"
    install(MODULE.replace("card =", f"{inherited} =") + child)
    assert "dull is better than wise" in user(*RUN).out


def test_a_name_belongs_to_one_suite(user, install):
    install(package="usurper", name="decisions")
    assert user(*PERFECT, "--limit", 1).status == 0
    install(package="one")
    install(package="two")
    assert "one and two each have a suite named quiz" in user(*RUN).err


@pytest.mark.parametrize("source", [MODULE, "import absent"], ids=["without cases", "broken"])
def test_commands_on_all_suites_go_on_without_it(user, install, monkeypatch, source):
    install(source)
    for action in ("check", "demo"):
        monkeypatch.setattr(
            f"tellapart.actions.{action}.suite_names", lambda: ["quiz", "decisions"]
        )
    write_cases(user, case("a"), case("b", "ASK"))
    checked = user("check", "--json")
    assert [each["suite"] for each in checked.json["suites"]] == ["decisions"]
    assert (checked.status, "quiz" in checked.err, user("demo").status) == (0, True, 0)


def test_a_score_out_of_bounds_is_refused_and_not_stored(user, server, install):
    install(MODULE.replace("float(is_right)", "7"))
    outcome = user(*RUN, "--limit", 1)
    assert outcome.status == 2 and "bounds" in outcome.err
    assert user("report").status == 0
