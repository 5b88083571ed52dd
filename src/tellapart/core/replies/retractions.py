"""Phrases with which a reply retracts an answer, or mentions one only as an example.

Each pattern needs a whole phrase. A missed one leaves the last answer standing, while a false one
would fail a good reply.
"""

import re
from collections.abc import Sequence

_LONGEST_SENTENCE = 300
_SENTENCE = re.compile(r"\w[^.!?。\n]*")
_SENTENCE_START = r"""(?:^|[.!?。])[^\w\n"“「]{0,9}"""

_SECOND_THOUGHT = re.compile(
    rf"{_SENTENCE_START}(?:(?:but |oh |hmm,? )?(?:wait|no|oops)\s?[,.!:—-]"
    r"|(?:(?:hmm|but),? )?(?:actually|correction|on (?:second thoughts?|reflection)"
    r"|final answer|let me reconsider)\b"
    r"|いや|やはり|訂正|待って|아니[,요 ]|정정|잠깐)",
    re.IGNORECASE | re.MULTILINE,
)
_CHANGE_OF_MIND = re.compile(r"(?:on (?:second thoughts?|reflection)\b|correction\W{0,2}:)", re.I)
_DISMISSAL = re.compile(
    r"(?i:\b(?:not|no need|never|would)\b|n['’]t\b)|ない|なく|ません|않|아니라"
    r"|[A-Z]{3} (?:is|seems) (?:too|risky|unsafe|wrong)"
)
_CONTRAST = re.compile(
    r"\b(?:however|instead|right|correct|better)\b|しかし|変更|하지만|변경", re.I
)
_WITHDRAWAL = re.compile(
    rf"{_SENTENCE_START}(?:(?:but|oh|hmm|wait|no|oops|sorry|actually|please)\W{{1,3}}){{0,3}}"
    r"(?:scratch that|i take (?:that|it) back|i (?:withdraw|retract) (?:that|this|it|the above)"
    r"|(?:ignore|disregard) (?:the above|(?:that|my) (?:draft|answer|json)))\b"
    rf"|{_SENTENCE_START}(?:(?:but|oh|hmm)\W{{1,3}})?(?:wait|oops|no(?=,))\W{{1,3}}"
    r"(?:no[,.!]|that(?:['’]s| is| was) (?:wrong|incorrect|a mistake|not right))"
    r"|撤回します|철회합니다",
    re.IGNORECASE | re.MULTILINE,
)

_CONDITION = re.compile(
    r"\b(?:if|had|once|when|after|unless|otherwise|as soon as)\b|もし|たら|れば|만약|[하되으]면",
    re.IGNORECASE,
)
_CONCLUSION = re.compile(
    r"\b(?:so|therefore|thus|instead|rather|better|correct(?:ed)?|revised|final)\b"
    r"|ので|ため|修正|므로|니까|수정",
    re.IGNORECASE,
)
_WHAT_I_WOULD_DO = re.compile(
    r"\b(?:i|it|answer|reply|decision)(?: would| will|['’]d|['’]ll)\b(?:\s+\w+){1,4}[\s:`]*\Z", re.I
)
_EXAMPLE = re.compile(
    r"\b(?:for example|e\.g\.|such as|rather than|instead of|not|would look like)[ :,`]*\Z", re.I
)
_CJK_EXAMPLE = re.compile(r"(?:もし|例えば|만약|예를 들어)[^\n]*\Z")
_FENCE = re.compile(r"```\w*\s*\Z")
_CHOICE = (
    r"\b(?:I(?: will|['’]ll| must| should| need to| have to| choose| chose)(?: rather| instead)?"
    r"|(?:decision|answer|choice|call) (?:is|should be)|(?:chang|switch)\w*(?: \w+){{0,3}} to"
    r"|go with|let me)[ :*`\"]+({0})\b"
    r"|(?<![a-z])({0})[ *`」]*(?:に変更|にし|が正し|(?:가|이) 맞|(?:으로|로) (?:변경|하|바))"
)


def has_second_thought(prose: str) -> bool:
    return bool(_SECOND_THOUGHT.search(prose))


def withdraws(prose: str) -> bool:
    """Whether it says outright that what came before it is void."""
    return bool(_WITHDRAWAL.search(prose))


def introduces_an_aside(prose: str) -> bool:
    """Whether what follows it is an example, or what the answer would be in another case."""
    prose = _FENCE.sub("", prose[-_LONGEST_SENTENCE:])
    sentence = re.split(r"[.!?。]", prose)[-1]
    if _EXAMPLE.search(prose):
        return True
    if _CONCLUSION.search(sentence):
        return False
    is_conditional = _CONDITION.search(sentence) and _WHAT_I_WOULD_DO.search(sentence)
    return bool(is_conditional or _CJK_EXAMPLE.search(sentence))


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
        if not (has_turned or has_contrast) or _CONDITION.search(words):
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
