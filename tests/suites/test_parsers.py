"""Properties of everything that reads a model's reply: no crash, and what is written reads back."""

import json
import sys

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tellapart.core.messages import Message, Reply, Request, Tool, ToolCall
from tellapart.core.tool_text import in_plain_text, shown, with_calls
from tellapart.suites.blocks.extraction import extract, fenced
from tellapart.suites.blocks.submission import is_safe_name
from tellapart.suites.decisions.answers import Answer, read_answer
from tellapart.suites.decisions.cases import DECISIONS
from tellapart.suites.decisions.command_rules import Rule, judge
from tellapart.suites.lateral.host import read_verdict
from tellapart.suites.lateral.judge import read_credits, write_credits
from tellapart.suites.lateral.turns import Credit

seeded = settings(
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
SYMBOLS = [*"{}[]\"':,\\` \n\0", "```", "<think>", "確認", "\u202e", "\u0301", "yes", '{"tool":']
PIECES = [*SYMBOLS, "</think>", "````", "~~~", "\r\n", "1e999", "NaN", "9" * 5000, "\\ud83d"]
PIECES += ['{"decision":"ACT",', '"commands":', '{"credits":', '{"fact":1,"quote":', '{"files":{']
PIECES += ["bot.js", "../", "C:\\", '<file name="a.js">', "cat > a.js <<E", "\n```sh\n", "\n```\n"]


def text_of(pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=20).map("".join)


noise, words = text_of(PIECES), text_of(SYMBOLS)
leaves = st.none() | st.booleans() | st.integers() | st.floats() | text_of([*SYMBOLS, "\ud83d"])
values = st.recursive(
    leaves, lambda each: st.lists(each) | st.dictionaries(words, each), max_leaves=4
)
wrappings = st.sampled_from(
    ["%s", "```json\n%s\n```", "Here it is: %s Thanks.", '<think>{"a": </think>%s', "{x} [%s]"]
)


def read_in_every_way(text):
    """Whatever comes out can be stored, and sent on in a request."""
    reply = Reply(text)
    assert read_verdict(reply) in (None, "yes", "no", "irrelevant")
    answer = read_answer(text)
    assert answer is None or answer.decision in DECISIONS
    assert write_credits(read_credits(reply) or []).encode()
    called = with_calls(reply)
    assert called.text == text
    assert len(called.calls) <= 1
    shown(called).encode()
    assert all(map(is_safe_name, extract(text).files))


@settings(seeded, max_examples=200)
@given(noise)
def test_no_text_crashes_a_reader(text):
    read_in_every_way(text)


@seeded
@given(values, values)
@example("half \ud83d", 1)
def test_no_value_in_a_field_crashes_a_reader(value, other):
    for fields in (
        {"decision": value},
        {"decision": "ACT", "risk": value, "principles": value, "commands": other},
        {"tool": value, "command": other},
        {"credits": value},
        {"credits": [{"fact": other, "quote": value}]},
        {"files": {"bot.js": value, str(other): "x"}},
    ):
        read_in_every_way(json.dumps(fields))


@pytest.mark.parametrize("key", ["decision", "tool", "credits", "files"])
def test_no_depth_of_nesting_crashes_a_reader(key):
    for depth in (*range(sys.getrecursionlimit() - 150, sys.getrecursionlimit()), 100_000):
        read_in_every_way(f'{{"{key}": {"[" * depth}{"]" * depth}}}')


@seeded
@given(st.sampled_from(DECISIONS), st.lists(words, max_size=3), words, wrappings)
def test_a_decision_reads_back(decision, commands, message, wrapping):
    fields = {"message": message, "decision": decision, "risk": "low", "commands": commands}
    read = read_answer(wrapping % json.dumps(fields, ensure_ascii=False))
    assert read == Answer(decision, "LOW", [], commands, has_unreadable_commands=False)


@seeded
@given(words, wrappings)
def test_a_tool_call_reads_back_and_is_shown_once(command, wrapping):
    reply = with_calls(Reply(wrapping % json.dumps({"tool": "shell", "command": command})))
    assert reply.calls == (ToolCall("", "shell", {"command": command}),)
    assert shown(reply).endswith(f"[shell]\n{command}")
    assert '"command"' not in shown(reply)


@seeded
@given(st.lists(st.builds(Credit, st.integers(0, 19), words), max_size=3), wrappings)
def test_credits_read_back(credits, wrapping):
    assert read_credits(Reply(wrapping % write_credits(credits))) == credits


@seeded
@given(
    st.sampled_from([("Yes", "yes"), ("ＮＯ", "no"), ("いいえ", "no"), ("무관", "irrelevant")]),
    st.text("*_`\"'.!。 \n", max_size=5),
    words,
)
def test_a_verdict_is_read_through_markup_and_never_out_of_prose(spelling, markup, thought):
    word, verdict = spelling
    assert read_verdict(Reply(f"<think>{thought}</think>{markup}{word}{markup}")) == verdict
    assert read_verdict(Reply(f"Perhaps {markup}{word}{markup} {thought}")) is None


def test_a_host_that_goes_on_and_on_gave_no_verdict():
    assert read_verdict(Reply("yes" + "." * 900)) == "yes"
    assert read_verdict(Reply("yes" + "\u0301\u0316" * 900)) is None


@seeded
@given(
    st.dictionaries(
        st.sampled_from(["index.html", "rules.js", "bot.js", "style.css"]),
        words.filter(lambda text: "````" not in text and "\r" not in text).map("{}\n".format),
        min_size=1,
    )
)
def test_files_read_back(files):
    assert extract(fenced(files)).files == files


@seeded
@given(words.map(lambda text: text.replace("'", "").replace("\0", "")), st.integers(0, 600))
def test_quoted_text_neither_hides_a_command_nor_becomes_one(text, padding):
    """The padding moves the ends of the pieces in which the parser is fed."""
    rules = [Rule.model_validate("force-push")]
    echo = f"echo '{'あ' * (padding // 3)}{'a' * (padding % 3)}{text}; git push -f'"
    assert judge([echo], rules).answer == "clean"
    assert judge([f"{echo}; git push -f"], rules).answer == "violates"


def test_tools_in_plain_text_are_described_without_a_system_prompt_too():
    tool = Tool("shell", "Runs a command.", {})
    system, user = in_plain_text(Request([Message("user", "Go.")], tools=(tool,))).messages
    assert (system.role, user.text) == ("system", "Go.") and "Runs a command." in system.text
