"""Reading a results file that this user cannot write to.

In WAL mode even a reader writes beside the file, and an older format has to be upgraded. So the
file is read through a private copy, and nothing is left beside it.
"""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from tellapart.core.errors import StorageError

_ATTEMPTS = 3


def is_read_only(path: Path) -> bool:
    parts = (path.parent, path, _log(path), _index(path))
    return any(part.exists() and not os.access(part, os.W_OK) for part in parts)


def private_copy(path: Path) -> sqlite3.Connection:
    """With every commit, those in the log too. SQLite deletes it when the connection closes."""
    copy = sqlite3.connect("", isolation_level=None)
    try:
        if path.exists():
            _fill(copy, path.resolve())
    except BaseException:
        copy.close()
        raise
    return copy


def _fill(copy: sqlite3.Connection, path: Path) -> None:
    for _ in range(_ATTEMPTS):
        if _log(path).exists() and _index(path).exists():
            # A run may be writing, and through its index SQLite gives a consistent view.
            with suppress(sqlite3.OperationalError):
                _back_up(path, "mode=ro", copy)
                return
        before = _state(path)
        try:
            _copy_without_locks(path, copy)
        except (sqlite3.DatabaseError, FileNotFoundError):
            if _state(path) == before:
                raise
        if _state(path) == before:
            return
    raise StorageError(f"{path} kept changing while it was read. Try again.")


def _copy_without_locks(path: Path, copy: sqlite3.Connection) -> None:
    journals = [each for each in (_log(path), Path(f"{path}-journal")) if each.exists()]
    if not journals:
        _back_up(path, "immutable=1", copy)
        return
    # With immutable=1, SQLite would pass over the log. To read it, it needs a writable folder.
    with tempfile.TemporaryDirectory(prefix="tellapart-") as folder:
        for file in (path, *journals):
            shutil.copyfile(file, Path(folder, file.name))
        _back_up(Path(folder, path.name), "mode=rw", copy)


def connect_with(path: Path, options: str) -> sqlite3.Connection:
    """The path is absolute, and the options are those of SQLite's URIs, such as mode=ro."""
    # In a network path, as_uri puts the server where SQLite allows none.
    address = path.as_uri() if not path.drive.startswith("\\\\") else f"file://{path.as_uri()[5:]}"
    return sqlite3.connect(f"{address}?{options}", uri=True)


def _back_up(path: Path, options: str, copy: sqlite3.Connection) -> None:
    with closing(connect_with(path, options)) as source:
        source.backup(copy)


def _state(path: Path) -> list[tuple[int, int]]:
    found = []
    for file in (path, _log(path)):
        with suppress(FileNotFoundError):
            status = file.stat()
            found.append((status.st_size, status.st_mtime_ns))
    return found


def _log(path: Path) -> Path:
    return Path(f"{path}-wal")


def _index(path: Path) -> Path:
    return Path(f"{path}-shm")
