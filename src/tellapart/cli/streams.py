"""Keeps a command running when stdout or stderr is closed, as by `| head`."""

import errno
import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


class _Guarded:
    """Discards what cannot be delivered, so that files are written and the exit status is true."""

    def __init__(self, stream: TextIO, is_harmless: Callable[[OSError], bool]) -> None:
        self._stream, self._is_harmless = stream, is_harmless

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            is_harmless = self._is_harmless(error)
            # What is still buffered would fail again when Python exits.
            null = os.open(os.devnull, os.O_WRONLY)
            os.dup2(null, self._stream.fileno())
            os.close(null)
            if not is_harmless:
                raise


@contextmanager
def guarded_streams() -> Iterator[None]:
    out, err = _guarded(sys.stdout, _has_no_reader), _guarded(sys.stderr, lambda _: True)
    with redirect_stdout(out), redirect_stderr(err):
        yield


def _guarded(stream: TextIO | None, is_harmless: Callable[[OSError], bool]) -> TextIO:
    if stream is None:  # It was closed before the command started.
        return io.StringIO()
    # A cp932 or cp949 console lacks some characters of the other's language.
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return cast(TextIO, _Guarded(stream, is_harmless))


def _has_no_reader(error: OSError) -> bool:
    """A closed pipe or a terminal that hung up, and not a file on a full or failing disk."""
    if error.errno == errno.EIO:
        return not stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
    return is_windows_pipe or isinstance(error, ConnectionError)
