"""SQLite with no access to files. It also runs as a script, so it imports nothing of tellapart."""

import marshal
import os
import re
import sqlite3
import sys
import threading
import time
from contextlib import closing
from typing import Any, NamedTuple

MEMORY = 512 * 2**20
CPU_SECONDS = 30
OUT_OF_TIME = 24
"""An exit status."""
_RESULT_BYTES = 64 * 2**20
_STEPS_BETWEEN_CHECKS = 10_000
_QUERY = re.compile(r"(?:\s|--[^\n]*|/\*.*?\*/)*+(?:SELECT|WITH|VALUES)\b", re.I | re.DOTALL)
_UNSAFE_FUNCTIONS = ("load_extension", "fts3_tokenizer")
# Full-text and R-tree tables read the first two, and the scripts that .dump writes set the others.
_QUERY_PRAGMAS = ("data_version", "page_size")
_SCRIPT_PRAGMAS = (*_QUERY_PRAGMAS, "foreign_keys", "writable_schema")


class SqlFault(Exception):
    """The SQL's own fault: an error, or a limit that it passed."""


class OverLimit(SqlFault):
    pass


class Rows(NamedTuple):
    rows: list[tuple[Any, ...]]
    columns: int
    steps: int
    """Of SQLite's virtual machine. Unlike seconds, they do not depend on the machine's load."""


class _Database:
    def __init__(self, most_steps: int, *, is_script: bool) -> None:
        self.steps, self._most_steps, self._is_script = 0, most_steps, is_script
        # A statement that is kept would carry its count of steps into the next query.
        self.connection = sqlite3.connect(
            ":memory:", isolation_level=None, check_same_thread=False, cached_statements=0
        )
        self.connection.text_factory = lambda data: data.decode("utf-8", "replace")
        self.connection.execute("PRAGMA temp_store = MEMORY")
        self.connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _RESULT_BYTES)
        self.connection.set_progress_handler(self._count, _STEPS_BETWEEN_CHECKS)

    def _count(self) -> bool:
        self.steps += _STEPS_BETWEEN_CHECKS
        return self.steps > self._most_steps

    def authorize(self, action: int, first: str | None, second: str | None, *_: object) -> int:
        if action == sqlite3.SQLITE_PRAGMA and self._is_script:
            is_needed = str(first).lower() in _SCRIPT_PRAGMAS
            return sqlite3.SQLITE_OK if is_needed else sqlite3.SQLITE_IGNORE
        is_denied = (
            (action == sqlite3.SQLITE_PRAGMA and first not in _QUERY_PRAGMAS)
            # VACUUM attaches a database without a name, and VACUUM INTO a file.
            or (action == sqlite3.SQLITE_ATTACH and first != "")
            or (action == sqlite3.SQLITE_FUNCTION and second in _UNSAFE_FUNCTIONS)
        )
        return sqlite3.SQLITE_DENY if is_denied else sqlite3.SQLITE_OK

    def fault(self, error: Exception) -> SqlFault:
        if isinstance(error, MemoryError):
            return OverLimit(f"it needs over {MEMORY // 2**20} MB of memory")
        if self.steps > self._most_steps:
            return OverLimit(f"it did not end within {self._most_steps:,} steps")
        return SqlFault(str(error)[:200].rstrip("."))


def build(script: str, most_steps: int) -> bytes:
    database = _Database(most_steps, is_script=True)
    with closing(database.connection) as connection:
        try:
            connection.execute("PRAGMA user_version = 0")  # An empty database has no bytes.
            connection.set_authorizer(database.authorize)
            connection.executescript(script)
            connection.commit()
            connection.set_authorizer(None)
            return connection.serialize()
        except (sqlite3.Error, ValueError, MemoryError) as error:
            raise database.fault(error) from None


class Copy(_Database):
    """One copy of an image, for any number of queries, one at a time."""

    def __init__(self, image: bytes, most_steps: int) -> None:
        super().__init__(most_steps, is_script=False)
        try:
            # These two bytes ask for WAL mode, which a database in memory does not have.
            self.connection.deserialize(image[:18] + b"\1\1" + image[20:])
            self.connection.execute("PRAGMA query_only = ON")
        except (sqlite3.Error, ValueError, MemoryError) as error:
            raise self.fault(error) from None
        self.connection.set_authorizer(self.authorize)

    def close(self) -> None:
        self.connection.close()

    def select(self, query: str, most_rows: int) -> Rows:
        if not _QUERY.match(query):
            raise SqlFault("it is not a SELECT")
        with closing(self.connection.cursor()) as cursor:
            self.steps, rows, size = 0, [], 0
            try:
                for row in cursor.execute(query):
                    rows.append(row)
                    size += sum(map(sys.getsizeof, row))
                    if len(rows) > most_rows:
                        raise OverLimit(f"it gives over {most_rows:,} rows")
                    if size > _RESULT_BYTES:
                        raise OverLimit(f"it gives over {_RESULT_BYTES // 2**20} MB")
                return Rows(rows, len(cursor.description or ()), self.steps)
            except (sqlite3.Error, ValueError, MemoryError) as error:
                raise self.fault(error) from None


def select(image: bytes, query: str, most_steps: int, most_rows: int) -> Rows:
    with closing(Copy(image, most_steps)) as copy:
        return copy.select(query, most_rows)


def _limit_time() -> None:
    """One step can take hours, as a LIKE on a huge text does."""
    while time.process_time() < CPU_SECONDS:
        time.sleep(0.1)
    os._exit(OUT_OF_TIME)


def _main() -> None:
    threading.Thread(target=_limit_time, daemon=True).start()
    with closing(sqlite3.connect(":memory:")) as connection:  # It holds for the whole process.
        connection.execute(f"PRAGMA hard_heap_limit = {MEMORY}")
    job, arguments = marshal.loads(sys.stdin.buffer.read())
    result: Any
    try:
        result = build(*arguments) if job == "build" else tuple(select(*arguments))
    except SqlFault as fault:
        result = str(fault)
    sys.stdout.buffer.write(marshal.dumps(result))


if __name__ == "__main__":
    _main()
