"""A reply as plain text: one width, no Markdown or LaTeX, and a record of what was emphasised."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from typing import NamedTuple

_HEAD, _TAIL = 4_000, 8_000
_BOLD, _BOX = "\x01", "\x02"
"""Each opens and closes its span while the text is rewritten."""
_SIGNS = str.maketrans("−‐‑⁄‘’“”", "---/''\"\"", f"{_BOLD}{_BOX}\r\u200b\ufeff\ufe0f")
_GROUP = r"\{((?:[^{}]|\{[^{}]{0,99}\}){0,400}+)\}"
_BEFORE_WIDTH = (
    ("[⁰¹²³⁴-⁹⁻]+", r"^\g<0>"),
    ("(?<=\\d)[¼-¾⅐-⅞]", r" \g<0>"),
    ("[①-⑳]", r"(\g<0>)"),
    ("，(?!\\d{3})", ", "),
)
_MARKUP = (
    (r"^```[\w+-]*\n([\w ./-]{1,40})\n```$", r"**\1**"),
    (r"~~[^~\n]{1,200}~~|^ *```[\w+-]*$|^ *> ", ""),
    (r"(?<![\\\w])\$(?=[^\s$])([^$\n]{1,200})(?<=[^\s\\])\$(?!\d)", r"\1"),
    (r"\{,\}|,\\!|(?<=\d)\\,(?=\d{3})", ","),
    (r"\\[()\[\]!]|\$\$|\\(?:left|right|displaystyle)\b|\\(?=[%$])|\^\{?\\circ\}?", ""),
    (r"\\[,;: ]|\\q?quad\b", " "),
    (r"\\(?:times|cdot)\b", "×"),
    (r"\\approx\b", "≈"),
    (r"\\pm\b", "±"),
    (r"\\(?:text|math)bf" + _GROUP, r"**\1**"),
    (r"\\(?:text|math|mbox)[a-z]{0,4}" + _GROUP, r"\1"),
    (r"(?<=\d)(?=\\[dtc]?frac)", " "),
    (r"\\[dtc]?frac(?:\{(-?[\w.,]{1,40})\}|(\d))(?:\{([\w.,]{1,40})\}|(\d))", r"\1\2/\3\4"),
    (r"\\[dtc]?frac" + _GROUP + _GROUP, r"(\1)/(\2)"),
    (r"\\(?:boxed|fbox) ?" + _GROUP, rf"{_BOX}\1{_BOX}"),
    (r"<answer>\s*([^<]{1,400})</answer>", rf"{_BOX}\1{_BOX}"),
    (r"(?<![0-9a-z*])\*{2,3}(?=[^\s*])([^\n]{1,300}?)\*{2,3}", rf"{_BOLD}\1{_BOLD}"),
    (r"(?<![0-9a-z*])\*(?=[^\s*])([^*\n]{1,200})(?<=\S)\*(?![0-9a-z])", r"\1"),
    (r"`{1,3}([^`\n]{1,200})`{1,3}", r"\1"),
    (r"</?(?:b|strong)>", _BOLD),
    (r"(?<![\w/-])v(?=\d+\.\d)", ""),
    (r"[ \t]+", " "),
)


_SENTENCE_END = re.compile(
    r"\n|。|[!?](?![=\w])[\")]?|(?<=[^\x00-\x7f])[!?]|(?<=\.\d)\.(?= )"
    r"|(?<!^\w)(?<!^\d\d)(?<!\b(?:vs|mr|dr|st|mt))(?<!\.\w)\.[\")]?(?= |$)",
    re.IGNORECASE | re.MULTILINE,
)


class Mention(NamedTuple):
    """A value at a place in the plain text."""

    start: int
    end: int
    value: Hashable
    is_given: bool = False
    """The prompt holds it too."""
    is_weak: bool = False
    """It yields to any other in its sentence, as a number in words does to one in digits."""
    unit: str = ""


class Plain(NamedTuple):
    text: str
    bold: set[int]
    boxed: set[int]
    """The places of such characters."""


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE)


def plain(text: str) -> Plain:
    """Of a very long text only the start and the end are kept, where answers are."""
    if len(text) > _HEAD + _TAIL:
        text = f"{text[:_HEAD]}\n\n{text[-_TAIL:]}"
    for source, replacement in _BEFORE_WIDTH:
        text = re.sub(source, replacement, text)
    text = unicodedata.normalize("NFKC", text)[-2 * (_HEAD + _TAIL) :].translate(_SIGNS)
    for source, replacement in _MARKUP:
        text = pattern(source).sub(replacement, text)
    kept: list[str] = []
    places: dict[str, set[int]] = {_BOLD: set(), _BOX: set()}
    opened: dict[str, int] = {}
    for char in text.strip():
        if char not in places:
            kept.append(char)
        elif char in opened:
            places[char].update(range(opened.pop(char), len(kept)))
        else:
            opened[char] = len(kept)
    return Plain("".join(kept), places[_BOLD], places[_BOX])


def places_of(mentions: Iterable[Mention]) -> set[int]:
    return {place for mention in mentions for place in range(mention.start, mention.end)}


def sentence_spans(text: str, mentions: Iterable[Mention] = ()) -> list[tuple[int, int]]:
    """No sentence ends inside a mention, such as "J. K. Rowling"."""
    inside = places_of(mentions)
    ends = [end.end() for end in _SENTENCE_END.finditer(text) if end.start() not in inside]
    spans = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        if sentence := text[start:end].strip():
            start = text.index(sentence, start)
            spans.append((start, start + len(sentence)))
    return spans


def canonical(text: str) -> str:
    """Plain text without its case, spacing, enclosing quotes or full stop."""
    text = " ".join(text.casefold().split())
    return text.lstrip("\"'「『 ").rstrip("\"'」』.。! ") or text
