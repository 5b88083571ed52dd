"""Which of the values in a sentence it asserts, and which it denies or only mentions."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from tellapart.suites.prompts.answers.markup import Mention, pattern
from tellapart.suites.prompts.answers.numerals import Number
from tellapart.suites.prompts.answers.question import Question
from tellapart.suites.prompts.answers.words import is_filler

_CLAUSE = r"(?:(?![,;:] | but | so | - )[^;()—、\n]){0,200}"
_NOT = r"(?:\b(?:not|never|cannot|neither|nor|unable to)\b|n't\b)"
# Each of these covers a stretch of text.
_DENIED = pattern(
    rf"{_NOT} (?:\w+ )?(?:think|believe|know|sure|certain|say|tell|confirm|determine)\b{_CLAUSE}"
    rf"|(?:{_NOT}(?! only)|≠|\b(?:than|instead of|unlike|except|rules? out|eliminate|mistaken"
    r"|anything but|used to be|formerly|no longer)\b)"
    r"(?:(?![,;:] | (?:but|so|and|because|which|is|are|was|equals) | - )[^;()—=\n]){0,60}"
    r"|\b(?:(?:many|some|people|you m\w+|one might|often|commonly|initially|at first i) "
    r"(?:\w+ ){0,2}(?:think|thought|believe|assume|say|guess|expect)|tempting|misconception"
    r"|I(?: have|'ve)? (?:visited|went|been|love|lived|heard of)"
    rf"|whether|(?:wrong|incorrect|common|intuitive|naive) (?:answer|guess|mistake)){_CLAUSE}"
    rf"|\bsome\b.{{1,99}}\bothers\b{_CLAUSE}"
)
_ASIDE = pattern(
    r"\([^()\n]{0,200}\)|\b(?:because|since|although|though|while|whereas|whose|where|if|assuming"
    r"|given|when|(?:up|down) from|compared|versus|vs|out of|followed by|including|despite"
    # These carry a calculation on as often as they leave it.
    rf"|(?:which|(?<=, )(?:who|as|with|an?|\w+ing))(?![^,=]{{0,200}}=))\b{_CLAUSE}"
    r"|\A.{1,200}(?:ので|から、|ため|ですが|ますが|지만|므로|니까|때문에)"
)
_AFTER_A_COMMA = pattern(r"(?:[,;] | - |—| and ).*")
_CLAUSE_START = pattern(
    r",? (?P<turn>so|but|therefore|thus|meaning|making) |; | and (?=\D)"
    r"|(?<=[きしりみちびれてで])、|(?<=[고며]), "
)
# Each of these ends where a value starts.
_RESULT = pattern(
    r"(?:[=≈→]|\b(?:equals?|total of|gives?|leav(?:es|ing)|get|makes)\b|合計で?|\b총) ?[^\w\s]{0,3}"
)
_COMPLEMENT = pattern(
    r"(?:\b(?:is|are|was|were|be)|'s|:|は|[은는]) ?"
    r"(?:about |approximately |the |an? |約|약 )?[\"(「]?"
)
_GOVERNED = pattern(
    r"\b(?:in|on|at|of|for|from|to|with|after|before|per|over|near|into|across|like) (?:the |an? )?"
)
# Each of these starts where a value ends.
_COPULA = pattern(
    r"(?:[)\"」]|(?<=\d) ?\w{1,3}?)?(?:です|でした|である|になり|입니다|이에요|예요|이다)"
)
_DESCRIBED = pattern(r"(?<=[a-z]{2}) is an? (?!(?:\w+ )?(?:choice|answer|option|fit))")
_REJECTED = pattern(
    r"[)\"」]?(?: \([^()]{1,40}\))?(?:(?: is| are| was| would be|:| ?[-–—]|,? which is)? ?\(?"
    r"(?:(?:also |clearly )?(?:wrong|incorrect|a distractor|a common mis)|[✗✘❌])"
    r"| (?:is|are|was)(?: not|n't) (?:correct|right|it\b|the (?:answer|correct|right))"
    r"|[^\s、。はが]{0,4}(?:は|が)(?:誤り|間違|不正解|違い)|[^\s、。はが]{0,4}と(?:思われがち|誤解|間違)"
    r"|\w{0,3} (?:틀|오답))"
)
_NEGATED = pattern(
    r"(?:[)\"」]|th)?(?: (?:is|are|was|can|could|does)(?: ?not|n't|'t)\b"
    r"|[^\s、。はが]{0,4}(?:(?:では|じゃ)(?:な|ありま)|より|未満)"
    r"|\w{0,3} 아[니닙닌닐](?!면)|\w{0,2}(?:보다| 미만))"
)
# Each of these is all that stands between two values.
_PUNCTUATION = pattern(r"[ ,;、).]*")
_OPERATOR = pattern(r"[ )}]*[-+*/×÷^x±][ ({]*")
_FUNCTION = pattern(r"(?:√|\\?sqrt|\^)[ ({]*")
_TRAILING_OPERATOR = pattern(r"\^|\\pi|π|!=|[)}]/")
_MAYBE = (
    r"(?:(?:maybe|perhaps|possibly|else|even|also|it's|it is|it \w+ be|option|the|an?|in"
    r"|answer is) )*"
)
_OR = (
    r"(?:\b(?:or|and/or|unless|maybe|perhaps|possibly|(?:but )?it (?:could|might|may)(?: also)? be)"
    r"|か|とも|または|又は|もしくは|あるいは|이?나|또는|혹은|아니면)"
)
_UNIT = r"(?: or so| ?[a-z/]{1,12}|[^\s,]{1,4}?)??"
ALTERNATIVE = pattern(rf"[)\"」]?{_UNIT}[ ,、(]*{_OR}[ ,、]*{_MAYBE}[(\"「]?")
_RANGE = pattern(r"[^\s\d]{0,2} ?(?:to|[~〜–/]|から|에서) ?")
_AND = pattern(r"[)\"」]?(?:,? (?:and|&) |と|や|[와과] )[(\"「]?")
_COMMA = pattern(r"[)\"」]?(?:[,;] ?|、)[(\"「]?")


def covered(regex: re.Pattern[str], text: str) -> set[int]:
    return {place for found in regex.finditer(text) for place in range(*found.span())}


def are_same(one: Mention, other: Mention) -> bool:
    if isinstance(one.value, Number) and isinstance(other.value, Number):
        return one.value.restates(other.value)
    return one.value == other.value


def standing(sentence: str, mentions: Sequence[Mention], question: Question) -> list[Mention]:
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
    is_off_topic = question.restated_in(sentence) < 0.5
    return [
        mention
        for mention in mentions
        if mention.start not in out
        and not (is_off_topic and _DESCRIBED.match(sentence, mention.end))
        and not _TRAILING_OPERATOR.match(sentence, mention.end)
        and not _REJECTED.match(sentence, mention.end)
        and (question.is_negative or not _NEGATED.match(sentence, mention.end))
    ]


def asserted(
    sentence: str, mentions: list[Mention], marked: set[int], question: Question
) -> list[Mention]:
    """The value that the sentence puts forward. More than one means that it hedges."""
    edges = [0, *(edge for each in mentions for edge in (each.start, each.end)), len(sentence)]
    gaps = zip(edges[::2], edges[1::2], strict=True)
    is_a_list = all(_PUNCTUATION.fullmatch(sentence, *gap) for gap in gaps)
    chosen = mentions
    if len(mentions) > 1 and (not is_a_list or any(each.is_weak for each in mentions)):
        for prefers in _preferences(sentence, mentions, marked, question):
            best = max(map(prefers, chosen))
            chosen = [each for each in chosen if prefers(each) == best]
    for group in _groups(sentence, mentions):
        if any(each in chosen for each in group):
            chosen = [*chosen, *group]
    return [each for each in mentions if each in chosen or are_same(each, chosen[0])]


def _preferences(
    sentence: str, mentions: list[Mention], marked: set[int], question: Question
) -> Iterator[Callable[[Mention], float]]:
    """What makes a value the point of its sentence, strongest first."""
    aside, later = covered(_ASIDE, sentence), covered(_AFTER_A_COMMA, sentence)
    governed, results = _ends(_GOVERNED, sentence), _ends(_RESULT, sentence)
    complements = _ends(_COMPLEMENT, sentence)
    # "Xの作品です" is about X.
    owners = {
        each.end + 1
        for each in mentions
        if sentence.startswith("の", each.end) and not each.is_weak
    }
    before_copula = {each.start for each in mentions if _COPULA.match(sentence, each.end)} - owners
    stated = complements | results | before_copula
    is_number = isinstance(mentions[0].value, Number)
    clauses = _clause_weights(sentence, question)
    yield lambda each: each.start in marked
    yield lambda each: each.start not in aside
    if is_number:
        result = max({each.start for each in mentions} & results - aside, default=0)
        yield lambda each: each.start >= result
        yield lambda each: each.start in stated or not (each.is_given or each.is_weak)
    yield lambda each: clauses[each.start]
    yield lambda each: each.start in before_copula
    if is_number:
        yield lambda each: each.start in results
        yield lambda each: not each.is_given
        yield lambda each: not each.is_weak
        yield lambda each: each.unit in question.units
    else:
        yield lambda each: not each.is_weak or _is_rival(sentence, each, mentions, complements)
    yield lambda each: each.start not in governed
    yield lambda each: each.start in complements and (is_number or each.start not in later)
    yield lambda each: each.start not in later
    yield lambda each: not each.is_weak


def _clause_weights(sentence: str, question: Question) -> list[float]:
    """For each place: how well its clause restates the question, or concludes."""
    weights: list[float] = []
    bonus = 0.0
    for start in (*_CLAUSE_START.finditer(sentence), None):
        clause = sentence[len(weights) : start.end() if start else None]
        weights += [question.restated_in(clause) + bonus] * len(clause)
        bonus += 0.3 if start and start["turn"] else 0
    return weights


def _ends(regex: re.Pattern[str], text: str) -> set[int]:
    """Where a value may start after it. The match may have taken the value's own signs."""
    return {
        found.end() - back
        for found in regex.finditer(text)
        for back in range(len(found[0]) - len(found[0].rstrip('-$€£¥₩.(" ')) + 1)
    }


def _is_rival(sentence: str, other: Mention, mentions: list[Mention], places: set[int]) -> bool:
    """Whether other words take the answer's place, ahead of the phrase that is looked for."""
    known = next((each for each in mentions if not each.is_weak), None)
    if known is None:
        return True
    between = sentence[other.end : known.start].split()
    describes_it = all(word[-1].isalpha() and not is_filler(word) for word in between)
    if other.start > known.start or describes_it:
        return False
    words = sentence[other.start : other.end]
    if words[0].isupper():
        return True
    if not words.isascii():
        return other.start in places or sentence[other.end] in "がはで" or words[-1] in "이가은는"
    is_verb = words.endswith(("ed", "en", "ing", "ilt", "und", "ade"))
    return other.start in places and not is_verb and not sentence[known.start].isupper()


def _are_of_a_kind(sentence: str, one: Mention, other: Mention) -> bool:
    """As in "Paris and Lyon", and not in "Paris and its river" or "water and give off gas"."""
    if isinstance(one.value, Number) or not (one.is_weak or other.is_weak):
        return True
    if sentence[one.start].isupper() or sentence[other.start].isupper():
        return sentence[one.start].isupper() and sentence[other.start].isupper()
    return " " not in sentence[other.start : other.end + 1]


def _groups(sentence: str, mentions: list[Mention]) -> Iterator[list[Mention]]:
    """Values that are offered side by side: "x or y", "x and y", "x to y" and "x, y, z"."""
    group, is_offer = mentions[:1], False
    for one, other in pairwise(mentions):
        between = sentence[one.end : other.start][:60]
        is_number = isinstance(one.value, Number)
        # "2 hours, or 120 minutes" is one answer.
        is_converted = one.unit != other.unit and all(
            each.unit and not ALTERNATIVE.fullmatch(each.unit) for each in (one, other)
        )
        joins = not is_converted and bool(
            ALTERNATIVE.fullmatch(between)
            or (_AND.fullmatch(between) and _are_of_a_kind(sentence, one, other))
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
