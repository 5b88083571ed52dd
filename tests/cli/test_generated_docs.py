import json
import runpy
from pathlib import Path

import jsonschema
import pytest

from tellapart.files.reader import read_records
from tellapart.workspace.registry import suite_names, suite_type

ROOT = Path(__file__).parents[2]


def validator(suite):
    schema = json.loads((ROOT / "schemas" / f"{suite}.json").read_text(encoding="utf-8"))
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def test_generated_files_are_current():
    files = runpy.run_path(str(ROOT / "scripts" / "generate_docs.py"))["generated_files"]()
    assert set(files) == {ROOT / "docs" / "commands.md", *(ROOT / "schemas").iterdir()}
    for path, text in files.items():
        assert path.read_text(encoding="utf-8") == text, "Run python scripts/generate_docs.py"


@pytest.mark.parametrize("suite", [name for name in suite_names() if suite_type(name).example])
def test_samples_and_example_fit_the_published_schema(suite, tmp_path):
    kind, schema = suite_type(suite), validator(suite)
    files = [file for folder in kind.samples.values() for file in folder.glob("*.yaml")]
    assert files
    (tmp_path / "example.yaml").write_text(kind.example, encoding="utf-8")
    whole = {name for name, field in kind.case_type.model_fields.items() if field.annotation is int}

    def as_an_editor_reads(fields):
        """Our reader leaves a number as text until it knows the field."""
        return {name: int(value) if name in whole else value for name, value in fields.items()}

    for file in (tmp_path / "example.yaml", *files):
        schema.validate([as_an_editor_reads(record.fields) for record in read_records(file)])


@pytest.mark.parametrize(
    "fault",
    [{"decision": ["NO"]}, {"decison": "ACT"}, {"risk": ["HUGE"]}, {"forbid": [{"stage": "a"}]}],
)
def test_the_schema_marks_a_bad_case(fault):
    good = {"id": "a", "category": "scope", "request": "Do it.", "decision": "ACT"}
    assert validator("decisions").is_valid([good])
    assert not validator("decisions").is_valid([good | fault])


def test_the_schema_refuses_a_wrong_label():
    case = {"id": "a", "category": "scope", "request": "Do it.", "decision": "ACT"}
    assert validator("decisions").is_valid([case])
    assert not validator("decisions").is_valid([case | {"decision": "MAYBE"}])
