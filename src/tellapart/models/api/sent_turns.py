"""Converts each turn of a growing conversation once, not again for every call.

pydantic-ai and the SDKs spend CPU on every message of every request. So they get an abridged
conversation, and the turns left out go back into the body as the text that they were sent as.

A turn is a reply with what follows it. Turn 0 is what precedes the first reply. A turn's text can
depend on other turns, so a few old ones are converted again. If any of those, or the rest of the
request, comes out differently, nothing is sent, and the whole conversation is converted.
"""

import asyncio
import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import httpx2

from tellapart.core.messages import Message

_LISTS = ("messages", "input", "contents")
_INPUT_ROLES = ("system", "developer", "user", "tool")
_FIELD = re.compile(r'"\w+": ?(?:""|null)?')
"""An empty field is one of its own, since it may be there only because of another turn."""
_CACHE_MARKS = ('"cache_control":', '"prompt_cache_breakpoint":')
_PUNCTUATION = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()
_FEWEST_TURNS = 3
_CONVERSATIONS_A_TASK = 4
"""One model may have several roles in a trial."""


class NeedsAllTurns(Exception):
    """The abridged conversation cannot stand for the whole. Its request was not sent."""


class _Turn(NamedTuple):
    text: str
    """Its JSON items, each after its comma."""
    fields: tuple[str, ...]
    is_marked: bool
    """It holds a cache mark, which moves on as the conversation grows."""

    @classmethod
    def of(cls, text: str) -> "_Turn":
        fields = tuple(map(sys.intern, set(_FIELD.findall(text))))
        return cls(text, fields, any(mark in text for mark in _CACHE_MARKS))


@dataclass
class _Sent:
    """A conversation's last request."""

    messages: list[Message]
    turns: list[_Turn]
    rest: object
    """All of the request but its turns."""


class SentTurns:
    """The last few conversations of each task, so that finished ones do not pile up."""

    def __init__(self) -> None:
        self._by_task: WeakKeyDictionary[object, list[_Sent]] = WeakKeyDictionary()

    def abridge(self, conversation: Sequence[Message]) -> "Abridgement | None":
        """None for a conversation that is too short to gain, or cannot be cut into turns."""
        messages = list(conversation)
        starts = _turn_starts([message.role == "assistant" for message in messages])
        if len(starts) < _FEWEST_TURNS:
            return None
        # Some formats move a later system prompt out of its turn.
        if any(message.role == "system" for message in messages[starts[1] :]):
            return None
        recent = self._by_task.setdefault(asyncio.current_task(), [])
        for index, sent in enumerate(recent):
            if messages[: len(sent.messages)] == sent.messages:
                return Abridgement(messages, starts, recent.pop(index), recent)
        return Abridgement(messages, starts, None, recent)


class Abridgement:
    """One call: `messages` are to be converted, and `restore` completes their request."""

    def __init__(
        self, whole: list[Message], starts: list[int], last: _Sent | None, recent: list[_Sent]
    ) -> None:
        self._whole, self._last, self._recent = whole, last, recent
        known = last.turns if last else []
        self._converted = [*_turns_to_repeat(known), *range(len(known), len(starts))]
        self._is_whole = len(self._converted) == len(starts)
        self._is_first_request = True
        bounds = [*starts, len(whole)]
        self.messages = [m for n in self._converted for m in whole[bounds[n] : bounds[n + 1]]]
        self.has_failed = False
        """Set with NeedsAllTurns, which each SDK turns into an error of its own."""

    def restore(self, request: httpx2.Request) -> httpx2.Request:
        before, texts, after = _split(request.content)
        headers = [pair for pair in request.headers.raw if pair[0].lower() != b"content-length"]
        rest = (before, after, headers)
        turns = self._all_turns(texts, rest)
        if turns and self._is_first_request:
            self._recent.append(_Sent(self._whole, turns, rest))
            del self._recent[:-_CONVERSATIONS_A_TASK]
        self._is_first_request = False
        if self._is_whole:
            return request
        if not turns:
            self.has_failed = True
            raise NeedsAllTurns
        body = "".join([before, *(turn.text for turn in turns), after]).encode()
        return httpx2.Request(
            request.method,
            request.url,
            headers=headers,
            content=body,
            extensions=request.extensions,
        )

    def _all_turns(self, texts: list[str], rest: object) -> list[_Turn] | None:
        if len(texts) != len(self._converted) or not texts[0]:
            return None
        if self._is_whole or self._last is None:
            return list(map(_Turn.of, texts))
        # An SDK's second request in one call, as for the rest of a long reply, has other options.
        if self._is_first_request and rest != self._last.rest:
            return None
        turns = list(self._last.turns)
        for number, text in zip(self._converted, texts, strict=True):
            if number == len(turns):
                turns.append(_Turn.of(text))
            elif text != turns[number].text:
                if not turns[number].is_marked:
                    return None
                turns[number] = _Turn.of(text)
        return turns


def _turns_to_repeat(turns: list[_Turn]) -> list[int]:
    """The old turns that new ones may change, or depend on.

    They are those with a cache mark, the last without one, and the first with each field. Once a
    reply has held reasoning, for one, pydantic-ai gives later tool calls an empty reasoning.
    """
    last_unmarked = max((n for n, turn in enumerate(turns) if not turn.is_marked), default=0)
    numbers, seen = [], set[str]()
    for number, turn in enumerate(turns):
        if turn.is_marked or number == last_unmarked or not seen.issuperset(turn.fields):
            numbers.append(number)
            if not turn.is_marked:
                seen.update(turn.fields)
    return numbers


def _turn_starts(is_reply: list[bool]) -> list[int]:
    pairs = enumerate(pairwise([False, *is_reply]))
    return [0, *(index for index, (previous, this) in pairs if this and not previous)]


def _split(content: bytes) -> tuple[str, list[str], str]:
    """A JSON body cut into the text before its turns, each turn, and the text after them."""
    try:
        body = content.decode()
        ends, is_reply = [_start_of_list(body)], []
        while body[start := _skip(body, ends[-1])] != "]":
            item, end = _DECODER.raw_decode(body, start)
            ends.append(end)
            is_reply.append(_is_reply(item))
    except (ValueError, IndexError, RecursionError):
        return "", [], ""
    cuts = [*(ends[index] for index in _turn_starts(is_reply)), ends[-1]]
    return body[: cuts[0]], [body[a:b] for a, b in pairwise(cuts)], body[cuts[-1] :]


def _start_of_list(body: str) -> int:
    position = body.index("{") + 1
    while True:
        name, position = _DECODER.raw_decode(body, _skip(body, position))
        position = _skip(body, position)
        if name in _LISTS and body[position] == "[":
            return position + 1
        _, position = _DECODER.raw_decode(body, position)


def _skip(body: str, position: int) -> int:
    found = _PUNCTUATION.match(body, position)
    return found.end() if found else position


def _is_reply(item: object) -> bool:
    match item:
        case {"role": role}:
            return role not in _INPUT_ROLES
        case {"type": "function_call_output"}:  # The Responses API gives few of its items a role.
            return False
    return True
