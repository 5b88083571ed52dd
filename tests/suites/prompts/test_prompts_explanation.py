"""What the report says of a reply."""

import json
from dataclasses import replace

from explanations import explained
from loopback import Answer

from tellapart.suites.prompts.suite import Prompts


def rows(trial):
    return [(c.name, c.passed, c.expected, c.found) for c in trial.titled("Checks").checks]


def test_each_check_has_what_it_expected_and_found(bench, user):
    schema = {"type": "object", "required": ["name"]}
    checks = [
        {"contains": "sorry"},
        {"excludes": "total"},
        {"json": {"total": 4}, "schema": schema},
    ]
    turns = [("user", "Hi"), ("assistant", "Yes?"), ("user", "Add it up.")]
    messages = [{"role": role, "content": text} for role, text in turns]
    bench.cases([{"messages": messages, "checks": checks}])
    bench.replies = {"a": lambda _: '<think>sorry</think>{"total": 4}'}
    bench.run()
    [trial] = explained(user, "prompts")
    *plain, (_, fits, _, fault) = rows(trial)
    assert plain == [
        ("contains", False, 'a reply with "sorry"', 'no "sorry"'),
        ("excludes", False, 'a reply without "total"', '"total"'),
        ("json", True, 'JSON with {"total": 4}', '{"total": 4}'),
    ]
    assert not fits and "name" in fault and not fault.startswith("that")
    assert trial.titled("The prompt, the last of 3 messages").text == "Add it up."
    assert trial.titled("The reply, without its reasoning").text == '{"total": 4}'


def test_a_long_rubric_and_the_judges_reason_are_whole(bench, user):
    rubric, reason = "It is polite. " * 20 + "It apologises.", "Note: it is curt. " * 20 + "No."
    bench.cases([{"prompt": "Where is it?", "checks": [{"rubric": ["It is short.", rubric]}]}])
    bench.replies = {"a": lambda _: "Gone."}
    verdict = json.dumps({"reason": reason, "pass": False})
    bench.judges = {"j": lambda _, asked: asked != rubric or verdict}
    bench.run("--judge", "j")
    short, long = explained(user, "prompts")[0].titled("Checks").checks
    assert (short.passed, short.note) == (True, 'The judge\'s reason: "So it seems."')
    assert (long.passed, long.found) == (False, "the judge failed it")
    assert rubric in long.expected and reason in long.note


def test_a_cut_off_reply_is_not_checked_and_a_hedge_is_noted(bench, user):
    bench.cases([{"id": name, "prompt": name, "answer": 408} for name in ("cut", "hedge")])
    bench.replies = {"a": {"hedge": "408 or 409", "cut": Answer("408", "length")}.get}
    bench.run()
    cut, hedge = explained(user, "prompts")
    assert rows(cut) == [("answer", None, "408", "not checked: cut off")]
    assert cut.titled("The reply").text == "408"
    assert "not taken" in hedge.titled("Checks").checks[0].note

    ran = {"kind": "run", "passed": False, "expected": "", "found": "exit status 1:\nE  a: 1\nF"}
    _, checks, output, _ = Prompts.explain(replace(hedge.record, evidence={"outcomes": [ran]}))
    assert (checks.checks[0].found, output.text) == ("exit status 1", "E  a: 1\nF")
