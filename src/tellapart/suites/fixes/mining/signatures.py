"""Finds the signatures that a source file declares, in any common language, without bodies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MODIFIERS = r"(?:[a-z]+(?:\([a-z]+\))? +)*?"
_NAME = r"(?P<name>[^\W\d][\w$]*[?!]?)"
_KEYWORD = r"def|defp|class|function\*?|fn|func|fun|sub|proc|interface|struct|enum|trait|record"
_DECLARATIONS = tuple(
    map(
        re.compile,
        (
            rf"{_MODIFIERS}(?P<keyword>{_KEYWORD}) +(?:\([^()]*\) *|self\.)?{_NAME}"
            r"(?= *(?:[(<\[{:;]|$|extends|implements))",
            rf"type +{_NAME} +(?:struct|interface)\b",
            # name = function (a) {   and   const name = (a) =>
            rf"{_MODIFIERS}(?:[\w$]+\.)*{_NAME} *[:=] *(?:async +)?"
            r"(?=function\b|\([^()]*\)[^=()]*=>)",
            # A method, or a function of C or Java.
            rf"(?:[\w<>\[\],:*&?]+ +)*[*&]*(?:\w+::)*{_NAME} *(?=\([^;'\"()]*\)[\w :<>\[\],]*\{{)",
        ),
    )
)
_STATEMENT = re.compile(
    r"(if|else|for|while|return|new|match)\b|(switch|catch|with|function|using) *\("
)
_TOKEN = re.compile(r"""\"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?:#|//).*|=>|->|.|\n""")
_LONGEST_LINE, _MOST_LINES = 300, 40


class Signature(NamedTuple):
    name: str
    text: str
    owner: str
    """The class or other declaration that it is indented under, if any."""


def signatures_in(source: str) -> Iterator[Signature]:
    lines = source.splitlines()
    around: list[tuple[int, str]] = []
    for number, whole in enumerate(lines):
        line = whole.strip()
        if not line or len(line) > _LONGEST_LINE or line[0] in ")#/*" or _STATEMENT.match(line):
            continue
        if lines[number + 1 : number + 2] == [whole[: whole.index(line)] + "{"]:
            line += " {"
        indent = len(whole) - len(whole.lstrip())
        around = [each for each in around if each[0] < indent]
        if found := next(filter(None, (each.match(line) for each in _DECLARATIONS)), None):
            rest = "\n".join([line, *lines[number + 1 : number + _MOST_LINES]])[found.end() :]
            ends_at_colon = found.groupdict().get("keyword") in ("def", "class")
            text = " ".join((found[0] + _up_to_the_body(rest, ends_at_colon)).split())
            text = re.sub(r"\( | ?,? ?\)", lambda bracket: bracket[0].strip(" ,"), text)
            yield Signature(found["name"], text, around[-1][1] if around else "")
            around.append((indent, found["name"]))


def _up_to_the_body(text: str, ends_at_colon: bool) -> str:
    """Default values become `...`, since a changed default may be the whole fix."""
    ends = ("{", "\n", "=", "=>", ";", *([":"] if ends_at_colon else []))
    kept, depth, default_at = [], 0, None
    for token in _TOKEN.findall(text):
        if depth == 0 and token in ends:
            break
        if default_at == depth and token in (",", ")", "]", "}"):
            default_at = None
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if default_at is None and not token.startswith(("#", "//")):
            kept.append("=..." if token == "=" else token)
            default_at = depth if token == "=" else None
    return "".join(kept).replace(" =...", " = ...")
