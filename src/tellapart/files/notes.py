"""Tells a column of notes from a field's name that is misspelt."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

_ALIKE = 0.8
_PLAINLY_A_NOTE = re.compile(
    r"(?<![a-z])(?:notes?|comments?|memos?|remarks?|source|author|date|description)(?![a-z])"
    r"|^[_#]|メモ|備考|注(?:記|釈|意|$)|出典|コメント|메모|비고|참고|출처"
)


def is_plainly_a_note(name: str) -> bool:
    return bool(_PLAINLY_A_NOTE.search(name))


def likely_meant(name: str, known: Iterable[str]) -> str | None:
    """The known name of which this one looks like a misspelling."""
    if is_plainly_a_note(name) or name.endswith("_id"):
        return None
    typed = name[:100].rstrip("0123456789_")
    likeness = {each: SequenceMatcher(None, typed, each).ratio() for each in known}
    alike = [
        each
        for each, ratio in likeness.items()
        # So short a name as id is near too many words.
        if len(each) > 2 and (ratio >= _ALIKE or _is_one_slip_from(typed, each))
    ]
    return max(alike, key=likeness.__getitem__, default=None)


def _is_one_slip_from(typed: str, name: str) -> bool:
    """One wrong letter, or two that changed places."""
    if len(typed) != len(name):
        return False
    wrong = sum(a != b for a, b in zip(typed, name, strict=True))
    return (wrong == 1 and len(name) > 3) or (wrong == 2 and sorted(typed) == sorted(name))
