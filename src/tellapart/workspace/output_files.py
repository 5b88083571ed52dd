"""Writes reports and exports without overwriting an input or a workspace's own files."""

import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from tellapart.core.errors import InputError
from tellapart.files.text import with_home
from tellapart.workspace.folder import CONFIG, Workspace


@contextmanager
def atomic_write(
    path: Path, encoding: str = "utf-8", workspace: Workspace | None = None
) -> Iterator[TextIO]:
    """Opens a temporary file that replaces `path` only once all of it is written."""
    target = checked_path(path, (), workspace)
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".tellapart-{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("x", encoding=encoding, errors="backslashreplace", newline="") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            yield file
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        temporary.unlink(missing_ok=True)


def checked_path(path: Path, inputs: Sequence[Path], workspace: Workspace | None) -> Path:
    target = resolved(path)
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is a folder or a device. Name a file.")
    if target.exists() and any(each.exists() and target.samefile(each) for each in inputs):
        raise InputError(f"{path} is the input. Write the output somewhere else.")
    # Any workspace, not only the one in use. Its cases folder may be a link to elsewhere.
    folders = {*target.parents, *path.absolute().parents}
    around = [Workspace(each, create=False) for each in folders if (each / CONFIG).is_file()]
    if any(each and each.is_protected(target) for each in (workspace, *around)):
        raise InputError(f"{path} belongs to the workspace. Write the output somewhere else.")
    return target


def resolved(path: Path) -> Path:
    return with_home(path).resolve()
