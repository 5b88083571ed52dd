"""Interprets a reply's finish reason and token counts, the same way for every client."""

import re

from tellapart.core.errors import PlayerStopped, TransientError, Unmeasured, WastedCall
from tellapart.core.messages import Finish, Json, Usage

_TOOL_CALL_REASONS = "tool_call tool_calls tool_use function_call"
_REASONS: dict[Finish, str] = {
    "stop": f"{_TOOL_CALL_REASONS} stop end end_turn eos eos_token end_of_text stop_sequence "
    "complete completed",
    "length": "length max_tokens max_output_tokens max_new_tokens max_length",
    "context": "model_context_window_exceeded model_length",
    "refusal": "content_filter content_filtered refusal safety sensitive recitation "
    "prohibited_content language",
}
_FINISHES = {word: finish for finish, words in _REASONS.items() for word in words.split()}
# Google withholds an invalid tool call. That is the model's mistake, and it is billed.
_WITHHELD_CALL = {"malformed_function_call", "unexpected_tool_call", "too_many_tool_calls"}
# The provider ended these replies, though pydantic-ai reports that the model did.
_INTERRUPTED = {
    *("pause_turn", "server_timeout", "schema_enforcement_failed"),  # Anthropic
    *("max_messages", "steered"),  # OpenAI
    "other",  # Google
}
_UPSTREAM_FAULT = re.compile(r"error|abort|timeout|insufficient|^other$", re.I)


def find_error(body: Json) -> object:
    """The error that a response body reports, even if it also holds an answer."""
    match body:
        case {"error": error} if error:
            return error
        case {"choices": [{"error": error}, *_]} if error:
            return error
        # OpenRouter may call it a stop.
        case {"choices": [{"native_finish_reason": str(word)}, *_]} if _UPSTREAM_FAULT.search(word):
            return word
    return None


def parse_finish(
    reason: str,
    normalized: str | None,
    usage: Usage,
    text: str,
    *,
    has_calls: bool,
    has_reasoning: bool,
) -> Finish:
    """`reason` is the provider's finish reason, and `normalized` is pydantic-ai's, if any.

    Raises if the reply may have been broken by the provider, so that the model is not blamed.
    """
    word = reason.lower()
    if word in _WITHHELD_CALL:
        return "stop"
    if word == "pup_limited_disabled":
        raise PlayerStopped("Google has limited this account under its Prohibited Use Policy.")
    if word == "missing_thought_signature":
        raise Unmeasured("Google missed a signature on the model's earlier reasoning.")
    finish = _FINISHES.get(word) or _FINISHES.get(normalized or "")
    if word in _INTERRUPTED or (finish is None and (word or normalized)):
        raise TransientError(f"the provider broke it off ({reason or normalized})")
    is_empty = not (text.strip() or has_calls)
    if finish is None and text.count("{") > text.count("}"):
        raise TransientError("it breaks off, and gives no reason")
    if is_empty and word in _TOOL_CALL_REASONS.split():
        raise TransientError("its tool call is missing")
    if is_empty and finish == "stop" and (has_reasoning or usage.reasoning_tokens):
        # It may be the answer, put in the wrong field by the server, or only a draft.
        raise WastedCall(
            "The reply ended with reasoning and no answer. If this is a server of your own, "
            "check its chat template and reasoning parser."
        )
    if is_empty and (finish is None or (finish == "stop" and not usage.output_tokens)):
        raise TransientError("it holds no answer")
    return finish or "stop"


def parse_usage(body: Json, input: int, cached: int, output: int, reasoning: int | None) -> Usage:
    # No prompt has 0 tokens: that is how pydantic-ai, and some servers, say that they do not know.
    # Others say -1, which would be a negative cost.
    if input <= 0 or output < 0:
        return Usage()
    match body:
        # Some servers count reasoning in the total but not in the completion.
        case {"usage": {"prompt_tokens": int(prompt), "total_tokens": int(total)}}:
            output = max(output, total - prompt)
    if reasoning and reasoning > output:
        output += reasoning
    return Usage(input, min(cached, input), output, reasoning)


def cache_writes(usage: Usage, reported: int | None) -> int:
    """Only input that was not read from the cache can have been written to it."""
    return max(0, min(reported or 0, (usage.input_tokens or 0) - (usage.cached_tokens or 0)))


def sum_counts(counts: object, *names: str) -> int | None:
    """The sum of the named token counts, or None if none is present."""
    given = [counts.get(name) for name in names] if isinstance(counts, dict) else []
    numbers = [each for each in given if isinstance(each, int) and each >= 0]
    return sum(numbers) if numbers else None
