"""Finding the JSON object that is a reply's answer, despite syntax errors, drafts and examples."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tellapart.core.messages import Json
from tellapart.core.replies.retractions import has_second_thought, introduces_an_aside, withdraws

# Each false start may scan the rest of the reply, so their number is bounded.
MAX_FALSE_STARTS = 200
MAX_REPAIRED_CHARACTERS = 100_000
"""Over all the broken objects of a reply. Repair is slow."""


def _merged(pairs: list[tuple[str, object]]) -> Json:
    """A list that is given twice under one key loses no item."""
    fields: Json = {}
    for name, item in pairs:
        if isinstance(item, list) and isinstance(fields.get(name), list):
            fields[name] += item
        else:
            fields[name] = item
    return fields


_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_merged)
# Of the same length, so that places in the text stay as they are.
_PLAIN_SIGNS = str.maketrans("｛｝［］：，＂“”‘’\u3000", '{}[]:,"""\'\' ')
_WIDE_SYNTAX = re.compile(r"""\A｛|["”＂]\s?：|"，\s*"|｝\Z""")
_START = re.compile(r"""\{\s*(?:"|//|[*'"]*\w+[*'"]*\s*:)""")
_BRACE_OR_STRING = re.compile(r"""[{}]|(?<=[{\[,:\n])[ \t]*(["'])""")
# A quote that is followed by anything else is a stray one inside the string.
_STRING_ENDS = {
    quote: re.compile(
        rf"(?<!\\)(?:\\\\)*{quote}(?=[ \t]*(?:[,:}}\]\r\n]|//|\Z))|」(?=\s*\}}[\s`]*\Z)"
    )
    for quote in "\"'"
}
_BEFORE_A_LAST_BRACE = re.compile(r"""["'\]]\s*(?:```)?\Z""")
_WORDING = re.compile(r"\\u....|\\.|([\w()])")
_NOT_CONTENT = re.compile(r"(?<=\s)//.*|/\*[^*]*\*/|\bNone\b")
_MOST_TOKENS = 1000
"""Strings and braces in a broken object."""
_LENGTH_OF_AN_OPENING = 6


class Answer(NamedTuple):
    fields: Json
    """With its keys in lower case."""
    end: int
    is_whole: bool
    """False if its repair dropped words, or had to guess where a string ends."""


def last_object_with(key: str, text: str) -> Json | None:
    """The reply's final answer: its last object with this key, if all of it can be read."""
    answers = answers_with(key, text)
    return answers[-1].fields if answers and answers[-1].is_whole else None


def answers_with(key: str, text: str) -> list[Answer]:
    """The objects with this key, without those that the reply takes back or only mentions."""
    answers: list[Answer] = []
    previous, follows_a_broken_one = 0, False
    for answer, start in _candidates(key, text):
        lead_in = text[previous:start]
        previous = answer.end if answer else start + 1
        if has_second_thought(lead_in) or withdraws(lead_in):
            answers = []
        elif answers and introduces_an_aside(lead_in):
            continue
        if answer is None:  # What came before a broken answer was only a draft.
            answers, follows_a_broken_one = [], True
        elif not _is_placeholder(answer.fields[key]):
            answers.append(answer)
    rest = text[previous:]
    is_inside_a_broken_one = follows_a_broken_one and rest.count("}") > rest.count("{")
    return [] if is_inside_a_broken_one or withdraws(rest) else answers


def objects_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each object starts and ends, be it valid JSON or nearly so."""
    plain, position = text.translate(_PLAIN_SIGNS), 0
    for _ in range(MAX_FALSE_STARTS):
        if not (start := _START.search(plain, position)):
            return
        _, end = _decoded(text, start.start())
        if end := end or _end_of_broken(plain, start.start()):
            yield start.start(), end
        position = end or start.start() + 1


def _candidates(key: str, text: str) -> Iterator[tuple[Answer | None, int]]:
    """Each object with the key, and its start. None stands for one that cannot be read."""
    plain = text.translate(_PLAIN_SIGNS)
    field = rf"""\b{re.escape(key)}[*'"]*\s*:"""
    has_key = re.compile(field, re.IGNORECASE)
    holds_key = re.compile(rf"""\{{[^{{}}]*?{field}\s*["'\[]""", re.IGNORECASE)
    position = false_starts = 0
    characters_left = MAX_REPAIRED_CHARACTERS
    while found := _START.search(plain, position):
        start = found.start()
        value, end = _decoded(text, start)
        is_valid = bool(end)
        if not end and (end := _end_of_broken(plain, start)) and has_key.search(plain, start, end):
            characters_left -= end - start
            value = _repaired(text[start:end]) if characters_left >= 0 else {}
        fields = {_key(name): item for name, item in value.items()}
        if key in fields:
            yield (
                Answer(fields, end, is_valid or _repair_lost_nothing(text[start:end], fields)),
                start,
            )
            position = end
            continue
        position = start + 1
        false_starts += 1
        if holds_key.match(plain, start) or false_starts > MAX_FALSE_STARTS:
            yield None, start
        if false_starts > MAX_FALSE_STARTS:
            return


def _decoded(text: str, start: int) -> tuple[Json, int]:
    """The valid object that starts here and its end, which is 0 if there is none."""
    try:
        return _DECODER.raw_decode(text, start)
    except (ValueError, RecursionError):
        return {}, 0


def _end_of_broken(plain: str, start: int) -> int:
    """Where its braces close, or 0. One that was cut short is never completed by guessing."""
    stop = min(len(plain), start + MAX_REPAIRED_CHARACTERS)
    position, depth, braces, tokens = start, 0, 0, 0
    opening = plain[start : start + _LENGTH_OF_AN_OPENING]
    while token := _BRACE_OR_STRING.search(plain, position, stop):
        position, tokens = token.end(), tokens + 1
        if tokens > _MOST_TOKENS:
            return 0
        if token[1]:
            end = _STRING_ENDS[token[1]].search(plain, position, stop)
            # A draft that breaks off inside a string must not swallow the answer after it.
            if not end or opening in plain[position : end.end()]:
                return 0
            position = end.end()
            continue
        depth, braces = depth + (1 if token[0] == "{" else -1), braces + 1
        if depth == 0:
            return position
    rest = plain[start:stop]
    lacks_only_its_brace = braces == 1 and rest.count("[") == rest.count("]")
    return stop if lacks_only_its_brace and _BEFORE_A_LAST_BRACE.search(plain, position - 1) else 0


def _repaired(broken: str) -> Json:
    import json_repair

    # Inside a string of an ordinary object, full-width signs are text.
    if _WIDE_SYNTAX.search(broken):
        broken = broken.translate(_PLAIN_SIGNS)
    # A string that opens with a quote mark may close with a corner bracket.
    broken = re.sub(r"」(?=\s*\}\Z)", '"', broken)
    try:
        value = json_repair.loads(broken, skip_json_loads=True)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def _repair_lost_nothing(broken: str, fields: Json) -> bool:
    def signs(text: str) -> Counter[str]:
        return Counter(filter(None, _WORDING.findall(text.lower())))

    has_plain_keys = all(re.fullmatch(r"[\w -]+", name) for name in fields)
    kept = signs(json.dumps(fields, ensure_ascii=False))
    return has_plain_keys and signs(_NOT_CONTENT.sub("", broken)) <= kept


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name[:100]).strip(" *'\"").lower()


def _is_placeholder(value: object) -> bool:
    return value in ("...", "…", ["..."])
