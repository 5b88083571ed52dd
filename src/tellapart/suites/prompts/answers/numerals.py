"""The numbers in plain text, with their exact values."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from tellapart.suites.prompts.answers.dates import MONTH
from tellapart.suites.prompts.answers.markup import Mention, pattern
from tellapart.suites.prompts.answers.words import stem

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_KOREAN = "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열"
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{word: value for value, word in enumerate("〇一二三四五六七八九")},
    **{word: value for value, word in enumerate(_KOREAN.split(), 1)},
}
_POWERS = {
    "hundred": 2,
    "k": 3,
    "thousand": 3,
    "million": 6,
    "billion": 9,
    "trillion": 12,
    **dict(zip("十百千万億兆십백천만억조", (1, 2, 3, 4, 8, 12) * 2, strict=True)),
}
DECIMAL_COMMA = re.compile(r"(?<!\d,)\d{1,3},\d\d?(?!,?\d)")
"""As in 0,5. It could also be a list of two."""
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,30}(?!\d)|\d{1,100})(?:\.\d{1,100})?|(?<![\w.])\.\d{1,100}"
_SCALE = "(?:hundred|thousand|[mb]illion|trillion)"
_WORD = f"(?:{'|'.join(reversed(_SMALL.split()))}|{_TENS.replace(' ', '|')})\\b"
_EASTERN = "(?:[十百千万億兆십백천억]|만(?!큼)|조(?!각))"
_PART = pattern(rf"{_DIGITS}|[a-z]+|다섯|여섯|일곱|여덟|아홉|\w")
_NUMBER = pattern(
    # A date, a time or a version is matched only to be passed over.
    r"(?<![\d.])\d{1,4}(?:(?P<mark>[-./])\d{1,4}(?:(?P=mark)\d{1,4})+|(?::\d\d)+)(?!\d)"
    r"|\b(?:step|method|case|part) \d+|(?:ステップ|手順) ?\d+|(?<!\d)\d+단계"
    r"|(?P<sign>(?<![0-9a-z)%>])(?<!\d )[-–]|(?<!\d )\b(?:minus|negative) |マイナス|마이너스 ?)?"
    r"(?P<currency>[$€£¥₩] ?)?(?<![0-9a-z_])(?<!\d\.)(?:"
    r"(?:(?P<whole>\d{1,9}) )?(?P<top>\d{1,40})(?: ?/ ?|(?<=\b1) in )"
    r"(?P<bottom>[1-9]\d{0,40})(?![.,]?\d)"
    r"|(?P<under>[1-9]\d{0,40}) ?(?:分の|분의) ?(?P<over>\d{1,40})"
    rf"|(?P<comma>{DECIMAL_COMMA.pattern})"
    rf"|(?P<digits>(?:{_DIGITS})(?:(?:{_EASTERN}{{1,2}}(?: ?(?:{_DIGITS}))?){{1,8}}"
    rf"|(?-i:k)\b|(?: {_SCALE}){{0,3}}))"
    r"(?:(?:e| ?[×x*] ?10\^[{(]?)(?P<power>[-+]?\d{1,3})[})]?)?"
    r"|(?P<words>(?!(?:(?<=no )|(?<=the )|(?<=this )|(?<=that ))one\b|one (?:moment|way))"
    rf"{_WORD}(?:(?: {_SCALE}(?: and(?= {_WORD}))?|(?<=ty|ed|nd|on)[ -]{_WORD})){{0,12}}"
    r"(?!-| (?:half|third|quarter|fifth))"
    r"|(?<![一-鿿])[〇一二三四五六七八九十百千][〇一二三四五六七八九十百千万億兆]{0,20}"
    r"(?=[つ個人円本回枚匹歳年日倍。]|です|$)"
    rf"|(?<!\w)(?:{_KOREAN.replace(' ', '|')})(?= ?(?:개|명|마리|번|살|권|시간)))"
    r")(?!\d)(?P<percent> ?(?:%|per ?cent\b|パーセント|퍼센트))?"
)
_UNIT = pattern(r" ?(°?[a-z]+|[一-鿿ァ-ー가-힣]+)")
_LIST_NUMBER = pattern(r"^[ #]*(\d{1,2})[.)] (?=\S)")
_DAY = pattern(rf"\b{MONTH} (\d\d?)(?!\d)|(?<!\d)(\d\d?)(?:(?:\w\w)? {MONTH}\b|[月日월일])")
_TYPED = pattern(rf"[-+$€£¥₩ ]*(?!0\d)[\d.](?:[\d.,/ e+-]|{_EASTERN}|{_SCALE})*(?<!\.)%?")


class Number(NamedTuple):
    amount: Fraction
    is_percent: bool = False

    @property
    def ratio(self) -> Fraction:
        return self.amount / 100 if self.is_percent else self.amount

    def restates(self, other: "Number") -> bool:
        """Whether both are one value, as 1/3, 0.33 and 33.3% are."""
        finer, rounded = sorted((self.ratio, other.ratio), key=lambda ratio: -_places(ratio))
        places = _places(rounded)
        return self.amount == other.amount or rounded == (
            round(finer, places) if places > 1 or (places and abs(finer) > 1) else finer
        )


def typed_number(text: str) -> Number | None:
    """The number, if the plain text is nothing else. 010, 1:30 and 1.2.3 are not numbers."""
    signed = re.sub(r"\A([$€£¥₩])-", r"-\1", text.removeprefix("+"))
    found = _TYPED.fullmatch(text) and _NUMBER.fullmatch(signed)
    return _number(found) if found else None


def numbers_in(text: str, prompt: str = "") -> list[Mention]:
    given = {mention.value for mention in numbers_in(prompt)} if prompt else set()
    numbered = list(_LIST_NUMBER.finditer(text))
    list_numbers = {item.start(1) for item in numbered} if len(numbered) > 1 else set()
    days = {date.start(date.lastindex or 0) for date in _DAY.finditer(text)}
    mentions = []
    for found in _NUMBER.finditer(text):
        if found.start() not in list_numbers and (number := _number(found)):
            word = _UNIT.match(text, found.end())
            unit = "%" if number.is_percent else found["currency"] or (word and stem(word[1]))
            is_weak = bool(found["words"]) or found.start() in days
            mentions.append(Mention(*found.span(), number, number in given, is_weak, unit or ""))
    return mentions


def _number(found: re.Match[str]) -> Number | None:
    if found["top"]:
        amount = int(found["whole"] or 0) + Fraction(int(found["top"]), int(found["bottom"]))
    elif found["over"]:
        amount = Fraction(int(found["over"]), int(found["under"]))
    elif found["comma"]:
        amount = Fraction(found["comma"].replace(",", "."))
    elif parts := found["digits"] or found["words"]:
        amount = _sum_of(parts.lower()) * Fraction(10) ** int(found["power"] or 0)
    else:
        return None
    return Number(-amount if found["sign"] else amount, bool(found["percent"]))


def _sum_of(parts: str) -> Fraction:
    """Of digits and words, such as "1万2千" and "two hundred and five thousand"."""
    if parts.isdecimal():
        return Fraction(int(parts))
    terms: list[Fraction] = []
    for previous, part in pairwise(["", *_PART.findall(parts)]):
        if part in _POWERS:
            scale = 10 ** _POWERS[part]
            smaller: list[Fraction] = []
            # The last term is its factor, unless a larger scale made it, as in 1万千.
            while terms and (terms[-1] < scale or (not smaller and previous not in _POWERS)):
                smaller.append(terms.pop())
            terms.append(Fraction(sum(smaller) if smaller else 1) * scale)
        elif part in _VALUES:
            if terms and len(part) == 1 and not _POWERS.keys() & set(parts):
                terms[-1] *= 10  # 二〇二四
            terms.append(Fraction(_VALUES[part]))
        elif not part.isalpha():
            terms.append(Fraction(part.replace(",", "")))
    return sum(terms, Fraction())


def _places(value: Fraction) -> int:
    return next((places for places in range(12) if 10**places % value.denominator == 0), 12)
