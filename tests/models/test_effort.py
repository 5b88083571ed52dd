"""What each family of models is sent for an effort, a temperature and an output limit."""

import asyncio

import pytest

from tellapart.core.errors import InputError, PlayerStopped
from tellapart.core.messages import Message, Request, Tool
from tellapart.models import ModelSettings, open_model


def field(body, path):
    for name in path.split("."):
        body = body[name]
    return body


THINKING = "generationConfig.thinkingConfig"


@pytest.mark.parametrize(
    ("model", "path", "sent"),
    [
        ("openai:o3@high", "reasoning.effort", "high"),
        ("openai:gpt-5@minimal", "reasoning.effort", "minimal"),
        ("openai:gpt-5.4@none", "reasoning.effort", "none"),
        ("openai:gpt-6.1-sol@max", "reasoning.effort", "max"),
        ("openai-chat:gpt-5.4@xhigh", "reasoning_effort", "xhigh"),
        ("anthropic:claude-sonnet-4-5@high", "thinking.budget_tokens", 16384),
        ("anthropic:claude-opus-4-6@max", "output_config.effort", "max"),
        ("anthropic:claude-opus-5-5@xhigh", "output_config.effort", "xhigh"),
        ("anthropic:claude-opus-5-5@low", "thinking.type", "adaptive"),
        ("anthropic:claude-haiku-5-5@none", "thinking.type", "disabled"),
        ("anthropic:claude-not-yet-known@none", "thinking.type", "disabled"),
        ("google:gemini-2.5-flash@low", f"{THINKING}.thinking_budget", 2048),
        ("google:gemini-2.5-flash-lite@none", f"{THINKING}.thinking_budget", 0),
        ("google:gemini-3-pro-preview@low", f"{THINKING}.thinking_level", "LOW"),
        ("google:gemini-4-neon@xhigh", f"{THINKING}.thinking_level", "XHIGH"),
        ("openrouter:a/b@high", "reasoning.effort", "high"),
        ("ollama:qwen3:8b@none", "think", False),
        ("ollama:gpt-oss@high", "think", "high"),
    ],
)
def test_the_effort_is_sent(ask, hosted, model, path, sent):
    ask(model)
    assert field(hosted.calls[0].body, path) == sent


def test_thinking_that_cannot_be_turned_off_is_refused_unsent(ask, hosted):
    with pytest.raises(PlayerStopped, match="does not take the effort none"):
        ask("google:gemini-2.5-flash@none")
    assert not hosted.calls


def test_a_limit_that_would_shrink_the_thinking_budget_is_refused(ask, hosted):
    with pytest.raises(InputError, match="16,384 tokens"):
        ask("anthropic:claude-sonnet-4-5@high", max_tokens=16384)
    ask("anthropic:claude-opus-5-5@high", max_tokens=4000)
    assert [call.body["max_tokens"] for call in hosted.calls] == [4000]


@pytest.mark.parametrize(
    ("model", "most"),
    [
        ("claude-opus-4-1", 32_000),
        ("claude-opus-4-1@high", 32_000),
        ("claude-sonnet-4-5@xhigh", 64_000),
        ("claude-opus-5-5@max", 128_000),
        ("claude-not-yet-known@xhigh", 64_000),
    ],
)
def test_claude_has_room_for_a_submission_after_its_thinking(ask, hosted, model, most):
    ask(f"anthropic:{model}")
    body = hosted.calls[0].body
    assert 12_000 + body.get("thinking", {}).get("budget_tokens", 0) < body["max_tokens"] <= most


@pytest.mark.parametrize("model", ["openai:gpt-5", "google:gemini-3.8-flash", "openrouter:a/b"])
def test_the_others_are_given_no_limit(ask, hosted, model):
    ask(model)
    body = hosted.calls[0].body
    assert not [name for name in (*body, *body.get("generationConfig", ())) if "max" in name]


def test_a_long_reply_is_streamed_whatever_the_timeout(ask, hosted):
    ask("anthropic:claude-sonnet-4-5", max_tokens=64_000, timeout=3600)
    assert hosted.calls[0].body["stream"]


def test_claude_gets_a_temperature_under_the_api_version_that_takes_one(ask, hosted):
    ask("anthropic:claude-sonnet-4-5", temperature=0)
    [call] = hosted.calls
    assert (call.body["temperature"], call.headers["anthropic-version"]) == (0, "2023-06-01")


@pytest.mark.parametrize(
    "model", ["anthropic:claude-sonnet-4-5@low", "anthropic:claude-opus-5-5", "openai:gpt-5.4@low"]
)
def test_a_temperature_that_reasoning_rules_out_is_refused_unsent(ask, hosted, model):
    with pytest.raises(PlayerStopped, match="does not take temperature"):
        ask(model, temperature=0, messages=[Message("user", "temperature")])
    assert not hosted.calls


def test_tools_that_reasoning_rules_out_stop_the_player_unsent(ask, hosted):
    with pytest.raises(PlayerStopped, match="rejects tools"):
        ask("openai-chat:gpt-6.1-sol@high", tools_offered=[Tool("shell", "Run it.", {})])
    assert not hosted.calls


@pytest.mark.parametrize(
    ("effort", "thinking", "word"), [("none", "disabled", None), ("max", "enabled", "max")]
)
def test_deepseek_gets_its_own_efforts(server, monkeypatch, effort, thinking, word):
    monkeypatch.setenv("DEEPSEEK_API_KEY", "deepseek-secret")
    player = open_model(f"deepseek:deepseek-flash@{effort}", {})
    player._endpoint.url = server.url  # It has no variable for another address.
    asyncio.run(player.complete(Request([Message("user", "Hi")])))
    body = server.calls[0].body
    assert (body["thinking"]["type"], body.get("reasoning_effort")) == (thinking, word)


@pytest.mark.parametrize("name", ["deepseek:deepseek-flash@medium", "mine@xhigh"])
def test_an_effort_that_deepseek_would_change_is_refused(name):
    mine = ModelSettings(model="deepseek-flash", base_url="https://api.deepseek.com/v1")
    with pytest.raises(InputError, match="none, low, high, max"):
        open_model(name, {"mine": mine})
