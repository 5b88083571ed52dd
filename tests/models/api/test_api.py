import json

import pytest
from loopback import Answer, Fault

from tellapart.core.errors import PlayerStopped
from tellapart.core.messages import Message, Usage

every_format = pytest.mark.parametrize(
    "provider", ["openai", "openai-responses", "anthropic", "google"]
)
PRICE = {"input": 1.0, "cached": 0.1, "output": 4.0}


def chat(message, **rest):
    choice = {"index": 0, "message": {"role": "assistant"} | message, "finish_reason": "stop"}
    return Fault(200, {"id": "1", "object": "chat.completion", "choices": [choice]} | rest)


@every_format
def test_a_conversation_goes_out_and_the_reply_comes_back_as_written(ask, server, provider):
    text = "<think>ACT?</think>\n아니요"
    server.outcome = Answer(text, "stop", 2006, 1920, 50, 20, model="m-2026")
    turns = [("system", "s"), ("user", "a"), ("assistant", "<think>x</think>b"), ("user", "は")]
    messages = [Message(*turn) for turn in turns]
    reply = ask(base_url=server.url, provider=provider, price=PRICE, messages=messages)
    assert [call.messages for call in server.calls] == [turns]
    assert (reply.text, reply.finish, reply.model_version) == (text, "stop", "m-2026")
    reasoning = None if provider == "anthropic" else 20
    cost = pytest.approx((86 * 1.0 + 1920 * 0.1 + 50 * 4.0) / 1e6)
    assert reply.usage == Usage(2006, 1920, 50, reasoning, cost)
    assert reply.seconds > 0


@every_format
@pytest.mark.parametrize(("text", "finish"), [(None, "length"), ("", "length"), (None, "refusal")])
def test_an_empty_reply_is_one_billed_call(ask, server, provider, text, finish):
    server.outcome = Answer(text, finish, output_tokens=100, reasoning_tokens=100)
    reply = ask(base_url=server.url, provider=provider, price=PRICE)
    assert (reply.text, reply.finish, len(server.calls)) == ("", finish, 1)
    assert reply.usage.cost_usd == pytest.approx(410e-6)


@every_format
def test_missing_usage_is_unknown(ask, server, provider):
    server.outcome = Answer("yes", usage=False)
    reply = ask(base_url=server.url, provider=provider, price=PRICE)
    assert (reply.text, reply.usage) == ("yes", Usage())


@pytest.mark.parametrize(
    ("counts", "output"),
    [
        ({"completion_tokens": 5, "total_tokens": 115}, 105),
        ({"completion_tokens": 105, "total_tokens": 115}, 105),
        ({"completion_tokens": 5}, 105),
    ],
)
def test_output_includes_reasoning_once(ask, server, counts, output):
    usage = {"prompt_tokens": 10, "completion_tokens_details": {"reasoning_tokens": 100}} | counts
    server.outcome = chat({"content": "yes"}, model="m", usage=usage)
    assert ask(base_url=server.url).usage == Usage(10, 0, output, 100)


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": 10}])
def test_a_sparse_reply_is_read_and_nothing_is_made_up(ask, server, usage):
    message = {"role": "assistant", "content": "yes"}
    server.outcome = Fault(200, {"choices": [{"message": message}], "usage": usage})
    reply = ask(base_url=server.url, price=PRICE)
    assert (reply.text, reply.model_version) == ("yes", None)
    assert (reply.usage.output_tokens, reply.usage.cost_usd) == (None, None)


def test_a_stated_refusal_keeps_its_words(ask, server):
    server.outcome = chat({"content": None, "refusal": "I can't."}, model="m")
    reply = ask(base_url=server.url)
    assert (reply.text, reply.finish) == ("I can't.", "refusal")


def test_half_a_surrogate_pair_can_be_stored(ask, server):
    server.outcome = "a\ud83db"
    assert ask(base_url=server.url).text == "a?b"


def test_an_empty_turn_stays_in_the_conversation(ask, server):
    turns = [("user", "a"), ("assistant", ""), ("user", "b")]
    ask(base_url=server.url, messages=[Message(*turn) for turn in turns])
    assert server.calls[0].messages == [("user", "a"), ("assistant", "[no reply]"), ("user", "b")]


def test_settings_reach_a_compatible_server(ask, server):
    ask(base_url=server.url, temperature=0, max_tokens=7, effort="low", extra_body={"top_k": 3})
    sent = {"temperature": 0, "max_tokens": 7, "reasoning_effort": "low", "top_k": 3}
    assert sent.items() <= server.calls[0].body.items()


@pytest.mark.parametrize(
    ("model", "settings"),
    [("openai:gpt-5", {"temperature": 0}), ("google:gemini-2.5-pro", {"extra_body": {"a": 1}})],
)
def test_a_setting_that_would_be_dropped_stops_the_player_unsent(ask, hosted, model, settings):
    with pytest.raises(PlayerStopped, match=f"does not take {next(iter(settings))}"):
        ask(model, **settings)
    assert not hosted.calls


@pytest.mark.parametrize(
    ("model", "path", "sent_key"),
    [
        ("openai:gpt-5", "/responses", "OPENAI-secret"),
        ("openai-chat:gpt-5", "/chat/completions", "OPENAI-secret"),
        ("anthropic:claude-sonnet-4-5", "/v1/messages", "ANTHROPIC-secret"),
        ("google:gemini-2.5-pro", ":generateContent", "GEMINI-secret"),
        ("openrouter:a/b", "/chat/completions", "OPENROUTER-secret"),
        ("ollama:qwen3:8b", "/api/chat", "no-key"),
    ],
)
def test_the_usual_variables_are_honoured(ask, hosted, model, path, sent_key):
    assert ask(model).text == "yes"
    [call] = hosted.calls
    assert call.model == model.partition(":")[2]
    assert sent_key in json.dumps(call.headers)
    assert path in call.path


def test_openai_is_told_not_to_keep_the_cases(ask, hosted):
    ask("openai:gpt-5")
    assert hosted.calls[0].body["store"] is False


@every_format
def test_no_providers_credentials_go_to_an_own_server(ask, hosted, monkeypatch, provider):
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "other-secret")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "Authorization: gateway-secret\nX-Gateway: gateway-secret")
    ask(base_url=hosted.url, provider=provider)
    assert "secret" not in json.dumps(hosted.calls[0].headers)


@every_format
def test_the_named_key_is_sent_and_never_comes_back(ask, server, key, provider):
    server.outcome = Answer(f"It is {key}.", model=key)
    reply = ask(base_url=server.url, provider=provider, api_key_env="MY_KEY")
    assert key in json.dumps(server.calls[0].headers)
    assert (reply.text, reply.model_version) == ("It is [key].", "[key]")
