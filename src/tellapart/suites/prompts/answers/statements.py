"""Picking the sentence in which a reply states its answer."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tellapart.suites.prompts.answers.commitment import are_same, asserted, standing
from tellapart.suites.prompts.answers.markup import Mention, Plain, canonical, pattern
from tellapart.suites.prompts.answers.numerals import Number
from tellapart.suites.prompts.answers.words import stem, stems

_MOST_SENTENCES = 400
_SENTENCE_END = pattern(
    r"\n|。|[!?](?![=\w])[\")]?|(?<=[^\x00-\x7f])[!?]"
    r"|(?<!^\w)(?<!^\d\d)(?<!\bvs)(?<!\b(?:mr|dr|st|mt))(?<!\.\w)\.[\")]?(?= |$)|(?<=\.\d)\.(?= )"
)
_LABEL = pattern(
    r"(?:\banswer|答え?|正解|結論|정답|답변?|결론)[\"】\]]? ?(?::|$)|【(?:答え?|[回解]答|正解)】"
    r"|^#### (?=[-$]?\d[^a-z]*$)"
)
_SHORT_LABEL = pattern(r"A: ")
_ANSWER_IS = pattern(
    r"(?<!wrong )(?<!incorrect )\b(?:answer|(?:correct|right|best) (?:option|choice|one))"
    r"(?: (?:to|for) [^,:]{1,60}?)? (?:is|(?:would|should|must|will) be)\b"
    r"(?! (?:correct|right|helpful|based|rounded|the same|that|simple|clear)\b)"
    r"|\bI(?:'d|'ll| would| will)? (?:choose|pick|go with)\b"
    r"|(?:答え?|(?<!不)正解|[回解]答)は|(?<!\w)(?:정답|답)은"
)
_IS_THE_ANSWER = pattern(
    r"\bis (?:the )?(?:(?:correct|right|best|final) (?:answer|option|choice)|answer|correct\W*$)"
    r"|[-–—:(] ?correct\b|[✓✔✅]|が正解|が正しい|[이가] 정답"
)
_NO_ANSWER = pattern(
    r"\b(?:(?:cannot|can't) be (?:determined|answered)|(?:not enough|insufficient) information"
    r"|I (?:don't|do not) know|I'm not sure|none of (?:the|these)|it depends|unknown\W*$)"
    r"|[分わ]かりません|모르겠|알 수 없"
)
_WITHDRAWAL = pattern(
    r"\b(?:scratch that|I take (?:that|it) back|I was wrong|I made a mistake|my mistake"
    r"|(?:that|this)(?:'s| is| was) (?:wrong|incorrect|not right|not correct)(?=[,.!:;]| ?[-—]|$)"
    r"|wait,? no\b|no,? wait|correction:)|撤回します|間違えました|訂正(?:します|:)|정정(?:합니다|:)|틀렸습니다\W*$"
)
_SECOND_THOUGHT = pattern(
    r"\W*(?:(?:but|oh|hmm|no)\W+)*(?:actually|wait|sorry|oops|I mean|on (?:second thought|reflection)"
    r"|いや|やはり|아니[, ]|잠깐)"
)
_OTHERWISE = pattern(
    r"\W*(?:or\b|alternatively|maybe|perhaps|possibly|あるいは|または|もしくは|또는|아니면|혹은)"
    r"|.{0,40}(?:\b(?:could|might|may) (?:also |well )?be\b|かもしれ|可能性も|수도 있)"
)
_DIGRESSION = pattern(
    r"\W*(?:(?:but|however|and|so|now|just),? )?(?:if|had|unless|otherwise|note|by the way|fun fact"
    r"|for (?:comparison|reference|context|example)|let me know|feel free|(?:I )?hope"
    r"|もし|ちなみに|なお|参考|만약|참고로)"
)
_CHECK = pattern(
    r"\W*(?:(?:let's|let me|to|we can|you can|quick|sanity|as a|double)[ -])*"
    r"(?:check|verif|confirm|検算|確認|검산|확인)"
)
_CONCLUSION = pattern(
    r"\W*(?:so|therefore|thus|hence|in (?:total|all|conclusion|short|summary)|overall|altogether"
    r"|total|result|よって|したがって|従って|つまり|ゆえに|合計|따라서|그러므로|그래서|결국|즉)(?![a-z])"
)
_STEP = pattern(
    r"\W*(?:first|let\b|to (?:find|solve|calculate|determine)|we (?:need|know)|まず|먼저)"
)
_CALCULATION = pattern(r"[=≈]|\d ?[-+*/×÷x] ?\$?\d+\D{1,12}\d")
_LIST_ITEM = pattern(r" ?(?:[-*•・] ?|\(?\w{1,2}[.):] )")
_ASKS = pattern(r"\?|\b(?:what|which|who|how|calculate|find)\b|か。|[何誰]|무엇|얼마|몇")
_ASKS_FOR_A_NOT = pattern(r"\b(?:not|except|cannot)\b|n't|ない|아닌|않")
_ASKED_UNIT = pattern(r"how many (?:more |total )?(\w+)|\bin (\w+s)\b|何([一-鿿]+)|몇 ?(\w+)")
_ASKS_FOR_MONEY = pattern(r"how much|cost|price|dollars")


@dataclass(frozen=True)
class Statement:
    text: str
    values: list[Mention]
    """More than one that differ means that it hedges."""
    place: int = 0
    """Among the sentences."""
    is_announced: bool = False
    is_bold: bool = False
    is_bare: bool = False
    """It holds little but its value."""


class Question:
    """What a prompt in plain text asks."""

    def __init__(self, prompt: str) -> None:
        self.text = prompt
        sentences = [prompt[start:end] for start, end in _sentences(prompt, [])]
        asking = [each for each in sentences if _ASKS.search(each)] or sentences[:1]
        asked = asking[-1] if asking else ""
        self.sentences = [canonical(each) for each in sentences]
        self.stems = set(stems(asked))
        self.asks_for_a_not = bool(_ASKS_FOR_A_NOT.search(asked))
        self.units = {stem("".join(unit)) for unit in _ASKED_UNIT.findall(asked)}
        if not self.units and _ASKS_FOR_MONEY.search(asked):
            self.units = {*"$€£¥₩", "dolla"}


def final_statement(reply: Plain, mentions: list[Mention], question: Question) -> Statement | None:
    statements = _statements(reply, mentions, question)
    if not statements:
        return None
    announced = [each for each in statements if each.is_announced]
    best = announced[-1] if announced else _likeliest(statements, question)
    for later in statements[statements.index(best) + 1 :]:
        if _SECOND_THOUGHT.match(later.text) and (later.is_bare or later.is_bold):
            best = later
    rivals = [each for each in statements if each is not best and _rivals(each, best)]
    shown = sorted([best, *rivals], key=lambda each: each.place)
    values = [value for each in (best, *rivals) for value in each.values]
    if rivals and not all(are_same(values[0], value) for value in values):
        return replace(best, text=" ".join(each.text for each in shown), values=values)
    return best


def _sentences(text: str, mentions: list[Mention]) -> Iterator[tuple[int, int]]:
    inside = {place for each in mentions for place in range(each.start, each.end)}
    ends = [end.end() for end in _SENTENCE_END.finditer(text) if end.start() not in inside]
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        if sentence := text[start:end].strip():
            start = text.index(sentence, start)
            yield start, start + len(sentence)


def _without_echo(
    text: str, spans: list[tuple[int, int]], prompt: list[str]
) -> list[tuple[int, int]]:
    """An answer may quote a sentence of the prompt, but not most of them."""
    said = [canonical(text[start:end]) for start, end in spans]
    firsts = {sentence: place for place, sentence in reversed(list(enumerate(said)))}
    echoed = [sentence for sentence in prompt if sentence in firsts]
    if len(echoed) < len(prompt) and (len(echoed) < 3 or 2 * len(echoed) <= len(prompt)):
        return spans
    left = {sentence: echoed.count(sentence) for sentence in set(echoed)}
    kept = []
    for span, sentence in zip(spans, said, strict=True):
        left[sentence] = left.get(sentence, 0) - 1
        if left[sentence] < 0:
            kept.append(span)
    return kept


def _statements(reply: Plain, mentions: list[Mention], question: Question) -> list[Statement]:
    """The sentences that could state the answer, since the last that was taken back."""
    spans = _without_echo(reply.text, list(_sentences(reply.text, mentions)), question.sentences)
    spans[_MOST_SENTENCES // 2 : -_MOST_SENTENCES // 2] = []
    starts = [each.start for each in mentions]
    has_short_label = not _SHORT_LABEL.search(question.text) and "\nB: " not in reply.text
    statements: list[Statement] = []
    is_labelled = is_checking = False
    for place, (start, end) in enumerate(spans):
        withdrawals = list(_WITHDRAWAL.finditer(reply.text, start, end))
        if withdrawals and statements + mentions[: bisect_left(starts, withdrawals[-1].start())]:
            statements, start = [], withdrawals[-1].end()
        text = reply.text[start:end]
        own = [
            each._replace(start=each.start - start, end=each.end - start)
            for each in mentions[bisect_left(starts, start) : bisect_left(starts, end)]
            if each.end <= end
        ]
        label = _LABEL.search(text)
        if has_short_label and own and own[-1].start > 2 and own[0].value != "A":
            label = label or _SHORT_LABEL.match(text)
        cue = label or _ANSWER_IS.search(text)
        boxed = {each.start for each in own if each.end - 1 + start in reply.boxed}
        is_question = text.endswith("?") and not (own and own[-1].end == len(text))
        is_checking = bool(_CHECK.match(text) and statements) or (
            is_checking and not (cue or boxed or _CONCLUSION.match(text))
        )
        is_aside = statements and _DIGRESSION.match(text) and not (label or boxed)
        is_heading = text.startswith("#") and not cue and place + 1 < len(spans) and place > 0
        if (is_question and not _OTHERWISE.match(text)) or is_aside or is_heading:
            continue
        if is_checking and not (cue or boxed):
            continue
        own = standing(text, own, question.asks_for_a_not)
        if cue and not boxed:
            own = [each for each in own if each.start >= cue.end() or _SHORT_LABEL.match(text)]
        if _NO_ANSWER.search(text) and all(each.is_weak or each.is_given for each in own):
            statements.append(Statement(text, [], place, bool(cue or is_labelled), is_bare=True))
        elif own and not (text.endswith(":") and all(x.is_weak or x.is_given for x in own)):
            bold = {
                each.start
                for each in own
                if each.end - 1 + start in reply.bold and ":" not in text[each.end : each.end + 1]
            }
            values = asserted(text, own, boxed or bold, question.units)
            is_bare = _is_bare(text[cue.end() :] if cue else text, values, text)
            is_last = place + 1 == len(spans)
            is_working = not (is_bare or bold or is_last) and (
                _STEP.match(text[cue.end() :] if cue else text) or _CALCULATION.search(text)
            )
            is_announced = bool(
                boxed
                or (cue and not label)
                or ((label or is_labelled) and not is_working)
                or _IS_THE_ANSWER.search(text)
                and not _CALCULATION.search(text)
            )
            statements.append(Statement(text, values, place, is_announced, bool(bold), is_bare))
        elif label and text[label.end() :].strip(" *") and label.re is _LABEL and statements:
            statements.append(Statement(text, [], place, is_announced=True))
        is_labelled = bool(cue) and not own and not stems(text[cue.end() :] if cue else "")
    return statements


def _is_bare(words: str, values: list[Mention], text: str) -> bool:
    own = {each for value in values for each in stems(text[value.start : value.end])}
    has_unit = isinstance(values[0].value, Number)
    rest = [each for each in stems(words) if each not in own]
    return len(values) < 9 and len(rest) <= has_unit and not any(map(str.isdigit, rest))


def _likeliest(statements: list[Statement], question: Question) -> Statement:
    """A reply either opens with its answer, or works towards it."""
    first, last = statements[0], statements[-1]
    is_worked = any(_CALCULATION.search(each.text) or _STEP.match(each.text) for each in statements)

    def weight(each: Statement) -> float:
        shared = len(question.stems.intersection(stems(each.text))) / (len(question.stems) or 1)
        is_given = all(value.is_given for value in each.values) and not each.is_bare
        opens = each is first and not (_CALCULATION.search(each.text) or _STEP.match(each.text))
        return (
            3 * shared
            + 2 * each.is_bold
            + (3 if each is first else 2 if each is last else 0) * each.is_bare
            + 1.5 * bool(_CONCLUSION.match(each.text))
            + (1.5 if not is_worked else 1) * opens
            + 2.5 * (is_worked and each is last)
            - 1.5 * is_given
        )

    return max(reversed(statements) if is_worked else statements, key=weight)


def _rivals(other: Statement, best: Statement) -> bool:
    """Whether it offers an answer beside the best one, and not in place of it."""
    if other.place > best.place and _OTHERWISE.match(other.text):
        return other.is_bare or other.is_announced
    if abs(other.place - best.place) > 1 or other.is_announced != best.is_announced:
        return False
    if _SECOND_THOUGHT.match(best.text) or "final" in best.text.lower():
        return False
    if _LIST_ITEM.match(other.text) and _LIST_ITEM.match(best.text):
        return other.is_bold >= best.is_bold and not _CALCULATION.search(other.text + best.text)
    return (other.is_bare and best.is_bare) or bool(_OTHERWISE.match(best.text))
