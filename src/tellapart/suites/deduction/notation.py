"""Reads a rule as people and models write it, into the rolls that it admits. Nothing is run.

What could mean two things is refused, so that the player is asked again and never misread.
"""

import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tellapart.suites.deduction.rules import DICE, EVERYONE, FACES, showing, union

MAX_CHARACTERS = 20_000
MAX_NESTING = 50

_SPELLINGS = {
    ">=": r">=|=>|[≥≧⩾]|\\geq?(?:slant)?|(?:is )?(?:at least|greater than or equal to)",
    "<=": r"<=|=<|[≤≦⩽]|\\leq?(?:slant)?|(?:is )?(?:at most|less than or equal to)",
    "!=": r"!==?|<>|≠|\\neq?|(?:is not equal to|does not equal)",
    "=": r"={1,3}|≡|\\equiv|equals|(?:is )?equal to",
    ">": r">|\\gt|(?:is )?(?:greater|more|higher|larger) than",
    "<": r"<|\\lt|(?:is )?(?:less|lower|smaller) than",
    "or more": r"or (?:more|higher|greater|above)|以上|이상",
    "or less": r"or (?:less|lower|below)|以下|이하",
    "and": r"and|&&?|∧|\\land|\\wedge|\\&|かつ|且つ|그리고|이고",
    "or": r"(?:[,;]\s?)?or|\|\|?|∨|\\lor|\\vee|または|又は|もしくは|또는|혹은|이거나",
    "not": r"not|[!¬~]|\\neg|\\lnot",
    "odd": r"(?:is_?)?odd|奇数|홀수",
    "even": r"(?:is_?)?even|偶数|짝수",
    "is": r"is|[はが은는이가]",
    "in": r"in|∈|\\in",
    "%": r"\\?%|\\?b?mod",
    "(": r"[(\[{]|\\\{",
    ")": r"[)\]}]|\\\}",
    ",": r"[,、]",
    "true": r"true|everyone",
    "false": r"false|nobody",
    "die": f"[{DICE}]",
    "number": r"[0-9]{1,6}(?![0-9]|\.[0-9])",
}
_KINDS = list(_SPELLINGS)
# A spelling that ends in a letter must end a word.
_TOKEN = re.compile(
    r"\s*+(?:{})(?!(?<=[a-z])[a-z])".format("|".join(f"({each})" for each in _SPELLINGS.values())),
    re.IGNORECASE,
)
_LATEX_WORDS = re.compile(r"\\(?:text[a-z]*|math[a-z]*|operatorname)\{([^{}]*)\}")
_DECORATION = re.compile(
    r"```[a-z]*|\*\*|[`$\"“”]|\\(?=[<>])|\\(?:left|right|bigg?[lr]?|q?quad|boxed)\b"
    r"|\\[ ,;:!()\[\]\\]|^[ \t]*+[-*•>](?= )",
    re.MULTILINE,
)
_COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}
_MOST_QUOTED = 30

_Term = Mapping[int, int]
"""Each value that a die or a number can have, with the rolls in which it has it."""


class Unreadable(ValueError):
    """Its message is for the player."""


@dataclass(frozen=True)
class StatedRule:
    text: str
    admitted: int
    rest: str
    """What follows the rule."""


def without_markup(text: str) -> str:
    """Without full-width forms, quotes, Markdown's emphasis and bullets, and LaTeX's spacing."""
    text = unicodedata.normalize("NFKC", text).replace("\r\n", "\n")
    return _DECORATION.sub(" ", _LATEX_WORDS.sub(r" \1 ", text))


def read_rule(text: str) -> StatedRule:
    """The rule with which the text begins."""
    if len(text := without_markup(text)) > MAX_CHARACTERS:
        raise Unreadable(f"It is longer than {MAX_CHARACTERS:,} characters.")
    parser = _Parser(text)
    admitted = parser.any_of(0)
    return StatedRule(" ".join(text[: parser.place].split()), admitted, text[parser.place :])


class _Parser:
    """Recursive descent. "not" binds tightest, then "and", then "or"."""

    def __init__(self, text: str) -> None:
        self._text, self.place = text, 0

    def any_of(self, depth: int) -> int:
        """In brackets, commas between single conditions mean "and". Others may list groups."""
        joints, has_brackets = set(), self._next()[0] == "("
        groups = [self._part(depth)]
        while joint := self._take("and", "or", *([","] if depth else [])):
            joints.add(joint)
            if joint == "or":
                groups.append(EVERYONE)
            elif joint == ",":
                self._take("and")
            has_brackets |= self._next()[0] == "("
            groups[-1] &= self._part(depth)
        if "," in joints and (has_brackets or len(joints) > 1):
            raise Unreadable('Write "and" or "or" in place of each comma.')
        return union(groups)

    def _part(self, depth: int) -> int:
        if depth > MAX_NESTING:
            raise Unreadable(f"It is nested more than {MAX_NESTING} deep.")
        if self._take("not"):
            return EVERYONE ^ self._part(depth + 1)
        if self._take("("):
            inner = self.any_of(depth + 1)
            self._expect(")")
            return inner
        if truth := self._take("true", "false"):
            return EVERYONE if truth == "true" else 0
        if parity := self._take("odd", "even"):
            is_call = self._take("(")
            rolls = _with_parity(self._term(), parity)
            if is_call:
                self._expect(")")
            return rolls
        return self._condition()

    def _condition(self) -> int:
        left = self._term()
        has_verb, is_negated = self._take("is"), self._take("not")
        if parity := self._take("odd", "even"):
            rolls = _with_parity(left, parity)
        elif self._take("in"):
            rolls = self._among(left)
        elif sign := self._take(*_COMPARISONS):
            rolls = self._chain(left, sign)
        elif has_verb:  # Such as "a is 4 or more".
            right, end = self._term(), self._take("or more", "or less")
            rolls = _comparing(left, {"or more": ">=", "or less": "<=", None: "="}[end], right)
        else:
            raise self._stuck()
        return EVERYONE ^ rolls if is_negated else rolls

    def _chain(self, left: _Term, sign: str | None) -> int:
        """Such as 2 <= a < b."""
        rolls = EVERYONE
        while sign:
            rolls &= _comparing(left, sign, right := self._term())
            left, sign = right, self._take(*_COMPARISONS)
        return rolls

    def _among(self, term: _Term) -> int:
        bracket, values = self._expect("("), [int(self._expect("number"))]
        while self._take(","):
            values.append(int(self._expect("number")))
        self._expect(")")
        if len(values) == 2 and "{" not in bracket and abs(values[0] - values[1]) > 1:
            raise Unreadable("Two numbers in brackets may be a range or a list. Use >= and <=.")
        return union(term.get(value, 0) for value in values)

    def _term(self) -> _Term:
        if self._next()[0] == "number":
            return {int(self._expect("number")): EVERYONE}
        die = self._expect("die").lower()
        divisor = int(self._expect("number")) if self._take("%") else len(FACES) + 1
        if not divisor:
            raise Unreadable("It divides by zero.")
        values: dict[int, int] = defaultdict(int)
        for face in FACES:
            values[face % divisor] |= showing(die, face)
        return values

    def _next(self) -> tuple[str | None, str]:
        """The next token's kind, and its text with the spaces before it."""
        found = _TOKEN.match(self._text, self.place)
        return (_KINDS[found.lastindex - 1], found[0]) if found and found.lastindex else (None, "")

    def _take(self, *kinds: str) -> str | None:
        kind, text = self._next()
        if kind not in kinds:
            return None
        self.place += len(text)
        return kind

    def _expect(self, kind: str) -> str:
        text = self._next()[1]
        if not self._take(kind):
            raise self._stuck()
        return text.strip()

    def _stuck(self) -> Unreadable:
        return unreadable_from(self._text[self.place :])


def _comparing(left: _Term, sign: str, right: _Term) -> int:
    return union(left[x] & right[y] for x in left for y in right if _COMPARISONS[sign](x, y))


def _with_parity(term: _Term, parity: str) -> int:
    return union(rolls for value, rolls in term.items() if value % 2 == (parity == "odd"))


def unreadable_from(rest: str) -> Unreadable:
    words = " ".join(rest.split())[:_MOST_QUOTED]
    return Unreadable(f'I cannot read it from "{words}" on.' if words else "It breaks off.")
