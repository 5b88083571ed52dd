"""One try at a call over HTTP: its time limit, and what its failure means."""

import asyncio
import time
from collections.abc import Awaitable
from dataclasses import replace

from tellapart.core.errors import TransientError, WastedCall
from tellapart.core.messages import Reply, Usage
from tellapart.models.endpoint import Endpoint
from tellapart.models.http_client import Exchange, current_exchange
from tellapart.models.prices import Pricing


async def attempt(
    call: Awaitable[Reply],
    exchange: Exchange,
    endpoint: Endpoint,
    pricing: Pricing | None,
    timeout: float,
) -> Reply:
    token = current_exchange.set(exchange)
    started = time.perf_counter()
    try:
        async with asyncio.timeout(timeout):
            reply = await call
    except Exception as error:  # An SDK can raise anything on a malformed reply.
        from tellapart.models.http_faults import diagnose

        outcome = exchange.abort or diagnose(error, exchange, endpoint)
        if isinstance(outcome, TransientError | WastedCall):
            outcome.cost_usd = exchange.usage.cost_usd
        if isinstance(outcome, Exception):
            raise outcome from None  # The SDK's error may quote the key.
        unbilled = Usage(input_tokens=0, output_tokens=0, cost_usd=0.0 if pricing else None)
        reply = Reply("", outcome, unbilled)
    finally:
        current_exchange.reset(token)
    return replace(reply, seconds=time.perf_counter() - started)
