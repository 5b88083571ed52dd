"""A warning or a note that goes beside a result. analysis/warnings/ finds them."""

import re
from dataclasses import dataclass

_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_INSTRUCTION = re.compile(r"`|(?<!\S)--[a-z]|^(?:Add|Check|Export|Read|Run|Try|Use) ")


@dataclass(frozen=True)
class ResultWarning:
    kind: str
    """Its stable name in `report --json`."""
    finding: str
    """A shared report shows it only if the public data alone produces the same text."""
    private: str = ""
    """Further detail, which may name or quote a case. A shared report leaves it out."""
    cases: tuple[str, ...] = ()
    """The ids of the cases that it is about. A shared report leaves them out too."""
    warns: bool = True
    """False for a note that casts no doubt, such as which cases separate players most."""
    shareable: bool = False
    """Safe to share: the finding is based on private data, but has only names and numbers."""
    shared_as: str = ""
    """What a shared report says in place of a finding that it cannot show."""
    lists_cases: bool = False
    """Its private detail already names each of the cases."""
    advice: str = ""
    """What the owner of the results can do about it. A shared report leaves it out."""
    for_readers: str = ""
    """The finding in other words, if its own speak to the owner or name an option."""
    players: tuple[str, ...] = ()
    """The names of those that it is about. A note made at loading is hidden with them."""

    @property
    def message(self) -> str:
        return f"{self.finding} {self.advice}".strip()

    @property
    def in_full(self) -> str:
        return f"{self.message} {self.private}".strip()


def finding_and_advice(message: str) -> tuple[str, str]:
    """For one written in a piece, as a suite's is. Advice starts at the first instruction."""
    sentences = _SENTENCE_END.split(message)
    starts = (n for n, sentence in enumerate(sentences) if n and _INSTRUCTION.search(sentence))
    start = next(starts, len(sentences))
    return " ".join(sentences[:start]), " ".join(sentences[start:])
