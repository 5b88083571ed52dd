"""Fills in fields that a compatible server left out, or an SDK would reject a paid answer."""

import json

from tellapart.core.messages import Json
from tellapart.models.finish_and_usage import sum_counts

_COUNTS = ("prompt_tokens", "completion_tokens", "total_tokens")
_CACHE_READS = ("cached_tokens", "cache_read_input_tokens", "prompt_cache_hit_tokens")
_CACHE_WRITES = ("cache_write_tokens", "cache_creation_tokens", "cache_creation_input_tokens")


def with_defaults(body: Json) -> Json:
    match body:
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            if isinstance(calls := message.get("tool_calls"), list):
                message = message | {"tool_calls": [_chat_call(call) for call in calls]}
            choice = {"index": 0} | choice | {"message": {"role": "assistant"} | message}
            labels = {name: body.get(name) or "" for name in ("id", "model")}
            usage = _chat_usage(body.get("usage"))
            usage = usage and _with_cache_counts(usage)
            return (
                body | labels | {"object": "chat.completion", "choices": [choice], "usage": usage}
            )
        case {"type": "message"} if not body.get("usage"):
            return body | {"usage": {"input_tokens": 0, "output_tokens": 0}}
    return body


def _chat_call(call: object) -> object:
    match call:
        case {"function": dict(function)} if isinstance(call, dict):
            arguments = function.get("arguments") or {}
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            function = {"name": str(function.get("name") or ""), "arguments": text}
            return call | {
                "id": str(call.get("id") or ""),
                "type": "function",
                "function": function,
            }
    return call


def _chat_usage(usage: object) -> Json | None:
    """Any two of the three counts give the third. With fewer, usage is unknown."""
    if not isinstance(usage, dict):
        return None
    match [usage.get(name) for name in _COUNTS]:
        case [int(), int(), int()]:
            return usage
        case [int(prompt), int(completion), None]:
            return usage | {"total_tokens": prompt + completion}
        case [int(prompt), None, int(total)]:
            return usage | {"completion_tokens": total - prompt}
        case [None, int(completion), int(total)]:
            return usage | {"prompt_tokens": total - completion}
    return None


def _with_cache_counts(usage: Json) -> Json:
    """Gives cache counts OpenAI's names. LiteLLM uses Anthropic's, and DeepSeek its own."""
    details = usage.get("prompt_tokens_details")
    details = details if isinstance(details, dict) else {}
    reads, writes = (
        max(sum_counts(place, name) or 0 for place in (details, usage) for name in names)
        for names in (_CACHE_READS, _CACHE_WRITES)
    )
    if not (reads or writes):
        return usage
    # Older versions of LiteLLM leave the writes out of the prompt's count.
    missing = writes if reads + writes > usage["prompt_tokens"] > 0 else 0
    return usage | {
        "prompt_tokens": usage["prompt_tokens"] + missing,
        "total_tokens": usage["total_tokens"] + missing,
        "prompt_tokens_details": details | {"cached_tokens": reads, "cache_write_tokens": writes},
    }
