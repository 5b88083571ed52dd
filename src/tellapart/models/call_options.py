"""The pydantic-ai settings of a call, where a provider's or the library's default would mislead."""

from typing import Any

from tellapart.core.keys import fingerprint
from tellapart.core.messages import Json, Request
from tellapart.models.effort import thinking_budget
from tellapart.models.endpoint import Endpoint
from tellapart.models.settings import ModelSettings

_ANSWER_TOKENS = 15_000
"""Room for a whole program after the reasoning."""
_LEAST_CLAUDE_LIMIT = 32_000
"""Every Claude from 4 on can write this much."""
_OWN_SERVER_LIMIT = 16_384


def player_options(endpoint: Endpoint, settings: ModelSettings, profile: Any) -> Json:
    # The runner retries, where it is seen and counted.
    options = settings.sampling | {"max_retries": 0}
    if endpoint.prefix in ("openai", "openai-responses"):
        # The Responses API keeps conversations unless told not to.
        options["openai_store"] = False
    if endpoint.provider == "anthropic":
        options = _output_limit(endpoint, settings, profile) | options
        if {"temperature", "top_p", "top_k"} & {*options, *settings.extra_body}:
            # Later versions of the API take none of these, from any model.
            options["extra_headers"] = {"anthropic-version": "2023-06-01"}
    return options


def _output_limit(endpoint: Endpoint, settings: ModelSettings, profile: Any) -> Json:
    """Anthropic needs one. Not knowing the model's, pydantic-ai leaves as few as 4,096 tokens."""
    if profile.get("anthropic_max_output_tokens") or settings.model.startswith("claude-3"):
        return {}
    least = _OWN_SERVER_LIMIT if endpoint.is_own_server else _LEAST_CLAUDE_LIMIT
    return {"max_tokens": max(least, thinking_budget(profile, settings.effort) + _ANSWER_TOKENS)}


def cache_options(endpoint: Endpoint, model: str, profile: Any, request: Request) -> Json:
    """Writing to a cache costs extra, so only a conversation that will grow does it."""
    if endpoint.provider == "openai" and not endpoint.is_own_server:
        if request.cache:
            # A key serves about 15 calls a minute, so each conversation has its own.
            opening = [message.text for message in request.messages[:2]]
            return {"openai_prompt_cache_key": fingerprint(opening)}
        if profile.get("openai_supports_prompt_cache_breakpoints"):
            # These models charge for a write, and make one unless told that there is none to make.
            return {"openai_prompt_cache_options": {"mode": "explicit"}}
    # The others cache unasked.
    is_claude = endpoint.prefix == "anthropic" or (
        endpoint.prefix in ("openrouter", "bedrock") and "anthropic" in model
    )
    return {"cache": True} if request.cache and is_claude else {}
