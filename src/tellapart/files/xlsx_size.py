"""Checks how large a workbook would be in memory, before calamine opens it.

Calamine allocates a sheet's whole rectangle and copies a shared string into each cell that has it,
so a file of a few kilobytes could exhaust memory.
"""

import io
import zipfile
from collections import Counter
from typing import IO
from xml.parsers import expat

from tellapart.files.record import Fault
from tellapart.files.text import MEGABYTE

MAX_UNPACKED_BYTES = 100 * MEGABYTE
_MAX_SHEET_CELLS = 5_000_000  # From A1 to the last filled row and column.
WORKBOOK = "as a workbook"  # The place of a Fault that concerns the whole file.


def check_size(data: bytes) -> None:
    too_large = Fault(
        WORKBOOK, f"it unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB. Split it."
    )
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_large
        if not any(part.filename.lower().endswith("workbook.xml") for part in parts):
            raise zipfile.BadZipFile("another kind of archive, which calamine would open unchecked")
        counter = _SizeCounter()
        for part in parts:
            if part.filename.lower().endswith((".xml", ".rels")):
                with archive.open(part) as stream:
                    counter.read(stream)
    if counter.shared_characters() > MAX_UNPACKED_BYTES:
        raise too_large


class _SizeCounter:
    """Counts each sheet's cells from A1 to its last value, and the uses of shared strings."""

    def __init__(self) -> None:
        self._earlier_cells = self._row = self._column = self._height = self._width = 0
        self._shared_lengths: list[int] = []
        self._shared_uses: Counter[int] = Counter()
        self._is_shared_cell = False
        self._text: list[str] = []

    def read(self, stream: IO[bytes]) -> None:
        self._earlier_cells += self._height * self._width
        self._row = self._column = self._height = self._width = 0
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text.append
        parser.EndElementHandler = self._end
        parser.ParseFile(stream)

    def shared_characters(self) -> int:
        lengths = enumerate(self._shared_lengths)
        return sum(length * self._shared_uses[index] for index, length in lengths)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "c":
            self._move_to(attributes.get("r", ""))
            self._is_shared_cell = attributes.get("t") == "s"
        elif tag in ("v", "is"):  # A cell with only a style has neither.
            self._text.clear()
            self._extend()
        elif tag == "si":
            self._text.clear()
        elif tag == "Relationship":
            is_sheet = attributes.get("Type", "").endswith("/worksheet")
            if is_sheet and not attributes.get("Target", "").lower().endswith(".xml"):
                raise ValueError("a sheet under a name that would not be measured")

    def _end(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if tag == "si":
            self._shared_lengths.append(sum(map(len, self._text)))
        elif tag == "v" and self._is_shared_cell and self._text:
            self._shared_uses[int("".join(self._text))] += 1

    def _extend(self) -> None:
        self._height = max(self._height, self._row)
        self._width = max(self._width, self._column)
        if self._earlier_cells + self._height * self._width > _MAX_SHEET_CELLS:
            raise Fault(
                f"row {self._row}, column {self._column}",
                f"the sheets span more than {_MAX_SHEET_CELLS:,} cells. "
                "Delete stray cells far from the table, or split the workbook.",
            )

    def _move_to(self, reference: str) -> None:
        letters = reference.rstrip("0123456789").upper()
        if not letters:
            self._column += 1
            return
        self._row, self._column = int(reference[len(letters) :]), 0
        for letter in letters[:8]:
            self._column = self._column * 26 + ord(letter) - ord("A") + 1


def _refuse_doctype(*_: object) -> None:
    raise ValueError("a DOCTYPE, whose entities could expand without limit")
