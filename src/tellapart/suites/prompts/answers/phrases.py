"""The phrases in plain text: those that are looked for, and any other that could be an answer."""

import re
from collections.abc import Hashable, Iterator, Mapping

from tellapart.suites.prompts.answers.markup import Mention, canonical
from tellapart.suites.prompts.answers.words import KOREAN_ENDING, WORD, is_filler, stem, stems

# What may follow a phrase within its last word.
_SUFFIX = re.compile(rf"|'s|[都府県市氏]|시?{KOREAN_ENDING}{{0,2}}")
_NARROWING = frozenset(("new", "north", "south", "east", "west"))
_ARTICLE = re.compile(
    r"(?:a|(?<![\w,] )A|I)(?=[ '][a-z0-9\"])(?! (?:is|was|and|or|because|since|seems|would be)\b)"
)


def whole_phrases(text: str, known: Mapping[str, Hashable], prompt: str) -> list[Mention]:
    """Where each known phrase stands, unless as part of a longer one, as York does in New York."""
    familiar = set(stems(prompt)) - _NARROWING
    words = {place: word for word in WORD.finditer(text) for place in range(*word.span())}
    taken: set[int] = set()
    mentions = []
    for phrase in sorted(known, key=len, reverse=True):
        is_given = is_in(prompt, phrase)
        for start, end in _places(text, phrase):
            if start not in taken and _stands_alone(text, start, end, words, familiar):
                taken.update(range(start, end))
                mentions.append(Mention(start, end, known[phrase], is_given))
    return sorted(mentions, key=lambda mention: mention.start)


def with_other_phrases(text: str, mentions: list[Mention], prompt: str) -> list[Mention]:
    """Adds each run of words that the prompt does not hold. Its value is its text."""
    familiar = set(stems(prompt))
    taken = {place for mention in mentions for place in range(mention.start, mention.end)}
    runs: list[tuple[int, int]] = []
    for word in WORD.finditer(text):
        start, end = word.span()
        if start in taken or end - 1 in taken or is_filler(word[0]) or stem(word[0]) in familiar:
            continue
        if runs and text[runs[-1][1] : start] == " " and _are_alike(text[runs[-1][0]], word[0]):
            start = runs.pop()[0]
        runs.append((start, end))
    others = [Mention(start, end, text[start:end], is_weak=True) for start, end in runs]
    return sorted([*mentions, *others], key=lambda mention: mention.start)


def is_in(text: str, phrase: str) -> bool:
    return any(_places(text, phrase))


def is_article(text: str, place: int) -> bool:
    """Whether the letter there is the word "a" or "I"."""
    return bool(_ARTICLE.match(text, place))


def _places(text: str, phrase: str) -> Iterator[tuple[int, int]]:
    phrase = re.sub(r"\A(?:the|an?) (?=\w\w)", "", canonical(phrase))
    body = r"\s?".join(map(re.escape, re.split(r" |(?<=,)(?=\S)|(?<=[^\d ]\.)(?=\w\.)", phrase)))
    before = r"(?<![0-9a-zà-ž])(?<!\d[.,])" if phrase[:1].isascii() else ""
    after = r"(?![0-9a-zà-ž+#]|[.,]\d)" if phrase[-1:].isascii() else ""
    for found in re.finditer(before + body + after, text, re.IGNORECASE):
        is_same = phrase.count(" ") < 1 or not phrase.isascii() or " " in found[0] or "," in phrase
        if found[0] and is_same and not (len(phrase) == 1 and is_article(text, found.start())):
            yield found.span()


def _stands_alone(
    text: str, start: int, end: int, words: Mapping[int, re.Match[str]], familiar: set[str]
) -> bool:
    first, last = words.get(start), words.get(end - 1)
    prefix = text[first.start() : start] if first else ""
    suffix = text[end : last.end()] if last else ""
    if last and "ぁ" <= last[0] <= "ゖ":
        suffix = ""  # Particles follow without a break.
    if first and "ぁ" <= first[0] <= "ゖ":
        prefix = ""
    is_kind = len(suffix) > 0 and "一" <= suffix[0] <= "鿿" and suffix in familiar
    if prefix or not (is_kind or _SUFFIX.fullmatch(suffix)):
        return False
    if text[start - 1 : start] in ("-", ".") and start - 2 not in words and first:
        return False  # -5 and .NET
    neighbours = (
        (words.get(start - 2) if text[start - 1 : start] == " " else None, first),
        (words.get(end + 1) if text[end : end + 1] == " " and not suffix else None, last),
    )
    return not any(word and own and _extends(word[0], own[0], familiar) for word, own in neighbours)


def _extends(word: str, own: str, familiar: set[str]) -> bool:
    if is_filler(word) or stem(word) in familiar or not _are_alike(word, own):
        return False
    return not (word.islower() and word.endswith(("ed", "ing")))


def _are_alike(word: str, other: str) -> bool:
    """Both of a name, or both in lower case."""
    return (word[0].isupper() and other[0].isupper()) or (word[0].islower() and other[0].islower())
