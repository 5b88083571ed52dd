"""Every way in which a Chat Completions server fails through no fault of the player's."""

from loopback import Answer, Fault, _chat_completion

DRAFT = '{"decision": "DECLINE"}'
NOTHING = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}


def error(status, message, /, **fields):
    return Fault(status, {"error": {"message": message} | fields})


def reply(content, finish="stop", *, message=None, choice=None, **fields):
    body = _chat_completion(Answer(content, finish), "")
    body["choices"][0] |= choice or {}
    body["choices"][0]["message"] |= message or {}
    return Fault(200, body | fields)


def too_long(limit, rest):
    return error(400, f"This model's maximum context length is {limit} tokens. However, {rest}")


SERVER_FAULTS = {
    "shared context": error(500, "Context size has been exceeded.", type="server_error"),
    "500 too long": error(500, "prompt is too long", code="context_length_exceeded"),
    "503 memory": error(503, "Out of memory. Try a smaller context size."),
    "502 policy": error(502, "The content policy service is down", code="content_filter"),
    "504": Fault(504, "<html>Gateway Time-out</html>"),
    "401 context": error(401, "This key may not exceed the context window"),
    "403 policy": error(403, "Blocked by content policy"),
    "403 account": error(403, "Your account was flagged. Contact support."),
    "403 moderation": error(403, "No.", metadata={"flagged_input": "3 per day"}),
    "400 account": error(400, "Your account was flagged under our content policy"),
    "400 filter down": error(400, "The content filter is unavailable"),
    "400 mentions context": error(400, "Invalid value for context_length"),
    "404 context": error(404, "No endpoint takes this maximum context length"),
    "429 context": error(429, "The prompt is too long for this minute"),
    "402 in flight": error(402, "Retry after in-flight requests settle, or add credits."),
    "vLLM max_tokens": too_long(
        4096, "you requested 8000 output tokens and your prompt contains at least 193 input tokens"
    ),
    "OpenAI max_tokens": too_long(
        "8,192", "you requested 9,000 tokens (1,000 in the messages, 8,000 in the completion)"
    ),
    "OpenRouter max_tokens": too_long(
        8192, "you requested about 9000 tokens (1000 of text input, 8000 in the output)"
    ),
    "error in a 200": error(200, "Upstream failed"),
    "too long in a 200": error(200, "prompt is too long", code=400),
    "error beside a reply": reply(DRAFT, error={"message": "Upstream failed"}),
    "error in a choice": reply(DRAFT, choice={"error": {"code": 502, "message": "Lost"}}),
    "network_error": reply(DRAFT, "network_error"),
    "upstream network_error": reply(DRAFT, choice={"native_finish_reason": "network_error"}),
    "new finish reason": reply(DRAFT, "preempted"),
    "nothing at all": reply("", None, usage=NOTHING),
    "nothing, but stopped": reply("\n", usage=NOTHING),
    "only reasoning": reply(None, message={"reasoning_content": DRAFT}),
    "507": error(507, "context length exceeded"),
    "gateway's 400 for a shared context": error(
        400, "litellm.ContextWindowExceededError: Context size has been exceeded."
    ),
    "400 filter broke": error(400, "The contents are not filtered", code="content_filter_error"),
    "400 bad field": error(400, "Invalid value for 'content_filter'"),
    "400 proxy's page": Fault(400, "<html>Blocked by your company's content filter</html>"),
    "upstream lacks resources": reply(
        DRAFT, choice={"native_finish_reason": "insufficient_system_resource"}
    ),
    "half an object, no reason": reply(DRAFT[:-5], None),
    "lost tool call": reply("", "tool_calls"),
    "only hidden reasoning": reply(
        "",
        usage=NOTHING
        | {"prompt_tokens": 9, "completion_tokens": 90}
        | {"completion_tokens_details": {"reasoning_tokens": 90}},
    ),
    "cut body": Fault(200, reply(DRAFT).body, cut=True),
    "dropped": Fault(200, drop=True),
}
