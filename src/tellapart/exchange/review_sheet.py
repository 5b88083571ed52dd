"""The spreadsheet in which the user grades a sample of replies."""

import csv
from collections.abc import Container, Iterable
from pathlib import Path
from typing import TextIO

from tellapart.core.errors import InputError
from tellapart.core.trials import JudgedReply
from tellapart.exchange.trial_export import safe_cell
from tellapart.files.reader import read_records
from tellapart.files.record import field_name, quoted

COLUMNS = ("id", "prompt", "reply", "rubric", "pass")
_CIRCLES = ("○", "〇", "◯", "o")
_YES = ("yes", "y", "true", "1", "pass", "はい", "合格", *_CIRCLES, "예", "네", "합격")
_NO = ("no", "n", "false", "0", "fail", "いいえ", "不合格", "×", "아니요", "아니오", "불합격")
_GRADES = dict.fromkeys((*_YES, "ok", "wahr", "vrai"), True) | dict.fromkeys(
    (*_NO, "ng", "falsch", "faux", "✕", "✗"), False
)
_LONGEST_CELL = 15_000
"""Excel breaks a row at 32,767 UTF-16 units, and a character may take two."""
_MOST_FAULTS = 10


def grade_in(typed: str) -> bool | None:
    return _GRADES.get(field_name(typed).removesuffix(".0").rstrip(".。"))


def write_sheet(rows: Iterable[tuple[str, JudgedReply]], out: TextIO) -> None:
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    for id, judged in rows:
        texts = (judged.prompt, judged.reply, judged.rubric)
        writer.writerow([id, *(safe_cell(_clipped(text)) for text in texts), ""])


def _clipped(text: str) -> str:
    if len(text) <= _LONGEST_CELL:
        return text
    half = _LONGEST_CELL // 2
    gap = (
        f"[{len(text) - 2 * half:,} characters do not fit here. A review in the terminal has all.]"
    )
    return f"{text[:half]}\n{gap}\n{text[-half:]}"


def read_sheet(path: Path, known_ids: Container[str]) -> tuple[dict[str, bool], int]:
    """The grades by id, and how many rows have none. One fault refuses the whole sheet."""
    records = read_records(path, columns=COLUMNS)
    for name in ("id", "pass"):
        if not any(name in (each.columns or each.fields) for each in records):
            raise InputError(f"{path} has no column {name}. Start from `tellapart review --out`.")
    grades: dict[str, bool] = {}
    # Beside an O, an X means no. Alone, it may be a tick.
    has_circles = any(field_name(str(each.fields.get("pass"))) in _CIRCLES for each in records)
    faults, blank = [], 0
    for record in records:
        id, typed = str(record.fields.get("id", "")).lower(), record.fields.get("pass")
        if has_circles and field_name(str(typed)) == "x":
            typed = "no"
        if typed is None:
            blank += 1
        elif id not in known_ids:
            faults.append(
                f"{record.place}: the id {quoted(id)} was not drawn in this workspace for this "
                "suite. Restore it, or check the suite and --workspace."
            )
        elif (grade := grade_in(str(typed))) is None:
            faults.append(f"{record.place}: pass is {quoted(typed)}. Write yes or no.")
        elif grades.setdefault(id, grade) != grade:
            faults.append(f"{record.place}: {id} has another grade above. Keep one.")
    if faults:
        shown = [f"{path}, {fault}" for fault in faults[:_MOST_FAULTS]]
        raise InputError("\n".join([*shown, "No grade was stored."]))
    return grades, blank
