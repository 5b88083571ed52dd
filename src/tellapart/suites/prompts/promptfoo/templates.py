"""Fills in Nunjucks templates. Jinja is given only the constructs on which the two agree."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from jinja2 import Template, TemplateError, TemplateSyntaxError, Undefined, meta, nodes
from jinja2.runtime import LoopContext
from jinja2.sandbox import SandboxedEnvironment

from tellapart.plugin import quoted
from tellapart.suites.prompts.promptfoo.omissions import NotCarried

_MAX_CHARACTERS = 1_000_000
_MAX_STEPS = 100_000
_TAG = re.compile(r"\{[{%#]")
_ALLOWED = (
    *(nodes.Output, nodes.If, nodes.For, nodes.Assign, nodes.Name, nodes.Literal, nodes.Pair),
    *(nodes.Getattr, nodes.Getitem, nodes.Filter, nodes.Test, nodes.CondExpr, nodes.Compare),
    *(nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.Add, nodes.Sub, nodes.Neg),
)


class _AlwaysTrue:
    def __bool__(self) -> bool:
        return True  # In JavaScript, even if it is empty.


class _Array(_AlwaysTrue, list[Any]):
    pass


class _Object(_AlwaysTrue, dict[str, Any]):
    pass


def _defined(value: Any) -> Any:
    if isinstance(value, Undefined):
        raise NotCarried(f"the variable {quoted(value._undefined_name)} is not defined")
    return value


def _within(length: int) -> None:
    if length > _MAX_CHARACTERS:
        raise NotCarried(f"its template makes more than {_MAX_CHARACTERS:,} characters")


def _converted(value: Any, array: type = _Array, fields: type = _Object) -> Any:
    """As JavaScript holds it, where 1.0 is 1."""
    if isinstance(value, list):
        return array(_converted(each, array, fields) for each in value)
    if isinstance(value, dict):
        return fields((name, _converted(each, array, fields)) for name, each in value.items())
    return int(value) if isinstance(value, float) and value.is_integer() else _defined(value)


def as_json(value: Any, indent: int | None = None) -> str:
    separators = (",", ": " if indent else ":")
    indent = min(indent, 10) if indent else None
    plain = _converted(value, list, dict)
    return json.dumps(plain, ensure_ascii=False, indent=indent, separators=separators)


def as_text(value: Any) -> str:
    """As Nunjucks prints it."""
    if isinstance(value, dict):
        raise NotCarried("names with values stand where text is needed")
    if isinstance(value, list):
        return _join(value, ",")
    return value if isinstance(value, str) else "" if value is None else as_json(value)


def _join(items: Any, separator: str = "") -> str:
    parts = [as_text(each) for each in _defined(items)]
    _within(sum(len(part) + len(separator) for part in parts))
    return separator.join(parts)


def _replace(value: Any, old: str, new: str) -> str:
    return _join(as_text(value).split(old), new)


def _default(value: Any, other: Any, if_empty: bool = False) -> Any:
    return other if isinstance(value, Undefined) or (if_empty and not value) else value


def _comparable(value: Any, other: Any) -> Any:
    for text, number in ((value, other), (other, value)):
        if isinstance(text, str) and isinstance(number, int | float):  # In JavaScript, "1" == 1.
            raise NotCarried("its template compares text with a number or a truth value")
    return None if isinstance(value, Undefined) and other is None else value


_FILTERS: Mapping[str, Callable[..., Any]] = {
    "capitalize": lambda value: as_text(value).capitalize(),
    "d": _default,
    "default": _default,
    "dump": as_json,
    "first": lambda value: _defined(value)[0],
    "join": _join,
    "last": lambda value: _defined(value)[-1],
    "length": lambda value: len(_defined(value)),
    "load": lambda value: _converted(json.loads(as_text(value))),
    "lower": lambda value: as_text(value).lower(),
    "replace": _replace,
    "safe": as_text,
    "string": as_text,
    "title": lambda value: " ".join(map(str.capitalize, as_text(value).split(" "))),
    "trim": lambda value: as_text(value).strip(),
    "upper": lambda value: as_text(value).upper(),
}


class Templates(SandboxedEnvironment):
    intercepted_binops = frozenset("+")

    def __init__(self, custom_filters: Mapping[str, Any]) -> None:
        super().__init__(keep_trailing_newline=True, finalize=as_text, optimized=False)
        self.globals = {"null": None}
        self.tests = {name: self.tests[name] for name in ("defined", "undefined", "string")}
        self.filters = {name: each for name, each in _FILTERS.items() if name not in custom_filters}
        self.filters |= {"_counted": self._counted, "_comparable": _comparable}
        self._compiled = lru_cache(1024)(self._prepare)
        self._steps = 0

    def fill(self, text: str, variable: Callable[[str], Any]) -> str:
        """`variable` is asked only for those in use, and raises KeyError for an unknown one."""
        if not _TAG.search(text):
            return text
        try:
            template, names = self._compiled(text)
            values = {}
            for name in names:
                try:
                    values[name] = _converted(variable(name))
                except KeyError:
                    if name in ("env", "_conversation"):  # Even `if` must not take them for unset.
                        raise NotCarried(f"{name} is known only while promptfoo runs") from None
            parts, length, self._steps = [], 0, 0
            for part in template.generate(values):
                _within(length := length + len(part))
                parts.append(part)
        except TemplateSyntaxError as error:
            raise NotCarried(f"line {error.lineno} of its template: {error.message}") from None
        except (
            TemplateError,
            TypeError,
            ValueError,
            LookupError,
            AttributeError,
            SyntaxError,
        ) as e:
            raise NotCarried(f"its template fails: {e}") from None
        return "".join(parts)

    def names(self, text: str) -> list[str]:
        """The variables that it uses, if it can be read."""
        try:
            return self._compiled(text)[1]
        except (TemplateError, NotCarried, SyntaxError):
            return []

    def _prepare(self, text: str) -> tuple[Template, list[str]]:
        tree = self.parse(text)
        for node in list(tree.find_all(nodes.Node)):
            if isinstance(node, nodes.Filter) and node.name not in self.filters:
                raise NotCarried(f"the filter {quoted(node.name)} is not known here")
            # What a loop sets outlives the loop only in Nunjucks.
            odd = node.find(nodes.Assign) if isinstance(node, nodes.For) else None
            if odd or not isinstance(node, _ALLOWED):
                kind = "set inside for" if odd else type(node).__name__.lower()
                raise NotCarried(f"line {node.lineno} of its template uses {quoted(kind)}")
            if isinstance(node, nodes.For):
                node.iter = _filtered(node.iter, "_counted")
            elif isinstance(node, nodes.CondExpr):
                node.expr2 = node.expr2 or nodes.Const("")
            elif isinstance(node, nodes.Compare):
                node.expr = _filtered(node.expr, "_comparable", node.ops[0].expr)
        names = sorted(meta.find_undeclared_variables(tree.set_environment(self)))  # type: ignore[arg-type]
        return self.from_string(tree), names

    def _counted(self, items: Any) -> Iterator[Any]:
        for item in map(list, items.items()) if isinstance(items, dict) else _defined(items):
            self._steps += 1
            if self._steps > _MAX_STEPS:
                raise NotCarried(f"its template loops more than {_MAX_STEPS:,} times")
            yield item

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Data only: `order.items` is a field, and never the method of a dict."""
        if isinstance(obj, dict):
            return obj.get(as_text(argument), self.undefined(name=argument))
        if isinstance(obj, str | list) and (argument == "length" or argument in range(len(obj))):
            return len(obj) if argument == "length" else obj[argument]
        if isinstance(obj, LoopContext):
            return super().getattr(obj, argument)
        return obj if isinstance(obj, Undefined) else self.undefined(name=argument)

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self.getitem(obj, attribute)

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if all(isinstance(each, int | float) for each in (left, right)):
            return left + right
        return _join([left, right])


def _filtered(node: nodes.Node, name: str, *arguments: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, name, list(arguments), [], None, None, lineno=node.lineno)
