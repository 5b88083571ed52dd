"""Reads, writes and limits a submission: text files by name, none outside its folder."""

import codecs
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from tellapart.plugin import InputError, read_bytes

Files = Mapping[str, str]
SUFFIXES = (".html", ".js", ".mjs", ".css", ".json", ".svg")
LADDER_FILES, HOUSE_FILE = ("index.html", "rules.js", "bot.js"), "house.js"
MAIN_FILES = (*LADDER_FILES, HOUSE_FILE)
MAX_FILES, MAX_BYTES, MAX_DEPTH = 200, 10_000_000, 5
_PART = re.compile(r"\w[\w .+-]{0,59}(?<![ .])")
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?", re.IGNORECASE)
_LIMITS = f"A submission holds at most {MAX_FILES} files and {MAX_BYTES // 10**6} MB."


def is_safe_name(name: str) -> bool:
    *folders, last = parts = name.split("/")
    return (
        len(parts) <= MAX_DEPTH
        and last.endswith(SUFFIXES)
        and not any(folder.lower().endswith(SUFFIXES) for folder in folders)
        and all(_PART.fullmatch(part) and not _WINDOWS_DEVICE.fullmatch(part) for part in parts)
    )


def over_limit(files: Files) -> str | None:
    sizes = (len(text.encode(errors="replace")) for text in files.values())
    if len({name.casefold() for name in files}) < len(files):
        return "Two file names differ only in letter case, which Windows and macOS cannot keep."
    is_over = len(files) > MAX_FILES or sum(sizes) > MAX_BYTES
    return _LIMITS if is_over else None


def read_folder(folder: Path) -> dict[str, str]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the one that holds {_main_files()}.")
    files: dict[str, str] = {}
    size = 0
    for path in _regular_files(folder):
        name = path.relative_to(folder).as_posix()
        if not is_safe_name(name):
            continue
        size += path.stat().st_size
        if size > MAX_BYTES or len(files) == MAX_FILES:
            raise InputError(
                f"{folder} is too large. {_LIMITS} Remove what the game does not need."
            )
        files[name] = _decoded(read_bytes(path))
    return dict(sorted(files.items()))


def _decoded(data: bytes) -> str:
    """Windows PowerShell saves text as UTF-16."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_wide else "utf-8-sig", "replace")


def _regular_files(folder: Path) -> Iterator[Path]:
    """Skips symbolic links, which could point to any of the user's files."""
    for parent, folders, names in os.walk(folder):
        depth = len(Path(parent).relative_to(folder).parts) + 1
        wanted = [each for each in folders if not each.startswith((".", "node_modules"))]
        folders[:] = wanted if depth < MAX_DEPTH else []
        for path in (Path(parent, name) for name in names):
            if path.is_file() and path.resolve() == folder.resolve() / path.relative_to(folder):
                yield path


def require_a_main_file(files: Files, folder: Path) -> None:
    if not files.keys() & set(MAIN_FILES):
        deeper = [name for name in files if PurePosixPath(name).name.lower() in MAIN_FILES]
        hint = f" It has {deeper[0]}." if deeper else ""
        raise InputError(f"{folder} holds none of {_main_files()} as a regular file.{hint}")


def write_folder(files: Files, folder: Path) -> None:
    for name in files:
        if os.path.lexists(folder / name):
            raise InputError(f"{folder / name} exists already. Name a new folder.")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", errors="replace", newline="")


def _main_files() -> str:
    return ", ".join(MAIN_FILES)
