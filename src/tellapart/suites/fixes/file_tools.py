"""The tools `read` and `edit`. They run outside the sandbox, so they never leave the folder."""

import errno
import os
import re
from pathlib import Path

from tellapart.plugin import Json
from tellapart.sandbox.folder import Layout

MAX_LINES, MAX_CHARACTERS = 400, 20_000
WRITTEN, EDITED = "Written.", "Edited."
_MAX_FILE_BYTES = 20_000_000
_LONGEST_LINE = 2000
_NOT_UTF8 = "is not in UTF-8. For any text but ASCII, use the shell, with iconv or Python."


class _Refusal(Exception):
    pass


def use_file_tool(step: Json, layout: Layout) -> str:
    """Returns what the player sees."""
    try:
        file = _inside(step["path"], layout)
        if step["tool"] == "read":
            return _read(file, step["from_line"])
        return _edit(file, step["old"], step["new"])
    except _Refusal as refusal:
        return f"{step['path']} {refusal}"
    except OSError as error:
        if error.errno == errno.ENOSPC:  # No fault of the player's.
            raise
        return f"{step['path']}: {error.strerror}."


def _inside(path: str, layout: Layout) -> Path:
    named = layout.place / path.strip()
    refusal = _Refusal("is not among the repository's own files. Use the shell for it.")
    is_mounted = any(named.is_relative_to(mount.target) for mount in layout.read_only)
    if "\0" in path or is_mounted or not named.is_relative_to(layout.place):
        raise refusal
    file = Path(os.path.realpath(layout.folder / named.relative_to(layout.place)))
    # After a loop of links, realpath leaves the rest of the path unresolved.
    if not file.is_relative_to(layout.folder) or any(map(Path.is_symlink, (file, *file.parents))):
        raise refusal
    if file.is_dir():
        raise _Refusal("is a folder. List it with the shell.")
    if file.exists() and (not file.is_file() or file.stat().st_size > _MAX_FILE_BYTES):
        raise _Refusal("is too large, or no ordinary file. Use the shell for it.")
    return file


def _read(file: Path, from_line: str) -> str:
    if b"\0" in (data := file.read_bytes()):
        raise _Refusal("is a binary file.")
    lines = re.split(r"\r?\n", data.decode("utf-8", "replace").removesuffix("\n"))
    first = max(int(number[0]), 1) if (number := re.search(r"\d{1,9}", from_line)) else 1
    if not data or first > len(lines):
        raise _Refusal(f"has {len(lines):,} lines." if data else "is empty.")
    shown: list[str] = []
    room = MAX_CHARACTERS
    for line in lines[first - 1 : first - 1 + MAX_LINES]:
        if (room := room - min(len(line), _LONGEST_LINE)) < 0:
            break
        cut = " [cut]" if len(line) > _LONGEST_LINE else ""
        shown.append(f"{first + len(shown)}\t{line[:_LONGEST_LINE]}{cut}")
    if (last := first + len(shown) - 1) < len(lines):
        shown.append(f"[Lines {first} to {last} of {len(lines)}.]")
    return "\n".join(shown if _is_utf8(data) else [*shown, f"[This file {_NOT_UTF8}]"])


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data


def _edit(file: Path, old_text: str, new_text: str) -> str:
    """In bytes, so that the rest of a file in another encoding stays as it is."""
    old, new = old_text.encode(), new_text.encode()
    if not old:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(new)
        return WRITTEN
    data = file.read_bytes()
    if not ((old + new).isascii() or _is_utf8(data)):
        raise _Refusal(_NOT_UTF8)
    if data.count(b"\r\n") * 2 > data.count(b"\n"):
        old, new = (re.sub(rb"\r?\n", b"\r\n", each) for each in (old, new))
    if (times := data.count(old)) != 1:
        remedy = (
            "Give more of the text around it." if times else "Read the file, and copy it exactly."
        )
        raise _Refusal(f"holds the old text {times} times, and is unchanged. {remedy}")
    file.write_bytes(data.replace(old, new))
    return EDITED
