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
    parts = (path.parent, path, _wal(path), _shm(path))
    return any(part.exists() and not os.access(part, os.W_OK) for part in parts)


def private_copy(path: Path) -> sqlite3.Connection:
    """A temporary copy, with the commits still in the WAL. SQLite deletes it on close."""
    copy = sqlite3.connect("", isolation_level=None)
    try:
        if path.exists():
            _copy_consistently(copy, path.resolve())
    except BaseException:
        copy.close()
        raise
    return copy


def _copy_consistently(copy: sqlite3.Connection, path: Path) -> None:
    for _ in range(_ATTEMPTS):
        if _wal(path).exists() and _shm(path).exists():
            # A run may be writing, and with the -shm file SQLite gives a consistent view.
            with suppress(sqlite3.OperationalError):
                _back_up(path, "mode=ro", copy)
                return
        before = _sizes_and_times(path)
        try:
            _copy_without_locks(path, copy)
        except (sqlite3.DatabaseError, FileNotFoundError):
            if _sizes_and_times(path) == before:
                raise
        if _sizes_and_times(path) == before:
            return
    raise StorageError(f"{path} kept changing while it was read. Try again.")


def _copy_without_locks(path: Path, copy: sqlite3.Connection) -> None:
    journals = [each for each in (_wal(path), Path(f"{path}-journal")) if each.exists()]
    if not journals:
        _back_up(path, "immutable=1", copy)
        return
    # With immutable=1, SQLite would ignore the WAL. Reading the WAL needs a writable folder.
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


def _sizes_and_times(path: Path) -> list[tuple[int, int]]:
    found = []
    for file in (path, _wal(path)):
        with suppress(FileNotFoundError):
            status = file.stat()
            found.append((status.st_size, status.st_mtime_ns))
    return found


def _wal(path: Path) -> Path:
    return Path(f"{path}-wal")


def _shm(path: Path) -> Path:
    return Path(f"{path}-shm")
