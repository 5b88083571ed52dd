"""A file's bytes and text."""

import logging
import os
import re
from pathlib import Path

from tellapart.core.errors import InputError
from tellapart.files.limits import MAX_FILE_BYTES, MEGABYTE
from tellapart.files.record import quoted

_CERTAIN = ("utf-8", "utf-8-sig", "utf-16")
# Unicode without a mark, and what Japanese, Korean and western European Excel write.
_GUESSED = ("utf-16-le", "utf-16-be", "cp932", "cp949", "cp1252")
_FOREIGN_WORD = re.compile(r'[^\s,;"]{0,8}[^\0-\x7f][^\s,;"]{0,16}')


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file in it.")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist. Check its name and folder.") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}. "
            "Check its permissions, and close any program that has it open."
        ) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{path} is larger than {MAX_FILE_BYTES // MEGABYTE} MB. Split it into several files."
        )
    return data


def read_text(path: Path) -> str:
    """The text of a file, without a byte order mark and with every line ending as LF."""
    import chardet

    data = read_bytes(path)
    found = chardet.detect(
        data,
        include_encodings=_CERTAIN + _GUESSED,
        no_match_encoding="cp932",  # chardet rules it out for text that is nearly all kana.
        compat_names=False,
        max_bytes=MAX_FILE_BYTES,
    )
    # It names none for what looks binary, as UTF-8 does that starts with "%PDF-".
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise InputError(
            f"{path} is not text in a known encoding. Save it as UTF-8 "
            "(in Excel, 'CSV UTF-8'), or give it the suffix of its real format."
        ) from None
    if encoding not in _CERTAIN and not text.isascii() and (word := _FOREIGN_WORD.search(text)):
        logging.getLogger(__name__).warning(
            f"{path} is not UTF-8, so its encoding was guessed. As {encoding}, it holds "
            f"{quoted(word[0])}. If that is garbled, stop and save it as UTF-8 "
            "(in Excel, 'CSV UTF-8')."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def with_home(path: Path) -> Path:
    """Windows shells leave ~ as it is. Path.expanduser would raise on a name like ~old.yaml."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
