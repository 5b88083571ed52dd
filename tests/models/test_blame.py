"""A player is blamed only on proof, whichever way it is reached."""

import json
import sys

import pytest
from loopback import Answer, Fault, _response
from serverfaults import SERVER_FAULTS, error, reply, too_long

from tellapart.core.errors import PlayerStopped, TransientError, Unmeasured, WastedCall

NOT_THE_PLAYERS = (Unmeasured, TransientError)
REFUSED_REQUESTS = {name: each for name, each in SERVER_FAULTS.items() if each.status >= 400}


def program(words):
    return [sys.executable, "-IS", "-c", f"raise SystemExit({words!r})"]


@pytest.mark.parametrize("name", SERVER_FAULTS)
@pytest.mark.parametrize("route", ["own server", "openai-chat:m", "openrouter:a/b"])
def test_no_server_fault_is_a_reply(ask, hosted, route, name):
    hosted.outcome = SERVER_FAULTS[name]
    with pytest.raises(NOT_THE_PLAYERS):
        ask(base_url=hosted.url) if route == "own server" else ask(route)


@pytest.mark.parametrize("name", REFUSED_REQUESTS)
@pytest.mark.parametrize("provider", ["openai-responses", "anthropic", "google"])
def test_the_status_outranks_the_words_in_every_format(ask, server, provider, name):
    server.outcome = REFUSED_REQUESTS[name]
    with pytest.raises(NOT_THE_PLAYERS):
        ask(base_url=server.url, provider=provider)


@pytest.mark.parametrize("name", REFUSED_REQUESTS)
def test_the_same_table_judges_a_program(ask, name):
    fault = REFUSED_REQUESTS[name]
    with pytest.raises(NOT_THE_PLAYERS):
        ask(command=program(f"API Error: {fault.status} {json.dumps(fault.body)}"))


@pytest.mark.parametrize(
    ("words", "finish"),
    [
        ("Prompt is too long: 500 tokens > 403 tokens", "context"),
        ("Codex ran out of room in the model's context window.", "context"),
        ("Error 400: your prompt was flagged", "refusal"),
        ("API Error: this request appears to violate our Usage Policy", "refusal"),
    ],
)
def test_a_programs_proof_counts(ask, words, finish):
    assert ask(command=program(words)).finish == finish


@pytest.mark.parametrize(
    "words",
    [
        '{"error":{"code":500,"message":"context length exceeded"}}',
        "status:500 context_length_exceeded",
        '{"error":{"code":403,"message":"blocked by content policy"}}',
        "AttributeError: 'Choice' object has no attribute 'content_filter_results'",
        "INFO maximum context length: 8192\nConnectionRefusedError",
    ],
)
def test_a_programs_crash_is_no_proof(ask, words):
    with pytest.raises(NOT_THE_PLAYERS):
        ask(command=program(words))


@pytest.mark.parametrize("value", [".env", "v1", "data"])
def test_a_short_value_that_only_looks_secret_changes_no_answer(ask, monkeypatch, value):
    monkeypatch.setenv("CONFIG_KEY", value)
    echo = [sys.executable, "-IS", "-c", f"print('git add {value}')"]
    assert ask(command=echo).text.strip() == f"git add {value}"


def test_a_program_that_prints_nothing_gave_no_reply(ask):
    with pytest.raises(TransientError, match="no answer"):
        ask(command=program(0))


def test_a_prompt_that_is_too_long_alone_is_the_players_whatever_max_tokens(ask, server):
    server.outcome = too_long(
        4096, "you requested 100 output tokens and your prompt contains at least 4097 input tokens"
    )
    assert ask(base_url=server.url, max_tokens=100).finish == "context"


def test_under_max_tokens_a_bare_overflow_is_no_proof(ask, server):
    server.outcome = error(400, "Too many", code="context_length_exceeded")
    with pytest.raises(Unmeasured, match="Lower this player's max_tokens"):
        ask(base_url=server.url, max_tokens=100)


@pytest.mark.parametrize(
    ("outcome", "finish"),
    [
        (reply("half", "max_tokens"), "length"),
        (reply(None, "length", message={"reasoning_content": "Hm"}), "length"),
        (reply("yes", None), "stop"),
        (reply("yes", "END_TURN", error=None), "stop"),
        (reply(""), "stop"),
    ],
)
def test_an_ending_of_the_models_own_stays_its_own(ask, server, outcome, finish):
    server.outcome = outcome
    assert ask(base_url=server.url).finish == finish


@pytest.mark.parametrize("code", ["bio_policy", "invalid_prompt"])
def test_a_failed_response_is_a_broken_reply(ask, hosted, code):
    failed = {"status": "failed", "error": {"code": code, "message": "No."}}
    hosted.outcome = Fault(200, _response(Answer("yes"), "m") | failed)
    with pytest.raises(NOT_THE_PLAYERS):
        ask("openai:gpt-6.1-sol")


def test_commentary_is_never_the_answer(ask, hosted):
    draft, final = (_response(Answer(text), "m") for text in ("ACT, maybe. ", "ASK"))
    commentary = draft["output"][0] | {"phase": "commentary"}
    answer = final["output"][0] | {"phase": "final_answer"}
    hosted.outcome = Fault(200, final | {"output": [commentary, answer]})
    assert ask("openai:gpt-6.1-sol").text == "ASK"
    hosted.outcome = Fault(200, final | {"output": [commentary]})
    with pytest.raises(WastedCall, match="reasoning and no answer"):
        ask("openai:gpt-6.1-sol")


@pytest.mark.parametrize(
    ("outcome", "kind"),
    [
        (Fault(402, {"error": {"message": "Add credits"}}, {"Retry-After": "3"}), TransientError),
        (error(402, "No.", metadata={"reason": "in_flight_budget_exhausted"}), TransientError),
        (error(402, "Insufficient credits"), PlayerStopped),
    ],
)
def test_only_a_passing_402_is_waited_for(ask, hosted, outcome, kind):
    hosted.outcome = outcome
    with pytest.raises(kind):
        ask("openrouter:a/b")


@pytest.mark.parametrize("key", ["sk-1234", "hunter", "k3y"])
def test_a_short_key_is_in_no_error_or_reply(ask, server, monkeypatch, key):
    monkeypatch.setenv("MY_KEY", key)
    server.outcome = error(401, f"Bad key {key}.")
    for settings in (
        {"base_url": server.url, "api_key_env": "MY_KEY"},
        {"command": program(f"401: Bad key {key}.")},
    ):
        with pytest.raises(PlayerStopped, match=r"Bad key \[key\]\."):
            ask(**settings)
    server.outcome = error(401, rf"Bad Bearer%20{key} in\n{key}")
    with pytest.raises(PlayerStopped, match=r"%20\[key\] in\\n\[key\]"):
        ask(base_url=server.url, api_key_env="MY_KEY")
    server.outcome = f"You sent Bearer {key}"
    assert ask(base_url=server.url, api_key_env="MY_KEY").text == "You sent Bearer [key]"


def test_a_key_that_is_a_word_changes_no_answer(ask, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", "no")
    server.outcome = "no"
    assert ask(base_url=server.url, api_key_env="MY_KEY").text == "no"
