"""What an import leaves behind, and why."""

from collections.abc import Iterator
from dataclasses import dataclass, field


class NotCarried(Exception):
    """A prompt, test or assertion has no equivalent here. The message says why."""


@dataclass
class Omissions:
    _tests: dict[str, dict[str, None]] = field(default_factory=dict)

    def add(self, what: str, test: str = "") -> None:
        self._tests.setdefault(what, {})[test] = None

    def lines(self, tests: int) -> Iterator[str]:
        """What many tests share, as they do `defaultTest`, takes one line."""
        for what, names in self._tests.items():
            where = "every test" if len(names) == tests > 3 else ", ".join(names)
            yield f"{where}: {what}." if where else f"{what}."
