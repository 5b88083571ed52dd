"""A warning or a note that goes beside a result. analysis/warnings/ finds them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ResultWarning:
    kind: str
    """Its stable name in `report --json`."""
    message: str
    """A shared report shows it only if the public data alone produces the same text."""
    private: str = ""
    """Further detail, which may name or quote a case. A shared report leaves it out."""
    cases: tuple[str, ...] = ()
    """The ids of the cases that it is about. A shared report leaves them out too."""
    warns: bool = True
    """False for a note that casts no doubt, such as which cases separate players most."""
    shareable: bool = False
    """Safe to share: the message is based on private data, but has only names and numbers."""
    shared_as: str = ""
    """What a shared report says in place of a message that it cannot show."""
    lists_cases: bool = False
    """Its private detail already names each of the cases."""

    @property
    def in_full(self) -> str:
        return f"{self.message} {self.private}".strip()
