"""Reads CSV and TSV, and detects the separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tellapart.files.record import Fault, Record
from tellapart.files.table import HEADER_SEARCH_ROWS, Row, filled_rows, header_fit, table_records
from tellapart.files.text import MAX_FILE_BYTES

_SEPARATORS = ("\t", ";", ",", "|")
_DECLARATION = re.compile(r'"?sep=([^\s"]|\t)"?[,;\t ]*(?=\n|$)', re.IGNORECASE)


def read_csv(text: str, columns: frozenset[str]) -> list[Record]:
    csv.field_size_limit(MAX_FILE_BYTES)  # The default refuses a cell that holds a long log.
    if declaration := _DECLARATION.match(text):
        separator = declaration[1]
        text = text[declaration.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _separator_fit(text, each, columns))
    return table_records(_rows(text, separator), columns)


def _separator_fit(text: str, separator: str, columns: frozenset[str]) -> tuple[int, int]:
    """Sort key: the most expected column names found in one row, then how many rows it splits."""
    fits = []
    with suppress(Fault):  # A wrong separator makes quotes look misplaced.
        for row in islice(filled_rows(_rows(text, separator)), HEADER_SEARCH_ROWS):
            fits.append(header_fit(row, columns))
    return max((names for names, _ in fits), default=0), sum(is_wide for _, is_wide in fits)


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(cells):  # Excel can save a million empty rows.
                yield Row(f"line {line}", cells)
            line = reader.line_num + 1
    except csv.Error:
        raise Fault(
            f"line {line}",
            "a quoted cell is not closed, or text follows its closing quote. "
            'Put the whole cell in quotes, and write a quote inside it as "".',
        ) from None
