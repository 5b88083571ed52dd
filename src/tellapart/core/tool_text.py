"""Tool calls as plain text: for players that have no native ones, and for transcripts."""

import json
import re
from dataclasses import replace

from tellapart.core.messages import Message, Reply, Request, Tool, ToolCall
from tellapart.core.replies.json_answers import last_object_with
from tellapart.core.replies.reasoning import final_text

_HOW = (
    "To use a tool, end your reply with one JSON object in one of these forms. "
    "Use one tool a reply. Its result comes in the next message."
)
_LAST_CALL = re.compile(r'(.*)(\{\s*"tool"\s*:.*)', re.DOTALL)
_EMPTY_FENCE = re.compile(r"```\w*\s{0,9}```")


def in_plain_text(request: Request) -> Request:
    manual = "\n\n".join([_HOW, *map(_described, request.tools)])
    has_system = any(message.role == "system" for message in request.messages)
    messages = [] if has_system else [Message("system", manual)]
    for message in request.messages:
        if message.role == "system":
            messages.append(Message("system", f"{message.text}\n\n{manual}"))
        else:
            messages.append(Message("user" if message.answers else message.role, message.text))
    return replace(request, messages=messages, tools=())


def _described(tool: Tool) -> str:
    blanks = {
        name: " or ".join(each.get("enum", ())) or "..." for name, each in tool.parameters.items()
    }
    notes = (f"- {name}: {each['description']}" for name, each in tool.parameters.items())
    return "\n".join([json.dumps({"tool": tool.name, **blanks}), tool.about, *notes])


def with_calls(reply: Reply) -> Reply:
    fields = last_object_with("tool", final_text(reply.text))
    if fields is None:
        return reply
    name = str(fields.pop("tool")).strip().lower()
    return replace(reply, calls=(ToolCall.of("", name, fields),))


def shown(reply: Reply) -> str:
    """A reply as a reader wants it: its words, then each call."""
    is_written = any(not call.id for call in reply.calls)
    parts = [_without_call(reply.text) if is_written else reply.text]
    for call in reply.calls:
        texts = {
            name: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            for name, value in call.arguments.items()
        }
        lines = [f"{name}: {text}" for name, text in texts.items()]
        parts.append("\n".join([f"[{call.name}]", *(lines if lines[1:] else texts.values())]))
    return "\n\n".join(filter(None, parts))


def _without_call(text: str) -> str:
    if not (found := _LAST_CALL.match(text)):
        return text
    try:
        _, end = json.JSONDecoder(strict=False).raw_decode(found[2])
    except (ValueError, RecursionError):
        return text
    return _EMPTY_FENCE.sub("", found[1] + found[2][end:]).strip()
