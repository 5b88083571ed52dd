"""List fields of the suites' cases, which a user may also type into one table cell."""

import json
import re
import unicodedata
from typing import Any

from tellapart.plugin import ListField, as_list, is_too_deep

_BULLET = re.compile(r"^(?:[-*]\s+|[•・]\s*)")
_ITEM_SEPARATORS = ",;|\n、，；"
_MAX_CELL_DEPTH = 10
# Quoted text counts only at the start of a value, so that an apostrophe stays a letter.
_TOKEN = re.compile(r"""(?<![^\s\[{,;|:])(?:"(?:[^"\\]|\\.)*"|'[^']*')|.""", re.DOTALL)


def _json_list(cell: str) -> list[Any] | None:
    try:
        value = json.loads(cell)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, list) and not is_too_deep(value) else None


def _pieces(parts: list[str]) -> list[str]:
    return [_BULLET.sub("", part.strip()) for part in parts if part.strip()]


def _labels(value: Any) -> list[Any]:
    labels = []
    for item in as_list(value):
        if not isinstance(item, str):
            labels.append(item)
            continue
        cell = unicodedata.normalize("NFKC", item).strip().removeprefix("[").removesuffix("]")
        for piece in _pieces(re.split(r"[,;|/、・\r\n]", cell)):
            labels.append(re.sub(r"[\s-]+", "_", piece.strip("\"' .。")).upper())
    return labels


def _sentences(value: Any) -> list[Any]:
    if not isinstance(value, str):
        return as_list(value)
    listed = _json_list(value)
    return _pieces(re.split(r"[|\r\n]", value)) if listed is None else listed


def _words(value: Any) -> list[Any]:
    if not isinstance(value, str):
        return as_list(value)
    listed = _json_list(value)
    parts = re.split(f"[{_ITEM_SEPARATORS}]", value.strip().removeprefix("[").removesuffix("]"))
    return _pieces(parts) if listed is None else listed


def _split(cell: str) -> list[str]:
    """Splits at the separators that stand outside quotes and brackets."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in _TOKEN.findall(cell):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if not 0 <= depth <= _MAX_CELL_DEPTH:
            break
        if depth == 0 and token in _ITEM_SEPARATORS:
            parts.append([])
        else:
            parts[-1].append(token)
    if depth:
        raise ValueError("has brackets that do not match or are nested too deeply. Correct them")
    return _pieces(["".join(part) for part in parts])


def _flow(text: str, depth: int = 0) -> Any:
    """A value in YAML's flow style, where every scalar stays text."""
    if depth > _MAX_CELL_DEPTH:
        raise ValueError("is nested too deeply. Flatten it")
    if text.startswith("[") and text.endswith("]"):
        return [_flow(part, depth + 1) for part in _split(text[1:-1])]
    if text.startswith("{") and text.endswith("}"):
        return _flow_mapping(_split(text[1:-1]), depth)
    if _TOKEN.fullmatch(text) and len(text) > 1:
        return (_json_list(f"[{text}]") or [text[1:-1]])[0]
    if re.match(r"[\w-]+(?::\s|：)", text):
        return _flow_mapping([text], depth)
    return text


def _flow_mapping(pairs: list[str], depth: int) -> dict[str, Any]:
    mapping = {}
    for pair in pairs:
        name, *rest = re.split("[:：]", pair, maxsplit=1)
        name = name.strip("\"' ")
        if not rest or name in mapping:
            raise ValueError("needs each name once in its braces, as in {name: value}")
        mapping[name] = _flow(rest[0].strip(), depth + 1)
    return mapping


def as_items(value: Any) -> list[Any]:
    if not isinstance(value, str):
        return as_list(value)
    if (listed := _json_list(value)) is not None:
        return listed
    return [item for part in _split(value) for item in as_list(_flow(part))]


# Each is used as Annotated[list[X], Labels].
Labels = ListField(_labels)
Items = ListField(as_items)
Sentences = ListField(_sentences)
Words = ListField(_words)
