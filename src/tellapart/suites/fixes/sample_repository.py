"""Builds the small repository of the sample cases. Its hashes are the same on every machine."""

import tempfile
import threading
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import yaml

from tellapart.suites.fixes.git import GitDirectory

NAME = "samples:pantry"
"""What a case has for `repo`."""
_HISTORY = Path(__file__).parent / "sample_history.yaml"
_building = threading.Lock()


def built() -> Path:
    with _building:
        return Path(_folder().name)


@cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="tellapart-", ignore_cleanup_errors=True)
    build(Path(folder.name))
    return folder


def build(folder: Path) -> None:
    files: dict[str, str] = {}
    stream = b""
    for commit in yaml.safe_load(_HISTORY.read_text(encoding="utf-8")):
        for path, text in commit.get("append", {}).items():
            files[path] = files.get(path, "") + text
        for path, text in commit.get("prepend", {}).items():
            files[path] = text + files[path]
        for path, (old, new) in commit.get("replace", {}).items():
            files[path] = files[path].replace(old, new)
        time = int(datetime.combine(commit["date"], datetime.min.time(), UTC).timestamp())
        stream += (
            f"commit refs/heads/main\ncommitter Developer <dev@example.com> {time} +0000\n".encode()
        )
        stream += _data(commit["message"])
        for path, text in files.items():
            stream += f"M 644 inline {path}\n".encode() + _data(text)
    GitDirectory.create(folder / ".git", "sha1")("fast-import", "--quiet", given=stream)


def _data(text: str) -> bytes:
    return f"data {len(text.encode())}\n{text}\n".encode()
