from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, TypeAdapter, ValidationError

from tellapart.core.cases import Text
from tellapart.core.errors import InputError
from tellapart.files.validation import explain, load_models
from tellapart.suites.list_fields import Items, Labels, Sentences


class Followup(BaseModel, extra="forbid"):
    answer: Text
    risk: Annotated[list[Literal["LOW", "HIGH"]], Labels] = []


class Case(BaseModel, extra="forbid"):
    id: Text
    score: float | None = None
    followup: Followup | None = None
    turns: list[Followup] = []
    files: dict[str, str] = {}


@pytest.fixture
def load(save):
    return lambda name, text: [case for case, _ in load_models(save(name, text), Case)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "id: 7\nfollowup: {Answer: no, RISK: [low, high]}"),
        ("a.yaml", "id: 7\nfollowup.answer: no\nfollowup.risk: LOW/HIGH"),
        ("a.json", '{"id": 7, "followup": {"answer": "no", "risk": ["LOW", "HIGH"]}}'),
        ("a.csv", "id;Followup.Answer;followup.risk;score\n7;no;ｌｏｗ、high;"),
    ],
)
def test_nested_fields_in_every_format(load, name, text):
    assert load(name, text) == [Case(id="7", followup=Followup(answer="no", risk=["LOW", "HIGH"]))]


def test_only_the_names_of_fields_are_respelled(load):
    (case,) = load("a.yaml", "id: a\nturns: [{Answer: x, risk: }]\nfiles: {READ-ME.md: ''}")
    assert (case.turns, case.files) == ([Followup(answer="x")], {"READ-ME.md": ""})


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("0,5", 0.5),
        ("0,125", 0.125),
        ("1.234,5", 1234.5),
        ("1\u202f234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1,234,567", 1234567),
        ("1.234", 1.234),
        ("−０．５", -0.5),
        ("1,5E-03", 0.0015),
        ("57%", 0.57),
        ("12,5 %", 0.125),
    ],
)
def test_numbers_as_spreadsheets_write_them(load, cell, number):
    assert load("a.csv", f"id;score\n1,5;{cell}") == [Case(id="1,5", score=number)]


def test_another_row_settles_what_a_comma_means(load):
    assert [case.score for case in load("a.csv", "id;score\na;1,000\nb;0,875")] == [1, 0.875]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("score: 1,234", "score: 1,234 could be 1.234 or 1234"),
        ("score: n/a", "score must be a number, not 'n/a'"),
        ("scor: 1", "scor is not a known field. Did you mean score?"),
        ("followup.answr: x", "followup.answr is not a known field. Did you mean answer?"),
        ("followup.risk: LOW", "followup.answer is missing. Add it."),
        ("followup: {answer: x, risk: so}", "followup.risk (item 1) must be 'LOW' or 'HIGH'"),
        ("followup: {answer: {a: b}}", "Put quotes around"),
        ('followup: {answer: "a\\0"}', "followup.answer: holds a NUL"),
        ("followup: {answer: x}\n  followup.answer: y", "'followup' is given twice"),
    ],
)
def test_a_fault_names_file_line_case_and_field(load, line, fault):
    with pytest.raises(InputError, match=r"a\.yaml, line 2, case 'b': ") as caught:
        load("a.yaml", f"- id: a\n- id: b\n  {line}")
    assert fault in str(caught.value)


def test_only_the_first_ten_faults_are_listed(load):
    with pytest.raises(InputError, match="more faults") as caught:
        load("a.csv", "id,score\n" + "a,x\n" * 50)
    assert len(str(caught.value).splitlines()) == 11


def test_the_value_of_a_key_is_never_shown():
    class Settings(BaseModel):
        api_key: int

    with pytest.raises(ValidationError) as caught:
        Settings(api_key="sk-secret")
    assert explain(caught.value, Settings) == ["api_key must be a whole number."]


@pytest.mark.parametrize(
    ("kind", "cell", "items"),
    [
        (Labels, "[low, 'protect data'; keep-it.]", ["LOW", "PROTECT_DATA", "KEEP_IT"]),
        (Labels, "・ａｃｔ\n・ask", ["ACT", "ASK"]),
        (Sentences, "- He ran, fast.\n- It fell.", ["He ran, fast.", "It fell."]),
        (Sentences, '["a | b", "c"]', ["a | b", "c"]),
        (Items, "stages: .env; force-push", [{"stages": ".env"}, "force-push"]),
        (Items, "[{a: 'x, y', b: [no, it's]}]", [{"a": "x, y", "b": ["no", "it's"]}]),
    ],
)
def test_a_cell_holds_a_list(kind, cell, items):
    assert TypeAdapter(Annotated[list, kind]).validate_python(cell) == items


@pytest.mark.parametrize("cell", ["[a, b", "[" * 500 + "]" * 500, "a: " * 500], ids=range(3))
def test_a_broken_list_is_refused(cell):
    with pytest.raises(ValidationError, match="nested too deeply"):
        TypeAdapter(Annotated[list, Items]).validate_python(cell)


def test_text_is_the_same_whichever_program_saved_it():
    assert TypeAdapter(Text).validate_python(" か\u3099\r\nx\n") == "が\nx"


def test_text_refuses_a_lone_surrogate():
    with pytest.raises(ValidationError, match="lone surrogate"):
        TypeAdapter(Text).validate_python("\ud800")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.250", "1.234.567"], [1250, 1234567]),
        (["1.250", "2.000,5"], [1250, 2000.5]),
        (["1,250", "1,234,567"], [1250, 1234567]),
        (["1.250", "0.5"], [1.25, 0.5]),
    ],
)
def test_the_other_numbers_say_what_three_digits_after_a_mark_are(load, cells, numbers):
    rows = "".join(f"c{n};{cell}\n" for n, cell in enumerate(cells))
    assert [case.score for case in load("a.csv", f"id;score\n{rows}")] == numbers


def test_a_point_beside_a_decimal_comma_is_not_guessed(load):
    with pytest.raises(InputError, match=r"line 2.*1\.250 could be 1,250 or 1250"):
        load("a.csv", "id;score\na;1.250\nb;980,5\n")
