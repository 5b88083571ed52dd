"""Reads text, finish and usage from pydantic-ai's response."""

from dataclasses import replace
from typing import Any

from pydantic_ai.messages import ModelResponse, ModelResponsePart, TextPart, ThinkingPart

from tellapart.core.errors import TransientError
from tellapart.core.messages import Json, Reply, Request, ToolCall, Usage, valid_unicode
from tellapart.models.endpoint import Endpoint
from tellapart.models.finish_and_usage import error_in, finish_of, usage_of
from tellapart.models.http_client import Exchange
from tellapart.models.prices import Pricing
from tellapart.models.pydantic_ai_messages import calls_of


def read(
    response: ModelResponse,
    request: Request,
    exchange: Exchange,
    endpoint: Endpoint,
    pricing: Pricing | None,
) -> Reply:
    body = exchange.json()
    usage = _usage(response, body)
    exchange.usage = usage = replace(usage, cost_usd=_cost(response, usage, pricing))
    reason, usual = _ending(response, body)
    if exchange.body.startswith(b"event:") and not (reason or usual):
        raise TransientError("its stream ended early")
    if error_in(body):
        raise TransientError("it holds an error")
    text = _text(response, body)
    has_reasoning = any(map(_is_reasoning, response.parts))
    version = endpoint.scrub(response.model_name or "") or None
    calls: tuple[ToolCall, ...] = ()
    native = None
    if response.tool_calls or (request.tools and has_reasoning and text.strip()):
        calls, native = calls_of(response, endpoint.scrub)
    finish = finish_of(
        reason, usual, usage, text, has_calls=bool(calls), has_reasoning=has_reasoning
    )
    return Reply(endpoint.scrub(text), finish, usage, version, calls=calls, native=native)


def _is_reasoning(part: ModelResponsePart) -> bool:
    """OpenAI's commentary is what a model says on its way to the answer."""
    if isinstance(part, TextPart):
        return (part.provider_details or {}).get("phase") == "commentary"
    return isinstance(part, ThinkingPart)


def _text(response: ModelResponse, body: Json) -> str:
    match body:
        # pydantic-ai would cut inline <think> blocks out of this.
        case {"choices": [{"message": {"content": str(text)}}, *_]} if text:
            pass
        case _:
            parts = [part for part in response.parts if isinstance(part, TextPart)]
            # Beside a call, commentary is all that the model says, and is never graded.
            text = "".join(p.content for p in parts if response.tool_calls or not _is_reasoning(p))
    return valid_unicode(text or (response.provider_details or {}).get("refusal") or "")


def _cost(response: ModelResponse, usage: Usage, pricing: Pricing | None) -> float | None:
    is_own_price = pricing is not None and pricing.entry is None
    # OpenRouter states its charge, which depends on the route that it chose.
    if not is_own_price and response.provider_name == "openrouter" and response.usage.cost:
        return float(response.usage.cost)
    writes = response.usage.cache_write_tokens
    return pricing.cost(usage, writes, response.provider_details) if pricing else None


def _ending(response: ModelResponse, body: Json) -> tuple[str, str | None]:
    """The provider's word for it, and pydantic-ai's."""
    match body:
        # pydantic-ai turns a word that OpenAI does not use, or none, into "stop".
        case {"choices": [dict(choice), *_]} if response.finish_reason != "content_filter":
            return str(choice.get("finish_reason") or ""), None
    return str((response.provider_details or {}).get("finish_reason") or ""), response.finish_reason


def _usage(response: ModelResponse, body: Json) -> Usage:
    counted = response.usage
    details: dict[str, Any] = counted.details
    names = ("reasoning_tokens", "thoughts_tokens", "thinking_tokens")
    reasoning = next((details[name] for name in names if name in details), None)
    return usage_of(
        body, counted.input_tokens, counted.cache_read_tokens, counted.output_tokens, reasoning
    )
