"""The checks `json` and `schema`, on the reply's final JSON value."""

import json
import re
import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from tellapart.plugin import Json, Unquoted, is_too_deep, valid_unicode
from tellapart.suites.prompts.checks import json_schema
from tellapart.suites.prompts.checks.json_in_reply import NoJson, final_json, parsed
from tellapart.suites.prompts.checks.outcome import Answered, Outcome

_NUMBER_OR_BOOLEAN = re.compile(
    r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|True|TRUE|false|False|FALSE"
)
_LONGEST = 200


def _typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(name): _typed(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, Unquoted) and _NUMBER_OR_BOOLEAN.fullmatch(value):
        return parsed(value.lower())
    return str(value) if isinstance(value, str) else value


def _structure(value: Any) -> Any:
    """From YAML, from JSON, or from JSON text in a table's cell."""
    try:
        value = parsed(value.strip()) if isinstance(value, str) else value
        if is_too_deep(value):
            raise ValueError("it is nested too deeply")
        value = _typed(value)
        json.dumps(value, allow_nan=False, ensure_ascii=False).encode()
    except ValueError as error:
        raise ValueError(
            f'is not valid JSON ({error}). Write it as in {{"name": "text", "total": 42}}'
        ) from None
    if not isinstance(value, dict | list):
        raise ValueError('must be names with values, as in {"total": 42}')
    return value


Fields = Annotated[Json | list[Any], BeforeValidator(_structure)]
Schema = Annotated[Json, BeforeValidator(_structure), AfterValidator(json_schema.checked)]


def has_fields(fields: Json | list[Any], answered: Answered) -> Outcome:
    expected = f"JSON with {_shown(fields)}"
    try:
        value = final_json(answered.text)
    except NoJson as instead:
        return Outcome(False, expected, str(instead))
    difference = _difference(fields, value, "$")
    return Outcome(difference is None, expected, difference or _shown(value))


def fits_schema(schema: Json, answered: Answered) -> Outcome:
    expected = "JSON that fits the schema"
    try:
        value = final_json(answered.text)
    except NoJson as instead:
        return Outcome(False, expected, str(instead))
    fault = json_schema.first_fault(schema, value)
    return Outcome(not fault, expected, valid_unicode(f"that {fault}") if fault else _shown(value))


def key_reply(fields: Json | list[Any]) -> str:
    """A reply that passes `json`."""
    return json.dumps(fields, ensure_ascii=False)


def _difference(wanted: Any, value: Any, path: str) -> str | None:
    if isinstance(wanted, dict) and isinstance(value, dict):
        given = {_composed(name): item for name, item in value.items()}
        if missing := [name for name in wanted if _composed(name) not in given]:
            return f"no {path}.{missing[0]} in {_shown(value)}"
        pairs = [(item, given[_composed(name)], f"{path}.{name}") for name, item in wanted.items()]
    elif isinstance(wanted, list) and isinstance(value, list) and len(wanted) == len(value):
        pairs = [(item, value[n], f"{path}[{n}]") for n, item in enumerate(wanted)]
    elif isinstance(wanted, bool) == isinstance(value, bool) and (
        _composed(wanted) == _composed(value)
    ):
        return None
    else:
        return _shown(value) if path == "$" else f"{_shown(value)} at {path}"
    return next(filter(None, (_difference(*pair) for pair in pairs)), None)


def _composed(value: Any) -> Any:
    """Text copied from a file name on macOS has its kana and Hangul in pieces."""
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else value


def _shown(value: Any) -> str:
    if is_too_deep(value):
        return "deeply nested JSON"
    text = valid_unicode(json.dumps(value, ensure_ascii=False))
    return f"{text[:_LONGEST]}..." if len(text) > _LONGEST else text
