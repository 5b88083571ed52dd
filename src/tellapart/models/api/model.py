"""An API player: checks its settings, and opens the right connection at the first call."""

import os
from typing import TYPE_CHECKING

from tellapart.core.errors import InputError, PlayerStopped
from tellapart.core.messages import Reply, Request
from tellapart.core.players import Model, PlayerInfo
from tellapart.models.effort import effort_options
from tellapart.models.endpoint import Endpoint
from tellapart.models.prices import find_pricing
from tellapart.models.service_tier import check_service_tier
from tellapart.models.settings import ModelSettings

if TYPE_CHECKING:
    from tellapart.models.api.connection import Connection

_HOSTED_CONCURRENCY = 8
_OWN_SERVER_CONCURRENCY = 4
_RESERVED_FIELDS = {
    *("model", "models", "messages", "input", "contents", "prompt"),
    *("system", "instructions", "systeminstruction", "system_instruction"),
}


class ApiModel(Model):
    def __init__(self, name: str, prefix: str, settings: ModelSettings) -> None:
        os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"
        for field in sorted(_RESERVED_FIELDS & {each.lower() for each in settings.extra_body}):
            raise InputError(
                f"{name}: extra_body may not hold {field}, which would replace the model or what "
                "the suite asks it. Remove it from tellapart.toml."
            )
        self._settings = settings
        self._endpoint = endpoint = Endpoint(prefix, settings)
        effort_options(endpoint, settings)  # Rejects an unsupported effort before the run starts.
        check_service_tier(name, endpoint, settings)
        self._pricing = find_pricing(endpoint, settings)
        self._connection: Connection | None = None
        self.info = api_info(name, endpoint, settings)
        self.price = self._pricing.price if self._pricing else None
        self.takes_tools = settings.tools
        self.retries = settings.retries
        self.concurrency = settings.concurrency or (
            _OWN_SERVER_CONCURRENCY if endpoint.is_own_server else _HOSTED_CONCURRENCY
        )

    async def complete(self, request: Request) -> Reply:
        if request.tools and "tools" in self._settings.extra_body:
            raise PlayerStopped("extra_body.tools would replace this suite's tools. Remove it.")
        self._connection = self._connection or self._connect()
        return await self._connection.complete(request)

    def _connect(self) -> "Connection":
        # Imported only now, so that naming a player stays fast.
        if self._endpoint.is_own_server and self._endpoint.prefix in ("openai-chat", "ollama"):
            from tellapart.models.api.chat_completions import ChatCompletionsConnection

            return ChatCompletionsConnection(self._endpoint, self._settings, self._pricing)
        from tellapart.models.api.pydantic_ai_connection import PydanticAiConnection

        return PydanticAiConnection(self._endpoint, self._settings, self._pricing)

    async def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()


def api_info(name: str, endpoint: Endpoint, settings: ModelSettings) -> PlayerInfo:
    identity = endpoint.identity | settings.sampling | ({} if settings.tools else {"tools": False})
    return PlayerInfo(name, settings.model, settings.effort, "api", endpoint.recipient, identity)
