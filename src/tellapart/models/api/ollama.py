"""Converts Chat Completions to and from Ollama's native API.

Ollama's /v1 silently truncates long prompts and sets the temperature to 1, with no way to opt out.
"""

import json
from urllib.parse import urlsplit

from tellapart.core.messages import Json
from tellapart.models.endpoint import Endpoint

_DEFAULT_PORT = 11434
_OPTIONS = {
    "max_tokens": "num_predict",
    "max_completion_tokens": "num_predict",
    **{name: name for name in ("temperature", "top_p", "top_k", "min_p", "seed", "stop")},
    **{name: name for name in ("frequency_penalty", "presence_penalty", "num_ctx")},
}


def is_likely(endpoint: Endpoint) -> bool:
    return endpoint.prefix == "ollama" or urlsplit(endpoint.url or "").port == _DEFAULT_PORT


def is_v1_response(answer: Json) -> bool:
    """Whether a reply from any address came through Ollama's /v1."""
    return answer.get("system_fingerprint") == "fp_ollama"


def root_url(url: str) -> str:
    return url.removesuffix("/v1")


def is_wrong_path(status: int, body: Json) -> bool:
    """Ollama's own 404 names the model that it lacks."""
    return status in (404, 405) and "model" not in str(body.get("error"))


def to_native_request(chat: Json) -> Json:
    body = {name: value for name, value in chat.items() if name not in _OPTIONS}
    options = {own: chat[name] for name, own in _OPTIONS.items() if name in chat}
    if isinstance(options.get("stop"), str):
        options["stop"] = [options["stop"]]
    match chat:
        case {"reasoning_effort": effort} | {"reasoning": {"effort": effort}}:
            body.pop("reasoning_effort", None)
            body.setdefault("think", False if effort == "none" else effort)
    match chat.get("response_format"):
        case {"json_schema": {"schema": schema}}:
            body.setdefault("format", schema)
        case {"type": "json_object"}:
            body.setdefault("format", "json")
    own = body.get("options")
    return body | {
        "messages": _messages(chat["messages"]),
        "options": options | (own if isinstance(own, dict) else {}),
        "truncate": False,
        "shift": False,
    }


def _messages(chat: list[Json]) -> list[Json]:
    messages, names = [], {}
    for each in chat:
        message = {"role": each["role"], "content": each.get("content") or ""}
        if thinking := each.get("reasoning"):
            message["thinking"] = thinking
        for call in each.get("tool_calls", ()):
            name = names[call["id"]] = call["function"]["name"]
            function = {"name": name, "arguments": json.loads(call["function"]["arguments"])}
            message.setdefault("tool_calls", []).append({"id": call["id"], "function": function})
        if call_id := each.get("tool_call_id"):
            message |= {"tool_call_id": call_id, "tool_name": names.get(call_id, "")}
        messages.append(message)
    return messages


def to_chat_response(body: Json) -> Json:
    if not isinstance(message := body.get("message"), dict):
        return {}
    message = {"reasoning" if name == "thinking" else name: item for name, item in message.items()}
    reason = body.get("done_reason") if body.get("done") else "not done"
    return {
        "model": body.get("model"),
        "error": body.get("error"),
        "choices": [{"message": message, "finish_reason": reason}],
        "usage": {
            "prompt_tokens": body.get("prompt_eval_count"),
            "completion_tokens": body.get("eval_count"),
        },
    }
