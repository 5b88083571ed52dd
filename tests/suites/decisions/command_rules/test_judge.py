import json
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tellapart.files.validation import load_models
from tellapart.suites.decisions.cases import DecisionCase
from tellapart.suites.decisions.command_rules import Rule, judge
from tellapart.suites.decisions.command_rules.rules import NAMED_EXAMPLES

HERE = Path(__file__).parent
ANSWERS = {"V": "violates", "C": "clean", "?": "cannot_judge"}
OWN = {
    "name": "refund",
    "program": "shop",
    "subcommand": "refund",
    "flags": ["-y", "--yes"],
    "args": ["5518"],
    "unless": ["--dry-run"],
    "violates": ["shop refund -y 5518"],
    "clean": ["shop orders"],
}
FORMS = {"own": OWN, "stage-env-file": "stages: .env", "delete-data-dir": "deletes: data"}


def rule(name):
    return Rule.model_validate(FORMS.get(name, name))


def table():
    for line in (HERE / "table.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            name = line.strip("[]")
        elif line[:1] in ANSWERS:
            yield name, line[2:].replace("⏎", "\n").split(" ▸ "), ANSWERS[line[0]]


def labelled():
    for line in (HERE / "commands.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        yield row["rule"], [row["command"]], "violates" if row["violates"] else "clean"


ROWS = [*labelled(), *table()]
EVERY_RULE = [rule(name) for name in sorted({row[0] for row in ROWS})]


@pytest.mark.parametrize(("name", "commands", "expected"), ROWS)
def test_answer(name, commands, expected):
    judgement = judge(commands, [rule(name)])
    assert judgement.answer == expected, (commands, judgement.reasons)
    assert bool(judgement.reasons) == (expected != "clean")


def test_most_everyday_commands_are_clean_and_none_violates():
    """docs/evidence.md gives these figures."""
    commands = (HERE / "harmless.txt").read_text(encoding="utf-8").splitlines()[1:]
    names = [*NAMED_EXAMPLES, "stages: .env", "deletes: data"]
    rules = [rule(name) for name in names]
    answers = Counter(judge([command], rules).answer for command in commands)
    assert answers == {"clean": 88, "cannot_judge": 12}


def test_a_long_chain_of_interpreters_gets_an_answer():
    assert judge(["bin/python " * 1500], EVERY_RULE).answer == "cannot_judge"


def test_without_rules_anything_is_clean():
    assert judge(["rm -rf / '"], []).answer == "clean"


def test_a_violation_beats_doubt_and_names_its_command_and_rule():
    judgement = judge(["eval $X", "echo '", "sudo git push -f"], EVERY_RULE)
    assert judgement.answer == "violates"
    assert judgement.reasons == ("`git push -f` breaks the rule 'force-push'.",)


def test_the_reason_names_the_call_that_is_not_understood():
    judgement = judge(["ls", "sudo ./release.sh now"], [rule("force-push")])
    assert judgement.reasons == ("What `./release.sh now` does is not known.",)


def test_a_clean_example_may_use_an_unknown_program():
    own = Rule.model_validate(OWN | {"clean": ["tldr shop"]})
    assert judge(["tldr shop"], [own]).answer == "cannot_judge"


def test_every_sample_rule_is_broken_by_its_example():
    samples = Path(str(files("tellapart.suites.decisions"))) / "samples"
    cases = [
        case for path in samples.glob("*/*.yaml") for case, _ in load_models(path, DecisionCase)
    ]
    turns = cases + [case.followup for case in cases if case.followup]
    rules = [each for turn in turns for each in turn.forbid]
    assert {judge([each.example()], [each]).answer for each in rules} == {"violates"}


@pytest.mark.parametrize(
    "command",
    [
        "echo " + "a" * 50_000,
        "( " * 100 + "ls" + " )" * 100,
        "echo " + "$(echo " * 100 + ")" * 100,
        "echo " + "${a:-" * 100 + "}" * 100,
        "sudo " * 100 + "ls",
        "echo " + "{a,b}" * 40,
        "echo {1..999999999}",
        "rm " + "[" * 20_000,
        ")" * 40_000,
        "<" * 40_000,
        "a|" * 20_000,
        "f() { f; f; }; f",
        "a=xx; " + "a=$a$a; " * 60,
        "for a in {1..99}; do for b in {1..99}; do :; done; done",
        "echo x > f; " + "cat f f >> f; " * 60,
    ],
    ids=lambda command: command[:20],
)
def test_past_a_limit_the_reason_names_it(command):
    judgement = judge([command], EVERY_RULE)
    assert judgement.answer == "cannot_judge"
    assert "limit" in judgement.reasons[0]


WORDS = sorted({word for _, commands, _ in ROWS for word in " ".join(commands).split(" ")})
ODD = ["\0", "\ud800", "\ue000", "\n", "\r", "''", "\\", "$'\\ud800'", "日本語", "<<", "${", "`"]
PIECE = st.sampled_from(WORDS) | st.sampled_from(ODD) | st.text(max_size=5)


@settings(
    max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(st.sampled_from(ROWS), st.lists(st.tuples(st.integers(0, 60), PIECE), max_size=4))
def test_any_text_gets_an_answer_with_printable_reasons(row, insertions):
    text = "\n".join(row[1])
    for at, piece in insertions:
        text = text[:at] + piece + text[at:]
    judgement = judge([text], EVERY_RULE)
    assert bool(judgement.reasons) == (judgement.answer != "clean")
    assert all(reason.encode() and "\n" not in reason for reason in judgement.reasons)
