"""One provider's client, through pydantic-ai. Importing this takes about a second."""

import inspect
import warnings
from typing import Any, cast

from pydantic_ai import direct
from pydantic_ai.exceptions import (
    DeprecatedModelWarning,
    UnsupportedSettingWarning,
    UsageExtractionFailedWarning,
    UserError,
)
from pydantic_ai.models import Model, infer_model
from pydantic_ai.providers import infer_provider_class
from pydantic_ai.settings import ModelSettings as CallSettings

from tellapart.core.errors import InputError, PlayerStopped
from tellapart.core.messages import Reply, Request
from tellapart.models import pydantic_ai_replies as replies
from tellapart.models.attempt import attempt
from tellapart.models.call_options import cache_options, player_options
from tellapart.models.effort import effort_options, is_deepseek
from tellapart.models.endpoint import Endpoint
from tellapart.models.http_client import Client, Exchange
from tellapart.models.prices import Pricing
from tellapart.models.pydantic_ai_messages import history_of, parameters_of
from tellapart.models.settings import ModelSettings

# Each is reported better elsewhere: a dropped setting stops the player, missing usage is unknown,
# and the model that really answered is recorded.
for _category in (UnsupportedSettingWarning, UsageExtractionFailedWarning, DeprecatedModelWarning):
    warnings.filterwarnings("ignore", category=_category)
warnings.filterwarnings("ignore", message="Sampling parameters", module="pydantic_ai")
# Told in each call not to retry, their SDKs would build a new client for each.
_SET_ONCE = ("openai", "anthropic", "openrouter")


class Connection:
    def __init__(
        self, endpoint: Endpoint, settings: ModelSettings, pricing: Pricing | None
    ) -> None:
        self._endpoint = endpoint
        self._pricing = pricing
        self._timeout = settings.timeout
        key = endpoint.key()
        self._client = Client(endpoint, settings.timeout)
        try:
            self._model = _model(endpoint, settings.model, key, self._client)
            effort = effort_options(endpoint, settings, self._model.profile)
        except (UserError, ImportError, InputError) as error:
            raise PlayerStopped(endpoint.quote(str(error))) from None
        self._options = player_options(endpoint, settings, self._model.profile) | effort
        if endpoint.provider in _SET_ONCE:
            del self._options["max_retries"]
        self._required_words = _required_words(endpoint, settings)

    async def complete(self, request: Request) -> Reply:
        exchange = Exchange(self._required_words)
        call = self._call(request, exchange)
        return await attempt(call, exchange, self._endpoint, self._pricing, self._timeout)

    async def _call(self, request: Request, exchange: Exchange) -> Reply:
        options = self._options | cache_options(
            self._endpoint, self._model.model_name, self._model.profile, request
        )
        response = await direct.model_request(
            self._model,
            history_of(request.messages),
            model_settings=cast(CallSettings, options),
            model_request_parameters=parameters_of(request.tools),
            instrument=False,
        )
        return replies.read(response, request, exchange, self._endpoint, self._pricing)

    async def close(self) -> None:
        await self._client.aclose()


def _model(endpoint: Endpoint, name: str, key: str | None, client: Client) -> Model:
    provider_class: Any = infer_provider_class(endpoint.prefix)
    accepted = inspect.signature(provider_class).parameters
    offered = {"api_key": key, "base_url": endpoint.url, "http_client": client}
    provider = provider_class(**{k: v for k, v in offered.items() if v and k in accepted})
    if endpoint.provider in _SET_ONCE:
        provider.client.max_retries = 0
    if endpoint.provider == "anthropic":
        from anthropic import DEFAULT_TIMEOUT

        # Its SDK streams a long reply only under this timeout. `client` applies the user's.
        provider.client.timeout = DEFAULT_TIMEOUT
    return infer_model(f"{endpoint.prefix}:{name}", lambda _: provider)


def _required_words(endpoint: Endpoint, settings: ModelSettings) -> dict[str, str]:
    words = {name: f"extra_body.{name}" for name in settings.extra_body}
    if settings.temperature is not None:
        words["temperature"] = "temperature"
    # These may turn an effort into a number of tokens, or a switch.
    is_reworded = endpoint.provider.startswith(("anthropic", "google")) or is_deepseek(endpoint)
    if settings.effort and not is_reworded:
        words[settings.effort] = f"the effort {settings.effort}"
    return words
