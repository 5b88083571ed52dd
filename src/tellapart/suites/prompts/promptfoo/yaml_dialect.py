"""YAML 1.2, as promptfoo reads it. To PyYAML's 1.1, `no` is false and `1:30` is 90."""

import re
from functools import cache
from typing import Any

import yaml
from yaml._yaml import CParser
from yaml.composer import Composer
from yaml.constructor import SafeConstructor
from yaml.resolver import BaseResolver

MAX_CHARACTERS = 5_000_000
"""What a YAML file of cases may hold."""
_TAG = "tag:yaml.org,2002:"
_SCALARS = {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "int": "[-+]?[0-9]+|0x[0-9a-fA-F]+",
    "float": r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?",
    "merge": "<<",
}


# Python's composer comes first, since on deep nesting the one in C overflows the stack.
class _Loader(Composer, CParser, SafeConstructor, BaseResolver):
    def __init__(self, text: str) -> None:
        CParser.__init__(self, text)
        for base in (Composer, SafeConstructor, BaseResolver):
            base.__init__(self)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        fields = super().construct_mapping(node, deep)
        return {str(k).lower() if isinstance(k, bool) else str(k): v for k, v in fields.items()}

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node, seen = super().compose_mapping_node(anchor), set()
        for key, _ in node.value:
            if str(key.value) in seen:  # PyYAML would keep the last one, and lose a test's checks.
                raise yaml.MarkedYAMLError(
                    None, None, f"{key.value} is given twice", key.start_mark
                )
            seen.add(key.value if isinstance(key.value, str) else id(key))
        return node


class _Dumper(yaml.CSafeDumper):
    """Quotes text that either version would take for something else."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    return dumper.represent_scalar(f"{_TAG}str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _represent_text)
_Loader.add_constructor(f"{_TAG}int", lambda _, n: int(n.value, 16 if "x" in n.value else 10))
for _name, _pattern in _SCALARS.items():
    for _kind in (_Loader, _Dumper):
        _kind.add_implicit_resolver(_TAG + _name, re.compile(rf"(?:{_pattern})\Z"), None)
for _name in ("binary", "timestamp", "set", "omap", "pairs"):  # JSON has none of these.
    del _Loader.yaml_constructors[_TAG + _name]


def load(text: str) -> Any:
    """Raises ValueError, with the place where it is known."""

    @cache
    def size(node: yaml.Node) -> int:
        if isinstance(node, yaml.ScalarNode):
            return 1 + len(node.value)
        is_mapping = isinstance(node, yaml.MappingNode)
        return 1 + sum(sum(map(size, each)) if is_mapping else size(each) for each in node.value)

    try:
        loader = _Loader(text)
        root = loader.get_single_node()
        if root and size(root) > len(text) + MAX_CHARACTERS:
            raise ValueError(f"its aliases add more than {MAX_CHARACTERS:,} characters")
        return root and loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ValueError(f"line {line}: {error.problem}") from None
    except (yaml.YAMLError, KeyError):
        raise ValueError("it holds a control character or a wrong tag") from None


def dump(value: Any) -> str:
    return yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)
