"""A Chat Completions client for the user's own server, without an SDK.

Such servers stray from the format more than OpenAI's SDK allows, and often run on this machine.
Without the SDK, a call takes a fraction of the CPU and memory (see docs/evidence.md).
"""

import json
import re
import uuid
from contextlib import suppress
from dataclasses import replace
from typing import Any

import httpx2

from tellapart.core.errors import PlayerStopped
from tellapart.core.messages import (
    NO_REPLY,
    Json,
    Message,
    Reply,
    Request,
    ToolCall,
    valid_unicode,
)
from tellapart.models.api import ollama
from tellapart.models.api.connection import Connection
from tellapart.models.api.context_window import (
    check_window,
    is_llama_cpp,
    llama_cpp_window,
    ollama_window,
)
from tellapart.models.api.http_client import Exchange
from tellapart.models.api.response_defaults import with_defaults
from tellapart.models.effort import deepseek_fields, is_deepseek
from tellapart.models.endpoint import Endpoint
from tellapart.models.finish_and_usage import (
    cache_writes,
    find_error,
    parse_finish,
    parse_usage,
    sum_counts,
)
from tellapart.models.prices import Pricing, priced, stated_charge
from tellapart.models.settings import ModelSettings

# Behind a gateway, these reject max_tokens. Other servers may not know max_completion_tokens.
_OPENAI_REASONING_MODEL = re.compile(r"o\d|gpt-[5-9]")
_REASONING_FIELDS = (
    "reasoning",
    "reasoning_content",
    "reasoning_details",
    "thinking",
    "thinking_blocks",
)


class ChatCompletionsConnection(Connection):
    def __init__(
        self, endpoint: Endpoint, settings: ModelSettings, pricing: Pricing | None
    ) -> None:
        super().__init__(endpoint, settings, pricing)
        self._url = str(endpoint.url).rstrip("/")
        self._model = settings.model
        self._is_ollama = ollama.is_likely(endpoint)
        self._lacks_native_api = False
        limit = (
            "max_completion_tokens"
            if _OPENAI_REASONING_MODEL.match(settings.model)
            else "max_tokens"
        )
        fields: Json = {
            "model": settings.model,
            "stream": False,
            "reasoning_effort": settings.effort,
            "temperature": settings.temperature,
            "service_tier": settings.service_tier,
            limit: settings.max_tokens,
        }
        if settings.effort and is_deepseek(endpoint):
            fields |= {"reasoning_effort": None} | deepseek_fields(settings)
        self._fields = {k: v for k, v in fields.items() if v is not None} | settings.extra_body

    async def complete(self, request: Request) -> Reply:
        exchange = Exchange({})
        reply = await self._attempt(request, exchange)
        limit = self._fields.get("max_tokens")
        if reply.finish == "context" or (
            reply.finish == "length" and (not limit or reply.usage.output_tokens != limit)
        ):
            if self._is_ollama:
                await check_window(reply, ollama_window(self._client, self._url, self._model))
            elif is_llama_cpp(exchange.json()):
                await check_window(reply, llama_cpp_window(self._client, self._url, self._model))
        return reply

    async def _call(self, request: Request, exchange: Exchange) -> Reply:
        body = {"messages": [_chat_message(each) for each in request.messages], **self._fields}
        if request.tools:
            functions = [
                {"name": tool.name, "description": tool.about, "parameters": tool.schema}
                for tool in request.tools
            ]
            body["tools"] = [{"type": "function", "function": each} for each in functions]
        answer = await self._send(body, exchange)
        match with_defaults(answer):
            case {"choices": [{"message": dict()} as choice]} as answer:
                return self._parse_reply(answer, choice, request, exchange)
        raise ValueError("it holds no answer")

    async def _send(self, body: Json, exchange: Exchange) -> Json:
        if self._is_ollama:
            url = f"{ollama.root_url(self._url)}/api/chat"
            response = await self._post(url, ollama.to_native_request(body))
            if not ollama.is_wrong_path(response.status_code, exchange.json()):
                return ollama.to_chat_response(exchange.json()) if response.is_success else {}
            self._is_ollama, self._lacks_native_api = False, True
        response = await self._post(f"{self._url}/chat/completions", body)
        answer = exchange.json() if response.is_success else {}
        if not ollama.is_v1_response(answer):
            return answer
        if self._lacks_native_api:
            raise PlayerStopped(
                "Ollama answers here, but only through /v1, which silently truncates "
                "long prompts. Give Ollama's own address, or let /api/chat through to it."
            )
        self._is_ollama = True
        return await self._send(body, exchange)

    async def _post(self, url: str, body: Json) -> httpx2.Response:
        return await self._client.fetch(self._client.build_request("POST", url, json=body))

    def _parse_reply(
        self, answer: Json, choice: Json, request: Request, exchange: Exchange
    ) -> Reply:
        billed = priced(_counted(answer), self._pricing, stated_charge(exchange.json()))
        exchange.usage = usage = billed.usage
        if find_error(answer):
            raise ValueError("it holds an error")
        redact, message = self._endpoint.redact, choice["message"]
        text = redact(valid_unicode(message.get("refusal") or _text(message.get("content"))))
        has_reasoning = _has_reasoning(message)
        calls: tuple[ToolCall, ...] = ()
        native = None
        # With tools, DeepSeek wants the reasoning of every turn back, even one without a call.
        if message.get("tool_calls") or (request.tools and has_reasoning and text.strip()):
            native = redact(
                valid_unicode(json.dumps(_normalize_reply(message), ensure_ascii=False))
            )
            calls = tuple(_tool_call(each) for each in json.loads(native).get("tool_calls", ()))
        reason = "refusal" if message.get("refusal") else str(choice.get("finish_reason") or "")
        finish = parse_finish(
            reason, None, usage, text, has_calls=bool(calls), has_reasoning=has_reasoning
        )
        version = redact(str(answer["model"])) or None
        return replace(
            billed, text=text, finish=finish, model_version=version, calls=calls, native=native
        )


def _counted(answer: Json) -> Reply:
    """A reply that holds only the answer's token counts."""
    counts = answer["usage"] or {}
    usage = parse_usage(
        answer,
        counts.get("prompt_tokens", 0),
        _token_detail(counts, "prompt", "cached_tokens") or 0,
        counts.get("completion_tokens", 0),
        _token_detail(counts, "completion", "reasoning_tokens"),
    )
    writes = cache_writes(usage, _token_detail(counts, "prompt", "cache_write_tokens"))
    return Reply("", usage=usage, cache_write_tokens=writes)


def _chat_message(message: Message) -> Any:
    if message.native:
        return json.loads(message.native)
    if message.answers:
        return {"role": "tool", "tool_call_id": message.answers.id, "content": message.text}
    is_empty = message.role == "assistant" and not message.text.strip()
    return {"role": message.role, "content": NO_REPLY if is_empty else message.text}


def _text(content: object) -> str:
    if isinstance(content, list):
        return "".join(map(_text, content))
    if isinstance(content, dict):
        return _text(content.get("text")) if content.get("type") == "text" else ""
    return "" if content is None else str(content)


def _has_reasoning(message: Json) -> bool:
    parts = message.get("content")
    kinds = [p.get("type") for p in parts if isinstance(p, dict)] if isinstance(parts, list) else []
    return any(message.get(name) for name in _REASONING_FIELDS) or "thinking" in kinds


def _token_detail(counts: Json, side: str, name: str) -> int | None:
    return sum_counts(counts.get(f"{side}_tokens_details"), name)


def _normalize_reply(message: Json) -> Json:
    """The reply as later requests repeat it. A tool call needs an id, a name and valid JSON."""
    calls = []
    for call in message.get("tool_calls") or ():
        name, text = call["function"]["name"] or "unnamed", call["function"]["arguments"]
        arguments = None
        with suppress(ValueError, RecursionError):
            arguments = json.loads(text, strict=False)
        arguments = arguments if isinstance(arguments, dict) else {"INVALID_JSON": text}
        function = {
            "name": name,
            "arguments": valid_unicode(json.dumps(arguments, ensure_ascii=False)),
        }
        calls.append(call | {"id": call["id"] or f"call_{uuid.uuid4().hex}", "function": function})
    # DeepSeek wants the field even when it is empty.
    kept = {name: message[name] for name in _REASONING_FIELDS if message.get(name) is not None}
    kept |= {"tool_calls": calls} if calls else {}
    return {"role": "assistant", "content": message.get("content") or None, **kept}


def _tool_call(call: Json) -> ToolCall:
    function = call["function"]
    return ToolCall.of(call["id"], function["name"], json.loads(function["arguments"]))
