"""The judge, who says which facts a turn establishes, and the checks on its claims."""

import json
import re
import unicodedata
from collections.abc import Sequence

from tellapart.plugin import (
    Message,
    Player,
    Reply,
    answers_with,
    failure_of,
    final_text,
    valid_unicode,
)
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.first_reader import first_credits
from tellapart.suites.lateral.prompting import question_message, read_prompt
from tellapart.suites.lateral.turns import Credit

PROMPT = read_prompt("judge")
# Raise it when the same game would be credited or measured differently.
GRADER_VERSION = 1
# Four Latin letters, or two characters of Japanese or Korean.
_MIN_QUOTE_BYTES = 4
_CHUNKS = re.compile(r".{1,1500}", re.DOTALL)
_STEMS = re.compile(r"\b([a-z]{4})|(?=([^\W\x00-\x7f]{2}))")
_FACT_NUMBER = re.compile(r"[^\d-]{0,12}(\d{1,6})(?:\.0)?\D{0,2}")
_NO_FACT = -1_000_000
"""The fact index of a claim that has a quote but no readable fact number."""


def opening(puzzle: Puzzle) -> list[Message]:
    facts = "\n".join(f"{number}. {fact}" for number, fact in enumerate(puzzle.key_facts, 1))
    prompt = PROMPT.format(story=puzzle.story, solution=puzzle.solution, facts=facts)
    return [Message("system", prompt)]


def write_credits(credits: Sequence[Credit]) -> str:
    claims = [{"fact": credit.fact + 1, "quote": credit.quote} for credit in credits]
    return json.dumps({"credits": claims}, ensure_ascii=False)


def read_credits(reply: Reply) -> list[Credit] | None:
    """None if the judge gave no usable answer. One malformed claim does not discard the others."""
    return _usable(claims_in(reply))


def _usable(claims: list[Credit | None] | None) -> list[Credit] | None:
    credits = [claim for claim in claims or () if claim and claim.fact != _NO_FACT]
    return credits if credits or claims == [] else None


def claims_in(reply: Reply) -> list[Credit | None] | None:
    """The claims, with None for each that lacks a quote. Two conflicting answers count as none."""
    answers = [] if failure_of(reply) else answers_with("credits", final_text(reply.text))
    given = (answer.fields["credits"] for answer in answers)
    read = [list(map(_credit, each if isinstance(each, list) else [each])) for each in given]
    return read[0] if read and all(each == read[0] for each in read) else None


def _credit(claim: object) -> Credit | None:
    """Parses a claim leniently, which is safe because its quote is verified against the turn."""
    if not isinstance(claim, dict):
        return None

    def field(start: str) -> object:
        names = sorted((name for name in claim if name.lower().startswith(start)), key=len)
        return claim[names[0]] if names else None

    quote, number = field("quot"), _FACT_NUMBER.fullmatch(str(field("fact")))
    if isinstance(quote, list) and quote:
        quote = quote[0]
    if not isinstance(quote, str):
        return None
    return Credit(int(number[1]) - 1 if number else _NO_FACT, valid_unicode(quote))


class Judge:
    def __init__(self, puzzle: Puzzle, player: Player) -> None:
        self._player, self._messages = player, opening(puzzle)
        self._puzzle_stems = _stems_of(puzzle)
        self._judged: set[str] = set()
        self.missing = set(range(len(puzzle.key_facts)))
        self.reported_missing = set(self.missing)
        """Differs from `missing` only when replaying a game whose credits were misparsed."""

    async def credit(self, question: str) -> list[Credit]:
        """The facts that these words are the first to establish."""
        letters = _letters(question)
        if letters in self._judged or not _is_quotable(letters):
            return []
        self._judged.add(letters)
        self._messages.append(question_message(question))
        claims, as_stored = await self._ask(question)
        credits = self._verify(claims, question, self.missing)
        self.missing -= {credit.fact for credit in credits}
        # The judge's history shows only verified credits, so it can credit a rejected fact later.
        said = self._verify(as_stored, question, self.reported_missing)
        self.reported_missing -= {credit.fact for credit in said}
        self._messages.append(Message("assistant", write_credits(said)))
        return credits

    async def _ask(self, question: str) -> tuple[list[Credit], list[Credit]]:
        """The claims as parsed today, and as they were parsed when the game was stored.

        A malformed reply may hide a credit that the player earned, so the call is retried.
        """
        letters = _letters(question)
        tries: list[list[Credit] | None] = []

        def so_far() -> list[Credit]:
            return [credit for each in reversed(tries) for credit in each or ()]

        def is_enough(reply: Reply) -> bool:
            claims = claims_in(reply)
            tries.append(_usable(claims))
            if len(self._verify(so_far(), question, self.missing)) == len(self.missing):
                return True
            if reply.reader == 1:  # A replay must make the same calls as the original.
                return first_credits(reply) is not None
            if any(c and c.fact == _NO_FACT and _quotes(c, letters) for c in claims or ()):
                return False
            is_read = any(each is not None for each in tries)
            return is_read and (len(tries) > 1 or all(claims or ()))

        last = await self._player.ask(self._messages, cache=True, readable=is_enough)
        as_stored = first_credits(last) if last.reader == 1 else None
        if as_stored is None:
            return so_far(), so_far()
        return as_stored if tries[-1] is None else so_far(), as_stored

    def _verify(self, claims: Sequence[Credit], question: str, missing: set[int]) -> list[Credit]:
        letters = _letters(question)
        verified: dict[int, Credit] = {}
        for claim in claims:
            if claim.fact in missing and _quotes(claim, letters):
                verified.setdefault(claim.fact, claim)
        # A question that shares no word with the puzzle may state one fact by synonym, not several.
        most = None if _stems(question) & self._puzzle_stems else 1
        return list(verified.values())[:most]


def fault_in(claim: Credit, question: str, puzzle: Puzzle, *, has_credit: bool) -> str:
    """Why `Judge` dropped a claim of a missing fact. With `has_credit`, the turn won another."""
    if not _is_quotable(_letters(claim.quote)):
        return "Its quote is too short."
    if not _quotes(claim, _letters(question)):
        return "Its quote is not in the question."
    if has_credit and not _stems(question) & _stems_of(puzzle):
        return "A question that shares no word with the puzzle wins one fact at most."
    return "The reply that held it could not be used."


def _quotes(claim: Credit, letters: str) -> bool:
    quote = _letters(claim.quote)
    return _is_quotable(quote) and quote in letters


def _folded(text: str) -> str:
    """Normalises in chunks, since normalising a long run of accents takes quadratic time."""
    return "".join(unicodedata.normalize("NFKC", each) for each in _CHUNKS.findall(text)).casefold()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, _folded(text)))


def _is_quotable(letters: str) -> bool:
    return len(letters.encode()) >= _MIN_QUOTE_BYTES


def _stems_of(puzzle: Puzzle) -> set[str]:
    return _stems(" ".join([puzzle.story, puzzle.solution, *puzzle.facts]))


def _stems(text: str) -> set[str]:
    """The starts of Latin words, and pairs of characters in other scripts."""
    return {start or pair for start, pair in _STEMS.findall(_folded(text))}
