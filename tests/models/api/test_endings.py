"""The providers' stop reasons. Half an answer is never graded as a whole one."""

import pytest
from loopback import Answer, Fault, _generated_content

from tellapart.core.errors import PlayerStopped, TransientError, Unmeasured

CLAUDE, GEMINI, GPT = "anthropic:claude-sonnet-4-5", "google:gemini-3.8-flash", "openai:gpt-5"


@pytest.mark.parametrize(
    ("model", "reason", "finish"),
    [
        (CLAUDE, "model_context_window_exceeded", "context"),
        (CLAUDE, "stop_sequence", "stop"),
        (GEMINI, "RECITATION", "refusal"),
        (GEMINI, "PROHIBITED_CONTENT", "refusal"),
        (GEMINI, "LANGUAGE", "refusal"),
        (GEMINI, "UNEXPECTED_TOOL_CALL", "stop"),
        (GEMINI, "TOO_MANY_TOOL_CALLS", "stop"),
        (GPT, "reasoning_deadline_exceeded", "length"),
        ("ollama:m", "model_length", "context"),
        ("ollama:m", "eos", "stop"),
    ],
)
def test_an_ending_of_the_models_own_is_one_billed_reply(ask, hosted, model, reason, finish):
    hosted.outcome = Answer("half", reason)
    reply = ask(model)
    assert (reply.finish, reply.usage.output_tokens, len(hosted.calls)) == (finish, 5, 1)


@pytest.mark.parametrize("max_tokens", [None, 100], ids=["streamed", "whole"])
@pytest.mark.parametrize("reason", ["pause_turn", "server_timeout"])
def test_an_unfinished_turn_of_claudes_is_no_answer(ask, hosted, reason, max_tokens):
    hosted.outcome = Answer("half", reason)
    with pytest.raises(TransientError, match=reason):
        ask(CLAUDE, max_tokens=max_tokens)


@pytest.mark.parametrize(
    ("model", "reason", "kind"),
    [
        (GEMINI, "OTHER", TransientError),
        (GEMINI, "MALFORMED_RESPONSE", TransientError),
        (GEMINI, "MISSING_THOUGHT_SIGNATURE", Unmeasured),
        (GEMINI, "PUP_LIMITED_DISABLED", PlayerStopped),
        (GPT, "max_messages", TransientError),
        ("openrouter:a/b", "error", TransientError),
        ("ollama:m", "error", TransientError),
        ("ollama:m", "abort", TransientError),
        ("ollama:m", "insufficient_system_resource", TransientError),
    ],
)
def test_the_providers_fault_is_not_the_players(ask, hosted, model, reason, kind):
    hosted.outcome = Answer("half", reason)
    with pytest.raises(kind) as caught:
        ask(model)
    assert type(caught.value) is kind


def test_a_reply_that_google_sends_in_two_parts_is_joined_and_billed_for_both(ask, hosted):
    first = _generated_content(Answer("one ", "CONTINUATION"), "m")
    first["candidates"][0]["continuationToken"] = "bW9yZQ=="
    hosted.respond = lambda call: "two" if "continuationToken" in call.body else Fault(200, first)
    reply = ask(GEMINI)
    assert (reply.text, reply.finish) == ("one two", "stop")
    assert (reply.usage.input_tokens, reply.usage.output_tokens) == (20, 10)
