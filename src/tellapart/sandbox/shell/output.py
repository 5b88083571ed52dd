"""Reads a sandbox's standard output: what the command printed, a marker, then the files."""

from tellapart.sandbox.shell import limits

MARKER = b"\0\036end of output\036\0"
"""entry.sh prints it."""


class Received:
    """Keeps the start and the end of what was printed, however much that is."""

    def __init__(self) -> None:
        self._start = bytearray()
        self._end = bytearray()
        self._unsearched = b""
        self.bytes_dropped = 0
        self.files: bytearray | None = None
        """All that follows the marker, once it has come."""

    def add(self, chunk: bytes) -> None:
        if self.files is not None:
            self.files += chunk
            return
        printed, marker, files = (self._unsearched + chunk).partition(MARKER)
        if marker:
            self.files = bytearray(files)
        else:
            # The marker may be split between two chunks.
            printed, self._unsearched = printed[: -len(MARKER)], printed[-len(MARKER) :]
        room = limits.OUTPUT // 2 - len(self._start)
        self._start += printed[:room]
        self._end += printed[room:]
        excess = max(len(self._end) - limits.OUTPUT // 2, 0)
        del self._end[:excess]
        self.bytes_dropped += excess

    @property
    def output(self) -> str:
        return (self._start + self._end).decode("utf-8", "replace")
