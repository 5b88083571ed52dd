"""Telling the words that carry meaning from the rest, in English, Japanese and Korean."""

import re

WORD = re.compile(
    r"[ァ-ヺー]+(?:・[ァ-ヺー]+)*|[一-鿿々]+|[ぁ-ゖ]+|[가-힣]+"
    r"|(?:[^\Wぁ-ヿ一-鿿々가-힣_]+(?:[-_.'&@:/](?=[^\Wぁ-ヿ一-鿿가-힣_]))?)+[+#]*"
)
KOREAN_ENDING = (
    r"(?:입니[다까]|이?었?[다고며]|였다|이?였습니다|이었습니다|이?에요|예요|이?[야죠요]|이?지요|이?라고|이?랍니다"
    r"|께서는?|인가요|인데|이?지만|이?나|에서|으?로|보다|[은는이가을를의에와과도일인])"
)
_KOREAN_WORD = re.compile(rf"(.+?){KOREAN_ENDING}?")
_ENGLISH_ENDING = re.compile(r"(?<=...)(?:ing|ed|e?s|e)\Z")
_FILLER = frozenset(
    """
    a an the this that these those it its they them their he she his her him we our us you your i
    me my there here what which who whom whose where when why how is are was were be been being am
    do does did has have had will would can could should may might must shall of in on at to for
    from by with as into about and or but so if then than because since while although though not
    no nor neither either both also just only very quite most more much many some any each all
    isn't aren't wasn't don't doesn't didn't can't cannot won't i'm i'd i'll i've you're
    answer answers final correct right best option choice question result name word called known
    therefore thus hence however indeed well now yes sure okay ok great good happy help course
    maybe perhaps probably likely think believe say guess go get gets got use uses take takes make
    makes want need give gives mean means call let tell please one approximately around roughly
    overall hello hi thanks almost through rather instead during under over between within without
    via after before wait sorry oops hmm correction note explanation solution reasoning summary
    conclusion
    答 正解 回答 解答 最終 最終的 結論 何 誰 教 質問 思 選択肢 訂正 呼 言 約 説明 解説
    정답 답 답변 최종 결론 무엇 어디 누구 얼마 몇 바로 그것 것 겁니다 입니다 따라서 그러므로 그래서
    약 네 또는 혹은 아마 아마도 질문 좋 아니라 아닙니다 설명 총 합니다 있습니다 같습니다
    """.split()  # noqa: SIM905
)


def stem(word: str) -> str:
    """Enough of a word to know it again in another form."""
    if "가" <= word[0] <= "힣" and (korean := _KOREAN_WORD.fullmatch(word)):
        return korean[1]
    word = word.casefold().removesuffix("'s")
    return word if word[0].isdigit() else _ENGLISH_ENDING.sub("", word)[:5]


def is_filler(word: str) -> bool:
    if "가" <= word[0] <= "힣":
        return word in _FILLER or stem(word) in _FILLER
    is_adverb = len(word) > 5 and word.endswith("ly") and word[-3] not in "aiop"
    return word.casefold().removesuffix("'s") in _FILLER or is_adverb or "ぁ" <= word[0] <= "ゖ"


def stems(text: str) -> list[str]:
    return [stem(word) for word in WORD.findall(text) if not is_filler(word)]
