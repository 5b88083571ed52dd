"""Every key."""

import hashlib
import json

READER_VERSION = 2
"""Raise it when a play would read the same replies differently. Stored plays are then replayed
from the journal, and one that would need a new call stands as it was."""


def fingerprint(*parts: object) -> str:
    """A short, stable hash of JSON values. Stored results are keyed by it: never change it."""
    canonical = json.dumps(parts, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode("ascii")).hexdigest()[:24]
