"""Which of the values in a sentence it asserts, and which it denies or only mentions."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from tellapart.suites.prompts.answers.markup import Mention, pattern
from tellapart.suites.prompts.answers.numerals import Number
from tellapart.suites.prompts.answers.words import is_filler

_CLAUSE = r"(?:(?![,;:] | but | so | - )[^;()—、\n]){0,200}"
_NOT = r"(?:\b(?:not|never|cannot|neither|nor|unable to)\b|n't\b)"
# Each of these covers a stretch of text.
_DENIED = pattern(
    rf"{_NOT} (?:\w+ )?(?:think|believe|know|sure|certain|say|tell|confirm|determine)\b{_CLAUSE}"
    rf"|(?:{_NOT}(?! only)|\b(?:than|instead of|unlike|except|rules? out|eliminate|mistaken for)\b|≠)"
    r"(?:(?![,;:] | (?:but|so|and|because|is|are|was|equals) | - )[^;()—=\n]){0,60}"
    r"|\b(?:(?:many|some|people|you m\w+|one might|often|commonly|initially|at first i) (?:\w+ ){0,2}"
    rf"(?:think|thought|believe|assume|say|guess|expect)|tempting|misconception|whether){_CLAUSE}"
    r"|\b(?:wrong|incorrect|common|intuitive|naive) (?:answer|guess|mistake)" + _CLAUSE
)
_ASIDE = pattern(
    r"\([^()\n]{0,200}\)|\b(?:because|since|although|though|while|whereas|which|whose|where|if"
    r"|assuming|given|when|(?:up|down) from|compared|versus|vs|out of|followed by|including|despite"
    rf"|(?<=, )(?:as|with|an?|\w+ing))\b{_CLAUSE}"
    r"|(?<![^、。,\n])[^、。,\n]{1,80}(?:ので|から、|ため|ですが|ますが|지만|므로|니까|때문에)"
)
_AFTER_A_COMMA = pattern(r"(?:[,;] | - |—| and ).*")
# Each of these ends where a value starts.
_RESULT = pattern(r"(?:[=≈→]|\b(?:equals?|total of|gives?|leav(?:es|ing)|get)\b) ?\W{0,3}")
_COMPLEMENT = pattern(
    r"(?:\b(?:is|are|was|were|be)|'s|:|は|[은는]) ?(?:about |approximately |the |an? |約|약 )?[\"(「]?"
)
_GOVERNED = pattern(
    r"\b(?:in|on|at|of|for|from|to|with|after|before|per|over|near|into|across|like) (?:the |an? )?"
)
# Each of these starts where a value ends.
_REJECTED = pattern(
    r"[)\"」]?(?: \([^()]{1,40}\))?(?:(?: is| are| was| would be|:| ?[-–—]|,? which is)? ?\(?"
    r"(?:(?:also |clearly )?(?:wrong|incorrect|a distractor|a common mis)|[✗✘❌])"
    r"| (?:is|are|was)(?: not|n't) (?:correct|right|it\b|the (?:answer|correct|right))"
    r"|[^\s、。はが]{0,4}(?:は|が)(?:誤り|間違|不正解|違い)|[^\s、。はが]{0,4}と(?:思われがち|誤解|間違)"
    r"|\w{0,3} (?:틀|오답))"
)
_NEGATED = pattern(
    r"[)\"」]?(?: (?:is|are|was|can|could|does)(?: ?not|n't|'t)\b"
    r"|[^\s、。はが]{0,4}(?:(?:では|じゃ)(?:な|ありま)|より)|\w{0,3} 아[니닙닌닐]|\w{0,2}보다)"
)
# Each of these is all that stands between two values.
_OPERATOR = pattern(r"[ )}]*[-+*/×÷^x±][ ({]*")
_FUNCTION = pattern(r"(?:√|\\?sqrt|\^)[ ({]*")
_TRAILING_OPERATOR = pattern(r"\^|\\pi|π|!=|[)}]/")
_MAYBE = r"(?:(?:maybe|perhaps|possibly|else|even|also|it's|it is|it \w+ be|option|the|an?|in) )*"
_OR = (
    r"(?:\bor|\band/or|\bmaybe|\bperhaps|\bpossibly|\b(?:it|but it) (?:could|might|may)(?: also)? be"
    r"|か|または|又は|もしくは|あるいは|이?나|또는|혹은|아니면)"
)
_ALTERNATIVE = pattern(rf"[)\"」]?(?: ?[^\s,]{{1,12}}?)??[ ,、(]*{_OR}[ ,、]*{_MAYBE}[(\"「]?")
_RANGE = pattern(r"[^\s\d]{0,2} ?(?:to|[~〜–/]|から|에서) ?")
_AND = pattern(r"[)\"」]?(?:,? (?:and|&) |と|や|[와과] )[(\"「]?")
_COMMA = pattern(r"[)\"」]?(?:[,;] ?|、)[(\"「]?")


def covered(regex: re.Pattern[str], text: str) -> set[int]:
    return {place for found in regex.finditer(text) for place in range(*found.span())}


def are_same(one: Mention, other: Mention) -> bool:
    if isinstance(one.value, Number) and isinstance(other.value, Number):
        return one.value.restates(other.value)
    return one.value == other.value


def standing(sentence: str, mentions: Sequence[Mention], asks_for_a_not: bool) -> list[Mention]:
    """Without those that it denies, and the operands of a sum."""
    # What a value holds, as in "not guilty", is no word of the sentence.
    masked = list(sentence)
    for mention in mentions:
        if not mention.is_weak:
            masked[mention.start : mention.end] = "0" * (mention.end - mention.start)
    out = covered(_DENIED, "".join(masked))
    for one, other in pairwise(mentions):
        if isinstance(one.value, Number) and _OPERATOR.fullmatch(sentence, one.end, other.start):
            out |= {one.start, other.start}
    out |= _ends(_FUNCTION, sentence)
    for one, other in reversed(list(pairwise(mentions))):
        is_named_twice = other.start - one.end < 4 and one.value == other.value
        if is_named_twice and _REJECTED.match(sentence, other.end):
            out.add(one.start)
    return [
        mention
        for mention in mentions
        if mention.start not in out
        and not _TRAILING_OPERATOR.match(sentence, mention.end)
        and not _REJECTED.match(sentence, mention.end)
        and (asks_for_a_not or not _NEGATED.match(sentence, mention.end))
    ]


def asserted(
    sentence: str, mentions: list[Mention], marked: set[int], units: set[str]
) -> list[Mention]:
    """The value that the sentence puts forward. More than one means that it hedges."""
    aside, governed = covered(_ASIDE, sentence), _ends(_GOVERNED, sentence)
    results, complements = _ends(_RESULT, sentence), _ends(_COMPLEMENT, sentence)
    last_result = max((each.start for each in mentions if each.start in results), default=-1)
    later = covered(_AFTER_A_COMMA, sentence)
    preferences: list[Callable[[Mention], bool]] = [
        lambda each: each.start in marked,
        lambda each: each.start not in aside,
    ]
    if isinstance(mentions[0].value, Number):
        preferences += [
            lambda each: each.start == last_result,
            lambda each: not each.is_given,
            lambda each: not each.is_weak,
            lambda each: each.unit in units,
            lambda each: each.start not in governed,
            lambda each: each.start in complements,
        ]
    else:
        # Other words are many, and only those that take an answer's place are its rivals.
        preferences += [
            lambda each: not each.is_weak or _is_rival(sentence, each, mentions, complements),
            lambda each: each.start not in governed,
            lambda each: each.start in complements and each.start not in later,
        ]
    preferences.append(lambda each: each.start not in later)
    if not isinstance(mentions[0].value, Number):
        preferences.append(lambda each: not each.is_weak)
    chosen = mentions
    for prefers in preferences:
        chosen = [each for each in chosen if prefers(each)] or chosen
    for group in _groups(sentence, mentions):
        if not set(group).isdisjoint(chosen):
            chosen = [*chosen, *group]
    restated = [each for each in mentions if are_same(each, chosen[0])]
    return list(dict.fromkeys([*chosen, *restated]))


def _ends(regex: re.Pattern[str], text: str) -> set[int]:
    """Where a value may start after it. The match may have taken the value's own signs."""
    return {
        found.end() - back
        for found in regex.finditer(text)
        for back in range(len(found[0]) - len(found[0].rstrip('-$€£¥₩.(" ')) + 1)
    }


def _is_rival(sentence: str, other: Mention, mentions: list[Mention], places: set[int]) -> bool:
    known = next((each for each in mentions if not each.is_weak), None)
    if known is None:
        return True
    words = sentence[other.start : other.end]
    is_name = words[0].isupper() or not words.isascii()
    is_next_to_it = other.end < known.start and not any(
        is_filler(word) or not word[-1].isalpha()
        for word in sentence[other.end : known.start].split()
    )
    if is_next_to_it or words.endswith(("ed", "en", "ing", "ilt", "und", "ade")) and not is_name:
        return False
    if other.start > known.start:
        return False
    return is_name or (other.start in places and not sentence[known.start].isupper())


def _groups(sentence: str, mentions: list[Mention]) -> Iterator[list[Mention]]:
    """Values that are offered side by side: "x or y", "x and y", "x to y" and "x, y, z"."""
    group, is_offer = mentions[:1], False
    for one, other in pairwise(mentions):
        between = sentence[one.end : other.start][:60]
        is_number = isinstance(one.value, Number)
        # "2 hours, or 120 minutes" is one answer.
        is_converted = one.unit != other.unit and all(
            each.unit and not _ALTERNATIVE.fullmatch(each.unit) for each in (one, other)
        )
        joins = not is_converted and bool(
            _ALTERNATIVE.fullmatch(between)
            or _AND.fullmatch(between)
            or ((is_number or between.strip() == "/") and _RANGE.fullmatch(between))
        )
        if joins or _COMMA.fullmatch(between):
            group.append(other)
            is_offer = is_offer or joins or len(group) > 2
            continue
        if is_offer:
            yield group
        group, is_offer = [other], False
    if is_offer:
        yield group
