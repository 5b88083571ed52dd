"""How version 1 of the reader found a solver's question and a judge's credits. Never change it.

Every later call of a stored game is keyed by them as they were then read. Read any other way, the
game could not be resumed, or given to a new judge, without paying for it again.
"""

import json
import re

from pydantic import BaseModel, TypeAdapter, ValidationError

from tellapart.plugin import Json, Reply, failure_of, valid_unicode
from tellapart.suites.lateral.turns import Credit

_THOUGHT = r"(?:think|thinking|thought|reasoning)"
_LEADING_THOUGHT = re.compile(rf"\s*<({_THOUGHT})>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_THOUGHT_END = re.compile(rf"</{_THOUGHT}>(?=[ \t]*(?:[\r\n{{]|```|\Z))", re.IGNORECASE)
_OBJECT_START = re.compile(r'\{\s*"')
_OPENS_WITH_CREDITS = re.compile(r'\{\s*"credits"\s*:\s*"', re.IGNORECASE)
_MOST_FALSE_STARTS = 200


class _Claim(BaseModel):
    fact: int
    quote: str


_CLAIMS = TypeAdapter(list[_Claim])


def first_final_text(text: str) -> str:
    start = 0
    while thought := _LEADING_THOUGHT.match(text, start):
        start = thought.end()
    if start == 0 and (end := _THOUGHT_END.search(text)):
        start = end.end()
    return text[start:].strip()


def first_credits(reply: Reply) -> list[Credit] | None:
    found = None if failure_of(reply) else _last_answer(first_final_text(reply.text))
    if found is None:
        return None
    try:
        claims = _CLAIMS.validate_python(found["credits"])
    except ValidationError:
        return None
    return [Credit(claim.fact - 1, valid_unicode(claim.quote)) for claim in claims]


def _last_answer(text: str) -> Json | None:
    decoder = json.JSONDecoder(strict=False)
    found = None
    position = false_starts = 0
    while start := _OBJECT_START.search(text, position):
        position = start.start() + 1
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            value, end = {}, position
        fields = {name.strip().lower(): item for name, item in value.items()}
        if "credits" in fields:
            found, position = fields, end
            continue
        if _OPENS_WITH_CREDITS.match(text, start.start()):
            found = None
        false_starts += 1
        if false_starts > _MOST_FALSE_STARTS:
            return None
    return found
