"""A real HTTP server on 127.0.0.1 that speaks the OpenAI, Anthropic, Google and Ollama formats.

with Loopback(lambda call: "yes") as server:
    ...  # base_url = server.url + "/v1"
"""

import json
import re
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    model: str
    messages: list
    """(role, text), the system prompt included."""
    body: dict
    headers: dict
    """Names in lower case."""
    path: str

    @property
    def results(self):
        """(call id, text) of each tool result that was sent back."""
        return list(_results(self.body))


@dataclass
class Use:
    """A native tool call. Text as `arguments` goes out as it is, and None leaves a field out."""

    name: str | None
    arguments: object
    id: str | None = None


@dataclass
class Answer:
    """A good reply. Input includes cached tokens and output includes reasoning, as in `Usage`."""

    text: str | None
    finish: str = "stop"
    """stop, length, refusal, or a provider's own word, which goes out as it is."""
    input_tokens: int = 10
    cached_tokens: int = 0
    output_tokens: int = 5
    reasoning_tokens: int = 0
    usage: bool = True
    model: str | None = None
    uses: tuple = ()
    signature: str | None = None
    """Signed or encrypted reasoning, in base64, which the provider wants back."""
    cache_write_tokens: int = 0
    """Part of the input."""


@dataclass
class Fault:
    """Any raw reply. A body that is not text or bytes is sent as JSON."""

    status: int
    body: object = field(default_factory=lambda: {"error": {"message": "Something went wrong."}})
    headers: dict = field(default_factory=dict)
    cut: bool = False
    """Hang up halfway through the body."""
    drop: bool = False
    """Hang up without a word."""
    drip: float = 0.0
    """Seconds to wait before each byte of the body."""


class Loopback:
    """`respond(call)` returns a str, an Answer or a Fault. It may block."""

    def __init__(self, respond):
        self.respond = respond
        self.calls = []
        self.facts = {}
        """By path: what the server says of itself, such as its models. None makes a 404."""
        self.peak = 0
        self._active = 0
        self._lock = threading.Lock()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.loopback = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def _serve(self, call):
        with self._lock:
            self.calls.append(call)
            self._active += 1
            self.peak = max(self.peak, self._active)
        try:
            return self.respond(call)
        finally:
            with self._lock:
                self._active -= 1


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def do_GET(self):
        facts = self.server.loopback.facts
        known = facts.get(self.path)
        self._send(Fault(200, known) if known else Fault(404, "404 page not found"))

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        raw = self.rfile.read(length)
        if len(raw) < length:  # The client was killed while it sent.
            self.close_connection = True
            return
        body = json.loads(raw)
        route = self.path.partition("?")[0]
        render = next((r for ending, r in _FORMATS.items() if route.endswith(ending)), None)
        if render is None or self.path in self.server.loopback.facts:
            self.do_GET()
            return
        model = body.get("model") or re.search(r"/models/(.+):", route)[1]
        headers = {name.lower(): value for name, value in self.headers.items()}
        call = Call(model, _messages(body), body, headers, self.path)
        outcome = self.server.loopback._serve(call)
        if isinstance(outcome, str):
            outcome = Answer(outcome)
        if isinstance(outcome, Answer):
            reply = render(outcome, outcome.model or model)
            if not outcome.usage:
                reply.pop("usage", None)
                reply.pop("usageMetadata", None)
            outcome = _streamed_message(reply) if body.get("stream") else Fault(200, reply)
        self._send(outcome)

    def _send(self, reply):
        if reply.drop:
            self.close_connection = True
            return
        data = reply.body
        if not isinstance(data, str | bytes):
            data = json.dumps(data)
        if isinstance(data, str):
            data = data.encode("utf-8")
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(data)}
        for name, value in (headers | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        if reply.cut:
            data = data[: len(data) // 2]
            self.close_connection = True
        if not reply.drip:
            self.wfile.write(data)
            return
        for byte in data:
            time.sleep(reply.drip)
            self.wfile.write(bytes([byte]))


def _text(content):
    if isinstance(content, dict):
        return _text(content.get("text") or content.get("content") or content.get("parts"))
    if isinstance(content, list):
        return "".join(_text(part) for part in content)
    return content or ""


def _messages(body):
    system = body.get("system") or body.get("instructions") or body.get("systemInstruction")
    messages = [("system", _text(system))] if system else []
    roles = {"model": "assistant", "developer": "system"}
    for turn in body.get("messages") or body.get("input") or body.get("contents") or []:
        if "role" in turn:
            messages.append((roles.get(turn["role"], turn["role"]), _text(turn)))
    return messages


def _results(value):
    match value:
        case (
            {"role": "tool", "tool_call_id": id, "content": text}
            | {"type": "function_call_output", "call_id": id, "output": text}
            | {"type": "tool_result", "tool_use_id": id, "content": text}
        ):
            yield id, _text(text)
        case {"functionResponse": result}:
            yield result.get("id"), "".join(result["response"].values())
        case dict() | list():
            for each in value.values() if isinstance(value, dict) else value:
                yield from _results(each)


def _given(**fields):
    return {name: value for name, value in fields.items() if value is not None}


def _function(use):
    is_raw = use.arguments is None or isinstance(use.arguments, str)
    return _given(name=use.name, arguments=use.arguments if is_raw else json.dumps(use.arguments))


def _cache_counts(answer):
    return {"cached_tokens": answer.cached_tokens, "cache_write_tokens": answer.cache_write_tokens}


def _chat_completion(answer, model):
    finish = "content_filter" if answer.finish == "refusal" else answer.finish
    message = {"role": "assistant", "content": answer.text}
    if answer.uses:
        finish = "tool_calls" if finish == "stop" else finish
        message["tool_calls"] = [
            _given(id=use.id, type="function", function=_function(use)) for use in answer.uses
        ]
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "provider": "Loopback",  # OpenRouter's addition.
        "created": 1,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": answer.input_tokens,
            "completion_tokens": answer.output_tokens,
            "total_tokens": answer.input_tokens + answer.output_tokens,
            "prompt_tokens_details": _cache_counts(answer),
            "completion_tokens_details": {"reasoning_tokens": answer.reasoning_tokens},
        },
    }


def _response(answer, model):
    reasons = {"length": "max_output_tokens", "refusal": "content_filter"}
    reason = reasons.get(answer.finish, answer.finish)
    part = {"type": "output_text", "text": answer.text, "annotations": []}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "status": "completed"}
    finished = answer.finish == "stop"
    thought = {"id": "rs_1", "type": "reasoning", "summary": []}
    output = [thought | {"encrypted_content": answer.signature}] if answer.signature else []
    output += [message | {"content": [part]}] if answer.text else []
    output += [
        _given(type="function_call", id=f"fc_{number}", call_id=use.id, **_function(use))
        for number, use in enumerate(answer.uses)
    ]
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 1,
        "model": model,
        "status": "completed" if finished else "incomplete",
        "incomplete_details": None if finished else {"reason": reason},
        "output": output,
        "usage": {
            "input_tokens": answer.input_tokens,
            "output_tokens": answer.output_tokens,
            "total_tokens": answer.input_tokens + answer.output_tokens,
            "input_tokens_details": _cache_counts(answer),
            "output_tokens_details": {"reasoning_tokens": answer.reasoning_tokens},
        },
    }


def _anthropic_message(answer, model):
    reasons = {"stop": "end_turn", "length": "max_tokens", "refusal": "refusal"}
    thought = {"type": "thinking", "thinking": "Hm.", "signature": answer.signature}
    content = [thought] if answer.signature else []
    content += [{"type": "text", "text": answer.text}] if answer.text else []
    for use in answer.uses:
        content.append(_given(type="tool_use", id=use.id, name=use.name, input=use.arguments))
        reasons["stop"] = "tool_use"
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": content,
        "stop_reason": reasons.get(answer.finish, answer.finish),
        "stop_sequence": None,
        "usage": {
            "input_tokens": answer.input_tokens - answer.cached_tokens - answer.cache_write_tokens,
            "cache_read_input_tokens": answer.cached_tokens,
            "cache_creation_input_tokens": answer.cache_write_tokens,
            "output_tokens": answer.output_tokens,
        },
    }


def _streamed_message(message):
    """Anthropic's events. Its SDK streams long replies; the other SDKs never stream unasked."""
    usage = message.get("usage", {})
    start = message | {"content": [], "stop_reason": None}
    if usage:
        start["usage"] = usage | {"output_tokens": 1}
    events = [{"type": "message_start", "message": start}]
    for index, block in enumerate(message["content"]):
        empty, deltas = _in_pieces(block)
        events += [
            {"type": "content_block_start", "index": index, "content_block": block | empty},
            *({"type": "content_block_delta", "index": index, "delta": each} for each in deltas),
            {"type": "content_block_stop", "index": index},
        ]
    end = {"type": "message_delta", "delta": {"stop_reason": message["stop_reason"]}}
    if usage:
        end["usage"] = {"output_tokens": usage["output_tokens"]}
    events += [end, {"type": "message_stop"}]
    text = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return Fault(200, text, {"Content-Type": "text/event-stream"})


def _in_pieces(block):
    if block["type"] == "tool_use":
        given = block.get("input", "")
        text = given if isinstance(given, str) else json.dumps(given)
        return {"input": {}}, [{"type": "input_json_delta", "partial_json": text}]
    names = [name for name in block if name != "type"]
    return dict.fromkeys(names, ""), [{"type": f"{n}_delta", n: block[n]} for n in names]


def _generated_content(answer, model):
    reasons = {"stop": "STOP", "length": "MAX_TOKENS", "refusal": "SAFETY"}
    finish = reasons.get(answer.finish, answer.finish)
    content = {"role": "model"}
    parts = [
        {"functionCall": _given(id=use.id, name=use.name, args=use.arguments)}
        for use in answer.uses
    ]
    if any(not isinstance(use.arguments, dict | None) for use in answer.uses):
        parts, finish = [], "MALFORMED_FUNCTION_CALL"  # Google sends no call that it cannot parse.
    if parts and answer.signature:
        parts[0]["thoughtSignature"] = answer.signature
    if parts := ([{"text": answer.text}] if answer.text else []) + parts:
        content["parts"] = parts
    return {
        "responseId": "1",
        "modelVersion": model,
        "candidates": [{"content": content, "finishReason": finish}],
        "usageMetadata": {
            "promptTokenCount": answer.input_tokens,
            "cachedContentTokenCount": answer.cached_tokens,
            "candidatesTokenCount": answer.output_tokens - answer.reasoning_tokens,
            "thoughtsTokenCount": answer.reasoning_tokens,
            "totalTokenCount": answer.input_tokens + answer.output_tokens,
        },
    }


def _ollama_chat(answer, model):
    message = {"role": "assistant", "content": answer.text or ""}
    if answer.uses:
        message["tool_calls"] = [
            _given(id=use.id, function={"name": use.name, "arguments": use.arguments})
            for use in answer.uses
        ]
    return {
        "model": model,
        "message": message,
        "done": True,
        "done_reason": answer.finish,
        "prompt_eval_count": answer.input_tokens,
        "eval_count": answer.output_tokens,
    }


_FORMATS = {
    "/api/chat": _ollama_chat,
    "/chat/completions": _chat_completion,
    "/responses": _response,
    "/messages": _anthropic_message,
    ":generateContent": _generated_content,
}
