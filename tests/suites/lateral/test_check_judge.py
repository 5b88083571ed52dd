import csv
import json
import re
import shutil
from pathlib import Path

import pytest
from loopback import Fault, Loopback

from tellapart.suites.lateral.judge_calibration import JudgeCalibration
from tellapart.suites.lateral.rules import rule_violation
from tellapart.suites.lateral.suite import Lateral
from tellapart.workspace.cases import load_samples

FACTS = ["He had hiccups.", "The fright cured him."]
LABELS = [[]] * 5 + [[1], [1], [2], [2], [1, 2]]
PLAY = ("run", "lateral", "-m", "solver", "--host", "host", "--max-turns", 1)


def puzzle(name, labels=LABELS, **changes):
    """Each probe ends in its own label, so that a test's judge can be as right as it likes."""
    probes = [
        {"question": f"Story {'x' * n} {each}", "answer": "yes", "establishes": each}
        for n, each in enumerate(labels)
    ]
    fields = {"story": f"Story {name}", "solution": "Truth", "facts": FACTS, "probes": probes}
    return {"id": name, **fields, **changes}


def crediting(choose, quote="Story"):
    def respond(call):
        if "key_facts" not in call.messages[0][1]:
            return "Story  []" if call.model == "solver" else "yes"
        due = [int(each) for each in re.findall(r"\d", call.messages[-1][1])]
        return json.dumps({"credits": [{"fact": n, "quote": quote} for n in choose(due)]})

    return respond


RIGHT = crediting(lambda due: due)


def write(user, *puzzles):
    user.write("cases/lateral/own.json", json.dumps(puzzles))


def check(user, *more, judge="ann"):
    return user("check", "lateral", "--judge", judge, *more)


def figures(found):
    errors = found["errors"]
    rates = (errors[kind]["rate"] for kind in ("undue_credit", "missed_credit"))
    return (found["fitness"], found["agreement"]["accuracy"], *rates)


def remarks(user):
    report = user.report()
    every = [(part, each["kind"]) for part in ("warnings", "notes") for each in report[part]]
    return [each for each in every if each[1].startswith("judge_")]


@pytest.fixture
def server(user):
    write(user, puzzle("a"))
    with Loopback(RIGHT) as server:
        prices = "retries = 0\nprice = { input = 1000, output = 0 }"
        user.serve(server, "ann", "solver", "host", settings=prices)
        yield server


@pytest.mark.parametrize(
    ("respond", "expected", "remark"),
    [
        (RIGHT, ("fit", 1, 0, 0), ("notes", "judge_measured")),
        (crediting(lambda _: [1, 2]), ("unfit", 0.1, 1, 0), ("warnings", "judge_poor")),
        (crediting(lambda due: due, "Invented"), ("unfit", 0.5, 0, 1), ("warnings", "judge_poor")),
    ],
)
def test_each_judge_gets_its_figures_and_the_report_repeats_them(
    user, server, respond, expected, remark
):
    server.respond = respond
    outcome = check(user, "--json")
    found = outcome.json["judge"]
    assert (figures(found), outcome.status) == (expected, int(expected[0] != "fit"))
    assert len(found["wrong"]) == round(10 * (1 - expected[1]))
    user(*PLAY, "--judge", "ann")
    assert remarks(user) == [remark]
    assert found["message"] in user("report", "--json").out


@pytest.mark.parametrize(
    ("wrong", "fitness", "missed"), [([1, 2], "weak", 0.2), ([2], "unfit", 0.4)]
)
def test_high_agreement_does_not_hide_missed_credit(user, server, wrong, fitness, missed):
    write(user, puzzle("a", [[]] * 10 + LABELS))
    server.respond = crediting(lambda due: [] if due == wrong else due)
    found = check(user, "--json").json["judge"]
    assert figures(found) == (fitness, 1 - missed / 4, 0, missed)
    first = found["wrong"][0]
    assert (first["case"], first["answered"], first["errors"]) == ("a", "none", ["missed_credit"])
    assert first["asked"] in check(user).out


@pytest.mark.parametrize("labels", [[[], [1], [2], [1, 2]], [[]] * 10, [[1, 2]] * 10])
def test_few_or_uniform_probes_prove_nothing(user, labels):
    write(user, puzzle("a", labels))
    outcome = check(user, judge="control:perfect")
    assert outcome.status == 1 and "not shown to be a fit judge" in outcome.out


def test_a_probe_is_the_games_call_and_is_paid_for_once(user, server):
    user(*PLAY, "--judge", "ann")
    assert remarks(user) == [("notes", "judge_unmeasured")]
    [in_game] = [call.body for call in server.calls if call.model == "ann"]
    server.calls.clear()
    write(user, puzzle("a"), puzzle("b"))
    stopped = check(user, "--json", "--budget", 0.045, "--concurrency", 1)
    found = stopped.json["judge"]
    assert (stopped.status, found["measured"], found["agreement"]) == (3, 5, None)
    assert check(user, "--limit", 1, "--json").json["judge"]["measured"] == 10
    edited = puzzle("renamed", story="Story a")
    edited["probes"][0]["establishes"] = [2]
    write(user, edited)
    [wrong] = check(user, "--json").json["judge"]["wrong"]
    assert (wrong["case"], wrong["expected"], len(server.calls)) == ("renamed", "2", 10)
    assert in_game in [call.body for call in server.calls]


def test_an_unreadable_judge_is_unmeasured_and_is_asked_again(user, server):
    server.respond = lambda call: "Hmm" if "[1, 2]" in call.messages[-1][1] else RIGHT(call)
    outcome = check(user)
    assert (outcome.status, len(server.calls)) == (3, 9 + 3) and "Hmm" in outcome.out
    server.respond = RIGHT
    assert (check(user).status, len(server.calls)) == (0, 13)


def test_a_puzzle_that_gains_facts_is_another_puzzle_to_its_judge(user, server):
    write(user, puzzle("a", [[], [1]] * 4, facts=[]))
    check(user, judge="host")
    user(*PLAY)
    assert remarks(user) == [("notes", "judge_measured")]
    write(user, puzzle("a"))
    user(*PLAY)
    assert remarks(user) == [("notes", "judge_unmeasured")]


def test_labelling_probes_costs_nothing_that_is_stored(user):
    shutil.copytree(Path(__file__).parents[2] / "store/formats/2/workspace", user.workspace)
    [path] = (user.workspace / "cases/lateral").iterdir()
    puzzles = json.loads(path.read_text(encoding="utf-8"))
    with Loopback(lambda _: "no") as server:
        settings = (user.workspace / "tellapart.toml").read_text(encoding="utf-8")
        user.write("tellapart.toml", re.sub(r"http://127\.0\.0\.1:\d+", server.url, settings))
        scores = [trial["score"] for trial in user.trials("lateral")]
        for label in ({}, {"establishes": []}):
            puzzles[0]["probes"] = [{"question": "Was it wet?", "answer": "no", **label}]
            path.write_text(json.dumps(puzzles), encoding="utf-8")
            assert user("check", "lateral", "--host", "host", "--json").json["host"]["measured"]
            assert [trial["score"] for trial in user.trials("lateral")] == scores
            server.respond = lambda _: Fault(401)
        assert (user("run", "lateral", "-m", "solver").status, len(server.calls)) == (0, 1)


@pytest.mark.parametrize("suffix", ["yaml", "csv"])
def test_facts_are_named_by_number_or_text_in_any_format(user, suffix):
    labels = ["[]", "2", "[1, 2]", "he had Hiccups", "[２, He had hiccups.]", '"1, 2"']
    probes = [
        f"{{question: Story {'x' * n}, answer: yes, establishes: {each}}}"
        for n, each in enumerate(labels, 1)
    ]
    cell = f"[{', '.join(probes)}, {{question: Unlabelled, answer: yes}}]"
    row = {"id": "a", "story": "Story", "solution": "Truth", "facts": json.dumps(FACTS)}
    row["probes"] = cell
    text = "".join(f"  {name}: {value}\n" for name, value in row.items())
    path = user.write(f"cases/lateral/own.{suffix}", f"-{text[1:]}")
    if suffix == "csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([row, row.values()])
    found = check(user, "--json", judge="control:never-credit").json["judge"]
    assert found["planned"] == 6
    assert [each["expected"] for each in found["wrong"]] == ["2", "1, 2", "1", "1, 2", "1, 2"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"establishes": [3]}, "(item 1).establishes: there is no fact 3. The puzzle has 2 facts"),
        ({"establishes": 0}, "no fact 0"),
        ({"establishes": ["He sneezed."]}, "no fact 'He sneezed.'"),
        ({"establishes": True}, "by its number or its text"),
        ({"establishes": [1], "answer": "no"}, "only after a yes"),
        ({}, "has probes to measure a judge"),
    ],
)
def test_a_bad_label_is_explained(user, fields, message):
    write(user, puzzle("a", probes=[{"question": "Was it?", "answer": "yes", **fields}]))
    outcome = check(user, judge="control:perfect")
    assert outcome.status == 2 and message in outcome.err


@pytest.mark.parametrize(
    ("control", "expected"),
    [
        ("perfect", ("fit", 1, 0, 0)),
        ("always-credit", ("unfit", 0.06, 1, 0)),
        ("never-credit", ("unfit", 0.54, 0, 1)),
    ],
)
def test_the_controls_on_the_samples(user, control, expected):
    assert figures(check(user, "--json", judge=f"control:{control}").json["judge"]) == expected


def test_the_samples_probes_are_legal_turns_and_only_for_those_puzzles():
    calibration = JudgeCalibration(JudgeCalibration.options_type())
    for sample in load_samples(Lateral(Lateral.options_type())).cases:
        probes = list(calibration.probes(sample))
        assert len(probes) == 5
        assert not any(rule_violation(probe.question, sample) for probe in probes)
        assert not list(calibration.probes(sample.model_copy(update={"facts": FACTS})))


def test_a_judge_that_is_never_readable_is_named_and_stopped(user, server):
    server.respond = lambda _: "Hmm."
    done = check(user, "--concurrency", 1)
    said = " ".join((done.out + done.err).split())
    assert (done.status, len(server.calls)) == (3, 15)
    assert "The judge's reply was unreadable" in said and "player's" not in said
