"""The base class of every API connection: one attempt at a call, its timeout and its errors."""

import asyncio
import time
from abc import ABC, abstractmethod
from dataclasses import replace

from tellapart.core.errors import TransientError, WastedCall
from tellapart.core.messages import Reply, Request, Usage
from tellapart.models.api.http_client import Client, Exchange, current_exchange
from tellapart.models.endpoint import Endpoint
from tellapart.models.prices import Pricing, priced
from tellapart.models.settings import ModelSettings


class Connection(ABC):
    def __init__(
        self, endpoint: Endpoint, settings: ModelSettings, pricing: Pricing | None
    ) -> None:
        endpoint.key()  # A missing key stops the player before anything is sent.
        self._endpoint, self._settings, self._pricing = endpoint, settings, pricing
        self._client = Client(endpoint, settings.timeout)

    @abstractmethod
    async def complete(self, request: Request) -> Reply:
        """Makes the call through `_attempt`."""

    @abstractmethod
    async def _call(self, request: Request, exchange: Exchange) -> Reply:
        """Sends the request through `_client`, and parses the response."""

    async def _attempt(self, request: Request, exchange: Exchange) -> Reply:
        token = current_exchange.set(exchange)
        started = time.perf_counter()
        try:
            async with asyncio.timeout(self._settings.timeout):
                reply = await self._call(request, exchange)
        except Exception as error:  # An SDK can raise anything on a malformed reply.
            from tellapart.models.api.http_faults import diagnose

            outcome = exchange.abort or diagnose(error, exchange, self._endpoint)
            if isinstance(outcome, TransientError | WastedCall):
                outcome.cost_usd = exchange.usage.cost_usd
            if isinstance(outcome, Exception):
                raise outcome from None  # The SDK's error may quote the key.
            rejected = Reply("", outcome, Usage(input_tokens=0, output_tokens=0))
            reply = priced(rejected, self._pricing)
        finally:
            current_exchange.reset(token)
        return replace(reply, seconds=time.perf_counter() - started)

    async def close(self) -> None:
        await self._client.aclose()
