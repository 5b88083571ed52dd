"""What a reply's ending and token counts mean, whichever client read them."""

import re

from tellapart.core.errors import PlayerStopped, TransientError, Unmeasured, WastedCall
from tellapart.core.messages import Finish, Json, Usage

_CALLS = "tool_call tool_calls tool_use function_call"
_WORDS: dict[Finish, str] = {
    "stop": f"{_CALLS} stop end end_turn eos eos_token end_of_text stop_sequence complete "
    "completed",
    "length": "length max_tokens max_output_tokens max_new_tokens max_length",
    "context": "model_context_window_exceeded model_length",
    "refusal": "content_filter content_filtered refusal safety sensitive recitation "
    "prohibited_content language",
}
_FINISHES = {word: finish for finish, words in _WORDS.items() for word in words.split()}
# Google withholds a call that it cannot take. That is the model's slip, and it is billed.
_WITHHELD_CALL = {"malformed_function_call", "unexpected_tool_call", "too_many_tool_calls"}
# pydantic-ai takes these for one of the model's own endings.
_BROKEN_OFF = {
    *("pause_turn", "server_timeout", "schema_enforcement_failed"),  # Anthropic
    *("max_messages", "steered"),  # OpenAI
    "other",  # Google
}
_UPSTREAM_FAULT = re.compile(r"error|abort|timeout|insufficient|^other$", re.I)


def error_in(body: Json) -> object:
    """What a body says went wrong, even beside an answer."""
    match body:
        case {"error": stated} if stated:
            return stated
        case {"choices": [{"error": stated}, *_]} if stated:
            return stated
        # OpenRouter may call it a stop.
        case {"choices": [{"native_finish_reason": str(word)}, *_]} if _UPSTREAM_FAULT.search(word):
            return word
    return None


def finish_of(
    reason: str, usual: str | None, usage: Usage, text: str, *, has_calls: bool, has_reasoning: bool
) -> Finish:
    """`reason` is the provider's word, and `usual` is pydantic-ai's reading of it, if any.

    An ending that is not known to be the model's own makes the reply a broken one.
    """
    word = reason.lower()
    if word in _WITHHELD_CALL:
        return "stop"
    if word == "pup_limited_disabled":
        raise PlayerStopped("Google has limited this account under its Prohibited Use Policy.")
    if word == "missing_thought_signature":
        raise Unmeasured("Google missed a signature on the model's earlier reasoning.")
    finish = _FINISHES.get(word) or _FINISHES.get(usual or "")
    if word in _BROKEN_OFF or (finish is None and (word or usual)):
        raise TransientError(f"the provider broke it off ({reason or usual})")
    is_empty = not (text.strip() or has_calls)
    if finish is None and text.count("{") > text.count("}"):
        raise TransientError("it breaks off, and gives no reason")
    if is_empty and word in _CALLS.split():
        raise TransientError("its tool call is missing")
    if is_empty and finish == "stop" and (has_reasoning or usage.reasoning_tokens):
        # It may be the answer, filed wrongly by the server, or only a draft.
        raise WastedCall(
            "The reply ended with reasoning and no answer. If this is a server of your own, "
            "check its chat template and reasoning parser."
        )
    if is_empty and (finish is None or (finish == "stop" and not usage.output_tokens)):
        raise TransientError("it holds no answer")
    return finish or "stop"


def usage_of(body: Json, input: int, cached: int, output: int, reasoning: int | None) -> Usage:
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


def counted(counts: object, *names: str) -> int | None:
    """The sum of those that are given."""
    given = [counts.get(name) for name in names] if isinstance(counts, dict) else []
    numbers = [each for each in given if isinstance(each, int) and each >= 0]
    return sum(numbers) if numbers else None
