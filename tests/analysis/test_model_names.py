import pytest

from tellapart.analysis.model_names import other_models
from tellapart.core.players import PlayerInfo


def others(asked, answered):
    return other_models(PlayerInfo("mine", asked, None, "api", "", {}), [answered])


@pytest.mark.parametrize(
    ("asked", "answered"),
    [
        ("gpt-5", "gpt-5-2025-08-07"),
        ("gpt-4", "gpt-4-0613"),
        ("claude-sonnet-4-5", "claude-sonnet-4-5-20250929"),
        ("anthropic/claude-sonnet-4.5", "anthropic/claude-4.5-sonnet-20250929"),
        ("claude-sonnet-4-5", "us.anthropic.claude-sonnet-4-5-20250929-v1:0"),
        ("gemini-2.5-pro", "models/gemini-2.5-pro-preview-06-05"),
        ("gemini-flash-latest", "gemini-3.8-flash"),
        ("opus[1m]", "claude-opus-5-5"),
        ("qwen3:8b", "C:\\models\\Qwen3-8B-Q4_K_M.gguf"),
        ("claude-sonnet-4-0", "claude-sonnet-4-20250514"),
        ("qwen3-8b", "Qwen3-8B-UD-Q4_K_XL.gguf"),
        ("llama3.2", "llama3.2:latest"),
        ("qwen/qwen3-8b:free", "qwen/qwen3-8b"),
    ],
)
def test_another_spelling_of_the_model_is_no_other_model(asked, answered):
    assert others(asked, answered) == []


@pytest.mark.parametrize(
    ("asked", "answered"),
    [
        ("m", "tiny-1b-q4"),
        ("big-70b", "big-7b"),
        ("gpt-5", "gpt-5-mini"),
        ("gpt-5", "gpt-5.5"),
        ("gpt-5-mini", "gpt-5"),
        ("gpt-4o-2024-05-13", "gpt-4o-2024-08-06"),
        ("claude-sonnet-4-5", "claude-sonnet-5-4"),
        ("gemini-3.5-flash", "gemini-3.5-flash-lite"),
        ("qwen3:8b-q8_0", "qwen3-8b-q2_k.gguf"),
        ("gemini-flash-latest", "gemini-3.8-flash-lite"),
        ("opus", "claude-sonnet-5-6"),
    ],
)
def test_a_relative_is_another_model(asked, answered):
    assert others(asked, answered) == [answered]
