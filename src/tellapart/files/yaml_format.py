"""Reads YAML from parser events, so that no tag makes an object and every scalar stays text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml
from yaml import events
from yaml.reader import ReaderError

from tellapart.files.record import (
    MAX_DEPTH,
    Fault,
    Record,
    Unquoted,
    field_name,
    quoted,
    records_from,
    too_deep,
)
from tellapart.files.yaml_truncation import CutFinder

MAX_YAML_CHARACTERS = 5_000_000  # YAML parses far more slowly than the other formats.
_MAX_ALIAS_GROWTH = 10_000_000  # Characters that aliases may add to a file.
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_LOOKALIKE = re.compile(r"^[ -]*(?:[\xa0\u3000]|[a-z_]+(?:：|:[\xa0\u3000]))", re.MULTILINE)
_QUOTE_IT = "put the text in quotes"
_MAX_WARNINGS = 10


@dataclass
class _Node:
    value: Any
    place: str
    size: int = 1  # Roughly its length in characters, with aliases expanded.
    height: int = 0
    children: list["_Node"] = field(default_factory=list)


def read_yaml(text: str, warn: Callable[[str], None] = lambda _: None) -> list[Record]:
    """`warn` is called for each line on which YAML cuts text short."""
    items: list[_Node] = []
    for node in _documents(text, warn):
        if isinstance(node.value, dict) and [field_name(key) for key in node.value] == ["cases"]:
            node = node.children[-1]
        items += node.children if isinstance(node.value, list) else [node]
    return records_from((item.value, item.place) for item in items)


def _documents(text: str, warn: Callable[[str], None]) -> list[_Node]:
    if len(text) > MAX_YAML_CHARACTERS:
        raise Fault(
            "as YAML",
            f"it is longer than {MAX_YAML_CHARACTERS:,} characters. Split it, or use JSON Lines.",
        )
    if not yaml.__with_libyaml__:  # Its pure Python parser refuses some valid files.
        raise Fault(
            "as YAML",
            "PyYAML was built without libyaml. Install it from a wheel, which on Windows on ARM "
            "takes Python 3.12 or newer.",
        )
    data, cuts = text.encode(), CutFinder(text)
    try:
        return _Builder(cuts.watch(yaml.parse(data, yaml.CBaseLoader))).documents()
    except ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise Fault(f"line {line}", "YAML allows no control characters. Remove it.") from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(error, text) from None
    except UnicodeDecodeError:  # From the percent escapes in a tag.
        raise Fault("as YAML", f"a leading ! is read as a tag. To keep it, {_QUOTE_IT}.") from None
    finally:
        # Warn on a syntax error too: its cause may be a # that hides a closing bracket.
        for warning in _first_few(cuts.warnings()):
            warn(warning)


def _first_few(warnings: list[str]) -> list[str]:
    if len(warnings) <= _MAX_WARNINGS + 1:
        return warnings
    more = len(warnings) - _MAX_WARNINGS
    return [*warnings[:_MAX_WARNINGS], f"further on: text is cut short in {more:,} more lines."]


def _syntax_fault(error: yaml.MarkedYAMLError, text: str) -> Fault:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    cause = str(error.problem)
    if "nesting depth" in cause:  # The scanner looks ahead, so it can meet its own limit first.
        return too_deep(f"line {line}")
    if error.context_mark is not None and error.context_mark.line + 1 != line:
        cause += f", {error.context} from line {error.context_mark.line + 1}"
    nearby = "\n".join(text.split("\n")[max(line - 2, 0) : line])
    if _LOOKALIKE.search(nearby):
        return Fault(
            f"line {line}",
            f"this is not valid YAML ({cause}). Here or just above, replace the full-width or "
            "no-break space or colon with a plain one.",
        )
    return Fault(
        f"line {line}",
        f"this is not valid YAML ({cause}). Indent with spaces, close every quote and bracket, "
        f"and {_QUOTE_IT} if it holds ': ' or ' #', or starts with a symbol.",
    )


class _Builder:
    """Builds nodes, checking the limits as events arrive so that nothing huge is ever built."""

    def __init__(self, stream: Iterator[Any]) -> None:
        self._events = stream
        self._anchors: dict[str, _Node] = {}
        self._growth = 0

    def documents(self) -> list[_Node]:
        return [
            self._node(event, depth=1)
            for event in self._events
            if isinstance(event, events.NodeEvent)
        ]

    def _node(self, event: Any, depth: int) -> _Node:
        place = f"line {event.start_mark.line + 1}"
        if isinstance(event, events.AliasEvent):
            return self._alias(str(event.anchor), place, depth)
        if event.tag is not None and not event.tag.startswith("tag:yaml.org,2002:"):
            raise Fault(place, f"YAML reads a leading ! as a tag. To keep it, {_QUOTE_IT}.")
        if isinstance(event, events.ScalarEvent):
            value: str | None = event.value
            if not event.style and event.tag is None:
                value = None if value in _NULLS else Unquoted(event.value)
            node = _Node(value, place, size=1 + len(event.value))
        else:
            node = self._collection(event, place, depth)
        if event.anchor is not None:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, name: str, place: str, depth: int) -> _Node:
        if name not in self._anchors:
            raise Fault(
                place,
                f"the alias {quoted('*' + name)} refers to itself or to nothing above it. "
                f"Define its anchor first, or {_QUOTE_IT}.",
            )
        node = self._anchors[name]
        if depth + node.height - 1 > MAX_DEPTH:
            raise too_deep(place)
        self._growth += node.size
        if self._growth > _MAX_ALIAS_GROWTH:
            raise Fault(
                place, f"aliases add more than {_MAX_ALIAS_GROWTH:,} characters. Use fewer of them."
            )
        return node

    def _collection(self, start: Any, place: str, depth: int) -> _Node:
        if depth > MAX_DEPTH:
            raise too_deep(place)
        children = []
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            children.append(self._node(event, depth + 1))
        is_mapping = isinstance(start, events.MappingStartEvent)
        return _Node(
            value=_mapping(children) if is_mapping else [child.value for child in children],
            place=place,
            size=1 + sum(child.size for child in children),
            height=1 + max((child.height for child in children), default=0),
            children=children,
        )


def _mapping(children: list[_Node]) -> dict[str, Any]:
    own: dict[str, Any] = {}
    for key, content in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise Fault(key.place, f"a field's name is not text. If this is a value, {_QUOTE_IT}.")
        if key.value in own:
            raise Fault(
                key.place,
                f"the field {quoted(key.value)} is given twice. "
                "Remove one, or start the next record with '- '.",
            )
        own[key.value] = content.value
    if "<<" not in own:
        return own
    sources = own.pop("<<")
    for source in sources if isinstance(sources, list) else [sources]:
        if not isinstance(source, dict):
            raise Fault(children[0].place, "<< merges only named fields. Write it as <<: *anchor.")
        for name, value in source.items():
            own.setdefault(name, value)
    return own
