"""Finds a reply's final JSON value. Nothing is repaired, since the user's program would not."""

import json
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from tellapart.plugin import quoted
from tellapart.suites.prompts.checks.offers import Offer, Prominence, blocks_in, final_offers
from tellapart.suites.prompts.checks.outcome import excerpt

_START = re.compile(
    r"""[{｛]\s*(?:["'“‘＂{}]|/[/*]|[\w-]+\s*:)"""
    r"""|(?<![A-Za-z0-9_\]])\[\s*(?:[\[\]{"'\d-]|/[/*]|true|false|null)"""
)
_BRACKET_OR_STRING = re.compile(r'"(?:\\.|[^"\\\n])*"|[{}\[\]｛｝]|```')
_INSIDE_A_VALUE = re.compile(r"""(?:["']\s*:|[\[\]}"\d]\s*,|\[)\s*\Z""")
_OPENS_A_LINE = re.compile(r"(?:\A|[\n:：]|```\w*)[ \t`*]*\Z")
_ENDS_A_LINE = re.compile(r"[ \t`*.。]*(?:\n|\Z)")
_LANGUAGES = ("", "json", "jsonc", "json5", "text")
_MOST_BROKEN = 200
"""Each may scan the rest of the reply."""


class NoJson(Exception):
    """Says what the reply holds instead."""


def _fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if fields.setdefault(name, value) != value:
            raise ValueError(f"{quoted(name)} has two values")
    return fields


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{quoted(text)} is not a finite number")
    return number


_DECODER = json.JSONDecoder(object_pairs_hook=_fields, parse_constant=_finite, parse_float=_finite)


def parsed(text: str) -> Any:
    """Raises ValueError for anything but strict JSON."""
    try:
        return _DECODER.decode(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def final_json(reply: str) -> Any:
    reply = reply.replace("\r\n", "\n").strip()
    try:
        return parsed(reply)  # It may be a lone string or number too.
    except ValueError:
        offers = list(_offers(reply))
    if not (kept := final_offers(reply, offers)):
        raise NoJson(f"no JSON in {excerpt(reply)}")
    # With no word between two values, neither is a draft.
    kept += [
        first
        for first, second in pairwise(offers)
        if second == kept[0] and first.prominence != Prominence.DOUBTFUL
        if re.fullmatch(r"[\s`,/]*(?:json\s*)?", reply[first.end : second.start])
    ]
    values = []
    for offer in kept:
        try:
            values.append(parsed(offer.text))
        except ValueError as error:
            raise NoJson(f"invalid JSON ({error}) in {excerpt(offer.text)}") from None
        if values[-1] != values[0]:
            raise NoJson(f"two answers, {excerpt(kept[0].text)} and {excerpt(offer.text)}")
    return values[0]


def _offers(reply: str) -> Iterator[Offer]:
    code = [block for block in blocks_in(reply) if block.language not in _LANGUAGES]
    for start, end in _spans(reply):
        text = reply[start:end]
        opens = _OPENS_A_LINE.search(reply[max(start - 40, 0) : start])
        if any(block.start < start < block.end for block in code):
            prominence = Prominence.DOUBTFUL
        elif opens and _ENDS_A_LINE.match(reply, end) and not _is_citation(reply, start, end):
            prominence = Prominence.SET_APART
        else:
            has_fields = "{" in text and ":" in text
            prominence = Prominence.INLINE if has_fields else Prominence.DOUBTFUL
        yield Offer(text, start, end, prominence)


def _is_citation(reply: str, start: int, end: int) -> bool:
    return reply[start + 1 : end - 1].isdigit() and reply[start - 1 : start] == " "


def _spans(reply: str) -> list[tuple[int, int]]:
    """The outermost values, valid or not. A valid part of a broken value is not one of them."""
    spans: list[tuple[int, int]] = []
    position, broken, is_open = 0, 0, False
    while found := _START.search(reply, position):
        start = found.start()
        is_inside = is_open and bool(_INSIDE_A_VALUE.search(reply, max(start - 200, 0), start))
        try:
            position, is_open = _DECODER.raw_decode(reply, start)[1], is_inside
        except (ValueError, RecursionError) as error:
            if (broken := broken + 1) > _MOST_BROKEN:
                raise NoJson(f"over {_MOST_BROKEN} pieces of invalid JSON") from None
            closed = _closing(reply, start)
            position = closed or max(getattr(error, "pos", len(reply)), start + 1)
            is_open = is_inside or not closed
            if not closed:  # The rest of its line belongs to it, unless another value starts there.
                rest = reply[position:].partition("\n")[0]
                position += 0 if _START.search(rest) else len(rest)
        spans.append((spans.pop()[0] if is_inside else start, position))
    return spans


def _closing(reply: str, start: int) -> int:
    """Where the brackets of a broken value close, or 0."""
    depth = 0
    for token in _BRACKET_OR_STRING.finditer(reply, start):
        if token[0] == "```":
            break
        depth += (token[0] in "{[｛") - (token[0] in "}]｝")
        if depth == 0:
            return token.end()
    return 0
