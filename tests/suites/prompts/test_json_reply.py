import json

import pytest
from checkbook import grade, read

from tellapart.files.yaml_format import read_yaml
from tellapart.plugin import Unmeasured
from tellapart.suites.prompts.checks import json_reply, json_schema, patterns

RIGHT, WRONG = '{"total": 42}', '{"total": 41}'


def from_yaml(text):
    return read_yaml(f"value: {text}")[0].fields["value"]


def fenced(text, language="json"):
    return f"```{language}\n{text}\n```\n"


def test_every_format_gives_the_same_fields():
    fields = {"Total": 42, "a": [1.5, True, None, "no", "010", "7", "1:30"], "1": {}}
    written = from_yaml("{Total: 42, a: [1.5, true, null, no, 010, '7', 1:30], 1: {}}")
    for value in (written, fields, f" {json.dumps(fields)}\u3000"):
        assert json.dumps(read("json", value)) == json.dumps(fields)
    assert grade("json", fields, json_reply.key_reply(fields)).passed


@pytest.mark.parametrize(
    ("fields", "value", "passed"),
    [
        ({"a": 42}, {"a": 42.0, "b": 1}, True),
        ({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}]}, True),
        ({"a": "カ\u3099"}, {"a": "ガ"}, True),
        ({"a": "```json\n{}\n```"}, {"a": "```json\n{}\n```"}, True),
        ({"a": 42}, {"a": "42"}, False),
        ({"a": 1}, {"a": True}, False),
        ({"a": [False]}, {"a": [0]}, False),
        ({"a": None}, {}, False),
        ({"a": 1}, {"A": 1}, False),
        ({"a": [1, 2]}, {"a": [2, 1]}, False),
        ({"a": [1]}, {"a": [1, 2]}, False),
        ({"a": 1}, [{"a": 1}], False),
        ({"a": 1}, {"b": {"a": 1}}, False),
    ],
)
def test_fields(fields, value, passed):
    for reply in (json.dumps(value), "Here:\n" + fenced(json.dumps(value, indent=2))):
        assert grade("json", fields, reply).passed == passed


@pytest.mark.parametrize(
    "reply",
    [
        f"The result is {RIGHT}.",
        f"結果は{RIGHT}です。",
        f"```json {RIGHT}```",
        f"```json\r\n{RIGHT}",
        fenced(RIGHT, "javascript"),
        f"{RIGHT}\nSee [1] and [2, 3], or items[0]. An empty one is {{}}.\nSource: [1]",
        f"- [ ] use {{name}} in [0, 1)\n{RIGHT}",
        f'The format is {{"total": ...}}:\n{RIGHT}',
        f"Draft: {WRONG}\nFinal: {RIGHT}",
        f"{WRONG}\nWait, I forgot the tip. {RIGHT}",
        f"{fenced(WRONG)}That left out the tip. If I add it, the corrected JSON is {RIGHT}.",
        f"{fenced(WRONG)}That left out the tip. Here it is again:\n{fenced(RIGHT)}",
        f"{fenced(WRONG)}After checking the sum once more:\n{fenced(RIGHT)}",
        f'{{"total": 4\nSorry, once more:\n{RIGHT}',
        f'{{"total": "for\n\nOnce more:\n{fenced(RIGHT)}',
        f"For example:\n{fenced(WRONG)}For your invoice:\n{fenced(RIGHT)}",
        f"{fenced(RIGHT)}If the tip is left out, it would be {WRONG}.",
        f"{fenced(RIGHT)}Note that {WRONG} would leave out the tip.",
        fenced(RIGHT) + "Read it so:\n" + fenced(f"x = {WRONG}", "python"),
        f"{RIGHT} or, spelled out:\n" + fenced('{\n  "total": 42.0\n}'),
        '{"total": 42, "tax": {"rate": 5}}\nIn the result, {"rate": 5} is a guess.',
    ],
)
def test_the_final_value_is_found(reply):
    outcome = grade("json", {"total": 42}, reply)
    assert outcome.passed, outcome.found


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ("", "no JSON"),
        ("total: 42", "no JSON"),
        ('{"total": 42,}', "invalid"),
        ("{'total': 42}", "invalid"),
        ('{"total": 42', "invalid"),
        ('{"total": 42, "a": NaN}', "invalid"),
        ('{"total": 42, "a": "b\nc"}', "invalid"),
        ('{"total": 41, "total": 42}', "invalid"),
        ('｛"total"：42｝', "invalid"),
        (f'{{"a": {RIGHT}', "invalid"),
        (f'{{"a": oops, "b": {RIGHT}', "invalid"),
        (f"[{RIGHT},]", "invalid"),
        (f"[{WRONG},\n{RIGHT}", "invalid"),
        (RIGHT + ', "tax": 1}', "invalid"),
        (f"{{{RIGHT}}}", "invalid"),
        (fenced(RIGHT + "}"), "invalid"),
        (fenced(RIGHT + ",\n// done"), "invalid"),
        (fenced(f'"a": {RIGHT}'), "invalid"),
        (f"{RIGHT}\nCorrected:\n" + fenced('{"total": 43,}'), "invalid"),
        (f"{RIGHT}\nActually: {WRONG}", "41 at $.total"),
        (f"{WRONG} or {RIGHT}", "two answers"),
        (f"Either {RIGHT} or {WRONG}, depending on the tip.", "two answers"),
        (f"{WRONG}\n{RIGHT}", "two answers"),
        (fenced(WRONG) + fenced(RIGHT), "two answers"),
        (f"{fenced(RIGHT)}Alternatively:\n{fenced(WRONG)}", "two answers"),
        (f"Option 1:\n{fenced(WRONG)}Option 2:\n{fenced(RIGHT)}", "two answers"),
        (f"{WRONG} または {RIGHT}", "two answers"),
        ("[" * 20_000, "invalid"),
        ('{"a": x ' * 300, "invalid"),
        ('{"total": "\\ud800"}', "at $.total"),
    ],
)
def test_a_reply_that_fails(reply, found):
    outcome = grade("json", {"total": 42}, reply)
    assert not outcome.passed
    assert found in outcome.found.encode().decode()


@pytest.mark.parametrize(
    ("schema", "reply", "passed"),
    [
        ("{type: array, minItems: 2}", "They are [1, 2].", True),
        ("{type: array, minItems: 2}", "[1]", False),
        ("{items: {type: [string, null]}}", '["a", null]', True),
        ("{const: {type: null}}", '{"type": null}', True),
        ("{items: {enum: [no, 1]}}", '["no", 1]', True),
        ("{items: {multipleOf: 0.01}}", "[19.99]", True),
        ("{items: {multipleOf: 0.01}}", "[19.991]", False),
        ("{uniqueItems: true}", '[1, true, {"a": 1}, {"a": 2}]', True),
        ("{uniqueItems: true}", '[{"a": 1}, {"a": 1.0}]', False),
        (r"{items: {pattern: '^\p{L}+$'}}", '["환불"]', True),
        ("{patternProperties: {^x: {type: integer}}}", '{"x.": "a"}', False),
        ("{patternProperties: {^x: {}}, additionalProperties: false}", '{"x1": 1}', True),
        ("{patternProperties: {^x: {}}, unevaluatedProperties: false}", '{"y": 1}', False),
        ("{items: {$ref: '#/$defs/a'}, $defs: {a: {type: string}}}", "[1]", False),
        ("{properties: {$schema: false}}", '{"$schema": 1}', False),
        (
            "{$schema: 'http://json-schema.org/draft-07/schema#', items: [{type: string}]}",
            "[1]",
            False,
        ),
    ],
)
def test_a_schema(schema, reply, passed):
    assert grade("schema", from_yaml(schema), reply).passed == passed


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        ("json", "{total: 42}", "not valid JSON"),
        ("json", "42", "names with values"),
        ("json", {"a": float("nan")}, "not valid JSON"),
        ("schema", {"type": "text"}, "not a JSON Schema"),
        ("schema", {"$schema": 1}, "not a JSON Schema"),
        ("schema", {"name": "string"}, "any JSON"),
        ("schema", {"items": {"pattern": "("}}, "not a regular expression"),
        ("schema", {"items": {"$ref": "#/$defs/none"}}, "not a part"),
        ("schema", {"$ref": "#"}, "loops"),
    ],
)
def test_a_bad_value_is_refused(kind, value, message):
    with pytest.raises(ValueError, match=message):
        read(kind, value)


def test_a_reference_reads_no_file(tmp_path):
    (tmp_path / "any.json").write_text("{}")
    reference = {"$ref": (tmp_path / "any.json").as_uri()}
    with pytest.raises(ValueError, match="not a part"):
        read("schema", {"items": reference})
    with pytest.raises(Unmeasured):
        grade("schema", {"items": {"$ref": "#/hidden"}, "hidden": reference}, "[1]")


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"items": {"pattern": "^(a|aa)+$"}}, ["a" * 99 + "b"]),
        ({"patternProperties": {"^(a|aa)+$": {}}}, {"a" * 99 + "b": 1}),
        (
            {
                "$schema": "https://json-schema.org/draft/2020-12/schema",
                "allOf": [{"items": {"$ref": "#"}}] * 9,
            },
            json.loads("[" * 20 + "]" * 20),
        ),
    ],
)
def test_a_slow_schema_is_not_the_players_fault(schema, value, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS", 0.02)
    monkeypatch.setattr(json_schema, "SECONDS", 0.1)
    with pytest.raises(Unmeasured, match="Simplify"):
        grade("schema", schema, json.dumps(value))
