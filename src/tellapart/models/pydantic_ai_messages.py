"""Conversations and tools, to and from pydantic-ai's types."""

import json
import uuid
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from pydantic import TypeAdapter
from pydantic_ai import messages
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.tools import ToolDefinition

from tellapart.core.messages import NO_REPLY, Json, Message, Tool, ToolCall, valid_unicode

_RESPONSE = TypeAdapter(messages.ModelResponse)


def history_of(conversation: Sequence[Message]) -> list[messages.ModelMessage]:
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


def parameters_of(tools: Sequence[Tool]) -> ModelRequestParameters:
    definitions = [
        ToolDefinition(
            name=tool.name,
            description=tool.about,
            parameters_json_schema=tool.schema,
        )
        for tool in tools
    ]
    return ModelRequestParameters(function_tools=definitions)


def calls_of(
    response: messages.ModelResponse, scrub: Callable[[str], str]
) -> tuple[tuple[ToolCall, ...], str]:
    """A reply's `calls` and its `native` form."""
    parts = [_answerable(part) for part in response.parts]
    fields = _RESPONSE.dump_python(replace(response, parts=parts, provider_url=None), mode="json")
    native = scrub(valid_unicode(json.dumps(fields, ensure_ascii=False)))
    calls = _RESPONSE.validate_json(native).tool_calls
    return tuple(ToolCall.of(c.tool_call_id, c.tool_name, c.args_as_dict()) for c in calls), native


def _answerable(part: messages.ModelResponsePart) -> messages.ModelResponsePart:
    """A result can go back only to a call that has a name and an id."""
    if not isinstance(part, messages.ToolCallPart):
        return part
    id = part.tool_call_id or f"call_{uuid.uuid4().hex}"
    names: Json = {"tool_name": part.tool_name or "unnamed", "tool_call_id": id}
    return replace(part, **names)
