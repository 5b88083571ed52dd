"""What passes between a suite, a player and the store."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal

from tellapart.core.keys import READER_VERSION

Json = dict[str, Any]
Finish = Literal["stop", "length", "refusal", "context"]
"""Why a reply ended: finished, cut off at the output limit, refused, or the prompt was too long."""
PricedBy = Literal["provider", "user", "table"]
"""A charge that the provider stated, or one worked out from tellapart.toml or the price table."""
NO_REPLY = "[no reply]"
"""Replaces an empty reply in a conversation, since providers reject empty messages."""
CUT_OFF, CONTEXT_OVERFLOW, UNREADABLE = "cut off", "context overflow", "unreadable"
_FAILURES = {
    "length": (CUT_OFF, "The reply was cut off. Raise max_tokens for this player."),
    "refusal": ("refused", "The model or its provider refused to answer."),
    "context": (CONTEXT_OVERFLOW, "The conversation outgrew the model's context."),
}
_DEEPEST_ARGUMENT = 50


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    about: str
    parameters: Json
    """Each one's JSON Schema, by name. All are required."""

    @property
    def schema(self) -> Json:
        return {"type": "object", "properties": self.parameters, "required": list(self.parameters)}


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    """The provider's. A call that was written as plain text has none."""
    name: str
    arguments: Json
    """A single value is text. Lists and objects stay as they are."""

    @classmethod
    def of(cls, id: str, name: str, arguments: Json) -> "ToolCall":
        given = {
            key: value if isinstance(value, list | dict) else str(value)
            for key, value in arguments.items()
            if value is not None
        }
        return cls(valid_unicode(id), valid_unicode(name), _storable(given, _DEEPEST_ARGUMENT))


def _storable(value: Any, depth: int) -> Any:
    if isinstance(value, list):
        return [_storable(each, depth - 1) for each in value] if depth else None
    if isinstance(value, dict):
        return (
            {valid_unicode(k): _storable(v, depth - 1) for k, v in value.items()} if depth else None
        )
    return valid_unicode(value) if isinstance(value, str) else value


def valid_unicode(text: str) -> str:
    """JSON can carry half a surrogate pair, which no file or database takes."""
    return text.encode("utf-8", "replace").decode()


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    text: str
    answers: ToolCall | None = None
    """For a tool's message: the call that it is the result of."""
    native: str | None = None
    """See `Reply.native`."""


@dataclass(frozen=True, slots=True)
class Request:
    messages: Sequence[Message]
    cache: bool = False
    """The conversation will grow, so the provider's prompt cache is worth writing to."""
    tools: Sequence[Tool] = ()
    case: Any = None
    """Given only to an agent, whose folder is prepared from it."""


@dataclass(frozen=True, slots=True)
class Usage:
    """Input includes cached, output includes reasoning, and unknown is None, never 0."""

    input_tokens: int | None = None
    cached_tokens: int | None = None
    output_tokens: int | None = None
    reasoning_tokens: int | None = None
    cost_usd: float | None = None

    @classmethod
    def total(cls, usages: Iterable["Usage"]) -> "Usage":
        """The sum. One unknown part makes a total unknown, so that no bill looks too small."""
        parts = list(usages)
        totals: Json = {}
        for field in fields(cls):
            values = [getattr(part, field.name) for part in parts]
            known = [value for value in values if value is not None]
            # Providers leave these two breakdowns out of the replies that have none.
            is_breakdown = field.name in ("cached_tokens", "reasoning_tokens")
            if known and (is_breakdown or len(known) == len(values)):
                totals[field.name] = round(sum(known), 10)
        return cls(**totals)


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    """As the model wrote it, inline `<think>` blocks included."""
    finish: Finish = "stop"
    usage: Usage = Usage()
    model_version: str | None = None
    """The model that the provider says answered."""
    seconds: float = 0.0
    calls: tuple[ToolCall, ...] = ()
    native: str | None = None
    """With tools: the reply in the provider's format, whose reasoning must go back unchanged."""
    reader: int = READER_VERSION
    """The READER_VERSION that first parsed it. A game's later calls depend on that parse."""
    priced_by: PricedBy | None = None
    """Where `usage.cost_usd` came from. Format 1 did not store it."""
    cache_write_tokens: int = 0
    """The part of the input that was written to the provider's cache, which costs more."""

    def as_message(self) -> Message:
        return Message("assistant", self.text, native=self.native)


def failure_of(reply: Reply) -> tuple[str, str] | None:
    """The name of the fault and a sentence about it, if the reply did not end by itself."""
    return _FAILURES.get(reply.finish)
