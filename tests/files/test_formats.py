import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tellapart.core.errors import InputError
from tellapart.files.reader import read_records
from tellapart.files.record import MAX_DEPTH
from tellapart.files.yaml_format import MAX_YAML_CHARACTERS

COLUMNS = ("id", "request")
CLEAN = [{"id": "a", "request": "x, y"}, {"id": "b", "request": "z"}]
FIRST, SECOND = map(json.dumps, CLEAN)
YAML = "- id: a\n  request: x, y\n- id: b\n  request: z\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", YAML),
        ("A.YML", "\ufeff" + YAML.replace("\n", "\r\n")),
        ("a.yaml", "Cases:\n" + YAML),
        ("a.yaml", "ID: a\nRequest:\tx, y\nwhy:\n---\nid: b\nrequest: z\n"),
        ("a.yaml", "- &a {id: a, request: 'x, y'}\n- {<<: *a, id: b, request: z}\n"),
        ("a.json", f"[{FIRST}, {SECOND}]"),
        ("a.json", f'{{"cases": [{FIRST}, null, {SECOND}]}}'),
        ("a.jsonl", f'{FIRST}\r\n\r\n{{"ＩＤ": "b", "request": "z", "why": " "}}'),
        ("a.csv", 'id,request\na,"x, y"\nb,z'),
        ("a.csv", "\ufeffID ; Request\r\na;x, y\r\nb;z\r\n"),
        ("a.csv", "sep=|\nid|request\na|x, y\nb|z\n"),
        ("a.tsv", "ｉｄ\tｒｅｑｕｅｓｔ\ra\tx, y\rb\tz\r"),
        ("a.csv", "My cases, May;;;\n;;;\n;id;;request\n;a;;x, y\n\n;b;;z\n;;;\n"),
        ("a.csv", ',id,request\n0,a,"x, y"\n1,b,z\n'),
        ("a.csv", 'id,request\na,"x, y"\nid,request\nb,z\n'),
    ],
)
def test_every_spelling_gives_the_same_records(read, name, text):
    assert read(name, text, COLUMNS) == CLEAN


@pytest.mark.parametrize(("name", "text"), [("a.yaml", "id: a"), ("a.json", '{"id": "a"}')])
def test_a_single_mapping_is_one_record(read, name, text):
    assert read(name, text) == [{"id": "a"}]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "# - id: a\n"),
        ("a.yaml", "cases:\n# - id: a\n"),
        ("a.json", "\n"),
        ("a.csv", "# Nothing yet\n"),
        ("a.csv", "id,request\n"),
    ],
)
def test_a_file_without_content_has_no_records(read, name, text):
    assert read(name, text, COLUMNS) == []


@pytest.mark.parametrize("value", ["no", "010", "1:30", "1.10", "2026-01-02", "1e3", "true"])
def test_scalars_stay_text(read, value):
    assert read("a.yaml", f"id: {value}") == read("a.csv", f"id\n{value}") == [{"id": value}]


@pytest.mark.parametrize(
    ("name", "text", "places"),
    [
        ("a.yaml", "# 見出し\n" + YAML, ["line 2", "line 4"]),
        ("a.json", f'{{"cases": [\n{FIRST},\n\n{SECOND}]}}', ["line 2", "line 4"]),
        ("a.csv", 'id,request\na,"x\ny"\nb,z', ["line 2", "line 4"]),
    ],
)
def test_records_know_their_line(save, name, text, places):
    assert [record.place for record in read_records(save(name, text))] == places


@pytest.mark.parametrize(
    ("name", "text", "place", "cause"),
    [
        ("a.yaml", "- id: a\n  request: a: b", "line 2", "in quotes"),
        ("a.yaml", "id: a\nid: b", "line 2", "given twice"),
        ("a.yaml", "- id: a\n\u3000request: b", "line 2", "full-width"),
        ("a.yaml", "- id: a\n  request：b\n  why: c", "line 3", "full-width"),
        ("a.yaml", "- id:\xa0a\n  request: b", "line 2", "no-break"),
        ("a.yaml", "id: !!python/object/apply:os.getcwd []\nx: !a b", "line 2", "tag"),
        ("a.yaml", "id: 日本語日本語\nx: \0\n\n\n\n", "line 2", "control characters"),
        ("a.yaml", 'id: "\\ud800"', "line 1", "escape"),
        ("a.yaml", "- just text", "line 1", "named fields"),
        ("a.yaml", "id: &a [*a]", "line 1", "refers to itself"),
        ("a.yaml", "```yaml\nid: a\n```", "start", "Markdown fence"),
        ("a.json", '[\n{"id": "a",}]', "line 2", "comma"),
        ("a.json", '{"id": "a", "ID": "b"}', "line 1", "given twice"),
        ("a.jsonl", '{}\n{"id": "\\ud800"}', "line 2", "lone surrogate"),
        ("a.json", '{"id": ' + "9" * 5000 + "}", "line 1", "too many digits"),
        ("a.csv", 'id,request\na,"x\nb,z', "line 2", "not closed"),
        ("a.csv", "id,request\na,x, y", "line 2", "holds the separator"),
        ("a.csv", "id,request,ID\na,x,y", "line 1", "appears twice"),
        ("a.csv", "a,x\nb,z", "line 1", "no header"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_fault_names_its_place_and_cause(refusal, name, text, place, cause):
    message = refusal(name, text, COLUMNS)
    assert place in message
    assert cause in message


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
def test_nesting_is_limited(read, refusal, name):
    def nested(depth):
        return '{"id": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"

    assert len(read(name, nested(MAX_DEPTH))) == 1
    assert "nested more than" in refusal(name, nested(MAX_DEPTH + 1))
    assert "nested more than" in refusal(name, nested(200_000))


def test_aliases_cannot_multiply_a_file(refusal):
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]" for n in range(1, 12)]
    assert "aliases add" in refusal("a.yaml", "\n".join(["a0: &a0 lol", *lines]))


def test_aliases_cannot_nest_past_the_limit(refusal):
    lines = [f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 50)]
    assert "nested more than" in refusal("a.yaml", "\n".join(["a0: &a0 x", *lines]))


def test_long_yaml_is_refused(refusal):
    assert "JSON Lines" in refusal("a.yaml", "#" * (MAX_YAML_CHARACTERS + 1))


def test_a_cell_may_hold_a_long_log(read):
    assert read("a.csv", "id\n" + "x" * 200_000) == [{"id": "x" * 200_000}]


PIECES = [*"[]{}\"',;:-#&*!|>%?\n\t \0\\é", "id", "cases", '"cases":', "<<: ", "%FF", "\\ud800"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=15).map("".join))
def test_any_text_gives_records_or_an_input_error(tmp_path_factory, text):
    for suffix in ("yaml", "json", "csv"):
        path = tmp_path_factory.getbasetemp() / f"any.{suffix}"
        path.write_bytes(text.encode("utf-8-sig"))
        with contextlib.suppress(InputError):
            assert all(isinstance(record.fields, dict) for record in read_records(path))
