import shlex
import subprocess
import sys

import pytest
from casebook import PERFECT, case, write_cases

RUN = "run decisions -m control:perfect"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "Commands:"),
        ("runn", "runn"),
        ("run decisions", "--model"),
        ("run decision -m x", "one of: prompts, decisions"),
        ("run decisions -m x", "Unknown player"),
        ("run decisions -m control:x", "control:perfect"),
        (f"{RUN} --limit 0", "--limit"),
        (f"{RUN} --repeats 99999999999999999999", "at most"),
        (f"{RUN} --budget nan", "--budget"),
        (f"{RUN} --cases ''", "--cases is empty"),
        (f"{RUN} --cases ~nobody-here.yaml", "does not exist"),
        (f"{RUN} --cases samples:easy", "samples:basic"),
        ("check --cases x", "which suite"),
        ("report nothing", "no suite named"),
        ("report --workspace workspace/cases/decisions/mine.json", "is a file"),
        ("show decisions", "tellapart run"),
        ("rescore decisions", "tellapart run"),
        ("forget decisions -m x", "no player 'x'"),
        ("export --format xml", "jsonl"),
        ("export --out .", "Name a file"),
    ],
)
def test_bad_usage_ends_with_status_2_and_its_cause(user, line, cause):
    write_cases(user, case("a"))
    outcome = user(*shlex.split(line))
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_usage_lines_show_what_to_type(user):
    assert user("show", "-h").out.startswith("Usage: tellapart show SUITE [CASE] [OPTIONS]\n")
    assert user("run", "-h").out.startswith("Usage: tellapart run SUITE [OPTIONS]\n")


def test_version(user):
    assert user("--version").out.startswith("tellapart 0.")


def test_help_loads_no_heavy_library():
    code = "import sys, tellapart.cli; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], text=True, encoding="utf-8"
    ).split()
    assert not {"numpy", "scipy", "pydantic_ai", "sqlglot", "torch"} & set(loaded)


def test_results_go_to_stdout_and_the_rest_to_stderr(user):
    write_cases(user, case("a"))
    outcome = user(*PERFECT)
    assert outcome.status == 0
    assert "Rank" in outcome.out and "Rank" not in outcome.err
    assert "This run" in outcome.err and "This run" not in outcome.out


def test_a_reader_that_leaves_early_causes_no_complaint(user):
    with user.start("--version", env={"PYTHONUNBUFFERED": ""}) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_demo_needs_no_workspace_and_says_that_its_players_are_not_models(user):
    outcome = user("demo", "decisions")
    assert outcome.status == 0 and "Pick: scripted:large@high" in outcome.out
    assert "not models" in outcome.err
    page = user.workspace.with_name("tellapart-demo.html")
    assert page.name in outcome.err and "control:perfect" in page.read_text(encoding="utf-8")
    assert not user.workspace.exists()
