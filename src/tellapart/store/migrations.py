"""The database schema. A released migration is never edited: a change is a new one."""

from typing import NamedTuple


class Migration(NamedTuple):
    name: str
    statements: tuple[str, ...]


MIGRATIONS = (
    Migration(
        "journal and trials",
        (
            """CREATE TABLE texts (
                id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, text TEXT NOT NULL
            )""",
            """CREATE TABLE calls (
                key TEXT PRIMARY KEY, text INTEGER NOT NULL REFERENCES texts, reply TEXT NOT NULL
            ) WITHOUT ROWID""",
            """CREATE TABLE stages (
                key TEXT PRIMARY KEY, record TEXT NOT NULL, transcript TEXT NOT NULL,
                spend TEXT NOT NULL, finished_at TEXT NOT NULL
            )""",
            """CREATE TABLE exposures (
                suite TEXT, case_id TEXT, provider TEXT, PRIMARY KEY (suite, case_id, provider)
            ) WITHOUT ROWID""",
            "CREATE TABLE players (key TEXT PRIMARY KEY, info TEXT NOT NULL, run_at TEXT NOT NULL)",
            "CREATE TABLE cases (key TEXT PRIMARY KEY, content TEXT NOT NULL)",
            "CREATE TABLE setups (key TEXT PRIMARY KEY, setup TEXT NOT NULL, run_at TEXT NOT NULL)",
            """CREATE TABLE case_sets (
                play_key TEXT, source TEXT, public INTEGER NOT NULL, case_keys TEXT NOT NULL,
                run_at TEXT NOT NULL, PRIMARY KEY (play_key, source)
            )""",
            """CREATE TABLE trials (
                play_key TEXT, case_key TEXT REFERENCES cases, player TEXT REFERENCES players,
                repeat INTEGER, setup TEXT NOT NULL REFERENCES setups, status TEXT NOT NULL,
                result TEXT NOT NULL, PRIMARY KEY (play_key, case_key, player, repeat)
            )""",
            """CREATE TABLE terms (
                play_key TEXT, player TEXT, case_key TEXT, term TEXT,
                PRIMARY KEY (play_key, player, case_key, term)
            ) WITHOUT ROWID""",
        ),
    ),
)
"""A database's format version is the number of these that have been applied to it."""
