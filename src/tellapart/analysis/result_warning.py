"""One thing to say beside a study's numbers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ResultWarning:
    kind: str
    message: str
    """A shared report shows it only on the terms that sharing.py sets."""
    private: str = ""
    """More to say, which may name or quote a case. A shared report leaves it out."""
    cases: tuple[str, ...] = ()
    """The ids of the cases that it is about. A shared report leaves them out too."""
    warns: bool = True
    """False for a finding that casts no doubt, such as which cases separate players most."""

    @property
    def in_full(self) -> str:
        return f"{self.message} {self.private}".strip()
