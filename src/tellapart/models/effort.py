"""Each provider's reasoning efforts, and how to send them.

An unsupported effort is rejected here, since pydantic-ai would drop it or pick the nearest one.
"""

from collections.abc import Sequence
from typing import Any

from tellapart.core.errors import InputError
from tellapart.core.messages import Json
from tellapart.models.endpoint import Endpoint
from tellapart.models.settings import EFFORTS, Effort, ModelSettings

_USUAL_LEVELS = ("low", "medium", "high")
_DEEPSEEK_LEVELS = ("none", "low", "high", "max")
_NONE_KNOWN = "It is not known to take any. If the model is new, upgrade pydantic-ai-slim."


def effort_options(endpoint: Endpoint, settings: ModelSettings, profile: Any = None) -> Json:
    """The pydantic-ai settings for the effort. Without `profile`, one is looked up by name."""
    effort = settings.effort
    if effort is None:
        return {}
    if endpoint.prefix == "openrouter":
        # Without require_parameters, OpenRouter would ignore the effort on a route that lacks it.
        routing = settings.extra_body.get("provider")
        routing = routing if isinstance(routing, dict) else {}
        return {
            "openrouter_reasoning": {"effort": effort},
            "openrouter_provider": routing | {"require_parameters": True},
        }
    if is_deepseek(endpoint):
        return {"extra_body": deepseek_fields(settings) | settings.extra_body}
    # These servers' models have no profile, so the effort is sent as is and the server decides.
    if endpoint.is_own_server and endpoint.provider in ("openai", "ollama"):
        return {"openai_reasoning_effort": effort}

    from pydantic_ai.providers import infer_provider_class

    profile = profile or infer_provider_class(endpoint.prefix).model_profile(settings.model) or {}
    levels = [level for level in EFFORTS if _supports(endpoint.provider, profile, level)]
    _require_one_of(levels, settings)
    if endpoint.provider == "openai":
        return {"openai_reasoning_effort": effort}
    if endpoint.provider == "anthropic":
        # pydantic-ai would shrink the budget to fit, as far as the minimal effort's.
        budget = thinking_budget(profile, effort)
        if settings.max_tokens and settings.max_tokens <= budget:
            raise InputError(
                f"At the effort {effort}, {settings.model} may think for {budget:,} tokens, and "
                "max_tokens includes them. Raise max_tokens above that, or leave it out."
            )
        if effort == "none" and not profile.get("thinking_enabled_by_default"):
            # Explicit, since a model newer than pydantic-ai's profiles may think by default.
            return {"anthropic_thinking": {"type": "disabled"}}
    return {"thinking": False if effort == "none" else effort}


def is_deepseek(endpoint: Endpoint) -> bool:
    is_chat = endpoint.prefix == "openai-chat"
    return endpoint.provider == "deepseek" or (is_chat and endpoint.recipient == "api.deepseek.com")


def deepseek_fields(settings: ModelSettings) -> Json:
    """DeepSeek accepts any effort, and silently maps those that it lacks to its own levels."""
    _require_one_of(_DEEPSEEK_LEVELS, settings)
    if settings.effort == "none":
        return {"thinking": {"type": "disabled"}}
    return {"thinking": {"type": "enabled"}, "reasoning_effort": settings.effort}


def thinking_budget(profile: Any, effort: Effort | None) -> int:
    """The thinking tokens that an effort allows, on a Claude without adaptive thinking."""
    from pydantic_ai.profiles.anthropic import ANTHROPIC_THINKING_BUDGET_MAP

    if effort is None or effort == "none" or profile.get("anthropic_supports_adaptive_thinking"):
        return 0
    return ANTHROPIC_THINKING_BUDGET_MAP[effort]


def _require_one_of(levels: Sequence[str], settings: ModelSettings) -> None:
    if settings.effort not in levels:
        remedy = f"It takes {', '.join(levels)}." if levels else _NONE_KNOWN
        raise InputError(f"{settings.model} does not take the effort {settings.effort}. {remedy}")


def _supports(provider: str, profile: Any, effort: Effort) -> bool:
    always_thinks = profile.get("thinking_always_enabled", False)
    can_think = always_thinks or profile.get("supports_thinking", False)
    if not can_think or (effort == "none" and always_thinks):
        return False
    if provider == "anthropic":
        return _anthropic_supports(profile, effort)
    if provider.startswith("google"):
        return _google_supports(profile, effort)
    return _openai_supports(profile, effort)


def _anthropic_supports(profile: Any, effort: Effort) -> bool:
    if not profile.get("anthropic_supports_effort"):
        return effort != "max"  # Each level is a budget of thinking tokens; max repeats xhigh's.
    optional = {
        "minimal": False,
        "xhigh": profile.get("anthropic_supports_xhigh_effort", False),
        "max": profile.get("anthropic_supports_max_effort", True),
    }
    return bool(optional.get(effort, True))


def _google_supports(profile: Any, effort: Effort) -> bool:
    if not profile.get("google_supports_thinking_level", True):
        return effort not in ("xhigh", "max")  # Budgets again; these two repeat high's.
    if effort == "none":
        return bool(profile.get("google_disables_thinking_with_zero_budget"))
    if levels := profile.get("google_thinking_levels"):
        return effort.upper() in levels
    if effort == "minimal":
        return bool(profile.get("google_supports_minimal_thinking_level", True))
    return effort in _USUAL_LEVELS


def _openai_supports(profile: Any, effort: Effort) -> bool:
    if (levels := profile.get("openai_reasoning_efforts")) is not None:
        return effort in levels
    optional = {
        "none": profile.get("openai_supports_reasoning_effort_none", False),
        "minimal": profile.get("openai_supports_minimal_reasoning_effort", True),
        "max": profile.get("openai_responses_supports_max_reasoning_effort", False),
    }
    return bool(optional.get(effort, True))
