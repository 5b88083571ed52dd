"""Reads and validates the rows of score files, as people and other tools write them."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tellapart.analysis.result_warning import ResultWarning
from tellapart.core.errors import InputError
from tellapart.core.trials import EDITED, SEPARATING_ONLY, UNTIL_CLEAR
from tellapart.exchange.mixed_setups import check_conditions, columns_of, text_in
from tellapart.files.numbers import Notation
from tellapart.files.reader import read_records
from tellapart.files.record import Record, field_name, is_blank, quoted
from tellapart.files.text import read_bytes

MAX_ROWS = 50_000
MAX_LINES = 200_000  # More than rows, as a cell may hold line breaks.
_LARGEST_SCORE = 1e15
_WORDS = {
    **dict.fromkeys(("true", "pass", "passed", "yes", "correct"), 1.0),
    **dict.fromkeys(("false", "fail", "failed", "no", "incorrect"), 0.0),
    # Excel writes TRUE and FALSE to a CSV file in its own language.
    **dict.fromkeys(("wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), 1.0),
    **dict.fromkeys(("falsch", "faux", "falso", "onwaar"), 0.0),
}
# Two players that differ in one of these do not differ in effort alone.
_SETTINGS = ("player_setup", "model_version", "harness", "provider", "temperature", "max_tokens")
_SELECTIONS = (UNTIL_CLEAR, SEPARATING_ONLY)


@dataclass(frozen=True, slots=True)
class ScoreRow:
    place: str
    """The file and line, for error messages."""
    player: str
    case: str
    repeat: str | None
    twin: str | None
    score: float | None
    failed: bool
    survived: float | None
    """A player that died can still have a middling score."""
    settings: tuple[tuple[str, str], ...]
    selections: tuple[str, ...]
    is_outdated: bool
    """An export says that the case was edited after this player played it."""
    not_played: bool
    """An export says that the suite's schedule gave the score."""


def read_rows(
    paths: Sequence[Path], score_column: str, where: Sequence[str], *, out_of_100: bool
) -> tuple[list[ScoreRow], list[ResultWarning]]:
    """The rows that match each COLUMN=VALUE of `where`. With `out_of_100`, 85% is 85, not 0.85."""
    score = field_name(score_column)
    files: list[list[Record]] = []
    for path in paths:
        files.append(_records(path, score))
        _check_columns(path, files[-1], score)
        if sum(map(len, files)) > MAX_ROWS:
            raise InputError(f"With {path}, the files are over the limit of {MAX_ROWS:,} rows.")
    files = _filtered(files, where)
    warnings = check_conditions([record for records in files for record in records])
    rows = [row for records in files for row in _rows(records, score, out_of_100)]
    _refuse_lookalikes("player", [(row.player, row.case, row.place) for row in rows])
    _refuse_lookalikes("case", [(row.case, row.player, row.place) for row in rows])
    return rows, warnings


def _player_column(columns: Sequence[str]) -> str:
    return "model" if "model" in columns and "player" not in columns else "player"


def _check_columns(path: Path, records: Sequence[Record], score: str) -> None:
    if not records:
        raise InputError(f"{path} has no rows. Give each a player, a case and a score.")
    columns = columns_of(records)
    for name in (_player_column(columns), "case", score):
        if name not in columns:
            remedy = "Name the scores with --score COLUMN" if name == score else "Add or rename one"
            raise InputError(
                f"{path} has no filled column {quoted(name)}. {remedy}. "
                f"It has: {', '.join(map(quoted, columns[:40]))}."
            )


def _filtered(files: list[list[Record]], where: Sequence[str]) -> list[list[Record]]:
    for condition in where:
        name, equals, value = condition.partition("=")
        column, every = field_name(name), [record for records in files for record in records]
        if not equals or column not in columns_of(every):
            raise InputError(
                f"--where {quoted(condition)} names no filled column. Write COLUMN=VALUE, with one "
                f"of: {', '.join(map(quoted, columns_of(every)[:80]))}."
            )
        files = [[r for r in records if text_in(r, column) == value.strip()] for records in files]
        if not any(files):
            values = list(dict.fromkeys(text_in(record, column) for record in every))
            raise InputError(
                f"--where {quoted(condition)} leaves no row. "
                f"The column holds: {', '.join(map(quoted, values[:20]))}."
            )
    return files


def _rows(records: Sequence[Record], score: str, out_of_100: bool) -> Iterator[ScoreRow]:
    """The rows of one file. Each file has its own columns and number format."""
    columns = columns_of(records)
    player = _player_column(columns)
    scores = _ScoreParser([str(record.fields.get(score, "")) for record in records], out_of_100)
    for record in records:
        fields = record.fields
        status = str(fields.get("status", "")).casefold()
        settings = tuple((name, text_in(record, name)) for name in _SETTINGS if name in fields)
        selections = text_in(record, "terms").split()
        try:
            yield ScoreRow(
                record.place,
                player=_name(record, player),
                case=_name(record, "case"),
                repeat=_repeat(record) if "repeat" in columns else None,
                twin=_name(record, "twin") if "twin" in fields else None,
                score=None if status == "unmeasured" else scores.read(fields.get(score)),
                # In other tools, a status of failed alone may mean only a wrong answer.
                failed=status == "failed" and "failure" in fields,
                survived=_yes_or_no(fields, "survived"),
                settings=settings,
                selections=tuple(each for each in selections if each in _SELECTIONS),
                is_outdated=text_in(record, "reason") == EDITED,
                not_played=bool(_yes_or_no(fields, "not_played")),
            )
        except ValueError as error:
            raise InputError(f"{record.place}: {error}") from None


def _refuse_lookalikes(column: str, uses: Sequence[tuple[str, str, str]]) -> None:
    """Refuses look-alike names, such as m and M, unless both have the same cases or players."""
    partners = defaultdict(set)
    places: dict[str, str] = {}
    for name, partner, place in uses:
        partners[name].add(partner)
        places.setdefault(name, place)
    spellings: dict[str, str] = {}
    for name, place in places.items():
        first = spellings.setdefault(_folded(name).rstrip(".。"), name)
        if partners[first] != partners[name]:
            raise InputError(
                f"{place}: the {column} {quoted(name)} looks like {quoted(first)} "
                f"({places[first]}). Spell them alike, or give them clearly different names."
            )


def _records(path: Path, score: str) -> list[Record]:
    remedy = "Keep fewer players or columns, or average each case's repeats first."
    # Counting lines takes a moment, where parsing millions of them would take minutes.
    is_by_line = path.suffix.lower() in (".csv", ".tsv", ".jsonl", ".ndjson")
    if is_by_line and read_bytes(path).count(b"\n") > MAX_LINES:
        raise InputError(f"{path} is over the limit of {MAX_LINES:,} lines. {remedy}")
    records = read_records(path, columns=("player", "model", "case", "repeat", score))
    if len(records) > MAX_ROWS:
        raise InputError(f"{path} is over the limit of {MAX_ROWS:,} rows. {remedy}")
    return [Record(dict(_flat(r.fields)), f"{path}, {r.place}") for r in records if r.fields]


def _flat(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested values under the names that a CSV export gives them, such as metrics.turns."""
    for name, value in fields.items():
        if isinstance(value, dict):
            inner = {field_name(str(key)): each for key, each in value.items()}
            yield from _flat(inner, f"{prefix}{name}.")
        elif not is_blank(value):
            yield prefix + name, value


def _yes_or_no(fields: dict[str, Any], column: str) -> float | None:
    cell = _without_zero_decimals(_folded(str(fields.get(column, ""))))
    return _WORDS.get(cell, {"1": 1.0, "0": 0.0}.get(cell))


def _name(record: Record, column: str) -> str:
    value = record.fields.get(column)
    if value is None:
        raise ValueError(f"the {column} is empty. Fill it in, or remove the row.")
    if isinstance(value, list):
        raise ValueError(f"the {column} is a list. Give each row one {column}.")
    return text_in(record, column)


def _repeat(record: Record) -> str:
    return _without_zero_decimals(unicodedata.normalize("NFKC", _name(record, "repeat")))


def _without_zero_decimals(cell: str) -> str:
    """pandas writes 1 as 1.0 in a column that once had a gap."""
    return re.sub(r"^(\d+)[.,]00?$", r"\1", cell)


class _ScoreParser:
    """Parses scores. It takes the whole column to read 1,250, or to refuse 85 beside 90%."""

    def __init__(self, cells: Sequence[str], out_of_100: bool) -> None:
        distinct = {_folded(cell) for cell in cells}
        self._notation = Notation(distinct)
        self._out_of_100 = out_of_100
        self._percentages = not out_of_100 and any(cell.endswith("%") for cell in distinct)

    def read(self, cell: object) -> float | None:
        if cell is None:
            return None
        text = _folded(str(cell))
        if text in _WORDS:
            return _WORDS[text]
        if self._out_of_100:
            text = text.removesuffix("%")
        digits = self._notation.plain(text)
        value = math.nan
        with suppress(ValueError):
            value = float(digits)
        if not math.isfinite(value):
            raise ValueError(
                f"the score {quoted(cell)} is not a finite number. Write a number, a percentage, "
                "true/false or pass/fail, or leave it empty if it was not measured."
            )
        if abs(value) > _LARGEST_SCORE:
            raise ValueError(f"the score {quoted(cell)} is too large. Use a larger unit.")
        if self._percentages and abs(value) > 1 and not text.endswith("%"):
            raise ValueError(
                f"the score {quoted(cell)} has no % sign, but others do. "
                "Add it, or give --bounds 0 100."
            )
        return value


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()
