"""Picking the sentence in which a reply states its answer."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, replace

from tellapart.suites.prompts.answers import cues
from tellapart.suites.prompts.answers.commitment import are_same, asserted, standing
from tellapart.suites.prompts.answers.markup import Mention, Plain, canonical, sentence_spans
from tellapart.suites.prompts.answers.numerals import Number
from tellapart.suites.prompts.answers.question import Question
from tellapart.suites.prompts.answers.words import stems

_MOST_SENTENCES = 300
_MOST_MENTIONS = 60
"""In a sentence. Beyond either limit the middle is left out."""


@dataclass(frozen=True)
class Statement:
    text: str
    place: int
    """Among the sentences."""
    values: list[Mention]
    """More than one that differ means that it hedges."""
    is_announced: bool = False
    """It is called the answer."""
    is_bold: bool = False
    is_bare: bool = False
    """It holds little but its value."""


def final_statement(reply: Plain, mentions: list[Mention], question: Question) -> Statement | None:
    statements = _statements(reply, mentions, question)
    if not statements:
        return None
    announced = [each for each in statements if each.is_announced]
    best = announced[-1] if announced else _likeliest(statements, question)
    for later in statements[statements.index(best) + 1 :]:
        is_direct = later.is_bare or later.is_bold or question.restated_in(later.text) > 0.7
        if is_direct and cues.SECOND_THOUGHT.match(later.text):
            best = later
    offers = [each for each in statements if each is best or _is_offered_too(each, best, question)]
    values = [value for each in offers for value in each.values]
    return replace(best, text=" ".join(each.text for each in offers), values=values)


def _statements(reply: Plain, mentions: list[Mention], question: Question) -> list[Statement]:
    """The sentences that could state the answer, since it was last taken back."""
    spans = _without_echo(reply.text, sentence_spans(reply.text, mentions), question)
    spans[_MOST_SENTENCES // 2 : -_MOST_SENTENCES // 2] = []
    starts = [each.start for each in mentions]
    # Among options, "A:" is the first of them.
    has_options = "\nB: " in reply.text or "\nB" in question.prompt
    statements: list[Statement] = []
    follows_a_cue = is_checking = False
    for place, (start, end) in enumerate(spans):
        for withdrawal in cues.WITHDRAWAL.finditer(reply.text, start, end):
            statements, start = [], withdrawal.end()
        text = reply.text[start:end].rstrip()
        within = mentions[bisect_left(starts, start) : bisect_left(starts, end)]
        within[_MOST_MENTIONS // 2 : -_MOST_MENTIONS // 2] = []
        own = [each._replace(start=each.start - start, end=each.end - start) for each in within]
        boxed = {each.start for each in own if start + each.end - 1 in reply.boxed}
        bold = {each.start for each in own if start + each.end - 1 in reply.bold}
        label = cues.LABEL.search(text) or (None if has_options else cues.SHORT_LABEL.match(text))
        cue = label or cues.ANSWER_IS.search(text)
        rest = text[cue.end() :] if cue else text

        is_checking = is_checking or bool(statements and cues.CHECK.match(text))
        is_checking = is_checking and not (cue or boxed or cues.CONCLUSION.match(text))
        is_question = text.endswith("?") and not (own and own[-1].end == len(text))
        is_aside = statements and not (label or boxed) and _digresses(text, statements[-1])
        if is_checking or is_aside or (is_question and not cues.OTHERWISE.match(text)):
            continue

        own = standing(text, own, question)
        if cue and not boxed and " or the answer" not in text:
            own = [each for each in own if each.start >= cue.end()]
        is_vague = all(each.is_weak or each.is_given for each in own)
        is_heading = text.endswith(":") or (text.startswith("#") and place + 1 < len(spans))
        if is_vague and cues.NO_ANSWER.search(text):
            statements.append(Statement(text, place, [], bool(cue or follows_a_cue), is_bare=True))
        elif own and not (is_vague and is_heading):
            bold -= {each.start for each in own if text.startswith(":", each.end)}
            bold &= {each.start for each in own}
            values = asserted(text, own, boxed or bold, question)
            is_bare = _is_bare(rest, values, text)
            # "Answer:" may head the whole of the working.
            is_final = is_bare or bold or place + 1 == len(spans) or not _is_working(rest)
            is_announced = boxed or (is_final if label or follows_a_cue else cue)
            is_approved = cues.IS_THE_ANSWER.search(text) and not _is_working(text)
            flags = (is_announced or is_approved, bold, is_bare)
            statements.append(Statement(text, place, values, *map(bool, flags)))
        elif label and 0 < len(stems(rest)) < 3 and not is_heading:
            statements.append(Statement(text, place, [], is_announced=True))
        follows_a_cue = bool(cue) and not own and not stems(rest)
    return statements


def _without_echo(
    text: str, spans: list[tuple[int, int]], question: Question
) -> list[tuple[int, int]]:
    """An answer may quote a sentence of the prompt, but not most of them."""
    said = [canonical(text[start:end]) for start, end in spans]
    echoed = Counter(question.sentences) & Counter(said)
    asked = len(question.sentences)
    if canonical(text) == canonical(question.prompt):
        return []
    if echoed.total() < min(asked, max(3, asked // 2 + 1)):
        return spans
    kept = []
    for span, sentence in zip(spans, said, strict=True):
        echoed[sentence] -= 1
        if echoed[sentence] < 0:
            kept.append(span)
    return kept


def _is_working(text: str) -> bool:
    return bool(cues.STEP.match(text) or cues.CALCULATION.search(text))


def _digresses(text: str, previous: Statement) -> bool:
    if not cues.CONDITION.match(text):
        return bool(cues.DIGRESSION.match(text))
    # "If she has 3, then 3 + 2 = 5" is a step of the working.
    is_step = _is_working(text) and not (previous.is_announced or previous.is_bold)
    return not is_step or bool(cues.SUPPOSITION.search(text))


def _is_bare(words: str, values: list[Mention], text: str) -> bool:
    # "Category: billing" is an answer, where "Price: 40" may be the first line of a sum.
    if not any(isinstance(value.value, Number) or value.is_weak for value in values):
        words = cues.FIELD.sub("", words)
    own = {each for value in values for each in (value.unit, *stems(text[value.start : value.end]))}
    return own.issuperset(stems(words))


def _likeliest(statements: list[Statement], question: Question) -> Statement:
    """A reply either opens with its answer, or works towards it."""
    statements = _without_remarks(statements, question)
    first, last = statements[0], statements[-1]
    opens_a_list = len(statements) > 1 and all(cues.LIST_ITEM.match(x.text) for x in statements[:2])
    is_sum = any(isinstance(value.value, Number) for value in last.values)
    is_worked = any(
        _is_working(each.text) if is_sum else cues.CALCULATION.search(each.text)
        for each in statements
    )

    def weight(each: Statement) -> float:
        is_opening = each is first and not opens_a_list
        is_working = _is_working(each.text)
        is_given = all(value.is_given for value in each.values) and not each.is_bare
        is_exclamation = each.text.endswith("!") and all(value.is_weak for value in each.values)
        is_plain = each.is_bare and not (is_exclamation or is_working)
        return (
            3 * question.restated_in(each.text)
            + 2 * each.is_bold
            + is_plain * (5 if is_opening else 2 * (each is last))
            + 1.5 * bool(cues.CONCLUSION.match(each.text))
            + 1.2 * (is_opening and not is_working)
            + 2.5 * (each is last and is_worked)
            - 2 * (each is not last and is_working)
            - 1.5 * (is_given and not is_working)
        )

    return max(reversed(statements) if is_worked else statements, key=weight)


def _without_remarks(statements: list[Statement], question: Question) -> list[Statement]:
    """What follows a bold value or a conclusion is a remark, unless it carries the work on."""
    marked = [each for each in statements if each.is_bold or cues.CONCLUSION.match(each.text)]
    if not marked:
        return statements
    end = statements.index(marked[-1]) + 1
    enough = 0.7 if marked[-1].is_bold else question.restated_in(marked[-1].text)
    goes_on = any(
        each.is_bare or _is_working(each.text) or question.restated_in(each.text) > enough
        for each in statements[end:]
    )
    return statements if goes_on else statements[:end]


def _is_offered_too(other: Statement, best: Statement, question: Question) -> bool:
    """Whether it stands beside the best statement as another answer."""
    if not (other.values and best.values) or are_same(other.values[0], best.values[0]):
        return False
    if other.place > best.place and cues.OTHERWISE.match(other.text):
        return other.is_bare or other.is_announced
    if abs(other.place - best.place) > 1 or other.is_announced != best.is_announced:
        return False
    if cues.SECOND_THOUGHT.match(best.text) or "final" in best.text.lower():
        return False
    if cues.LIST_ITEM.match(other.text) and cues.LIST_ITEM.match(best.text):
        is_alike = other.is_bare >= best.is_bare and other.is_bold >= best.is_bold
        is_alike &= question.restated_in(other.text) >= question.restated_in(best.text)
        is_labelled = any(each.values[0].start < 4 for each in (other, best))
        return is_alike and is_labelled and not _is_working(other.text + best.text)
    return (other.is_bare and best.is_bare) or bool(cues.OTHERWISE.match(best.text))
