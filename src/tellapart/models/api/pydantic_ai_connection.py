"""A connection to any provider through pydantic-ai. Importing this takes about a second."""

import inspect
import warnings
from collections.abc import Sequence
from typing import Any, cast

from pydantic_ai import direct
from pydantic_ai.exceptions import (
    DeprecatedModelWarning,
    UnsupportedSettingWarning,
    UsageExtractionFailedWarning,
    UserError,
)
from pydantic_ai.messages import ModelResponse
from pydantic_ai.models import Model, infer_model
from pydantic_ai.providers import infer_provider_class
from pydantic_ai.settings import ModelSettings as CallSettings

from tellapart.core.errors import InputError, PlayerStopped
from tellapart.core.keys import fingerprint
from tellapart.core.messages import Json, Message, Reply, Request
from tellapart.models.api.connection import Connection
from tellapart.models.api.http_client import Client, Exchange
from tellapart.models.api.pydantic_ai_conversion import to_history, to_parameters, to_reply
from tellapart.models.api.sent_turns import SentTurns
from tellapart.models.effort import effort_options, is_deepseek, thinking_budget
from tellapart.models.endpoint import Endpoint
from tellapart.models.prices import Pricing
from tellapart.models.settings import ModelSettings

# Each is reported better elsewhere: a dropped setting stops the player, missing usage is unknown,
# and the model that really answered is recorded.
for _category in (UnsupportedSettingWarning, UsageExtractionFailedWarning, DeprecatedModelWarning):
    warnings.filterwarnings("ignore", category=_category)
warnings.filterwarnings("ignore", message="Sampling parameters", module="pydantic_ai")
# Given max_retries with each call, these SDKs would build a new client every time.
_RETRIES_SET_ON_CLIENT = ("openai", "anthropic", "openrouter")
_ABRIDGED = ("openai", "anthropic", "google", "openrouter")
"""The providers whose requests the tests compare with and without `SentTurns`."""
_ANSWER_TOKENS = 15_000
"""Room for a whole program after the reasoning."""
_MIN_CLAUDE_LIMIT = 32_000
"""Every Claude from 4 on can write this much."""
_OWN_SERVER_LIMIT = 16_384


class PydanticAiConnection(Connection):
    def __init__(
        self, endpoint: Endpoint, settings: ModelSettings, pricing: Pricing | None
    ) -> None:
        super().__init__(endpoint, settings, pricing)
        try:
            self._model = _model(endpoint, settings.model, self._client)
            effort = effort_options(endpoint, settings, self._model.profile)
        except (UserError, ImportError, InputError) as error:
            raise PlayerStopped(endpoint.quote(str(error))) from None
        self._options = _player_options(endpoint, settings, self._model.profile) | effort
        self._required_strings = _required_strings(endpoint, settings)
        self._sent = SentTurns() if endpoint.provider in _ABRIDGED else None

    async def complete(self, request: Request) -> Reply:
        return await self._attempt(request, Exchange(self._required_strings))

    async def _call(self, request: Request, exchange: Exchange) -> Reply:
        response = await self._ask_abridged(request, exchange)
        return to_reply(response, request, exchange, self._endpoint, self._pricing)

    async def _ask_abridged(self, request: Request, exchange: Exchange) -> ModelResponse:
        abridged = self._sent.abridge(request.messages) if self._sent else None
        if abridged is None:
            return await self._ask(request, request.messages)
        exchange.restore = abridged.restore
        try:
            return await self._ask(request, abridged.messages)
        except Exception:
            if not abridged.has_failed:
                raise
        finally:
            exchange.restore = None  # An open socket may hold on to the exchange.
        # What was known of this conversation is now forgotten, so all of it is converted.
        return await self._ask_abridged(request, exchange)

    async def _ask(self, request: Request, messages: Sequence[Message]) -> ModelResponse:
        options = self._options | _cache_options(
            self._endpoint, self._model.model_name, self._model.profile, request
        )
        return await direct.model_request(
            self._model,
            to_history(messages),
            model_settings=cast(CallSettings, options),
            model_request_parameters=to_parameters(request.tools),
            instrument=False,
        )


def _model(endpoint: Endpoint, name: str, client: Client) -> Model:
    provider_class: Any = infer_provider_class(endpoint.prefix)
    accepted = inspect.signature(provider_class).parameters
    offered = {"api_key": endpoint.key(), "base_url": endpoint.url, "http_client": client}
    provider = provider_class(**{k: v for k, v in offered.items() if v and k in accepted})
    if endpoint.provider in _RETRIES_SET_ON_CLIENT:
        provider.client.max_retries = 0
    if endpoint.provider == "anthropic":
        from anthropic import DEFAULT_TIMEOUT

        # Its SDK streams a long reply only under this timeout. `client` applies the user's.
        provider.client.timeout = DEFAULT_TIMEOUT
    return infer_model(f"{endpoint.prefix}:{name}", lambda _: provider)


def _required_strings(endpoint: Endpoint, settings: ModelSettings) -> dict[str, str]:
    strings = {name: f"extra_body.{name}" for name in settings.extra_body}
    if settings.temperature is not None:
        strings["temperature"] = "temperature"
    if settings.service_tier in ("flex", "priority"):  # The others have a provider's own names.
        strings[settings.service_tier] = f"the service tier {settings.service_tier}"
    # These may turn an effort into a number of tokens, or a switch.
    is_converted = endpoint.provider.startswith(("anthropic", "google")) or is_deepseek(endpoint)
    if settings.effort and not is_converted:
        strings[settings.effort] = f"the effort {settings.effort}"
    return strings


def _player_options(endpoint: Endpoint, settings: ModelSettings, profile: Any) -> Json:
    """The options of every call, where a provider's or the library's default would skew results."""
    options = settings.sampling
    if settings.service_tier:
        options["service_tier"] = settings.service_tier
    # Only the runner retries, so that each attempt is recorded and counted.
    if endpoint.provider not in _RETRIES_SET_ON_CLIENT:
        options["max_retries"] = 0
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
    """Anthropic requires max_tokens. For an unknown model, pydantic-ai sets as few as 4,096."""
    if profile.get("anthropic_max_output_tokens") or settings.model.startswith("claude-3"):
        return {}
    minimum = _OWN_SERVER_LIMIT if endpoint.is_own_server else _MIN_CLAUDE_LIMIT
    return {"max_tokens": max(minimum, thinking_budget(profile, settings.effort) + _ANSWER_TOKENS)}


def _cache_options(endpoint: Endpoint, model: str, profile: Any, request: Request) -> Json:
    """Writing to a cache costs extra, so only a conversation that will grow does it."""
    if endpoint.provider == "openai" and not endpoint.is_own_server:
        if request.cache:
            # A cache key serves about 15 calls a minute, so each conversation has its own.
            opening = [message.text for message in request.messages[:2]]
            return {"openai_prompt_cache_key": fingerprint(opening)}
        if profile.get("openai_supports_prompt_cache_breakpoints"):
            # These models charge for a write, and make one by default.
            return {"openai_prompt_cache_options": {"mode": "explicit"}}
    # Other providers cache automatically.
    is_claude = endpoint.prefix == "anthropic" or (
        endpoint.prefix in ("openrouter", "bedrock") and "anthropic" in model
    )
    return {"cache": True} if request.cache and is_claude else {}
