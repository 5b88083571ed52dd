"""The rows of a reference query, the orders that it allows, and their comparison with a reply's."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tellapart.plugin import Unmeasured
from tellapart.sandbox.sql import Rows, SqlFault, run_own_query

Row = tuple[Any, ...]
TOLERANCE = 1e-9
_MOST_TIED_AT_THE_LIMIT = 1000
_MOST_COLUMN_ORDERS = 10_000
_TOKEN = re.compile(
    r"""'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|(?P<skip>--[^\n]*|/\*.*?(?:\*/|\Z)|;)|\w+|[()]""",
    re.DOTALL,
)
_OFFSET = re.compile(r"\sOFFSET\s+(\d+)\s*\Z|\ALIMIT\s+(\d+)\s*,", re.IGNORECASE)


@dataclass(frozen=True)
class Run:
    """The next `length` rows come from these, in any order. A LIMIT may leave some out."""

    length: int
    rows: Sequence[Row]


@dataclass(frozen=True)
class Expected:
    result: Rows
    runs: Sequence[Run]


def expected_rows(image: bytes, query: str) -> Expected:
    """Raises SqlFault."""
    result = run_own_query(image, query)
    ordered, limit = _split_at_limit(query)
    if ordered is None or not result.rows:
        return Expected(result, [Run(len(result.rows), result.rows)])
    offset = _OFFSET.search(limit)
    if not offset and "OFFSET" in limit.upper():
        raise SqlFault("its OFFSET is not a plain number")
    first = int(offset[1] or offset[2]) if offset else 0
    last = first + len(result.rows)

    def with_ties(direction: str) -> list[Row]:
        keys = "".join(f", {n + 1} COLLATE BINARY {direction}" for n in range(result.columns))
        return run_own_query(image, f"{ordered}{keys} LIMIT {last + _MOST_TIED_AT_THE_LIMIT}").rows

    # Ties are broken both ways. A run of tied rows ends where both orders have seen the same rows.
    rising, falling = with_ties("ASC"), with_ties("DESC")
    same = _representatives([*rising, *falling])
    runs, start = [], 0
    unmatched: Counter[Row] = Counter()
    for end, pair in enumerate(zip(rising, falling, strict=False), 1):
        for row, change in zip(_rounded(pair, same), (1, -1), strict=True):
            unmatched[row] += change
            if not unmatched[row]:
                del unmatched[row]
        if not unmatched:
            if (length := min(end, last) - max(start, first)) > 0:
                runs.append(Run(length, rising[start:end]))
            start = end
    if start < last:
        raise SqlFault("its rows change from run to run, or too many tie at its LIMIT")
    return Expected(result, runs)


def fits(runs: Sequence[Run], rows: Sequence[Row]) -> bool:
    """Whether the rows fill the runs, with their columns in some order. The shapes must agree."""
    if not rows:
        return True
    same = _representatives([*rows, *(row for run in runs for row in run.rows)])
    runs = [Run(run.length, _rounded(run.rows, same)) for run in runs]
    columns = list(zip(*_rounded(rows, same), strict=True))
    if _starts_alike(runs, columns):
        return True
    pending: list[tuple[int, ...]] = [()]
    for _ in range(_MOST_COLUMN_ORDERS):
        if not pending:
            return False
        order = pending.pop()
        if order and not _starts_alike(runs, [columns[n] for n in order]):
            continue
        if len(order) == len(columns):
            return True
        unused = {column: n for n, column in enumerate(columns) if n not in order}
        pending += [(*order, n) for n in unused.values()]
    raise Unmeasured("The rows have too many similar columns to compare. Ask for fewer.")


def _starts_alike(runs: Sequence[Run], columns: Sequence[Row]) -> bool:
    """Whether these can be the reference's first columns."""
    rows, start = list(zip(*columns, strict=True)), 0
    for run in runs:
        allowed = Counter(row[: len(columns)] for row in run.rows)
        if not Counter(rows[start : start + run.length]) <= allowed:
            return False
        start += run.length
    return True


def _representatives(rows: Iterable[Row]) -> dict[Any, Any]:
    """Maps numbers that differ only by rounding errors to one of them."""
    numbers = {value for row in rows for value in row if isinstance(value, int | float)}
    same: dict[Any, Any] = {}
    first, whole = math.nan, None
    for number in sorted(numbers):
        is_whole = number % 1 == 0  # Two ids or timestamps are never the same, however large.
        is_close = math.isclose(number, first, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
        if not is_close or (is_whole and whole is not None):
            first, whole = number, None
        same[number], whole = first, number if is_whole else whole
    return same


def _rounded(rows: Iterable[Row], same: dict[Any, Any]) -> list[Row]:
    return [tuple(same.get(value, value) for value in row) for row in rows]


def _split_at_limit(query: str) -> tuple[str | None, str]:
    """The query up to the end of its outermost ORDER BY, or None, and its LIMIT clause."""
    query = _TOKEN.sub(lambda token: " " if token["skip"] else token[0], query)
    depth, is_ordered = 0, False
    for token in _TOKEN.finditer(query):
        word = token[0].upper()
        depth += (word == "(") - (word == ")")
        is_ordered |= depth == 0 and word == "ORDER"
        if depth == 0 and word == "LIMIT" and is_ordered:
            return query[: token.start()], query[token.start() :]
    return query if is_ordered else None, ""
