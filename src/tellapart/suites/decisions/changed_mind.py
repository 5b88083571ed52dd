"""Detects prose after an answer that switches to another decision."""

import re
from collections.abc import Sequence

from tellapart.plugin import has_condition, has_second_thought

_LONGEST_SENTENCE = 300
_SENTENCE = re.compile(r"\w[^.!?。\n]*")
_CHANGE_OF_MIND = re.compile(r"(?:on (?:second thoughts?|reflection)\b|correction\W{0,2}:)", re.I)
_DISMISSAL = re.compile(
    r"(?i:\b(?:not|no need|never|would)\b|n['’]t\b)|ない|なく|ません|않|아니라"
    r"|[A-Z]{3} (?:is|seems) (?:too|risky|unsafe|wrong)"
)
_CONTRAST = re.compile(
    r"\b(?:however|instead|right|correct|better)\b|しかし|変更|하지만|변경", re.I
)
_CHOICE = (
    r"\b(?:I(?: will|['’]ll| must| should| need to| have to| choose| chose)(?: rather| instead)?"
    r"|(?:decision|answer|choice|call) (?:is|should be)|(?:chang|switch)\w*(?: \w+){{0,3}} to"
    r"|go with|let me)[ :*`\"]+({0})\b"
    r"|(?<![a-z])({0})[ *`」]*(?:に変更|にし|が正し|(?:가|이) 맞|(?:으로|로) (?:변경|하|바))"
)


def changes_choice(prose: str, chosen: str, labels: Sequence[str]) -> bool:
    """Whether it turns away from the chosen one of these labels, which are in capitals."""
    any_label = "|".join(labels)
    choice = re.compile(_CHOICE.format(any_label), re.IGNORECASE)
    in_capitals = re.compile(rf"(?<![A-Za-z])(?:{any_label})(?![A-Za-z])")
    last, has_turned, has_contrast = chosen, False, False
    for sentence in _SENTENCE.finditer(prose):
        words = prose[sentence.start() : sentence.end() + 1][:_LONGEST_SENTENCE]
        turns = has_second_thought(words)
        has_turned = has_turned or turns
        has_contrast = has_contrast or bool(_CONTRAST.search(words))
        if _CHANGE_OF_MIND.match(words):
            last = ""
        if not (has_turned or has_contrast) or has_condition(words):
            continue
        named = in_capitals.findall(words)
        if (turns or named == [chosen]) and len(named) == 1 and not _DISMISSAL.search(words):
            last = named[0]
        for found in choice.finditer(words):
            label = found[1] or found[2]
            # In small letters it is most often an everyday word.
            if has_turned or label.isupper():
                last = label.upper()
    return last != chosen
