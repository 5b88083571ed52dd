"""A machine without Deno, such as Windows on ARM, or without Playwright."""

import os
import shlex
import sys
from pathlib import Path

import pytest
import yaml
from loopback import Loopback
from user import Outcome

from tellapart.sandbox.runtimes import find_deno
from tellapart.suites.blocks.programs import source

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a #! line")


@pytest.fixture
def without(user, tmp_path):
    """Runs a command where a package cannot be imported, and PATH holds only the folder `bin`."""
    user.write("../submission/rules.js", source("rules.js"))

    def without(package, *arguments):
        user.write(f"../absent/{package}.py", "raise ImportError('It is not installed.')")
        places = [str(tmp_path / "absent"), *filter(None, [os.environ.get("PYTHONPATH")])]
        env = {"PYTHONPATH": os.pathsep.join(places), "PATH": str(tmp_path / "bin")}
        with user.start(*arguments, env=env, encoding="utf-8") as process:
            out, err = process.communicate(timeout=200)
        assert "Traceback" not in err
        return Outcome(process.returncode, out, err)

    return without


def put_on_path(user, script):
    user.write("../bin/deno", f"#!/bin/sh\n{script}\n").chmod(0o755)


@pytest.mark.parametrize(("package", "remedy"), [("deno", "on PATH"), ("playwright", "pip")])
@pytest.mark.parametrize(
    "command",
    [
        ["run", "blocks", "-m", "m"],
        ["check", "blocks"],
        ["demo", "blocks"],
        ["grade", "submission"],
    ],
    ids=lambda command: command[0],
)
def test_a_command_says_what_is_lacking_before_any_call(user, without, package, remedy, command):
    with Loopback(None) as server:
        user.serve(server, "m")
        outcome = without(package, *command)
    assert (outcome.status, server.calls) == (2, [])
    assert package.title() in outcome.err and remedy in outcome.err


@pytest.mark.parametrize(
    ("package", "lacking"), [("deno", ["blocks", "blocks6", "deno"]), ("playwright", ["blocks"])]
)
def test_doctor_says_what_is_lacking(without, package, lacking):
    outcome = without(package, "doctor", "--json")
    found = {each["name"]: each for each in outcome.json["checks"]}
    assert outcome.status == 0 and found["decisions"]["status"] == "ready"
    for name in lacking:
        assert found[name]["status"] == "missing" and package.title() in found[name]["detail"]


def test_the_demo_plays_the_other_suites(without):
    outcome = without("deno", "demo")
    assert outcome.status == 0 and "Leaving out the suite blocks6. Submitted" in outcome.err
    assert "lateral" in Path("tellapart-demo.html").read_text(encoding="utf-8")


def test_pyyaml_without_its_parser_is_named(user, monkeypatch):
    monkeypatch.setattr(yaml, "__with_libyaml__", False)
    outcome = user("check", "decisions")
    assert outcome.status == 2 and "without libyaml" in outcome.err


@posix_only
def test_a_deno_on_path_serves_even_behind_a_launcher(user, without):
    put_on_path(user, f'{shlex.quote(find_deno())} "$@"')
    outcome = without("deno", "grade", "submission", "--levels", "2", "--json")
    assert outcome.json["levels"]["2"]["score"] == 100


@posix_only
@pytest.mark.parametrize("script", ["""echo '["1.46.3", "/bin/deno"]'""", "exit 1", "echo 7"])
def test_a_deno_on_path_that_will_not_do_is_named(user, without, script):
    put_on_path(user, script)
    outcome = without("deno", "check", "blocks6")
    assert outcome.status == 2 and "bin/deno is too old or does not start" in outcome.err
