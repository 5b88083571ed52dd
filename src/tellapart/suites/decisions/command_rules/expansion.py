"""Expands one word as bash would: braces, quotes, variables, substitutions and splitting."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import pairwise

from tellapart.suites.decisions.command_rules.limits import (
    MAX_DEPTH,
    MAX_LENGTH,
    MAX_WORDS,
    Budget,
    within,
)
from tellapart.suites.decisions.command_rules.markers import (
    BREAK,
    OPAQUE,
    TO_GLOB,
    UNKNOWN,
    UnreadableError,
    is_glob,
    is_vague,
    plain,
    without_markers,
)
from tellapart.suites.decisions.command_rules.syntax import is_whole

PIPED_FILE = "/dev/fd/"  # <(...) expands to this and the command's output as hex

_SINGLE = re.compile(r"'([^']*)'?")
_ANSI_C = re.compile(r"\$'((?:\\.|[^'\\])*)'?", re.DOTALL)
_BACKTICKS = re.compile(r"`((?:\\.|[^`\\])*)`?", re.DOTALL)
_VARIABLE = re.compile(r"\$([A-Za-z_][A-Za-z0-9_]*|[0-9@*#?$!-])")
_PARAMETER = re.compile(r"(\w+|[@*])(?:\[([^]]*)\])?(:?[-=+?]|##?|%%?|//?|)(.*)", re.DOTALL)
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{1,4}|0?[0-7]{1,3}|[ntr\\'\"])")
_RANGE = re.compile(r"(-?[0-9]{1,9})\.\.(-?[0-9]{1,9})|([a-zA-Z])\.\.([a-zA-Z])")
_MAX_TRIMMED_LENGTH = 300  # ${x#pattern} tries every cut


@dataclass(frozen=True)
class _Piece:
    text: str
    bare: bool = False  # typed outside quotes, so braces count


def unescape(text: str) -> str:
    """Backslash escapes, as in $'...' and printf."""

    def character(match: re.Match[str]) -> str:
        code = match[1]
        if code[0] in "xu":
            return without_markers(chr(int(code[1:], 16)))
        if code.isdigit():
            return chr(int(code, 8))
        return {"n": "\n", "t": "\t", "r": "\r"}.get(code, code)

    return _ESCAPE.sub(character, text)


@dataclass
class Expander:
    variables: dict[str, str]
    run: Callable[[str], str]  # a substitution's text to its output
    budget: Budget
    depth: int = 0

    def fields(self, word: str) -> list[str]:
        """The arguments that a word becomes."""
        found: list[str] = []
        for pieces in self._braces(list(self._pieces(word, splits=True))):
            text = "".join(p.text.translate(TO_GLOB) if p.bare else p.text for p in pieces)
            found += [each for each in text.split(BREAK) if each]
            within(len(found), MAX_WORDS, "words in a command")
        return found or ([""] if word[:1] in "\"'" and "@" not in word else [])

    def text(self, word: str) -> str:
        """A word that is not split, such as the value of an assignment."""
        return "".join(piece.text for piece in self._pieces(word, splits=False))

    def heredoc(self, body: str) -> str:
        return self._quoted(body, 0, closer="")[0]

    def _pieces(self, word: str, splits: bool) -> Iterator[_Piece]:
        at = 0
        while at < len(word):
            if word[at] == "\\":
                yield _Piece(word[at + 1 : at + 2].strip("\n"))
                at += 2
            elif match := _SINGLE.match(word, at) or _ANSI_C.match(word, at):
                yield _Piece(unescape(match[1]) if word[at] == "$" else match[1])
                at = match.end()
            elif word.startswith(('"', '$"'), at):
                text, at = self._quoted(word, word.index('"', at) + 1, closer='"')
                yield _Piece(text)
            elif word.startswith(("<(", ">("), at):
                output, at = self._substitution(word, at + 2)
                yield _Piece(PIPED_FILE + output.encode().hex())
            elif expansion := self._expansion(word, at):
                text, at = expansion
                yield _Piece(self._split(text).translate(TO_GLOB) if splits else text)
            else:
                yield _Piece(BREAK if splits and word[at] in " \t\n" else word[at], bare=True)
                at += 1

    def _split(self, text: str) -> str:
        return text.translate(dict.fromkeys(map(ord, self.variables["IFS"][:10]), BREAK))

    def _quoted(self, word: str, at: int, closer: str) -> tuple[str, int]:
        parts = []
        while at < len(word) and word[at] != closer:
            if word[at] == "\\" and word[at + 1 : at + 2] in ("$", "`", "\\", "\n", closer):
                text, at = word[at + 1 : at + 2].strip("\n"), at + 2
            else:
                text, at = self._expansion(word, at) or (word[at], at + 1)
            parts.append(text)
        return "".join(parts), at + 1

    def _expansion(self, word: str, at: int) -> tuple[str, int] | None:
        if word[at] not in "$`":
            return None
        if match := _BACKTICKS.match(word, at):
            text, end = self.run(re.sub(r"\\([$`\\])", r"\1", match[1])).rstrip("\n"), match.end()
        elif word.startswith("$((", at):
            end = _closing(word, at + 1, "()")
            self._nested(word[at + 3 : end])
            text = OPAQUE
        elif word.startswith("$(", at):
            text, end = self._substitution(word, at + 2)
            text = text.rstrip("\n")
        elif word.startswith("${", at):
            end = _closing(word, at + 1, "{}")
            text = self._parameter(word[at + 2 : end - 1])
        elif match := _VARIABLE.match(word, at):
            text, end = self._parameter(match[1]), match.end()
        else:
            return None
        self.budget.spend(len(text))
        within(len(text), MAX_LENGTH, "characters")
        return text, end

    def _substitution(self, word: str, start: int) -> tuple[str, int]:
        """It ends at the first ')' that leaves whole commands inside."""
        for end in range(start, len(word)):
            if word[end] == ")" and is_whole(word[start:end], self.budget):
                return self.run(word[start:end]), end + 1
        raise UnreadableError("A command substitution cannot be parsed.")

    def _nested(self, word: str) -> str:
        within(self.depth, MAX_DEPTH, "levels of nesting")
        return Expander(self.variables, self.run, self.budget, self.depth + 1).text(word)

    def _parameter(self, inside: str) -> str:
        match = _PARAMETER.fullmatch(inside)
        if not match:
            return UNKNOWN if inside.startswith("!") and inside != "!" else OPAQUE
        name, index, operator, rest = match.groups()
        value = self.variables.get("@" if name == "*" else name, UNKNOWN)
        if name not in ("@", "*") and index not in ("@", "*") and (index or BREAK in value):
            items = {str(place): item for place, item in enumerate(value.split(BREAK))}
            value = items.get(index or "0", UNKNOWN)
        if not operator:
            return UNKNOWN if rest else value
        if operator[-1] == "?" or (operator[-1] in "-=" and value not in ("", UNKNOWN)):
            return value
        operand = self._nested(rest)
        if operator[-1] in "-=":
            # The default is what the author expects to run, unless the session says otherwise.
            value = UNKNOWN if value and name in self.variables else operand
            if operator[-1] == "=":
                self.variables[name] = value
            return value
        if is_vague(value + operand) or len(value) > _MAX_TRIMMED_LENGTH:
            return UNKNOWN
        self.budget.spend(len(value) * len(operand))
        return _edited(value, operator, operand)

    def _braces(self, word: list[_Piece]) -> Iterator[list[_Piece]]:
        pending = [word]
        while pending:
            pieces = pending.pop()
            self.budget.spend(len(pieces))
            if choices := _first_braces(pieces, self.budget):
                pending.extend(reversed(choices))
            else:
                yield pieces


def _closing(word: str, start: int, pair: str) -> int:
    depth = 0
    for at in range(start, len(word)):
        depth += (word[at] == pair[0]) - (word[at] == pair[1])
        if not depth:
            return at + 1
    return len(word)


def _edited(value: str, operator: str, operand: str) -> str:
    if operator[-1] == "+":
        return operand if value else ""
    if operator[0] == "/":
        old, _, new = operand.partition("/")
        if is_glob(old.translate(TO_GLOB)) or old[:1] in "#%":
            return UNKNOWN
        return value.replace(old, new, 1 if operator == "/" else -1)
    cuts = list(range(len(value) + 1))
    for cut in reversed(cuts) if operator in ("##", "%") else cuts:
        head, tail = value[:cut], value[cut:]
        removed, kept = (head, tail) if operator[0] == "#" else (tail, head)
        if fnmatchcase(plain(removed), operand):
            return kept
    return value


def _first_braces(pieces: list[_Piece], budget: Budget) -> list[list[_Piece]]:
    """The words that one brace expansion gives, or none when there is nothing to expand."""
    opened: list[list[int]] = []
    for at, piece in enumerate(pieces):
        if piece.bare and piece.text == "{":
            opened.append([at])
            within(len(opened), MAX_DEPTH, "levels of nesting")
        elif piece.bare and piece.text == "," and opened:
            opened[-1].append(at)
        elif piece.bare and piece.text == "}" and opened:
            cuts = [*opened.pop(), at]
            choices = [pieces[left + 1 : right] for left, right in pairwise(cuts)]
            if len(choices) == 1:
                choices = [[_Piece(item)] for item in _range("".join(p.text for p in choices[0]))]
            if choices:
                budget.spend(len(choices) * len(pieces))
                return [pieces[: cuts[0]] + choice + pieces[at + 1 :] for choice in choices]
    return []


def _range(text: str) -> list[str]:
    match = _RANGE.fullmatch(text)
    if not match:
        return []
    low, high = sorted(map(int, match.group(1, 2)) if match[1] else map(ord, match.group(3, 4)))
    within(high - low, MAX_WORDS, "words in a command")
    width = len(match[1]) if text.startswith("0") else 0
    return [str(item).zfill(width) if match[1] else chr(item) for item in range(low, high + 1)]
