"""The phrases in plain text: those that are looked for, and any other that could be an answer."""

import re
from collections.abc import Hashable, Iterator, Mapping

from tellapart.suites.prompts.answers.commitment import ALTERNATIVE
from tellapart.suites.prompts.answers.markup import Mention, Plain, canonical, pattern, places_of
from tellapart.suites.prompts.answers.question import Question
from tellapart.suites.prompts.answers.words import KOREAN_ENDING, WORD, is_filler, stem

_Words = Mapping[int, re.Match[str]]
"""The word at each place."""
# What may follow a phrase within its last word.
_SUFFIX = re.compile(rf"|'s|[都府県市氏]|(?:특별|광역|특례)?[시적]?(?:{KOREAN_ENDING}){{0,2}}")
_HAN_GAP = re.compile("(?<=[一-鿿])(?=[一-鿿])")
_BEFORE_AN_OPTION = pattern(r"(?:^\W*|[.:,] |(?:\b(?:is|are|be|as)|'s) (?:\w+ )?(?:an? )?)\"?\Z")
_AFTER_AN_OPTION = pattern(r"\"?(?:[.,;:!]|$| [-—(]| (?:because|since|as|but|with|rather)\b)")
_NARROWING = frozenset(("new", "north", "south", "east", "west"))
_ALSO_WORDS = frozenset(("may", "go", "us", "it", "who", "will"))
"""In lower case they are not May, Go or the US."""
_ARTICLE = re.compile(
    r"(?:a|(?<![\w,] )A|I)(?=[ '][a-z0-9\"])(?! (?:is|was|and|or|because|since|seems|would be)\b)"
)


def whole_phrases(
    reply: Plain, known: Mapping[str, Hashable], question: Question, *, are_options: bool
) -> list[Mention]:
    """Where each known phrase stands, unless as part of a longer one, as York does in New York."""
    text, familiar = reply.text, question.familiar - _NARROWING
    words = {place: word for word in WORD.finditer(text) for place in range(*word.span())}
    taken: set[int] = set()
    mentions = []
    for phrase in sorted(known, key=len, reverse=True):
        is_given = is_in(question.prompt, phrase)
        for start, end in _places(text, phrase):
            if start in taken or not _fills_its_words(text, start, end, words, familiar):
                continue
            is_set_off = start in reply.bold and not {start - 1, end + 1} & reply.bold
            # "A billing issue" names the option billing.
            is_whole = is_set_off or (are_options and text[start].islower())
            if is_whole or not _has_a_longer_name(text, start, end, words, familiar):
                taken.update(range(start, end))
                mentions.append(Mention(start, end, known[phrase], is_given))
    return sorted(mentions, key=lambda mention: mention.start)


def with_other_phrases(
    text: str, mentions: list[Mention], question: Question, *, are_options: bool
) -> list[Mention]:
    """Adds each run of words that could be a rival answer. Its value is its text."""
    taken, starts = places_of(mentions), {mention.start for mention in mentions}
    offered = {_after_an_or(text, mention.end) for mention in mentions}
    ends = {mention.end: mention.start for mention in mentions}
    is_extracted = not are_options and any(mention.is_given for mention in mentions)
    no_rivals = question.no_rivals if is_extracted else question.familiar
    runs: list[tuple[int, int]] = []
    for word in WORD.finditer(text):
        start, end = word.span()
        if start in taken or end - 1 in taken or is_filler(word[0]):
            continue
        is_an_alternative = start in offered or _after_an_or(text, end) in starts
        if stem(word[0]) in no_rivals and not is_an_alternative:
            continue
        # The prompt has it right after the phrase too, as with a name and its title.
        if (
            start - 1 in ends
            and f"{text[ends[start - 1] : start]}{stem(word[0])}" in question.prompt
        ):
            continue
        if runs and text[runs[-1][1] : start] == " " and _are_alike(text[runs[-1][0]], word[0]):
            start = runs.pop()[0]
        runs.append((start, end))
    if are_options and mentions:
        runs = [run for run in runs if run[0] in offered or _could_be_an_option(text, *run)]
    others = [Mention(start, end, text[start:end], is_weak=True) for start, end in runs]
    return sorted([*mentions, *others], key=lambda mention: mention.start)


def _could_be_an_option(text: str, start: int, end: int) -> bool:
    """Such as "neutral" in "It is neutral, since ...", where the prompt did not offer that."""
    if not text[start].isascii() or ALTERNATIVE.match(text, end):
        return True
    before = text[max(start - 30, 0) : start]
    return bool(_BEFORE_AN_OPTION.search(before) and _AFTER_AN_OPTION.match(text, end))


def is_in(text: str, phrase: str) -> bool:
    return any(_places(text, phrase))


def is_article(text: str, place: int) -> bool:
    """Whether the letter there is the word "a" or "I"."""
    return bool(_ARTICLE.match(text, place))


def _after_an_or(text: str, place: int) -> int:
    found = ALTERNATIVE.match(text, place)
    return found.end() if found else -1


def _places(text: str, phrase: str) -> Iterator[tuple[int, int]]:
    phrase = re.sub(r"\A(?:the|an?) (?=\w\w)", "", canonical(phrase))
    # "a,b" is "a, b", and "J.K." is "J. K."
    parts = re.split(r"((?<=[,、]) ?(?!\d{3})|(?<=\b[a-z]\.) ?| )", phrase)
    body = "".join(
        _HAN_GAP.sub(" ?", re.escape(part))
        if place % 2 == 0
        else r"\s"
        if "0" <= parts[place - 1][-1:] <= "z"
        else " ?"
        for place, part in enumerate(parts)
    )
    before = r"(?<![0-9a-zà-ž])(?<!\d[.,])" if phrase[:1].isascii() else ""
    after = r"(?![0-9a-zà-ž+#]|[.,]\d)" if phrase[-1:].isascii() else ""
    if not WORD.search(phrase):  # == is not ===
        before = after = ""
        body = rf"(?<![{re.escape(phrase)}]){body}(?![{re.escape(phrase)}])" if phrase else ""
    for found in re.finditer(before + body + after, text, re.IGNORECASE):
        is_a_word = found[0] in _ALSO_WORDS or (
            len(phrase) == 1 and is_article(text, found.start())
        )
        if found[0] and not is_a_word:
            yield found.span()


def _fills_its_words(text: str, start: int, end: int, words: _Words, familiar: set[str]) -> bool:
    # Japanese particles join on without a break, and are no part of it.
    first, last = (
        word if word and not "ぁ" <= word[0] <= "ゖ" else None
        for word in (words.get(start), words.get(end - 1))
    )
    has_a_sign = first and text[start - 1 : start] in ("-", ".") and start - 2 not in words  # .NET
    if has_a_sign or (first and first.start() < start):
        return False
    suffix = text[end : last.end()] if last else ""
    return bool(_SUFFIX.fullmatch(suffix)) or (suffix[0] >= "一" and stem(suffix) in familiar)


def _has_a_longer_name(text: str, start: int, end: int, words: _Words, familiar: set[str]) -> bool:
    sides = ((start - 2, start - 1, start), (end + 1, end, end - 1))
    return any(
        _extends(words[beside][0], words[own][0], familiar)
        for beside, gap, own in sides
        if beside in words and own in words and text[gap] == " "
    )


def _extends(word: str, own: str, familiar: set[str]) -> bool:
    if is_filler(word) or stem(word) in familiar or not _are_alike(word, own):
        return False
    return not (word.islower() and word.endswith(("ed", "ing")))


def _are_alike(word: str, other: str) -> bool:
    """Both of a name, or both in lower case."""
    return (word[0].isupper() and other[0].isupper()) or (word[0].islower() and other[0].islower())
