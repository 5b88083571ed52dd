import subprocess
import sys

import pytest
from pydantic import ValidationError

from tellapart.core.errors import InputError
from tellapart.core.players import Price
from tellapart.models import ModelSettings, open_model


def player(name="mine", **settings):
    table = {"model": "m", "base_url": "http://localhost:1/v1"} | settings
    return open_model(name, {"mine": ModelSettings(**table)})


@pytest.mark.parametrize(
    ("name", "model", "effort", "provider"),
    [
        ("mine", "m", None, "localhost:1"),
        ("mine@HIGH", "m", "high", "localhost:1"),
        ("OpenAI:gpt-5@low", "gpt-5", "low", "openai"),
        ("ollama:qwen3:8b", "qwen3:8b", None, "localhost:11434"),
        ("anthropic:claude@20250514", "claude@20250514", None, "anthropic"),
        ("deepseek:deepseek-chat", "deepseek-chat", None, "deepseek"),
    ],
)
def test_names(name, model, effort, provider):
    info = player(name).info
    assert (info.name, info.model, info.effort, info.provider) == (name, model, effort, provider)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("mien", r"Unknown player 'mien'.*\(mine\)"),
        ("nobody:m", "Unknown provider 'nobody'"),
        ("openai:", "provider:model"),
        ("mine@hihg", "unknown effort 'hihg'"),
        ("openai:gpt-4o@low", "does not take the effort low"),
        ("openai:gpt-5@none", "It takes minimal, low, medium, high"),
        ("anthropic:claude-opus-4-6@minimal", "does not take"),
        ("google:gemini-2.0-flash@low", "does not take"),
        ("google:gemini-2.5-pro@none", "does not take"),
        ("google:gemini-3-pro-preview@max", "does not take"),
        ("local:a/b@low", "takes no effort"),
        ("litellm:m", "base_url"),
        ("gateway/openai:gpt-5", "base_url"),
    ],
)
def test_a_bad_name_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        player(name)


def test_an_effort_keeps_the_users_openrouter_routing(ask, hosted):
    ask("openrouter:a/b@low", extra_body={"provider": {"zdr": True}})
    assert hosted.calls[0].body["provider"] == {"zdr": True, "require_parameters": True}


@pytest.mark.parametrize(
    ("change", "is_same_player"),
    [
        ({"price": {"input": 1, "output": 2}, "timeout": 5, "retries": 0}, True),
        ({"concurrency": 2, "api_key_env": "MY_KEY", "provider": "openai"}, True),
        ({"base_url": "http://127.0.0.1:2/v1/"}, True),
        ({"base_url": "http://localhost:1/v1/chat/completions"}, True),
        ({"base_url": "https://example.com/v1"}, False),
        ({"model": "n"}, False),
        ({"effort": "low"}, False),
        ({"temperature": 0}, False),
        ({"max_tokens": 5}, False),
        ({"extra_body": {"seed": 1}}, False),
    ],
)
def test_only_what_can_change_an_answer_makes_a_new_player(change, is_same_player):
    assert (player(**change).info.key == player().info.key) == is_same_player


def test_prices():
    assert player(price={"input": 1, "output": 2}).price == Price(1, 1, 2, "tellapart.toml")
    assert player("openai:gpt-4o").price == Price(2.5, 1.25, 10, "genai-prices openai/gpt-4o")
    assert player(model="gpt-4o").price is None
    assert player("ollama:deepseek-r1").price is None
    assert player("openai:no-such-model").price is None


@pytest.mark.parametrize(
    "table",
    [
        {"api_key": "sk-secret"},
        {"api_key_env": "sk-secret"},
        {"api_key_env": "gsk_secret0123456789abcdefghij"},
        {"extra_body": {"auth": {"api_key": "sk-secret"}}},
        {"base_url": "https://me:secret@example.com/v1"},
        {"base_url": "https://example.com/v1?key=secret"},
        {"base_url": "https://example.com:secret/v1"},
        {"base_url": "localhost:11434"},
        {"provider": "anthropic"},
        {"temprature": 0},
        {"price": {"input": -1, "output": 1}},
        {"timeout": float("inf")},
    ],
)
def test_a_bad_table_is_refused_without_repeating_a_key(table):
    with pytest.raises(ValidationError) as caught:
        ModelSettings(model="m", **table)
    assert "secret" not in str(caught.value)


def test_naming_a_player_imports_no_sdk():
    script = (
        "import sys; from tellapart.models import open_model; open_model('ollama:m@low', {});"
        "print({'pydantic_ai', 'openai', 'httpx2', 'torch'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True, encoding="utf-8").strip()
        == "set()"
    )
