"""The judge, who says which facts a turn establishes, and the checks on its word."""

import json
import re
import unicodedata
from collections.abc import Sequence

from pydantic import BaseModel, ValidationError

from tellapart.records import Message, Reply, whole
from tellapart.replies import answers_with, failure_of, final_text
from tellapart.suite import Player
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.prompting import question_in, question_message, read_prompt
from tellapart.suites.lateral.turns import Credit

__all__ = ["PROMPT", "Judge", "opening", "question_in", "read_credits", "write_credits"]

PROMPT = read_prompt("judge")
# Four Latin letters, or two characters of Japanese or Korean.
_LEAST_QUOTE_BYTES = 4
_PIECES = re.compile(r".{1,1500}", re.DOTALL)
_STEMS = re.compile(r"\b([a-z]{4})|(?=([^\W\x00-\x7f]{2}))")


class _Claim(BaseModel):
    fact: int
    """Counted from 1, as in the prompt."""
    quote: str


def opening(puzzle: Puzzle) -> list[Message]:
    facts = "\n".join(f"{number}. {fact}" for number, fact in enumerate(puzzle.key_facts, 1))
    prompt = PROMPT.format(story=puzzle.story, solution=puzzle.solution, facts=facts)
    return [Message("system", prompt)]


def write_credits(credits: Sequence[Credit]) -> str:
    claims = [{"fact": credit.fact + 1, "quote": credit.quote} for credit in credits]
    return json.dumps({"credits": claims}, ensure_ascii=False)


def read_credits(reply: Reply) -> list[Credit] | None:
    """None if the judge gave no usable answer. A slip in one claim leaves the others."""
    claims = _claims(reply)
    credits = [claim for claim in claims or () if claim]
    return credits if credits or claims == [] else None


def _claims(reply: Reply) -> list[Credit | None] | None:
    """None for each slip. Two answers that differ are no answer."""
    answers = [] if failure_of(reply) else answers_with("credits", final_text(reply.text))
    given = (answer.fields["credits"] for answer in answers)
    read = [list(map(_credit, each if isinstance(each, list) else [each])) for each in given]
    return read[0] if read and all(each == read[0] for each in read) else None


def _credit(fields: object) -> Credit | None:
    if not isinstance(fields, dict):
        return None
    try:
        claim = _Claim.model_validate({name.lower(): item for name, item in fields.items()})
    except ValidationError:
        return None
    return Credit(claim.fact - 1, whole(claim.quote))


class Judge:
    def __init__(self, puzzle: Puzzle, player: Player) -> None:
        self._player, self._messages = player, opening(puzzle)
        self._subject = _stems(" ".join([puzzle.story, puzzle.solution, *puzzle.facts]))
        self._judged: set[str] = set()
        self.missing = set(range(len(puzzle.key_facts)))

    async def credit(self, question: str) -> list[Credit]:
        """The facts that these words are the first to establish."""
        letters = _letters(question)
        if letters in self._judged or not _is_quotable(letters):
            return []
        self._judged.add(letters)
        self._messages.append(question_message(question))
        credits = self._upheld(await self._ask(), question)
        self.missing -= {credit.fact for credit in credits}
        # The judge reads back what counted, so that it can credit a dropped fact later.
        self._messages.append(Message("assistant", write_credits(credits)))
        return credits

    async def _ask(self) -> list[Credit]:
        """A slip may hide a credit that the player earned, so the judge gets a second try."""
        answers: list[list[Credit] | None] = []

        def is_enough(reply: Reply) -> bool:
            answers.append(read_credits(reply))
            if len(answers) == 1 and not all(_claims(reply) or ()):
                return False
            return any(each is not None for each in answers)

        await self._player.ask(self._messages, cache=True, readable=is_enough)
        return [credit for each in reversed(answers) for credit in each or ()]

    def _upheld(self, claims: Sequence[Credit], question: str) -> list[Credit]:
        letters = _letters(question)
        upheld: dict[int, Credit] = {}
        for claim in claims:
            quote = _letters(claim.quote)
            if claim.fact in self.missing and _is_quotable(quote) and quote in letters:
                upheld.setdefault(claim.fact, claim)
        # A synonym can state one fact. Nobody states several without a word of the puzzle.
        most = None if _stems(question) & self._subject else 1
        return list(upheld.values())[:most]


def _folded(text: str) -> str:
    """In pieces, since normalising a long run of accents takes quadratic time."""
    return "".join(unicodedata.normalize("NFKC", each) for each in _PIECES.findall(text)).casefold()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, _folded(text)))


def _is_quotable(letters: str) -> bool:
    return len(letters.encode()) >= _LEAST_QUOTE_BYTES


def _stems(text: str) -> set[str]:
    """The starts of Latin words, and pairs of characters in other scripts."""
    return {start or pair for start, pair in _STEMS.findall(_folded(text))}
