import datetime
import io
import zipfile

import openpyxl
import pytest

from tellapart.files.reader import read_records
from tellapart.files.xlsx_size import MAX_UNPACKED_BYTES

HEADER = ["player", "case", "score"]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def parts_of(book):
    with zipfile.ZipFile(io.BytesIO(saved(book))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_a_table_is_found_among_titles_notes_and_hidden_sheets(save):
    book = workbook(
        Notes=[["score", "is from 0 to 1"]],
        五月=[["Results"], [], [None, "Player", "CASE", "Score"], [None, "a", 1, 0.1 + 0.2]],
        Old=[HEADER, ["old", 1, 0]],
        June=[HEADER, ["b", "010", 1.0]],
    )
    book["Old"].sheet_state = "hidden"
    records = read_records(save("a.xlsx", saved(book)), columns=HEADER)
    assert [(record.place, record.fields) for record in records] == [
        ("sheet 五月, row 4", {"player": "a", "case": "1", "score": "0.3"}),
        ("sheet June, row 2", {"player": "b", "case": "010", "score": "1"}),
    ]


def test_a_sheet_with_only_the_required_columns_is_read_too(read):
    names = list("abcdefghij")
    book = workbook(Full=[names, [1] * 10], Short=[names[:4], [2] * 4])
    assert [fields["a"] for fields in read("a.xlsx", saved(book), names)] == ["1", "2"]


def test_typed_cells_become_text(read):
    row = [True, datetime.time(1, 30), datetime.date(2026, 1, 2)]
    assert read("a.xlsx", saved(workbook(S=[["a", "b", "c"], row]))) == [
        {"a": "true", "b": "01:30", "c": "2026-01-02"}
    ]


def test_a_merged_cell_belongs_to_each_of_its_rows(read):
    book = workbook(S=[["Title"], [], HEADER, ["a", 1, 1], [None, 2, 0], [None, 3, 0]])
    for cells in ("A1:C2", "A4:A5", "F9:F12"):
        book["S"].merge_cells(cells)
    assert [each.get("player") for each in read("a.xlsx", saved(book), HEADER)] == ["a", "a", None]


def test_a_far_value_is_refused_but_a_far_style_is_not(read, refusal):
    book = workbook(S=[HEADER, ["a", 1, 1]])
    book["S"]["XFD1048576"].number_format = "0.0"
    assert len(read("a.xlsx", saved(book))) == 1
    book["S"]["XFD1048576"] = "stray"
    assert "row 1048576, column 16384" in refusal("a.xlsx", saved(book))


def test_a_zip_bomb_is_refused(refusal):
    parts = parts_of(workbook(S=[HEADER])) | {SHEET: bytes(MAX_UNPACKED_BYTES + 1)}
    assert "unpacks to more" in refusal("a.xlsx", packed(parts))


def test_a_shared_text_cannot_multiply_a_file(refusal):
    rows = '<row><c t="s"><v>0</v></c></row>' * 200
    parts = parts_of(workbook(S=[HEADER])) | {
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 1_000_000}</t></si></sst>",
        SHEET: f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    assert "unpacks to more" in refusal("a.xlsx", packed(parts))


def test_xml_entities_are_refused(refusal):
    parts = parts_of(workbook(S=[HEADER]))
    parts[SHEET] = b'<!DOCTYPE worksheet [<!ENTITY a "b">]>' + parts[SHEET]
    assert "damaged" in refusal("a.xlsx", packed(parts))


def test_a_sheet_cannot_escape_measurement_by_its_name(refusal):
    parts = parts_of(workbook(S=[HEADER]))
    parts[SHEET.replace(".xml", ".dat")] = parts.pop(SHEET)
    links = "xl/_rels/workbook.xml.rels"
    parts[links] = parts[links].replace(b"sheet1.xml", b"sheet1.dat")
    assert "damaged" in refusal("a.xlsx", packed(parts))


@pytest.mark.parametrize("content", [b"", b"id,request\n", packed({"a.txt": "x"})], ids=range(3))
def test_what_is_not_a_workbook_is_refused(refusal, content):
    assert "Save it again" in refusal("a.xlsx", content)
