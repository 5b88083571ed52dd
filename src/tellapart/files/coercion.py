"""Prepares a record for a pydantic model: nests dotted fields, and respells names and values."""

from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AliasChoices, BaseModel, RootModel

from tellapart.files.numbers import Notation
from tellapart.files.record import Record, field_name, is_blank, unique_fields


def field_types(model: type[BaseModel]) -> dict[str, Any]:
    """The type of each field, under every name that a file may give it."""
    types = {}
    for name, info in model.model_fields.items():
        alias = info.validation_alias or name
        for choice in alias.choices if isinstance(alias, AliasChoices) else [alias]:
            types[choice if isinstance(choice, str) else name] = info.annotation
    return types


class Shape:
    """Follows the model's types: 1,5 is a number only in a numeric field, for example."""

    def __init__(self, model: type[BaseModel], records: list[Record]) -> None:
        self._types = field_types(model)
        self._choices: dict[int, list[Any]] = {}
        numeric = [name for name, kind in self._types.items() if _is_number(_choices(kind))]
        self._notation = Notation(
            str(record.fields.get(name, "")) for record in records for name in numeric
        )

    def fit(self, record: Record) -> dict[str, Any]:
        """Raises ValueError, with a sentence for the user, where the record is ambiguous."""
        return self._fields(record.fields, self._types)

    def _fields(self, given: dict[str, Any], types: dict[str, Any]) -> dict[str, Any]:
        spellings = {field_name(name): name for name in types}
        direct = []
        dotted: dict[str, dict[str, Any]] = {}
        for key, value in given.items():
            if is_blank(value):
                continue
            name = spellings.get(field_name(key), key)
            outer, dot, inner = field_name(key).partition(".")
            if dot and name not in types and model_of(types.get(outer)):
                dotted.setdefault(outer, {})[inner] = value
            else:
                direct.append((name, value))
        fields = unique_fields([*direct, *dotted.items()])
        return {name: self._value(name, value, types.get(name)) for name, value in fields.items()}

    def _value(self, name: str, value: Any, kind: Any) -> Any:
        choices = self._choices_of(kind)
        if isinstance(value, str) and _is_number(choices):
            try:
                return self._notation.plain(value)
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
        if isinstance(value, dict) and (model := model_of(kind)):
            return self._fields(value, field_types(model))
        match choices:
            case [only] if isinstance(value, list) and get_origin(only) is list:
                return [self._value(name, item, get_args(only)[0]) for item in value]
            case [only] if isinstance(value, str) and get_origin(only) is Literal:
                return _label(value, get_args(only))
        return value

    def _choices_of(self, kind: Any) -> list[Any]:
        # By id, since a type may be unhashable. The model keeps its types alive.
        if id(kind) not in self._choices:
            self._choices[id(kind)] = _choices(kind)
        return self._choices[id(kind)]


def _label(text: str, labels: tuple[Any, ...]) -> Any:
    """The label that was meant, in whatever letter case or width it was typed."""
    typed = field_name(text).rstrip(".。")
    alike = [label for label in labels if field_name(str(label)) == typed]
    return alike[0] if len(alike) == 1 else text


def _choices(kind: Any) -> list[Any]:
    """The types in a union, without None and without Annotated wrappers."""
    if get_origin(kind) is Annotated:
        return _choices(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return [choice for member in get_args(kind) for choice in _choices(member)]
    return [] if kind is NoneType else [kind]


def _is_number(choices: list[Any]) -> bool:
    return all(each in (int, float) for each in choices)


def model_of(kind: Any) -> type[BaseModel] | None:
    match _choices(kind):
        case [type() as only] if issubclass(only, BaseModel) and not issubclass(only, RootModel):
            return only
    return None
