"""Reads the tests of a table: its columns are variables, but for those that start with `__`."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

from tellapart.plugin import Json, Record, read_records

_SPECIAL = ("__expected", "__expected1", "__description")
_TYPES = (
    r"i?contains(?:-(?:all|any|html|json|sql|xml))?|is-(?:html|json|refusal|sql|xml|valid-[a-z-]+)"
    r"|(?:llm|agent|search)-rubric|(?:context|model-graded|trace)-[a-z-]+|rouge-[nls]|equals|regex"
    r"|(?:answer|conversation)-relevance|starts-with|factuality|similar|levenshtein|[bg]leu|meteor"
    r"|g-eval|pi|classifier|moderation|guardrails|cost|latency|perplexity(?:-score)?|finish-reason"
    r"|word-count|tool-call-f1|skill-used|trajectory|webhook|javascript|python|ruby"
)
_ASSERTION = re.compile(rf"((?:not-)?(?:{_TYPES}))(?:\([\d.]+\))?(?::(.*))?", re.DOTALL)
_OLD_NAMES = {"grade": "llm-rubric", "fn": "javascript", "eval": "javascript"}


def read_rows(path: Path, variables: Collection[str]) -> Iterator[tuple[Json, str]]:
    """Each test and its place. Columns come in lower case, as in every table."""
    for row in read_records(path, columns=[*_SPECIAL, *variables] if variables else ()):
        yield _test(row), row.place


def _test(row: Record) -> Json:
    cells = dict.fromkeys(row.columns, "") | row.fields | dict(row.untrimmed)
    filled = row.fields
    return {
        "vars": {name: text for name, text in cells.items() if not name.startswith("__")},
        "assert": [
            _assertion(text) | {"threshold": filled.get(f"__config:{name}:threshold")}
            for name, text in filled.items()
            if name.startswith("__expected")
        ],
        "options": {
            name: cells[f"__{name}"] for name in ("prefix", "suffix") if f"__{name}" in filled
        },
        "metadata": {
            name.removeprefix("__metadata:").removesuffix("[]"): (
                [each.strip() for each in text.split(",")] if name.endswith("[]") else text
            )
            for name, text in filled.items()
            if name.startswith("__metadata:")
        },
        "description": filled.get("__description"),
        "threshold": filled.get("__threshold"),
        "providerOutput": filled.get("__provideroutput"),
    }


def _assertion(text: str) -> Json:
    name, colon, rest = text.partition(":")
    if colon and name in _OLD_NAMES:
        return {"type": _OLD_NAMES[name], "value": rest.strip()}
    if found := _ASSERTION.fullmatch(text):
        return {"type": found[1], "value": found[2] and found[2].strip()}
    return {"type": "equals", "value": text}
