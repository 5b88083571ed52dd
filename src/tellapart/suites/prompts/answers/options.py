"""Answers from a closed set: the options that a prompt offers, their labels, and yes or no."""

import re
from collections.abc import Iterable, Mapping

from tellapart.suites.prompts.answers.markup import (
    Mention,
    Plain,
    canonical,
    pattern,
    places_of,
    sentence_spans,
)
from tellapart.suites.prompts.answers.phrases import is_article, whole_phrases
from tellapart.suites.prompts.answers.question import Question
from tellapart.suites.prompts.answers.words import stems

_MOST_OPTIONS = 26
_ALPHABETS = (
    list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    [str(number) for number in range(1, _MOST_OPTIONS + 1)],
    ["I", "II", "III", "IV", "V", "VI"],
    list("アイウエオカ"),
    list("가나다라마"),
    list("ᄀᄂᄃᄅᄆ"),
)
_LABELLED = re.compile(r"(?:\(|(?<![^\s、。?:]))(\w{1,3})(?:\) ?|[.:] |[.:](?=[^\x00-\x7f]))")
_ITEM = r"\"?[\w+#.'-]{1,30}\"?"
_OFFER = pattern(
    rf"(?<![\w.'-]){_ITEM}(?:, (?!or )(?:{_ITEM} ){{0,2}}?{_ITEM}){{0,12}}"
    rf",? or (?:an? |the )?{_ITEM}"
    r"|(?:「[^「」]{1,20}」[、・かと]?){2,12}"
    r"|(?<!\w)(?:\w{1,12}(?:[,、・/] ?)){1,12}\w{1,12}?(?= 중|のいずれ|のどれ|のどちら|の中|のうち)"
)
_BETWEEN_ITEMS = pattern(r",? or (?:an? |the )?|, |[、・/「]|」[かと]?")
_BEFORE_A_SMALL_LETTER = pattern(r"(?:^|[(:は] ?|\b(?:is|option|choice|or|and|it's|be) |[,/] ?)\Z")
_POLAR = {
    **dict.fromkeys(("yes", "yeah", "yep", "true", "はい", "네", "예", "맞습니다"), True),
    **dict.fromkeys(
        ("no", "nope", "false", "いいえ", "아니요", "아니오", "아뇨", "아니에요"), False
    ),
}
# "No one" and "a true story" answer nothing.
_POLAR_WORD = pattern(
    rf"(?<![a-z가-힣])(?:{'|'.join(_POLAR)})"
    r"(?= ?(?:[^\w\s-]|- |$)| (?:and|or|but|because|since|it|he|she|they|you|i)\b"
    r"|です|か|입니다| 또는)"
)


_VERDICT = pattern(
    r"(?:(?P<yes>(?:that's )?(?:correct|right)|そうです)|incorrect|違います|아닙니다)"
    r"(?=[.!,。、]|$)"
)
_NEGATIVE = pattern(r"\b(?:not|cannot|no)\b|n't")
_UNSURE = pattern(
    r"\b(?:may|might|maybe|perhaps|could|if|or|some|probably|possibly|usually|rarely|hardly)\b|\?"
)


def labelled_options(prompt: str) -> dict[str, str]:
    """The text of each option by its label, from the last run such as "A) ... B) ..."."""
    marks = list(_LABELLED.finditer(prompt))
    for alphabet in _ALPHABETS:
        run: list[re.Match[str]] = []
        for mark in marks:
            if mark[1].upper() == alphabet[0] and alphabet[1] in (
                later[1].upper()
                for later in marks[-2 * _MOST_OPTIONS :]
                if later.end() > mark.end()
            ):
                run = [mark]
            elif run and [mark[1].upper()] == alphabet[len(run) : len(run) + 1]:
                run.append(mark)
        if len(run) > 1:
            ends = [mark.start() for mark in run[1:]] + [len(prompt)]
            texts = (prompt[mark.end() : end] for mark, end in zip(run, ends, strict=True))
            lines = (text.strip().partition("\n")[0].removesuffix(" or") for text in texts)
            return dict(zip(alphabet, (line.strip(" ,;、?") for line in lines), strict=False))
    return {}


def listed_options(prompt: str) -> list[str]:
    """Those of the last "x, y or z". Of x and z, only one word is taken."""
    offers = _OFFER.findall(prompt)
    items = _BETWEEN_ITEMS.split(offers[-1]) if offers else []
    return [item.strip('".') for item in items if item.strip('".')]


def labels_like(label: str) -> list[str]:
    """The labels that go with this one where the prompt shows none."""
    alphabet = next((each for each in _ALPHABETS if label in each), [label])
    return alphabet[: max(8, alphabet.index(label) + 2)]


def labels_in(reply: Plain, labels: Iterable[str], options: Mapping[str, str]) -> list[Mention]:
    """Each label, and each option's text, which stands for its label."""
    texts = [canonical(option) for option in options.values()]
    known = {text: label for label, text in zip(options, texts, strict=True) if text}
    unique = {text: label for text, label in known.items() if texts.count(text) == 1}
    text, mentions = reply.text, whole_phrases(reply, unique, Question(""), are_options=True)
    taken = places_of(mentions)
    names = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    edge = "0-9a-zà-žァ-ー"
    label = pattern(rf"(?<![{edge}가-힣°])(?<!\w['.-])(?:{names})(?![{edge}+#%]|['.,-][{edge}])")
    for found in label.finditer(text):
        start, end = found.span()
        is_variable = found[0].islower() and not (
            text[end : end + 1] == ")"
            or _BEFORE_A_SMALL_LETTER.search(text[max(start - 9, 0) : start])
        )
        if not (start in taken or is_variable or is_article(text, start)):
            mentions.append(Mention(start, end, found[0].upper()))
    return sorted(mentions, key=lambda mention: mention.start)


def polarity(text: str) -> bool | None:
    return _POLAR.get(canonical(text))


def polarities_in(text: str, question: Question) -> list[Mention]:
    said = [Mention(*found.span(), polarity(found[0])) for found in _POLAR_WORD.finditer(text)]
    if said or question.is_negative:
        return said
    if opening := _VERDICT.match(text):
        return [Mention(*opening.span(), bool(opening["yes"]))]
    # "Penguins cannot fly" answers "Can penguins fly?"
    for start, end in sentence_spans(text)[:1]:
        sentence = text[start:end]
        is_firm = sentence.isascii() and not _UNSURE.search(sentence)
        is_affirmed = " indeed " in sentence and question.restated_in(sentence) > 0.7
        if is_firm and (is_affirmed or stems(sentence) == stems(question.text)):
            return [Mention(start, end - 1, not _NEGATIVE.search(sentence))]
    return []
