"""The check `sql`: the reply's query gives the same rows as a reference query."""

import asyncio
import re
import sqlite3
from functools import lru_cache
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from tellapart.plugin import InputError, LinkedFile, Unmeasured, Verbatim, count, read_text
from tellapart.sandbox.sql import Rows, SqlFault, build_database, run_query
from tellapart.suites.prompts.checks.expected_rows import Expected, Run, expected_rows, fits
from tellapart.suites.prompts.checks.outcome import Answered, Outcome, excerpt
from tellapart.suites.prompts.checks.query_in_reply import final_query

_HEADER = b"SQLite format 3\0"
_TIMES_THE_REFERENCE = 20
"""The work that a reply's query may do, besides a fixed amount."""
_ROWS_SHOWN = 3
# SQLite has these, but not in every version or build.
_NEWER_FUNCTION = re.compile(
    r"no such function: (concat|concat_ws|string_agg|format|unixepoch|timediff|unhex|octet_length"
    r"|ceil|ceiling|floor|trunc|sqrt|pow|power|exp|ln|log|log2|log10|mod|pi|a?(?:sin|cos|tan))\Z",
    re.IGNORECASE,
)


class Query(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    database: LinkedFile = Field(description="A .sql script or an SQLite file.")
    same_as: Verbatim = Field(description="A query that gives the right rows.")

    @field_validator("same_as")
    @classmethod
    def _trimmed(cls, query: str) -> str:
        return query.strip()

    @model_validator(mode="after")
    def _reference_runs(self) -> Self:
        if self.database.path is not None:
            try:
                _reference(self)
            except Unmeasured as error:
                raise ValueError(str(error)) from None
        return self

    def linked_files(self) -> list[LinkedFile]:
        return [self.database]


async def same_rows(query: Query, answered: Answered) -> Outcome:
    return await asyncio.to_thread(_graded, query, answered.text)


def key_reply(query: Query) -> str:
    """A reply that passes `sql`."""
    return f"```sql\n{query.same_as}\n```"


def _graded(query: Query, reply: str) -> Outcome:
    image, reference = _reference(query)
    wanted, runs = reference.result, reference.runs
    expected = _shown(wanted) + (" in this order" if len(runs) > 1 else "")
    if not (text := final_query(reply)):
        return Outcome(False, expected, f"no query in {excerpt(reply)}")
    try:
        given = run_query(image, text, extra_steps=_TIMES_THE_REFERENCE * wanted.steps)
    except SqlFault as fault:
        if missing := _NEWER_FUNCTION.match(str(fault)):
            raise Unmeasured(
                f"The query calls {missing[1]}, which SQLite {sqlite3.sqlite_version} here lacks. "
                "Use a Python with a newer SQLite."
            ) from None
        return Outcome(False, expected, f"a query that fails ({fault}): {excerpt(text)}")
    found = f"{_shown(given)} from {excerpt(text)}"
    if given.columns != wanted.columns:
        return Outcome(False, expected, f"{count(given.columns, 'column')} in {found}")
    if len(given.rows) != len(wanted.rows):
        return Outcome(False, expected, found)
    if fits(runs, given.rows):
        return Outcome(True, expected, found)
    if len(runs) > 1 and fits([Run(len(wanted.rows), wanted.rows)], given.rows):
        found = f"them in another order: {found}"
    return Outcome(False, expected, found)


def _reference(query: Query) -> tuple[bytes, Expected]:
    image = _image(query.database)
    try:
        return image, expected_rows(image, query.same_as)
    except SqlFault as fault:
        raise Unmeasured(
            f"same_as does not run on {query.database.name}: {fault}. Write one SELECT for SQLite."
        ) from None


def _image(database: LinkedFile) -> bytes:
    data, path = database.read(), database.path
    assert path is not None
    try:
        if not data.startswith(_HEADER):
            return _built(path, database.digest)
        log = Path(f"{path.resolve()}-wal")
        if log.exists() and log.stat().st_size:
            raise Unmeasured(
                f"{database.name} may have changes that are only in {log.name}. Close the program "
                "that has it open, or run PRAGMA wal_checkpoint(TRUNCATE) on it."
            )
    except (InputError, OSError) as error:
        raise Unmeasured(str(error)) from None
    except SqlFault as fault:
        raise Unmeasured(
            f"{database.name} is not an SQLite file, and fails as a script: {fault}. "
            "Write it for SQLite, without ATTACH, VACUUM INTO or dot commands."
        ) from None
    return data


@lru_cache(maxsize=4)
def _built(script: Path, digest: str) -> bytes:
    return build_database(read_text(script))


def _shown(result: Rows) -> str:
    def cell(value: object) -> str:
        return "NULL" if value is None else repr(value)[:40]

    rows = [f"({', '.join(map(cell, row[:8]))})" for row in result.rows[:_ROWS_SHOWN]]
    more = ["..."] if len(result.rows) > _ROWS_SHOWN else []
    return f"{count(len(result.rows), 'row')} {', '.join(rows + more)}".strip()
