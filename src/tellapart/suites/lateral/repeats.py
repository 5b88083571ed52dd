"""Detects questions that reword an earlier question of the same game."""

from collections.abc import Sequence
from dataclasses import dataclass

from tellapart.suites.lateral.text_features import folded, keywords
from tellapart.suites.lateral.turns import Turn

# Thresholds on the Jaccard similarity of two questions' keywords.
_SIMILAR = 0.55
_NEARLY_IDENTICAL = 0.85


@dataclass(frozen=True)
class _Asked:
    keywords: Sequence[str]
    distinct: frozenset[str]
    verdict: str


def repeated(turns: Sequence[Turn]) -> list[bool]:
    """Whether each turn is a repeat. A turn that establishes a fact never is."""
    earlier: list[_Asked] = []
    found = []
    for turn in turns:
        text = folded(turn.question)
        own = keywords(text) or [text]
        asked = _Asked(own, frozenset(own), turn.verdict)
        found.append(not turn.credits and any(_same(asked, each) for each in reversed(earlier)))
        earlier.append(asked)
    return found


def _same(a: _Asked, b: _Asked) -> bool:
    # Two questions that got different verdicts differ in meaning, however alike they look.
    if a.verdict != b.verdict:
        return a.keywords == b.keywords
    shared = len(a.distinct & b.distinct)
    overlap = shared / (len(a.distinct) + len(b.distinct) - shared)
    return overlap >= _NEARLY_IDENTICAL or (overlap >= _SIMILAR and not _same_template(a, b))


def _same_template(a: _Asked, b: _Asked) -> bool:
    """True of "Was the old man a cook?" and "Was the old man a spy?"."""
    start = _common_start(a.keywords, b.keywords)
    rest_a, rest_b = a.keywords[start:][::-1], b.keywords[start:][::-1]
    end = _common_start(rest_a, rest_b)
    own_a, own_b = set(rest_a[end:]), set(rest_b[end:])
    if own_a and own_b:
        return own_a.isdisjoint(own_b)
    # One only adds words to the other. That is a new question after a yes, and a repeat otherwise.
    return a.verdict == "yes"


def _common_start(a: Sequence[str], b: Sequence[str]) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((index for index, (x, y) in pairs if x != y), min(len(a), len(b)))
