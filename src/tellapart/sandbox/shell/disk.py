"""A sandbox's files in memory, and their conversion to tar archives and stored diffs."""

import io
import math
import tarfile
from collections.abc import Mapping
from typing import Literal, NamedTuple

from tellapart.sandbox.shell import limits
from tellapart.sandbox.watchdog import MEGABYTE

_SHORT_LINK = 128
"""tmpfs keeps a shorter target outside its pages."""


class Entry(NamedTuple):
    kind: Literal["file", "folder", "link"]
    data: bytes = b""
    """A file's content, or a link's target."""
    mode: int = 0o644
    modified: int = 0


Disk = Mapping[str, Entry]
"""By absolute path."""


def pack(disk: Disk) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT, encoding="utf-8") as tar:
        for path, entry in sorted(disk.items()):
            info = tarfile.TarInfo(path.lstrip("/"))
            info.mode, info.mtime = entry.mode, entry.modified
            if entry.kind == "folder":
                info.type = tarfile.DIRTYPE
            elif entry.kind == "link":
                info.type = tarfile.SYMTYPE
                info.linkname = entry.data.decode("utf-8", "surrogateescape")
            else:
                info.size = len(entry.data)
            tar.addfile(info, io.BytesIO(entry.data))
    return buffer.getvalue()


def unpack(archive: bytes) -> dict[str, Entry]:
    """Raises ValueError for an archive that is broken or holds too many files."""
    disk = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(archive), mode="r:", encoding="utf-8") as tar:
            for number, info in enumerate(tar):
                if number > limits.FILES:
                    raise ValueError(f"it left more than {limits.FILES:,} files")
                if info.isdir():
                    entry = Entry("folder")
                elif info.issym():
                    entry = Entry("link", info.linkname.encode("utf-8", "surrogateescape"))
                elif not info.isfile():
                    continue
                else:
                    # Sliced, since tarfile would expand a sparse file to any size that it claims.
                    entry = Entry("file", archive[info.offset_data : info.offset_data + info.size])
                disk[f"/{info.name}"] = entry._replace(mode=info.mode, modified=int(info.mtime))
    except tarfile.TarError:
        raise ValueError("it broke the sandbox") from None
    return {path: entry for path, entry in disk.items() if path not in limits.FOLDERS}


def check_fits(disk: Disk) -> None:
    """Raises ValueError if a new sandbox cannot hold it. Hard links and sparse files expand."""
    for folder in (f"{folder}/" for folder in limits.KEPT_FOLDERS):
        pages = (_pages(entry) for path, entry in disk.items() if path.startswith(folder))
        if sum(pages) * limits.PAGE > limits.FOLDER_SIZE:
            raise ValueError(f"it left over {limits.FOLDER_SIZE // MEGABYTE} MB in {folder}")
    if any(len(path.encode("utf-8", "surrogateescape")) > limits.PATH_BYTES for path in disk):
        raise ValueError(f"it left a path of over {limits.PATH_BYTES:,} bytes")


def _pages(entry: Entry) -> int:
    if entry.kind == "link" and len(entry.data) < _SHORT_LINK:
        return 0
    return math.ceil(len(entry.data) / limits.PAGE)
