"""Applies a JSON Schema with a time limit, and without reading a file or the network."""

import copy
import re
import time
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from typing import Any

from tellapart.plugin import Json, Unmeasured, quoted
from tellapart.suites.prompts.checks import patterns

SECONDS = 2.0
_DEEPEST = 150
_DATA = ("const", "enum", "default", "examples")
_BY_NAME = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
_Keyword = Callable[[Any, Any, Any, Json], Iterator[Any]]


def checked(schema: Json) -> Json:
    """Raises ValueError, with a remedy, for a schema that cannot grade a reply."""
    from jsonschema import SchemaError
    from referencing import Registry
    from referencing.jsonschema import specification_with

    for part in _parts(schema):  # YAML reads the name of this type as no value.
        if isinstance(kinds := part.get("type", ""), list):
            part["type"] = ["null" if kind is None else kind for kind in kinds]
        elif kinds is None:
            part["type"] = "null"
    draft = _draft(schema)
    try:
        draft.check_schema(schema, format_checker=None)
    except SchemaError as error:
        raise ValueError(
            f"is not a JSON Schema: at {error.json_path}, {error.message[:200]}. Correct it"
        ) from None
    if schema and not schema.keys() & draft.VALIDATORS.keys():
        raise ValueError("would accept any JSON. Describe the reply with type and properties")
    for part in _parts(schema):
        for pattern in (part.get("pattern"), *part.get("patternProperties", ())):
            if isinstance(pattern, str):
                patterns.compiled(pattern)
    root = specification_with(draft.ID_OF(draft.META_SCHEMA)).create_resource(schema)
    _check_references(root, Registry().resolver_with_root(root))
    try:
        for value in ({}, []):
            first_fault(schema, value)
    except Unmeasured as error:
        raise ValueError(str(error)) from None
    return schema


def first_fault(schema: Json, value: Any) -> str | None:
    from jsonschema.exceptions import best_match
    from jsonschema.validators import extend
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    draft, budget = _draft(schema), _Budget()
    own = {"pattern": _pattern, "multipleOf": _multiple_of, "uniqueItems": _unique_items}
    keywords = {name: budget.bounded(keyword) for name, keyword in (draft.VALIDATORS | own).items()}
    limited = extend(draft, keywords)  # type: ignore[no-untyped-call]
    # Given a registry, even an empty one, jsonschema fetches nothing.
    validator = limited(_prepared(schema, value, budget), registry=Registry())
    try:
        first = next(validator.iter_errors(value), None)
    except (Unresolvable, RecursionError) as error:
        raise Unmeasured(f"The schema cannot be applied ({quoted(error)}). Simplify it.") from None
    if first is None:
        return None
    fault = best_match([first])
    message = fault.message if len(fault.message) < 200 else f"...{fault.message[-200:]}"
    return f"at {fault.json_path[:200]}, {message}"


class _Budget:
    def __init__(self) -> None:
        self._deadline, self._depth = time.thread_time() + SECONDS, 0

    def check(self) -> None:
        if self._depth > _DEEPEST or time.thread_time() > self._deadline:
            raise Unmeasured(
                "The schema takes too long to apply. Simplify it, and look for a $ref that loops."
            )

    def bounded(self, keyword: _Keyword) -> _Keyword:
        def apply(validator: Any, wanted: Any, value: Any, schema: Json) -> Iterator[Any]:
            self.check()
            self._depth += 1
            try:
                yield from keyword(validator, wanted, value, schema) or ()
            finally:
                self._depth -= 1

        return apply


def _draft(schema: Json) -> Any:
    from jsonschema.validators import Draft202012Validator, validator_for

    names_one = isinstance(schema.get("$schema"), str)
    return validator_for(schema if names_one else {}, default=Draft202012Validator)


def _parts(schema: Any) -> Iterator[Json]:
    """The schema and every schema in it."""
    if isinstance(schema, list):
        for item in schema:
            yield from _parts(item)
    elif isinstance(schema, dict):
        yield schema
        for keyword, inner in schema.items():
            if keyword in _BY_NAME and isinstance(inner, dict):
                yield from _parts(list(inner.values()))
            elif keyword not in _DATA:
                yield from _parts(inner)


def _check_references(resource: Any, resolver: Any) -> None:
    from referencing.exceptions import Unresolvable

    part = resource.contents if isinstance(resource.contents, dict) else {}
    for reference in filter(None, (part.get("$ref"), part.get("$dynamicRef"))):
        try:
            is_schema = isinstance(resolver.lookup(reference).contents, dict | bool)
        except (Unresolvable, ValueError, TypeError):
            is_schema = False
        if not is_schema:
            raise ValueError(
                f"the $ref {quoted(reference)} is not a part of this schema, and no file or "
                "address is read. Copy what it names into $defs"
            )
    for inner in resource.subresources():
        _check_references(inner, resolver.in_subresource(inner))


def _prepared(schema: Json, value: Any, budget: _Budget) -> Json:
    schema = copy.deepcopy(schema)
    for part in _parts(schema):
        part.pop("$schema", None)  # It would switch back to the validator without limits.
        if not isinstance(by_pattern := part.get("patternProperties"), dict):
            continue
        # Three keywords search these with no timeout, so each becomes the names that it matches.
        names, part["patternProperties"] = set(_names(value)), {}
        for number, (pattern, inner) in enumerate(by_pattern.items()):
            matched = ["(?!)"]
            for name in sorted(names):
                budget.check()
                if patterns.search(pattern, name) is not None:
                    matched.append(re.escape(name))
            part["patternProperties"][rf"\A(?:{'|'.join(matched)})\Z(?#{number})"] = inner
    return schema


def _names(value: Any) -> Iterator[str]:
    pending = [value]
    while pending:
        if isinstance(item := pending.pop(), dict):
            yield from item
            pending += item.values()
        elif isinstance(item, list):
            pending += item


def _fault(message: str) -> Exception:
    from jsonschema import ValidationError

    return ValidationError(message)


def _pattern(validator: Any, pattern: str, value: Any, schema: Json) -> Iterator[Exception]:
    if isinstance(value, str) and patterns.search(pattern, value) is None:
        yield _fault(f"{quoted(value)} does not match {quoted(pattern)}")


def _multiple_of(validator: Any, step: float, value: Any, schema: Json) -> Iterator[Exception]:
    """In floating point, 19.99 is not a multiple of 0.01."""
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield _fault(f"{value} is not a multiple of {step}")


def _unique_items(validator: Any, wanted: bool, value: Any, schema: Json) -> Iterator[Exception]:
    """jsonschema compares every pair of objects."""
    if wanted and isinstance(value, list) and len({_hashable(item) for item in value}) < len(value):
        yield _fault("an item is repeated")


def _hashable(value: Any) -> Hashable:
    if isinstance(value, dict):
        return frozenset((name, _hashable(item)) for name, item in value.items())
    if isinstance(value, list):
        return ("list", *map(_hashable, value))
    return isinstance(value, bool), value
