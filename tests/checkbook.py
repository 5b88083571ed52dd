"""Reads one check of the prompts suite as a case file gives it, and grades replies with it."""

import asyncio
import inspect
from pathlib import Path

from pydantic import create_model

from tellapart.plugin import read_records
from tellapart.suites.prompts import checks
from tellapart.suites.prompts.checks import code, json_reply, queries, wording
from tellapart.suites.prompts.checks.outcome import Answered

SAMPLES = Path(checks.__file__).parents[1] / "samples"
_KINDS = {
    "contains": (wording.Phrases, wording.contains),
    "excludes": (wording.Phrases, wording.excludes),
    "matches": (wording.Patterns, wording.matches),
    "json": (json_reply.Fields, json_reply.has_fields),
    "schema": (json_reply.Schema, json_reply.fits_schema),
    "sql": (queries.Query, queries.same_rows),
    "run": (code.Command, code.runs),
}
_MODELS = {kind: create_model(kind, value=(field, ...)) for kind, (field, _) in _KINDS.items()}


def read(kind, value, folder=SAMPLES):
    """Every value that is read must also survive the store."""
    model = _MODELS[kind]
    check = model.model_validate({"value": value}, context={"folder": folder, "linked": set()})
    stored = check.model_dump(mode="json", exclude_defaults=True)
    assert model.model_validate(stored).model_dump(mode="json", exclude_defaults=True) == stored
    return check.value


def grade(kind, value, reply, folder=SAMPLES):
    outcome = _KINDS[kind][1](read(kind, value, folder), Answered("", reply))
    return asyncio.run(outcome) if inspect.iscoroutine(outcome) else outcome


def assert_samples_hold(name):
    def passes(case, reply):
        parts = (part for check in case["checks"] for part in check.items())
        return all(grade(*part, reply.strip(), path.parent).passed for part in parts)

    path = SAMPLES / name
    for case in (record.fields for record in read_records(path)):
        assert [reply for reply in case["good"] if not passes(case, reply)] == []
        assert [reply for reply in [*case["bad"], "", case["prompt"]] if passes(case, reply)] == []
