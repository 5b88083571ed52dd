"""A full integrity check, including the row contents that SQLite's quick check skips."""

import hashlib
import json
import sqlite3

# What each format version added.
_JSON_COLUMNS: tuple[dict[str, tuple[str, ...]], ...] = (
    {
        "calls": ("reply",),
        "stages": ("record", "transcript", "spend"),
        "players": ("info",),
        "cases": ("content",),
        "setups": ("setup",),
        "case_sets": ("case_keys",),
        "trials": ("result",),
        "exposures": (),
        "terms": (),
    },
    {
        "players": ("former_names", "price"),
        "setups": ("configured",),
        "case_sets": ("ids",),
        "other_grades": ("result",),
        "format_1_plays": (),
    },
    {"reviews": (), "overrules": ()},
)
CHANGED_TEXT = "a stored message has changed"


def digest_of(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()[:16]


def find_damage(connection: sqlite3.Connection) -> str | None:
    """Reads the whole file. A missing table, or text that is not UTF-8, raises a sqlite3 error."""
    [(finding,)] = connection.execute("PRAGMA integrity_check(1)")
    if finding != "ok":
        return str(finding).splitlines()[-1]
    for digest, text in connection.execute("SELECT hash, text FROM texts"):
        if not isinstance(text, str) or digest_of(text) != digest:
            return CHANGED_TEXT
    [(version,)] = connection.execute("PRAGMA user_version")
    for table, columns in (pair for added in _JSON_COLUMNS[:version] for pair in added.items()):
        for row in connection.execute(f"SELECT {', '.join([*columns, '*'])} FROM {table}"):
            try:
                for value in row[: len(columns)]:
                    json.loads(value)
            except (ValueError, TypeError):
                return f"a row of {table} cannot be read"
    return None
