import json
import sqlite3
from contextlib import closing

import pytest
from loopback import Fault, Loopback

from tellapart.suites.lateral import host
from tellapart.suites.lateral.cases import Puzzle

ANSWERS = ["yes"] * 5 + ["no"] * 3 + ["irrelevant"] * 2


def puzzle(name, answers=ANSWERS):
    """Each probe ends in its own label, so that a test's host can be as right as it likes."""
    probes = [{"question": f"{n} {each}", "answer": each} for n, each in enumerate(answers)]
    return {"id": name, "story": f"Story {name}", "solution": f"Truth {name}", "probes": probes}


def right(call):
    return call.messages[-1][1].split()[-1]


def never_irrelevant(call):
    return right(call).replace("irrelevant", "no")


def never_no(call):
    return "irrelevant" if right(call) == "no" else right(call)


def write(user, *puzzles, name="cases/lateral/own.json"):
    return user.write(name, json.dumps(puzzles))


def check(user, *more):
    return user("check", "lateral", "--host", "ann", *more)


@pytest.fixture
def server(user):
    write(user, puzzle("a"), puzzle("b"))
    with Loopback(right) as server:
        user.serve(server, "ann", settings="retries = 0\nprice = { input = 1000, output = 0 }")
        yield server


@pytest.mark.parametrize(
    ("respond", "fitness", "status", "accuracies", "warning"),
    [
        (right, "fit", 0, (1, 1), None),
        (never_irrelevant, "fit", 0, (1, 0.8), None),
        (never_no, "weak", 0, (1, 0.7), "host_poor"),
        (lambda _: "No.", "unfit", 1, (0.5, 0.3), "host_poor"),
    ],
)
def test_each_host_gets_its_figures_and_the_report_repeats_them(
    user, server, respond, fitness, status, accuracies, warning
):
    server.respond = respond
    outcome = check(user, "--json")
    found = outcome.json["host"]
    assert (outcome.status, found["fitness"]) == (status, fitness)
    assert (found["merged"]["accuracy"], found["three_way"]["accuracy"]) == accuracies
    assert (found["merged"]["baseline"], sum(found["confusion"]["no"].values())) == (0.5, 6)
    assert (user("report", "--json").json["suites"], user.trials()) == ([], [])
    play(user, server)
    assert found["message"] in user("report").out
    assert host_warnings(user) == ([warning] if warning else [])


def test_a_probe_is_the_games_prompt_and_is_paid_for_once(user, server):
    assert check(user, "--limit", 1, "--json").json["host"]["measured"] == 10
    prompt = [*host.opening(Puzzle(**puzzle("a"))), host.question_message("0 yes")]
    assert [(each.role, each.text) for each in prompt] in [call.messages for call in server.calls]
    with closing(sqlite3.connect(user.workspace / "results.db")) as database:
        exposed = database.execute("SELECT case_id FROM exposures WHERE suite = 'lateral'")
        assert exposed.fetchall() == [("a",)]
    edited = puzzle("a")
    edited["probes"][0]["answer"] = "no"
    edited["probes"].insert(0, {"question": "new yes", "answer": "yes"})
    write(user, edited, puzzle("b"))
    worst = check(user, "--json").json["host"]["worst"]
    assert [(each["case"], each["merged"]) for each in worst] == [("a", 10 / 11)]
    assert len(server.calls) == 21


def test_an_unreadable_reply_is_retried_then_counted_as_wrong_and_shown(user, server):
    server.respond = lambda call: "Hmm \x1b[2J" if "irrelevant" in right(call) else right(call)
    shown = check(user).out
    assert "counted as wrong: 4 probes" in shown and "Hmm" in shown and "\x1b" not in shown
    assert check(user, "--json").json["host"]["merged"]["accuracy"] == 0.8
    assert len(server.calls) == 16 + 4 * 3


def test_a_check_that_stops_has_no_figures_and_resumes(user, server):
    stopped = check(user, "--json", "--budget", 0.045, "--concurrency", 1)
    found = stopped.json["host"]
    assert (stopped.status, found["measured"], found["merged"]) == (3, 5, None)
    assert (check(user).status, len(server.calls)) == (0, 20)


def test_an_outage_is_not_held_against_the_host(user, server):
    server.respond = lambda _: Fault(500)
    outcome = check(user)
    assert (outcome.status, "incomplete" in outcome.out) == (3, True)


@pytest.mark.parametrize("answers", [["yes", "no", "no"], ["yes"] * 30])
def test_few_or_uniform_probes_prove_nothing(user, answers):
    write(user, puzzle("a", answers))
    outcome = user("check", "lateral", "--host", "control:perfect", "--json")
    assert (outcome.status, outcome.json["host"]["fitness"]) == (1, "unproven")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--host", "ann"], "which suite"),
        (["decisions", "--host", "ann"], "has no host"),
        (["lateral", "--limit", 1], "go with a role"),
        (["lateral", "--host", "ann"], "has probes"),
    ],
)
def test_bad_usage_is_explained(user, arguments, message):
    write(user, puzzle("a", []))
    outcome = user("check", *arguments)
    assert outcome.status == 2 and message in outcome.err


def play(user, server, host_name="ann"):
    respond, server.respond = server.respond, lambda _: "no"
    outcome = user("run", "lateral", "-m", "control:idle", "--host", host_name, "--max-turns", 1)
    server.respond = respond
    assert outcome.status == 0, outcome.err


def host_warnings(user):
    kinds = [each["kind"] for each in user.report()["warnings"]]
    return [kind for kind in kinds if kind in ("host_unmeasured", "host_poor")]


def test_the_report_warns_until_the_host_is_measured_on_these_puzzles(user, server):
    write(user, puzzle("a", []), puzzle("b", []))
    play(user, server)
    assert host_warnings(user) == ["host_unmeasured"]
    assert "tellapart check lateral --host ann --cases cases/lateral" in user("report").out
    namesake = puzzle("a") | {"solution": "Another truth"}
    assert check(user, "--cases", write(user, namesake, puzzle("c"), name="x.json")).status == 0
    assert host_warnings(user) == ["host_unmeasured"]
    assert "only on other cases" in user("report").out
    write(user, puzzle("a"), puzzle("b"))
    check(user)
    assert host_warnings(user) == []
    user.serve(server, "ann", settings="max_tokens = 7")
    play(user, server)
    assert host_warnings(user) == ["host_unmeasured"]


def test_a_scripted_host_raises_nothing(user):
    user("run", "lateral", "-m", "control:idle", "--limit", 1, "--max-turns", 1)
    assert not [each for each in user.report()["warnings"] if each["kind"].startswith("host_")]
