"""The checks `contains`, `excludes` and `matches`, which look at the whole reply."""

import unicodedata
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from tellapart.plugin import OneOrMany, Text, Verbatim, listed
from tellapart.suites.prompts.checks import patterns
from tellapart.suites.prompts.checks.outcome import Answered, Outcome, excerpt

# Models write typographic signs where users type plain ones. The last few are invisible.
_PLAIN_SIGNS = str.maketrans("‘’“”‐", "''\"\"-", "\xad\u200b\u2060\ufeff")


def _folded(text: str) -> str:
    lower = unicodedata.normalize("NFKC", text).casefold().translate(_PLAIN_SIGNS)
    return " ".join(unicodedata.normalize("NFKC", lower).split())


def _visible(phrase: str) -> str:
    if not _folded(phrase):
        raise ValueError("holds only invisible characters. Fill it in")
    return phrase


def _compilable(pattern: str) -> str:
    patterns.compiled(pattern)
    return pattern


Phrases = Annotated[list[Annotated[Text, AfterValidator(_visible)]], OneOrMany, Field(min_length=1)]
Patterns = Annotated[
    list[Annotated[Verbatim, AfterValidator(_compilable)]], OneOrMany, Field(min_length=1)
]


def contains(phrases: Sequence[str], answered: Answered) -> Outcome:
    reply = _folded(answered.text)
    missing = [phrase for phrase in phrases if _folded(phrase) not in reply]
    found = f"no {_shown(missing)}" if missing else _shown(phrases)
    return Outcome(not missing, f"a reply with {_shown(phrases)}", found)


def excludes(phrases: Sequence[str], answered: Answered) -> Outcome:
    reply = _folded(answered.text)
    present = [phrase for phrase in phrases if _folded(phrase) in reply]
    found = _shown(present) if present else "none"
    return Outcome(not present, f"a reply without {_shown(phrases)}", found)


def matches(wanted: Sequence[str], answered: Answered) -> Outcome:
    reply, found = answered.text.replace("\r\n", "\n"), []
    for pattern in wanted:
        if (match := patterns.search(pattern, reply)) is None:
            return Outcome(False, f"a match for {excerpt(pattern)}", f"none in {excerpt(reply)}")
        found.append(match)
    return Outcome(True, f"a match for {_shown(wanted)}", _shown(found))


def key_reply(phrases: Sequence[str]) -> str:
    """A reply that passes `contains`."""
    return "\n".join(phrases)


def _shown(phrases: Sequence[str]) -> str:
    return listed([excerpt(phrase) for phrase in phrases])
