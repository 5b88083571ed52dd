"""Converts messages and tools to pydantic-ai's types, and its response to a `Reply`."""

import json
import uuid
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from pydantic import TypeAdapter
from pydantic_ai import messages
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from tellapart.core.errors import TransientError
from tellapart.core.messages import (
    NO_REPLY,
    Json,
    Message,
    Reply,
    Request,
    Tool,
    ToolCall,
    Usage,
    valid_unicode,
)
from tellapart.models.api.http_client import Exchange
from tellapart.models.endpoint import Endpoint
from tellapart.models.finish_and_usage import cache_writes, find_error, parse_finish, parse_usage
from tellapart.models.prices import Pricing, priced, stated_charge

_RESPONSE = TypeAdapter(messages.ModelResponse)


def to_history(conversation: Sequence[Message]) -> list[messages.ModelMessage]:
    history: list[messages.ModelMessage] = []
    # Providers want the results of calls that were made together in one message.
    for is_reply, group in groupby(conversation, lambda message: message.role == "assistant"):
        if is_reply:
            history += map(_response, group)
        else:
            history.append(messages.ModelRequest([_part(message) for message in group]))
    return history


def _response(message: Message) -> messages.ModelResponse:
    if message.native:
        return _RESPONSE.validate_json(message.native)
    text = message.text if message.text.strip() else NO_REPLY
    return messages.ModelResponse([messages.TextPart(text)])


def _part(message: Message) -> messages.ModelRequestPart:
    if call := message.answers:
        return messages.ToolReturnPart(call.name, message.text, tool_call_id=call.id)
    if message.role == "system":
        return messages.SystemPromptPart(message.text)
    return messages.UserPromptPart(message.text)


def to_parameters(tools: Sequence[Tool]) -> ModelRequestParameters:
    definitions = [
        ToolDefinition(name=tool.name, description=tool.about, parameters_json_schema=tool.schema)
        for tool in tools
    ]
    return ModelRequestParameters(function_tools=definitions)


def to_reply(
    response: messages.ModelResponse,
    request: Request,
    exchange: Exchange,
    endpoint: Endpoint,
    pricing: Pricing | None,
) -> Reply:
    body = exchange.json()
    usage = _usage(response, body)
    writes = cache_writes(usage, response.usage.cache_write_tokens)
    counted = Reply("", usage=usage, cache_write_tokens=writes)
    billed = priced(counted, pricing, stated_charge(body), response.provider_details)
    exchange.usage = billed.usage
    reason, normalized = _finish_reasons(response, body)
    if exchange.body.startswith(b"event:") and not (reason or normalized):
        raise TransientError("its stream ended early")
    if find_error(body):
        raise TransientError("it holds an error")
    text = _text(response, body)
    has_reasoning = any(map(_is_reasoning, response.parts))
    version = endpoint.redact(response.model_name or "") or None
    calls: tuple[ToolCall, ...] = ()
    native = None
    if response.tool_calls or (request.tools and has_reasoning and text.strip()):
        calls, native = _tool_calls(response, endpoint.redact)
    finish = parse_finish(
        reason, normalized, usage, text, has_calls=bool(calls), has_reasoning=has_reasoning
    )
    text = endpoint.redact(text)
    return replace(
        billed, text=text, finish=finish, model_version=version, calls=calls, native=native
    )


def _is_reasoning(part: messages.ModelResponsePart) -> bool:
    """OpenAI's commentary is text that a model writes before its answer."""
    if isinstance(part, messages.TextPart):
        return (part.provider_details or {}).get("phase") == "commentary"
    return isinstance(part, messages.ThinkingPart)


def _text(response: messages.ModelResponse, body: Json) -> str:
    match body:
        # pydantic-ai would cut inline <think> blocks out of this.
        case {"choices": [{"message": {"content": str(text)}}, *_]} if text:
            pass
        case _:
            parts = [part for part in response.parts if isinstance(part, messages.TextPart)]
            # Beside a call, commentary is all that the model says, and is never graded.
            text = "".join(p.content for p in parts if response.tool_calls or not _is_reasoning(p))
    return valid_unicode(text or (response.provider_details or {}).get("refusal") or "")


def _finish_reasons(response: messages.ModelResponse, body: Json) -> tuple[str, str | None]:
    """The provider's finish reason, and pydantic-ai's normalized one."""
    match body:
        # pydantic-ai turns an unknown or missing reason into "stop".
        case {"choices": [dict(choice), *_]} if response.finish_reason != "content_filter":
            return str(choice.get("finish_reason") or ""), None
    return str((response.provider_details or {}).get("finish_reason") or ""), response.finish_reason


def _usage(response: messages.ModelResponse, body: Json) -> Usage:
    counts = response.usage
    names = ("reasoning_tokens", "thoughts_tokens", "thinking_tokens")
    reasoning = next((counts.details[name] for name in names if name in counts.details), None)
    return parse_usage(
        body, counts.input_tokens, counts.cache_read_tokens, counts.output_tokens, reasoning
    )


def _tool_calls(
    response: messages.ModelResponse, redact: Callable[[str], str]
) -> tuple[tuple[ToolCall, ...], str]:
    """A reply's `calls` and its `native` form."""
    parts = [_with_id_and_name(part) for part in response.parts]
    fields = _RESPONSE.dump_python(replace(response, parts=parts, provider_url=None), mode="json")
    native = redact(valid_unicode(json.dumps(fields, ensure_ascii=False)))
    calls = _RESPONSE.validate_json(native).tool_calls
    return tuple(ToolCall.of(c.tool_call_id, c.tool_name, c.args_as_dict()) for c in calls), native


def _with_id_and_name(part: messages.ModelResponsePart) -> messages.ModelResponsePart:
    """A result can go back only to a call that has a name and an id."""
    if not isinstance(part, messages.ToolCallPart):
        return part
    id = part.tool_call_id or f"call_{uuid.uuid4().hex}"
    names: Json = {"tool_name": part.tool_name or "unnamed", "tool_call_id": id}
    return replace(part, **names)
