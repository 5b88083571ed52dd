"""Makes assertions into checks, where the meaning holds."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from tellapart.plugin import InputError, Json, explain, quoted
from tellapart.suites.prompts.checks.kinds import Check
from tellapart.suites.prompts.promptfoo import yaml_dialect
from tellapart.suites.prompts.promptfoo.config_tests import Variables
from tellapart.suites.prompts.promptfoo.omissions import NotCarried
from tellapart.suites.prompts.promptfoo.sources import is_reference
from tellapart.suites.prompts.promptfoo.templates import as_json, as_text

_CONTAINS = re.compile(r"(?P<caseless>i?)contains(?:-(?P<many>all|any))?")
_FACTUALITY = ("factuality", "model-graded-factuality")
_JUDGED = ("llm-rubric", "model-graded-closedqa", *_FACTUALITY)
_OTHERS = ("equals", "regex", "starts-with", "is-json", "contains-json")
_REASONS = {
    "javascript|python|ruby": "it is code, which import never runs",
    "cost|latency": "the report gives this apart from the score",
    "similar.*|answer-relevance": "it needs an embedding model",
    "levenshtein|rouge-.|[bg]leu|meteor": "no check measures how alike two texts are",
    "webhook|moderation|classifier|guardrails|pi": "it asks an outside service",
    "select-best|max-score": "it ranks replies against each other",
    "g-eval|context-.*|conversation-relevance": "it is a score, and a rubric is yes or no",
}
_REGEX_TOKEN = re.compile(r"\\k<\w+>|\\.|\[\^?(?:\\.|[^\]\\])*\]|\{\d+,?\d*\}|.", re.DOTALL)
_RESPELLED = {"[^]": r"[\s\S]", "[]": "(?!)", "{": r"\{"}
# JavaScript reads these as plain letters and halves of characters, and Python does not.
_DISPUTED = re.compile(r"(?<!\\)(?:\\\\)*(\\[apPAZzhRKGXmMNU]|\\u[dD][89abAB]|\[:\w+:\])")


@dataclass(frozen=True)
class Lost:
    assertion: Json
    reason: str

    def __str__(self) -> str:
        value = self.assertion.get("value")
        shown = "" if value is None else f" {quoted(value)}"
        return f"{self.assertion['type']}{shown} is not carried over: {self.reason}"


def translated(group: Json, options: Json, variables: Variables) -> Iterator[Json | Lost]:
    """A check or a loss for each assertion of a test or of an assert-set."""
    for assertion in group["assert"]:
        try:
            _require_decisive(assertion, group, options)
            if assertion["type"] == "assert-set":
                yield from translated(assertion, options, variables)
            else:
                yield _loadable(_check(assertion, options, variables))
        except (NotCarried, InputError) as reason:
            yield from (Lost(each, str(reason).rstrip(".")) for each in leaves([assertion]))


def leaves(assertions: list[Json]) -> Iterator[Json]:
    for each in assertions:
        yield from leaves(each["assert"]) if each["type"] == "assert-set" else [each]


def _number(fields: Json, name: str, default: float) -> float:
    try:
        return default if fields.get(name) is None else float(fields[name])
    except (TypeError, ValueError, OverflowError):
        raise NotCarried(f"the {name} {quoted(fields[name])} is not a number") from None


def _require_decisive(assertion: Json, group: Json, options: Json) -> None:
    """Here every check must hold, of the reply as it is."""
    if assertion.get("transform") or options.get("transform") or options.get("postprocess"):
        raise NotCarried("a transform changes the reply first")
    if group.get("assertScoringFunction"):
        raise NotCarried("a scoring function decides whether it counts")
    if not (weight := _number(assertion, "weight", 1)):
        raise NotCarried("its weight is 0, so it never fails a test")
    if group.get("threshold") is not None:
        total = sum(_number(each, "weight", 1) for each in group["assert"])
        if total <= 0 or round((total - weight) / total, 9) >= _number(group, "threshold", 0):
            raise NotCarried(f"a reply can fail it and reach the threshold {group['threshold']}")


def _loadable(check: Json) -> Json:
    try:
        Check.model_validate(check)
    except ValidationError as error:
        raise NotCarried(" ".join(explain(error, Check))) from None
    return check


def _check(assertion: Json, options: Json, variables: Variables) -> Json:
    kind = assertion["type"].removeprefix("not-")
    is_negated, contains = kind != assertion["type"], _CONTAINS.fullmatch(kind)
    if not contains and kind not in (*_JUDGED, *_OTHERS):
        reasons = (why for kinds, why in _REASONS.items() if re.fullmatch(kinds, kind))
        raise NotCarried(next(reasons, "no check here does the same"))
    value = _value(assertion.get("value"), variables)
    if contains:
        phrases = _phrases(value) if contains["many"] else [_filled(value)]
        return _contains(phrases, contains["many"] == "any", bool(contains["caseless"]), is_negated)
    if kind in _JUDGED:
        return {"rubric": _rubric(kind, value, options | assertion, is_negated)}
    if kind.endswith("-json") or (kind == "equals" and isinstance(value, dict | list)):
        if is_negated:
            raise NotCarried("no check refuses JSON")
        return {"schema": {"const": value} if kind == "equals" else _schema(value)}
    text = _filled(value)
    if kind == "equals" and not is_negated:
        return {"equals": text}
    if kind == "regex":
        flags, pattern = _from_javascript(text)
        return {"matches": flags + (rf"\A(?![\s\S]*?(?:{pattern}))" if is_negated else pattern)}
    pattern = _escaped(text) + (r"\Z" if kind == "equals" else "")
    return {"matches": f"^(?!{pattern})" if is_negated else f"^{pattern}"}


def _value(value: Any, variables: Variables) -> Any:
    """As in promptfoo, neither a file's text nor an object's is a template."""
    if isinstance(value, list):
        return [_value(each, variables) if isinstance(each, str) else each for each in value]
    if is_reference(value):
        return variables.sources.content(value)
    return variables.fill(value) if isinstance(value, str) else value


def _filled(value: Any) -> str:
    if isinstance(value, list):
        raise NotCarried("its value must be one text, not a list")
    if not (text := as_text(value)):
        raise NotCarried("its value is empty")
    return text


def _phrases(value: Any) -> list[str]:
    if isinstance(value, str):
        line = value.replace("\r", " ").replace("\n", " ")
        cells = next(csv.reader([line], skipinitialspace=True), [])
        value = [cell.strip() for cell in cells if cell.strip()]
    return [_filled(each) for each in (value if isinstance(value, list) else [value]) or [None]]


def _escaped(text: str) -> str:
    """Fewer signs than `re.escape` takes, so that the pattern can still be read."""
    return re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", text).replace("\n", r"\n")


def _contains(phrases: list[str], is_any: bool, is_caseless: bool, is_negated: bool) -> Json:
    # `contains` and `excludes` trim and collapse white space, and "a" is no stand-in for " a ".
    is_plain = all(each == " ".join(each.split()) for each in phrases)
    if is_plain and (len(phrases) == 1 or is_any == is_negated):
        return {"excludes" if is_negated else "contains": phrases if phrases[1:] else phrases[0]}
    flags, escaped = "(?i)" * is_caseless, [_escaped(each) for each in phrases]
    if is_any or len(phrases) == 1:
        either = "|".join(escaped)
        return {"matches": flags + (rf"\A(?![\s\S]*?(?:{either}))" if is_negated else either)}
    every = "".join(rf"(?=[\s\S]*?{each})" for each in escaped)
    return {"matches": flags + (rf"\A(?!{every})" if is_negated else rf"\A{every}")}


def _from_javascript(pattern: str) -> tuple[str, str]:
    """The flags and the pattern that mean the same in Python."""
    if disputed := _DISPUTED.search(pattern):
        raise NotCarried(f"{disputed[1]} means another thing in JavaScript")
    # There a word is ASCII, so that \bAPI\b is found in Japanese text. A space is not.
    flags = "(?a)" if re.search(r"\\[bBwW]", pattern) else ""

    def in_python(token: re.Match[str]) -> str:
        if token[0].startswith(r"\k<"):
            return f"(?P={token[0][3:-1]})"
        if flags and r"\s" in token[0].lower() and r"\w" not in token[0].lower():
            return f"(?u:{token[0]})"
        return _RESPELLED.get(token[0], token[0])

    return flags, _REGEX_TOKEN.sub(in_python, pattern)


def _schema(value: Any) -> Any:
    try:
        schema = yaml_dialect.load(value) if isinstance(value, str) else value
    except ValueError as error:
        raise NotCarried(f"its schema does not parse ({error})") from None
    return {} if schema is None else schema


def _rubric(kind: str, value: Any, settings: Json, is_negated: bool) -> str:
    for name in ("rubricPrompt", "threshold", "factuality" if kind in _FACTUALITY else ""):
        if settings.get(name) is not None:
            raise NotCarried(f"it sets {name}, and the judge here is asked only yes or no")
    text = as_json(value) if isinstance(value, dict | list) else _filled(value)
    if kind in _FACTUALITY:
        text = (
            f"The reply does not contradict this reference answer. It may say more or less: {text}"
        )
    return f"The reply does not meet this criterion: {text}" if is_negated else text
