"""The fenced blocks of a reply, and which of several JSON values, queries or programs is final."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from tellapart.plugin import has_condition, has_second_thought

_OPENING = re.compile(
    r"(?:^(?P<indent>[ \t]*(?:(?:[-*]|\d+\.) +)?)|(?<=[:：.。]) ?)(?P<marks>`{3,}|~{3,})"
    r"(?:(?P<info>[^`\n]*)\n|(?:(?P<word>json|sql|sqlite|python) )?(?P<line>[^`\n]+)(?P=marks))",
    re.MULTILINE,
)
_MARKS = re.compile(r"(?:```|~~~)[`~]*\w*|[`*]")
_LONGEST_SENTENCE = 300
_ALTERNATIVE = re.compile(
    r"^\W*or\b|\bor(?: (?:maybe|perhaps|possibly|else))?\W*$"
    r"|\balternat(?:e|ive|ively)\b|\b(?:another|other) (?:way|option|approach|possib)"
    r"|\b(?:could|might|may|can) also\b|\b(?:option|approach|method|version) (?:[2-9B-D]|two)\b"
    r"|または|あるいは|もしくは|別解|別の(?:方法|書き方|案)|또는|혹은|아니면|다른 방법|대안",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"\b(?:example|for instance|e\.g|such as|usage|rather than|instead of)\b|\bnot\W*$"
    r"|\bto (?:run|test|verify|check|use)\b|^\W*(?:run|test|use) (?:it|this)\b"
    r"|\b(?:in|for|on) (?:mysql|postgres|postgresql|sql server|oracle)\b"
    r"|例えば|使用例|実行例|使い方|場合|예를 들어|예시|사용 예|사용법|경우",
    re.IGNORECASE,
)
_CORRECTION = re.compile(
    r"\b(?:final|corrected|correct (?:one|version|query|code|json|answer)|revised|fixed|updated)\b"
    r"|最終|修正|正しくは|최종|수정",
    re.IGNORECASE,
)
_CONCLUSION = re.compile(r"\b(?:answer|result|output)\b|答え|結果|답|결과", re.IGNORECASE)


class Block(NamedTuple):
    language: str
    """In lower case, or empty."""
    text: str
    start: int
    end: int
    """The span includes the fences."""


class Prominence(IntEnum):
    DOUBTFUL = 0
    """It may be something else, such as the [1] of a citation."""
    INLINE = 1
    SET_APART = 2


class Offer(NamedTuple):
    """A part of a reply that may be its answer."""

    text: str
    start: int
    end: int
    prominence: Prominence


def blocks_in(reply: str) -> Iterator[Block]:
    """A block that is never closed runs to the end."""
    position = 0
    while opening := _OPENING.search(reply, position):
        if opening["line"]:
            language, text, position = opening["word"] or "", opening["line"], opening.end()
        else:
            marks, indent = opening["marks"], len(opening["indent"] or "")
            # A fence that is indented further is text, as in a docstring.
            before = rf"^[ \t]{{0,{indent + 3}}}|(?<=[^\s`~])"
            closer = re.compile(rf"(?:{before}){marks}{marks[0]}*[ \t]*$", re.MULTILINE)
            closing = closer.search(reply, opening.end())
            stop, position = closing.span() if closing else (len(reply), len(reply))
            text = reply[opening.end() : stop]
            if not re.search(rf"(?m)^[ \t]{{0,{max(indent - 1, 0)}}}\S", text):
                text = re.sub(rf"(?m)^[ \t]{{{indent}}}", "", text)
            language = re.split(r"[^\w+#]", opening["info"].strip().lower())[0]
        yield Block(language, text, opening.start("marks"), position)


def final_offers(reply: str, offers: Iterable[Offer]) -> list[Offer]:
    """The answer, then any alternatives to it. A later offer replaces a draft; an aside does not."""
    kept: list[Offer] = []
    previous = 0
    for offer in offers:
        lead_in = _MARKS.sub("", reply[previous : offer.start])
        previous = offer.end
        sentence = _last_sentence(lead_in)
        if not kept or kept[0].prominence == Prominence.DOUBTFUL < offer.prominence:
            kept = [offer]
        elif offer.prominence == Prominence.DOUBTFUL < kept[0].prominence:
            continue
        elif has_second_thought(lead_in):
            kept = [offer]
        elif _is_part_of(offer, kept[0]) and not (
            offer.prominence == Prominence.SET_APART and _CORRECTION.search(sentence)
        ):
            continue
        elif _ALTERNATIVE.search(sentence):
            kept.append(offer)
        elif _CORRECTION.search(sentence):
            kept = [offer]
        elif (_ASIDE.search(sentence) or has_condition(sentence)) and not _is_aside(reply, kept[0]):
            continue
        elif offer.prominence >= kept[0].prominence or _CONCLUSION.search(sentence):
            kept = [offer]
    return kept


def _last_sentence(prose: str) -> str:
    end = prose.rstrip(" \n.。:：")[-_LONGEST_SENTENCE:]
    return re.split(r"(?<!e\.g)(?<!\d)[.!?]\s|。|\n\n", end)[-1]


def _is_aside(reply: str, offer: Offer) -> bool:
    before = reply[max(offer.start - _LONGEST_SENTENCE, 0) : offer.start]
    return offer.prominence < Prominence.SET_APART and bool(_ASIDE.search(_last_sentence(before)))


def _is_part_of(offer: Offer, whole: Offer) -> bool:
    """An explanation quotes pieces of the answer."""
    return "".join(offer.text.split()).rstrip(";") in "".join(whole.text.split())
