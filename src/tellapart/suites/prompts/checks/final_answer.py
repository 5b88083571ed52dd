"""The checks `equals`, `number` and `choice`, which grade a reply's final answer."""

import re
from collections.abc import Callable, Hashable, Iterable
from decimal import Context, Decimal
from fractions import Fraction
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)

from tellapart.plugin import OneOrMany, Text, quoted
from tellapart.suites.prompts.answers import dates, options, phrases
from tellapart.suites.prompts.answers.commitment import are_same
from tellapart.suites.prompts.answers.markup import Mention, Plain, canonical, plain
from tellapart.suites.prompts.answers.numerals import (
    DECIMAL_COMMA,
    Number,
    numbers_in,
    typed_number,
)
from tellapart.suites.prompts.answers.passages import is_passage
from tellapart.suites.prompts.answers.question import Question
from tellapart.suites.prompts.answers.statements import final_statement
from tellapart.suites.prompts.checks.outcome import Answered, Outcome, excerpt


def _typed(value: object) -> Number | None:
    is_typed = isinstance(value, str | int | float) and not isinstance(value, bool)
    return typed_number(plain(str(value)).text) if is_typed else None


def _written(number: Number) -> str:
    """One spelling for each value: a decimal if it has one, or else a fraction."""
    top, bottom = number.amount.as_integer_ratio()
    decimal = Context(prec=2000).divide(Decimal(top), Decimal(bottom))
    text = f"{decimal:f}" if Fraction(decimal) == number.amount else f"{top}/{bottom}"
    if not typed_number(text):  # Too many digits to be written out.
        text = f"{decimal.normalize(Context(prec=100)):e}"
    return text + "%" * number.is_percent


def _number(value: object) -> str:
    if (number := _typed(value)) is None:
        raise ValueError(f"{quoted(value)} is not a number. Write it like 408, -0.5, 3/4 or 17%")
    return _written(number)


def _tolerance(text: str) -> str:
    if text.startswith("-"):
        raise ValueError("is below zero. Write how far off an answer may be, such as 0.5")
    return text


def _label(text: str) -> str:
    label = plain(text).text.strip("()[].: ").upper()
    if not re.fullmatch(r"\w{1,4}", label):
        raise ValueError(
            f"{quoted(text)} is not the label of an option. Write one such as B or 2, or use equals"
        )
    return label


_Number = Annotated[str, BeforeValidator(_number), WithJsonSchema({"type": ["number", "string"]})]


class Quantity(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    value: _Number
    within: Annotated[_Number, AfterValidator(_tolerance)] = Field(
        default="0", description="How far off the answer may be: 0.5, or 1% of the value."
    )

    @model_validator(mode="before")
    @classmethod
    def _from_a_number(cls, given: Any) -> Any:
        return given if isinstance(given, dict | cls) else {"value": _number(given)}

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        return {"anyOf": [{"type": ["number", "string"]}, handler(schema)]}

    def __str__(self) -> str:
        return self.value if self.within == "0" else f"{self.value} ± {self.within}"

    def bounds(self) -> tuple[Number, Fraction]:
        """Its value, and the distance that is allowed."""
        value, within = typed_number(self.value), typed_number(self.within)
        assert value and within
        is_relative = within.is_percent and not value.is_percent
        return value, abs(value.amount) * within.ratio if is_relative else within.amount


Texts = Annotated[list[Text], OneOrMany, Field(min_length=1)]
Numbers = Annotated[list[Quantity], OneOrMany, Field(min_length=1)]
Labels = Annotated[list[Annotated[Text, AfterValidator(_label)]], OneOrMany, Field(min_length=1)]


def answer_check(values: list[str]) -> dict[str, list[str]]:
    """The check that a case's `answer` is short for."""
    are_numbers = all(_typed(each) and not DECIMAL_COMMA.search(each) for each in values)
    return {"number" if are_numbers else "equals": values}


def number(spec: list[Quantity], answered: Answered) -> Outcome:
    reading = _Reading(" or ".join(map(str, spec)), answered)
    return reading.of_numbers(spec)


def choice(spec: list[str], answered: Answered) -> Outcome:
    return _Reading(" or ".join(spec), answered).of_labels(spec)


def equals(spec: list[str], answered: Answered) -> Outcome:
    reading = _Reading(" or ".join(map(excerpt, spec)), answered)
    texts = [plain(text).text or text for text in spec]
    if any(is_passage(text, answered.text) for text in spec):
        return Outcome(True, reading.expected, excerpt(answered.text))
    offered = reading.offered
    names = {canonical(text) for text in texts}
    labels = [label for label, text in offered.items() if {label.lower(), canonical(text)} & names]
    if labels:
        return reading.of_labels(labels)
    # 3.10 may be a version, which 3.1 is not.
    numbers = [text for text in texts if _typed(text) and not re.search(r"\.\d*0$", text)]
    polar = [text for text in texts if options.polarity(text) is not None]
    dated = [text for text in texts if dates.typed_date(text)]
    read = [text for text in numbers + polar + dated if not DECIMAL_COMMA.search(text)]
    others = [text for text in texts if text not in read and text.upper() not in offered]
    outcomes = []
    if numbers:
        outcomes.append(reading.of_numbers([Quantity(value=text) for text in numbers]))
    if polar:
        outcomes.append(reading.of_yes_or_no(polar))
    if dated:
        outcomes.append(reading.of_dates(dated))
    if others:
        outcomes.append(reading.of_phrases(others))
    return max(outcomes, key=lambda outcome: (outcome.passed, outcome.is_mentioned))


def key_reply(kind: str, spec: list[Any]) -> str:
    """A reply that must pass."""
    return spec[0] if kind == "equals" else f"Answer: {getattr(spec[0], 'value', spec[0])}"


def every_option(prompt: str, parts: Iterable[tuple[str, Any]]) -> str:
    """A reply that lists the prompt's options and the right answer among decoys. It must fail."""
    text = plain(prompt).text
    labelled = options.labelled_options(text)
    items = []
    for kind, spec in parts:
        if kind in ("equals", "number", "choice"):
            items += _among_decoys(kind, spec)
    items += [f"{label}) {option.rstrip('.。')}" for label, option in labelled.items()]
    items += options.listed_options(text)
    return f"It is {' or '.join(dict.fromkeys([*items, 'something else']))}."


def _among_decoys(kind: str, spec: list[Any]) -> list[str]:
    if kind == "choice":
        return [*options.labels_like(spec[0]), *spec]
    texts = [" ".join(getattr(each, "value", each).split()).rstrip(".。!?") for each in spec]
    quantities = spec if kind == "number" else [Quantity(value=x) for x in texts if _typed(x)]
    bounds = [quantity.bounds() for quantity in quantities]
    if bounds:
        beyond = max(abs(value.amount) + within for value, within in bounds) // 1 + 1
        decoys = [_written(Number(Fraction(beyond * n), bounds[0][0].is_percent)) for n in (2, 3)]
    elif any(options.polarity(plain(text).text) is not None for text in texts):
        decoys = ["yes", "no"]
    elif date := dates.typed_date(plain(texts[0]).text):
        decoys = ["0:01", "0:02"] if isinstance(date, dates.Time) else ["1001-01-02", "1001-01-03"]
    else:
        decoys = ["Lorem", "Ipsum"]
    return [decoys[0], *texts, decoys[1]]


class _Reading:
    """One reply, read for one kind of value at a time."""

    def __init__(self, expected: str, answered: Answered) -> None:
        self.expected = expected
        self.reply: Plain = plain(answered.text)
        self.question = Question(answered.prompt)
        self.offered = options.labelled_options(self.question.prompt)

    def of(self, mentions: list[Mention], accepts: Callable[[Hashable], bool]) -> Outcome:
        statement = final_statement(self.reply, mentions, self.question)
        values = statement.values if statement else []
        right = [each for each in values if accepts(each.value)]
        passed = bool(right) and all(accepts(x.value) or are_same(x, right[0]) for x in values)
        if statement and values:
            found = excerpt(statement.text)
            if right and not passed:
                found = f"more than one answer in {found}"
        else:
            found = f"no answer in {excerpt(statement.text if statement else self.reply.text)}"
        is_mentioned = not passed and any(accepts(each.value) for each in mentions)
        return Outcome(passed, self.expected, found, is_mentioned)

    def of_numbers(self, spec: list[Quantity]) -> Outcome:
        bounds = [quantity.bounds() for quantity in spec]

        def accepts(found: Hashable) -> bool:
            return isinstance(found, Number) and any(
                abs(amount - value.amount) <= within
                for value, within in bounds
                for amount in _amounts(found, value, self.question.asks_for_percent)
            )

        outcome = self.of(numbers_in(self.reply.text, self.question.prompt), accepts)
        labels = [label for label, text in self.offered.items() if accepts(_typed(text))]
        if labels and not outcome.passed and (by_label := self.of_labels(labels)).passed:
            return by_label
        return outcome

    def of_labels(self, accepted: list[str]) -> Outcome:
        offered = self.offered if self.offered.keys() & set(accepted) else {}
        # One label more than is offered, for a reply that makes one up.
        similar = options.labels_like(accepted[0])[: len(offered) + 1 if offered else None]
        labels = {*accepted, *offered, *similar}
        return self.of(options.labels_in(self.reply, labels, offered), accepted.__contains__)

    def of_yes_or_no(self, accepted: list[str]) -> Outcome:
        text = self.reply.text
        said = options.polarities_in(text, self.question)
        if not said and self.question.restated_in(text) > 0.5:
            # "The Moon is smaller" may mean no, which only a reader can tell.
            return Outcome(False, self.expected, f"neither yes nor no in {excerpt(text)}", True)
        return self.of(said, set(map(options.polarity, accepted)).__contains__)

    def of_dates(self, accepted: list[str]) -> Outcome:
        text, prompt = self.reply.text, self.question.prompt
        expected = [date for each in accepted if (date := dates.typed_date(each))]
        kinds = tuple(map(type, expected))
        mentions = [each for each in dates.dates_in(text, prompt) if isinstance(each.value, kinds)]
        outcome = self.of(
            mentions, lambda found: any(dates.is_same(found, each, prompt) for each in expected)
        )
        is_spelled = any(phrases.is_in(text, each) for each in accepted)
        if outcome.passed and self.question.asks_for_a_format and not is_spelled:
            return Outcome(False, self.expected, f"another format in {outcome.found}", True)
        return outcome

    def of_phrases(self, accepted: list[str]) -> Outcome:
        text, prompt = self.reply.text, self.question.prompt
        known: dict[str, Hashable] = {canonical(each): True for each in accepted}
        listed = [canonical(each) for each in options.listed_options(prompt)]
        if are_options := bool(known.keys() & set(listed)):
            known = {each: each for each in listed} | known
            known = {f"{each}s": value for each, value in known.items()} | known
        whole = phrases.whole_phrases(self.reply, known, self.question, are_options=are_options)
        mentions = phrases.with_other_phrases(text, whole, self.question, are_options=are_options)
        outcome = self.of(mentions, lambda value: value is True)
        is_mentioned = not outcome.passed and any(phrases.is_in(text, each) for each in accepted)
        return Outcome(outcome.passed, outcome.expected, outcome.found, is_mentioned)


def _amounts(found: Number, expected: Number, asks_for_percent: bool) -> list[Fraction]:
    """What the number that was found may come to, on the scale of the expected one."""
    if found.is_percent == expected.is_percent:
        return [found.amount]
    if expected.is_percent:
        return [found.amount, found.amount * 100]
    if asks_for_percent:
        return [found.amount]
    return [found.ratio] if abs(expected.amount) < 1 else [found.amount, found.ratio]
