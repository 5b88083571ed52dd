"""Finding a model's final answer in what it wrote. Every suite reads replies through this."""

from tellapart.core.messages import Reply
from tellapart.core.replies.objects import answers_with, last_object_with
from tellapart.core.replies.reasoning import final_text
from tellapart.core.replies.retractions import changes_choice

__all__ = [
    "CONTEXT_OVERFLOW",
    "CUT_OFF",
    "UNREADABLE",
    "answers_with",
    "changes_choice",
    "failure_of",
    "final_text",
    "last_object_with",
]

CUT_OFF, CONTEXT_OVERFLOW, UNREADABLE = "cut off", "context overflow", "unreadable"
_FAILURES = {
    "length": (CUT_OFF, "The reply was cut off. Raise max_tokens for this player."),
    "refusal": ("refused", "The model or its provider refused to answer."),
    "context": (CONTEXT_OVERFLOW, "The conversation outgrew the model's context."),
}


def failure_of(reply: Reply) -> tuple[str, str] | None:
    """The name of the fault and a sentence about it, if the reply did not end by itself."""
    return _FAILURES.get(reply.finish)
