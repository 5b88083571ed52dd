"""Opening, migrating and writing to the SQLite file."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Self

from filelock import FileLock

from tellapart.core.errors import InputError, StorageError
from tellapart.store.audit import find_damage
from tellapart.store.migrations import MIGRATIONS, Migration
from tellapart.store.read_only import connect_with, is_read_only, private_copy

APPLICATION_ID = int.from_bytes(b"TLAP")
_BUSY_TIMEOUT_SECONDS = 60
_LONGEST_FINDING = 100
_SMALL_BYTES = 10_000_000
"""A check of a larger file would slow every command, so it waits for a write that matters."""
_NOT_WRITABLE = ("SQLITE_READONLY", "SQLITE_CANTOPEN")


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def just_after(time: str) -> str:
    later = datetime.fromisoformat(time) + timedelta(microseconds=1)
    return later.isoformat(timespec="microseconds")


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def _code(error: BaseException | None) -> str:
    return getattr(error, "sqlite_errorname", "")


class Database:
    """A results file, migrated to the newest format. Without a path, it is held in memory.

    A file that this user cannot write to is read through a copy, and refuses writes.
    """

    def __init__(self, path: Path | None, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.path = path
        self._is_audited = path is None
        self._refusal: InputError | None = None
        self._is_scratch = False
        self._is_copy = path is not None and is_read_only(path)
        try:
            self._open(migrations)
        except StorageError as error:
            # On Windows, only an attempt shows what a folder's permissions allow.
            if self._is_copy or not _code(error.__cause__).startswith(_NOT_WRITABLE):
                raise
            self._is_copy = True
            self._open(migrations)

    def _open(self, migrations: Sequence[Migration]) -> None:
        with self._translated_errors():
            if self.path and self._is_copy:
                self._connection = private_copy(self.path)
            else:
                self._connection = sqlite3.connect(
                    self.path or ":memory:", timeout=_BUSY_TIMEOUT_SECONDS, isolation_level=None
                )
        try:
            with self._translated_errors():
                self._prepare(migrations)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        with closing(self):
            # A damaged row can cause these errors. If the audit finds none, the error is a bug.
            if isinstance(error, ValueError | TypeError | LookupError | sqlite3.Error):
                self._audit()

    def close(self) -> None:
        wal = Path(f"{self.path}-wal")
        is_refused = self._refusal and not self._is_copy
        if not (self.path and is_refused and wal.exists() and wal.stat().st_size):
            self._connection.close()
            return
        # A refused file must not change. The last connection to close copies the WAL into the
        # file unless it is read-only, so a read-only one closes last.
        with closing(connect_with(self.path.absolute(), "mode=ro")) as last:
            with suppress(sqlite3.DatabaseError):
                last.execute("PRAGMA user_version")
            self._connection.close()

    def rows(self, query: str, *parameters: object) -> list[Any]:
        with self._translated_errors():
            return self._connection.execute(query, parameters).fetchall()

    def stream(self, query: str, *parameters: object) -> Iterator[Any]:
        """As `rows`, for more than should be held at once. Write nothing until it ends."""
        with self._translated_errors():
            # With `yield from`, a reader that stops early would close a cursor of a closed file.
            for row in self._connection.execute(query, parameters):  # noqa: UP028
                yield row

    def enlarge_cache(self) -> None:
        """To 32 MB, for a command that looks up nearly every row."""
        self.rows("PRAGMA cache_size = -32000")

    @property
    def is_read_only(self) -> bool:
        return self._is_copy and not self._is_scratch

    def detach(self) -> None:
        """From now on, writes go to a private copy, and are lost when it is closed."""
        if self.path and not self._is_copy:
            self._is_copy = True
            with self._translated_errors(), closing(self._connection) as file:
                self._connection = sqlite3.connect("", isolation_level=None)
                file.backup(self._connection)
        self._is_scratch = True

    def require_sound(self) -> None:
        """Raises the error again, if damage has been found."""
        if self._refusal:
            raise self._refusal

    def require_writable(self, *, audit: bool = True) -> None:
        """Refuses a damaged or read-only file. Call it before work whose result would be lost."""
        self.require_sound()
        if self.is_read_only:
            raise InputError(
                f"{self.path} or its folder is read-only, and this command has to write there. "
                "Make the workspace writable, or copy it and name the copy with --workspace."
            )
        if not self._is_audited and (audit or self._is_small()):
            self._audit()

    @contextmanager
    def writing(self, *, audit: bool = True) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it is committed, or none.

        A plan or a label is no loss, so it may go into a large file without the `audit`.
        """
        self.require_writable(audit=audit)
        with self._transaction() as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[None]:
        """All reads see one state of the file."""
        self.rows("SAVEPOINT reading")
        try:
            yield
        finally:
            if self._connection.in_transaction:  # An error may have ended it.
                self._connection.execute("RELEASE reading")

    def damaged(self, finding: object) -> InputError:
        """Returns the error to raise, and refuses all further writes."""
        return self._refuse(
            f"is damaged ({str(finding)[:_LONGEST_FINDING]}). Move it away, with any -wal and -shm "
            "file beside it. Then restore a backup, or start afresh."
        )

    def _refuse(self, why: str) -> InputError:
        self._refusal = InputError(f"{self.path} {why}")
        return self._refusal

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._translated_errors(), self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def _is_small(self) -> bool:
        [(size,)] = self.rows(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        return bool(size <= _SMALL_BYTES)

    def _audit(self) -> None:
        with self._errors_as_damage():
            if finding := find_damage(self._connection):
                raise self.damaged(finding)
        self._is_audited = True

    def _prepare(self, migrations: Sequence[Migration]) -> None:
        if self.path is None:
            self._migrate(migrations)
            return
        with self._errors_as_damage():
            # In WAL mode this survives a killed process. Only a power cut loses the last commits.
            self._connection.execute("PRAGMA synchronous = NORMAL")
            version = self._version(migrations)
            if self._is_small():
                [(finding,)] = self.rows("PRAGMA quick_check(1)")
                if finding != "ok":
                    raise self.damaged(finding.splitlines()[-1])
        if version < len(migrations):
            with nullcontext() if self._is_copy else FileLock(f"{self.path}.lock"):
                self._migrate(migrations)

    def _version(self, migrations: Sequence[Migration]) -> int:
        [(application, version, tables)] = self.rows(
            """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
               FROM pragma_application_id, pragma_user_version"""
        )
        if (tables or version or application) and application != APPLICATION_ID:
            raise self._refuse("is not a tellapart database. Move it out of the way.")
        if tables and version < 1:
            raise self.damaged("it has no format version")
        if version > len(migrations):
            raise self._refuse(
                f"has format version {version}, from a newer tellapart; this one reads "
                f"up to {len(migrations)}. Upgrade tellapart. The file was not changed."
            )
        return int(version)

    def _migrate(self, migrations: Sequence[Migration]) -> None:
        version = self._version(migrations)
        if 0 < version < len(migrations):
            self._audit()
            if not self._is_copy:
                self._back_up(Path(f"{self.path}.v{version}.backup"))
        self._connection.execute("PRAGMA journal_mode = WAL")
        with self._transaction() as connection:
            for migration in migrations[version:]:
                for statement in migration.statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(migrations)}")

    def _back_up(self, target: Path) -> None:
        """Atomic, so that a file of this name is always a complete backup."""
        temporary = Path(f"{target}.draft")
        temporary.unlink(missing_ok=True)
        with closing(sqlite3.connect(temporary)) as backup:
            self._connection.backup(backup)
        temporary.replace(target)

    @contextmanager
    def _errors_as_damage(self) -> Iterator[None]:
        """Reports an SQL error as damage. For queries that never fail on an intact file."""
        try:
            with self._translated_errors():
                yield
        except (sqlite3.OperationalError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorname", "SQLITE_ERROR") != "SQLITE_ERROR":
                raise
            # Python's message for bad UTF-8 goes on to quote the text, which may be secret.
            raise self.damaged(str(error).partition(" with text")[0]) from error

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = _code(error)
            if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise self.damaged(error) from error
            if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_BUSY", *_NOT_WRITABLE)):
                if self._is_copy:
                    raise InputError(
                        f"Cannot read {self.path}: {error}. Check that you may read it and any "
                        "-wal file beside it, and that the temporary folder has room for a copy."
                    ) from error
                raise StorageError(
                    f"Cannot write to {self.path}: {error}. Check that the disk has room and the "
                    "file is writable; the same command then resumes."
                ) from error
            raise
