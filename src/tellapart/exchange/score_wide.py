"""Turns a table with a column for each player into one with a row for each play."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from pathlib import Path

from tellapart.analysis.result_warning import ResultWarning
from tellapart.core.errors import InputError
from tellapart.core.keys import fingerprint
from tellapart.core.text import listed
from tellapart.exchange.mixed_setups import columns_of, text_in
from tellapart.exchange.score_cells import looks_like_a_score, yes_or_no
from tellapart.files.record import Record, field_name, quoted

_KEPT = ("repeat", "twin")
# Numbers under these names count rows, and are no player's scores.
_COUNTERS = ("case", "id", "idx", "index", "#", "no", "no.", "unnamed:_0")
_TOTAL = re.compile(r"(grand_)?totals?|sum|mean|average|avg|overall|median|accuracy")
_LONGEST_NAME = 80


def long_rows(
    path: Path, records: Sequence[Record], case: Sequence[str], ignored: Collection[str], most: int
) -> tuple[list[Record], list[str], list[ResultWarning]]:
    """The rows, the columns that name a case in them, and a note on the columns left out."""
    columns = list(dict.fromkeys([*records[0].columns, *columns_of(records)]))
    others = [name for name in columns if name not in (*_KEPT, *ignored)]
    case = case or _case_columns(path, records, others)
    others = [name for name in others if name not in case]
    named = [name for name in others if name not in _COUNTERS and not _TOTAL.fullmatch(name)]
    players = [name for name in named if _holds_scores(records, name)]
    _refuse_totals(records, case)
    if not players:
        raise InputError(
            f"{path} has no column of scores. With --wide, each player needs one. "
            f"It has: {', '.join(map(quoted, columns[:40]))}."
        )
    if len(records) * len(players) > most:
        raise InputError(f"{path} is over the limit of {most:,} scores. Keep fewer players.")
    spellings, rows = _spellings(records), []
    for record in records:
        filled = [name for name in (*case, *_KEPT) if name in record.fields]
        shared = {name: _short(text_in(record, name)) for name in filled}
        # Without a column of cases, a row is matched with no row of another file.
        shared |= {} if case else {"case": record.place}
        for name in players:
            fields = {**shared, "player": spellings.get(name, name)}
            if name in record.fields:
                fields["score"] = record.fields[name]
            rows.append(Record(fields, record.place))
    notes = []
    if left_out := [quoted(spellings.get(name, name)) for name in others if name not in players]:
        message = "Columns that hold no player's scores were left out."
        private = f"In {path.name}: {listed(left_out)}."
        notes.append(
            ResultWarning("columns_left_out", message, private, warns=False, shareable=True)
        )
    return rows, list(case) or ["case"], notes


def _case_columns(path: Path, records: Sequence[Record], columns: Sequence[str]) -> list[str]:
    """`case`, or else the first column, or none if that is already a player's."""
    if "case" in columns or not columns:
        return ["case"]
    first = columns[0]
    cells = [text_in(record, first) for record in records]
    is_count = len(set(cells)) == len(cells) and all(map(str.isdecimal, cells))
    if is_count or first in _COUNTERS or not _holds_scores(records, first):
        return [first]
    if all(yes_or_no(cell) is not None for cell in cells if cell):
        return []
    raise InputError(
        f"{path}: the first column, {quoted(first)}, could hold cases or scores. Name the column "
        "of cases with --case COLUMN, and add one if there is none."
    )


def _short(name: str) -> str:
    """Such a table often names a case by its whole prompt, which would flood the report."""
    if len(name) <= _LONGEST_NAME and "\n" not in name:
        return name
    return f"{' '.join(name.split())[: _LONGEST_NAME // 2]}... #{fingerprint(name)[:12]}"


def _refuse_totals(records: Sequence[Record], case: Sequence[str]) -> None:
    for record in (records[0], records[-1]):
        for name in (text_in(record, column) for column in case):
            if _TOTAL.fullmatch(field_name(name).rstrip(":.")):
                raise InputError(
                    f"{record.place}: {quoted(name)} looks like a summary of the other rows. "
                    "Remove the row, or rename it if it is a case."
                )


def _holds_scores(records: Sequence[Record], column: str) -> bool:
    """Most cells decide, so that a mistyped score is refused and does not hide its player."""
    cells = Counter(text_in(record, column) for record in records if column in record.fields)
    scores = sum(times for cell, times in cells.items() if looks_like_a_score(cell))
    return 2 * scores >= cells.total() > 0


def _spellings(records: Sequence[Record]) -> dict[str, str]:
    """How the file first spells each name. Fields have gpt_4o for GPT-4o."""
    headings = dict.fromkeys(chain.from_iterable(record.headings for record in records))
    return {field_name(heading): heading.strip() for heading in reversed(headings)}
