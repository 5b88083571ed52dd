"""Phrases with which a reply retracts an answer, or mentions one only as an example.

Each pattern needs a whole phrase. A missed one leaves the last answer standing, while a false one
would fail a good reply.
"""

import re

_LONGEST_SENTENCE = 300
_SENTENCE_START = r"""(?:^|[.!?。])[^\w\n"“「]{0,9}"""

_SECOND_THOUGHT = re.compile(
    rf"{_SENTENCE_START}(?:(?:but |oh |hmm,? )?(?:wait|no|oops)\s?[,.!:—-]"
    r"|(?:(?:hmm|but),? )?(?:actually|correction|on (?:second thoughts?|reflection)"
    r"|final answer|let me reconsider)\b"
    r"|いや|やはり|訂正|待って|아니[,요 ]|정정|잠깐)",
    re.IGNORECASE | re.MULTILINE,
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


def has_second_thought(prose: str) -> bool:
    return bool(_SECOND_THOUGHT.search(prose))


def has_condition(prose: str) -> bool:
    return bool(_CONDITION.search(prose))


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
    is_hypothetical = has_condition(sentence) and _WHAT_I_WOULD_DO.search(sentence)
    return bool(is_hypothetical or _CJK_EXAMPLE.search(sentence))
