"""Validates records against a pydantic model, and words its errors for users."""

import difflib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from tellapart.core.errors import InputError
from tellapart.files.coercion import Shape, field_types
from tellapart.files.reader import read_records
from tellapart.files.record import Record, quoted

M = TypeVar("M", bound=BaseModel)
_Location = tuple[int | str, ...]

_MAX_FAULTS = 10
_NAMED_FIELDS = "names with values"
# By the first word of pydantic's error type.
_KINDS = {
    "string": "text",
    "int": "a whole number",
    "float": "a number",
    "finite": "a finite number",
    "bool": "true or false",
    "list": "a list",
    "tuple": "a list",
    "set": "a list",
    "dict": _NAMED_FIELDS,
    "model": _NAMED_FIELDS,
    "dataclass": _NAMED_FIELDS,
}
_REQUIREMENTS = {
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "too_short": "must have {min_length} or more items",
    "too_long": "must have {max_length} or fewer items",
    "string_too_short": "must have {min_length} or more characters",
    "string_too_long": "must have {max_length} or fewer characters",
    "string_pattern_mismatch": "must match {pattern}",
    "union_tag_invalid": "must be one of {expected_tags}",
}


def load_models(path: Path, model: type[M]) -> list[tuple[M, Record]]:
    """Each record of a file as a `model`."""
    records = read_records(path, columns=field_types(model))
    shape = Shape(model, records)
    return validate_each(path, records, model, lambda each: model.model_validate(shape.fit(each)))


def validate_each(
    path: Path, records: Sequence[Record], model: type[M], validate: Callable[[Record], M]
) -> list[tuple[M, Record]]:
    """One InputError lists the errors in all of them."""
    loaded = []
    faults: list[str] = []
    for record in records:
        try:
            loaded.append((validate(record), record))
        except ValueError as error:
            case = f", case {quoted(record.fields['id'])}" if "id" in record.fields else ""
            found = explain(error, model) if isinstance(error, ValidationError) else [str(error)]
            faults += [f"{path}, {record.place}{case}: {each}" for each in found]
        if len(faults) > _MAX_FAULTS:
            faults[_MAX_FAULTS:] = ["There are more faults. Correct these and try again."]
            break
    if faults:
        raise InputError("\n".join(faults))
    return loaded


def explain(error: ValidationError, model: type[BaseModel]) -> list[str]:
    """A sentence or two for each error. A field named like an API key never shows its value."""
    sentences = (_sentence(detail, model) for detail in error.errors(include_url=False))
    return list(dict.fromkeys(sentences))


def _sentence(detail: ErrorDetails, model: type[BaseModel]) -> str:
    location, kind, value = detail["loc"], detail["type"], detail["input"]
    name = _dotted(location)
    is_secret = "key" in name.casefold()
    if kind == "missing":
        return f"{name} is missing. Add it."
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        known = _names_at(model, location[:-1])
        return f"{name} is not a known field. {_remedy(str(location[-1]), known)}"
    if kind in ("value_error", "assertion_error"):
        message = detail["msg"].partition(", ")[2].rstrip(".")
        if is_secret and isinstance(value, str) and value.strip():
            message = message.replace(value.strip(), "...")
        ending = "" if message.endswith("?") else "."
        return f"{name}: {message}{ending}" if name else message + ending
    found = "" if is_secret or kind.startswith("too_") else f", not {_described(value)}"
    hint = ""
    if kind == "string_type" and isinstance(value, dict | list):
        hint = " Put quotes around text that holds ': ' or starts with a bracket."
    return f"{name or 'the record'} {_requirement(detail)}{found}.{hint}"


def _requirement(detail: ErrorDetails) -> str:
    kind = detail["type"]
    if kind in _REQUIREMENTS:
        return _REQUIREMENTS[kind].format(**detail.get("ctx", {}))
    if expected := _KINDS.get(kind.partition("_")[0]):
        return f"must be {expected}"
    return detail["msg"].replace("Input should", "must")


def _described(value: Any) -> str:
    # A collection is not shown, since an API key may be inside it.
    if isinstance(value, dict):
        return _NAMED_FIELDS
    if isinstance(value, list | tuple):
        return "a list"
    return "empty" if value is None else quoted(value)


def _dotted(location: _Location) -> str:
    name = ""
    for part in location:
        if isinstance(part, int):
            name += f" (item {part + 1})"
        elif not _is_union_branch(part):
            name += "." + (part if part.isprintable() and 0 < len(part) < 60 else quoted(part))
    return name.lstrip(". ")


def _is_union_branch(part: str) -> bool:
    """Pydantic puts the type that it tried into the location, as in `list[str]`."""
    wrappers = ("function-", "constrained-", "literal[", "list[", "dict[", "tuple[", "str-enum[")
    return part.startswith(wrappers) or part in ("str", "int", "float", "bool", "[key]")


def _remedy(name: str, known: list[str]) -> str:
    if nearest := difflib.get_close_matches(name.casefold(), known, n=1):
        return f"Did you mean {nearest[0]}?"
    return f"Remove it, or use one of: {', '.join(known)}." if known else "Remove it."


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _names_at(model: type[BaseModel], location: _Location) -> list[str]:
    """The fields known at a location. List positions and dict keys in it are skipped."""
    types = field_types(model)
    may_be_key = False
    for part in location:
        inner = list(_models_in(types.get(str(part))))
        if inner and not may_be_key:
            may_be_key = str(types[str(part)]).startswith("dict[")
            types = {name: kind for each in inner for name, kind in field_types(each).items()}
        else:
            may_be_key = False
    return list(types)


def validated(model: type[M], values: object, place: str) -> M:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        faults = (f"{place}: {fault}" for fault in explain(error, model))
        raise InputError("\n".join(faults)) from None
