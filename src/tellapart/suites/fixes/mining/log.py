"""Remembers which commits were tried, so that `mine` resumes and later tries only new ones."""

import json
from contextlib import suppress
from pathlib import Path


class Log:
    """A line of JSON for each commit: why it was dropped, or null if its case was written."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.reasons: dict[str, str | None] = {}
        for line in path.read_bytes().splitlines() if path.exists() else ():
            with suppress(ValueError, TypeError, KeyError):  # A line that a kill cut short.
                entry = json.loads(line)
                self.reasons[entry["fix"]] = entry["reason"]

    def add(self, fix: str, reason: str | None) -> None:
        with self._path.open("ab") as file:
            file.write(f"\n{json.dumps({'fix': fix, 'reason': reason})}".encode())
