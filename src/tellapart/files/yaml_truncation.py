"""Warns of unquoted text that YAML cuts short, as in `request: Close issue #12`."""

import re
from collections.abc import Iterator
from typing import Any

from yaml import events

from tellapart.files.record import quoted

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")  # As the parser counts lines.
_COMMENT = re.compile(r"(?P<gap>[ \t]+)(?P<comment>#.*)")
_COMMENT_AFTER_A_SIGN = re.compile(r"(?P<sign>[ \t]*[:,-])?[ \t]+(?P<comment>#+[^#\s].*)")
_STARTS_A_WORD = re.compile(r"#+[^#\s]")
_STARTS_A_NUMBER = re.compile(r"#\s*\d")
_LABEL = re.compile(r"[!-~]+")
_YAML_TYPES = ("str", "int", "float", "bool", "null", "binary", "timestamp", "merge", "value")
_YAML_TAG = "tag:yaml.org,2002:"
_END_SHOWN = 30
_LOOKAHEAD = 300  # A file may be one long line, with a great many values.
_QUOTE_IT = "To keep it, put the whole text in quotes."


class CutFinder:
    """Collects warnings, not errors: the file is valid YAML, and is read as the standard says."""

    def __init__(self, text: str) -> None:
        self._lines = _LINE_BREAK.split(text)
        self._has_comments = "#" in text
        self._found: dict[int, str] = {}
        self._unused_anchors: dict[str, Any] = {}

    def warnings(self) -> list[str]:
        found = {
            event.start_mark.line: f"YAML reads {quoted('&' + name)} as an anchor, so the text "
            f"starts at {quoted(event.value)}. {_QUOTE_IT}"
            for name, event in self._unused_anchors.items()
        } | self._found
        return [f"line {line + 1}: {words}" for line, words in sorted(found.items())]

    def watch(self, stream: Iterator[Any]) -> Iterator[Any]:
        """Checks each of the parser's events, and yields it unchanged."""
        parents: list[Any] = []
        previous: Any = None
        for event in stream:
            if self._has_comments and parents and event.start_mark.line > previous.end_mark.line:
                self._check_between(previous, event, parents[-1])
            if isinstance(event, events.CollectionStartEvent):
                parents.append(event)
            elif isinstance(event, events.CollectionEndEvent):
                parents.pop()
            elif isinstance(event, events.AliasEvent):
                self._unused_anchors.pop(str(event.anchor), None)
            elif parents and _is_plain(event):
                self._check_start(event, previous, parents[-1])
                if self._has_comments:
                    self._check_end(event, parents[-1])
            previous = event
            yield event

    def _check_start(self, text: Any, previous: Any, parent: Any) -> None:
        line = text.start_mark.line
        if text.anchor and text.value:
            self._unused_anchors[text.anchor] = text
        if text.tag and (name := text.tag.removeprefix(_YAML_TAG)) not in _YAML_TYPES:
            self._found[line] = f"YAML reads {quoted('!!' + name)} as a tag. {_QUOTE_IT}"
        if text.value or not (_is_flow_mapping(parent) and _is_plain(previous) and previous.value):
            return
        if not self._rest_after(previous).lstrip().startswith(":"):
            self._found[previous.end_mark.line] = (
                f"inside braces a comma ends a value, so {quoted(previous.value)} is read as a "
                f"field with no value. {_QUOTE_IT}"
            )

    def _check_between(self, previous: Any, event: Any, parent: Any) -> None:
        """Finds a value that starts with a #, after a field's name, a comma or a bracket."""
        after = _COMMENT_AFTER_A_SIGN.match(self._rest_after(previous))
        opens = isinstance(previous, events.CollectionStartEvent)
        if after and (_is_plain(event) or parent.flow_style) and (after["sign"] or opens):
            self._note_comment(previous.end_mark.line, after["comment"])

    def _check_end(self, text: Any, parent: Any) -> None:
        line = text.end_mark.line
        if after := _COMMENT.match(self._rest_after(text)):
            if _may_be_text(text.value, after["gap"], after["comment"]):
                self._note_comment(line, after["comment"], text.value)
        elif not self._rest_after(text).strip() and line + 1 < len(self._lines):
            # Text that is wrapped just before a #. A field that is commented out is less indented.
            below = _COMMENT.match(self._lines[line + 1])
            is_inside = below and len(below["gap"]) > parent.start_mark.column
            if below and is_inside and _STARTS_A_WORD.match(below["comment"]):
                self._note_comment(line + 1, below["comment"], text.value)

    def _rest_after(self, event: Any) -> str:
        line, column = event.end_mark.line, event.end_mark.column
        return self._lines[line][column : column + _LOOKAHEAD] if line < len(self._lines) else ""

    def _note_comment(self, line: int, comment: str, kept: str = "") -> None:
        end = kept if len(kept) <= _END_SHOWN else "..." + kept[-_END_SHOWN:]
        effect = f"the text ends at {quoted(end)}" if kept else "it is left out"
        self._found[line] = (
            f"YAML reads {quoted(comment.rstrip())} as a comment, so {effect}. {_QUOTE_IT} "
            "If it is a comment, put two spaces before the # and one after."
        )


def _may_be_text(value: str, gap: str, comment: str) -> bool:
    """A real comment has a space after the #, and follows two spaces or a label such as ACT."""
    if _STARTS_A_WORD.match(comment):
        return True
    if gap != " " or not value:
        return False
    return not _LABEL.fullmatch(value) or bool(_STARTS_A_NUMBER.match(comment))


def _is_plain(event: Any) -> bool:
    return isinstance(event, events.ScalarEvent) and not event.style


def _is_flow_mapping(event: Any) -> bool:
    return isinstance(event, events.MappingStartEvent) and bool(event.flow_style)
