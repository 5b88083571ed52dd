"""Bundles a module with all that it imports, to run where tellapart is not installed."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

_PACKAGE = "tellapart"
_PLUGIN = "tellapart.plugin"
_ROOT = Path(__file__).parents[4]


@dataclass(frozen=True)
class Bundle:
    files: dict[str, str]
    """Source and data, by path."""
    libraries: list[str]
    """What they import from outside the standard library."""


def bundle(entry: str) -> Bundle:
    files: dict[str, str] = {}
    libraries = set()
    # plugin.py imports every file reader, so the bundle gets one with only the names in use.
    plugin = ast.parse((_ROOT / _PACKAGE / "plugin.py").read_text(encoding="utf-8"))
    origins = {name: module for module, name in _imports(plugin)}
    from_plugin = set()
    modules = [entry]
    while modules:
        module = modules.pop()
        package = module.partition(".")[0]
        if package != _PACKAGE:
            libraries.add(package)
        elif (path := _source_of(module)) and _name(path) not in files:
            source = files[_name(path)] = path.read_text(encoding="utf-8")
            files |= {
                _name(each): each.read_text(encoding="utf-8") for each in _data_files(path, source)
            }
            for module, name in _imports(ast.parse(source)):
                if module == _PLUGIN:
                    module = origins[name]
                    from_plugin.add(f"from {module} import {name}\n")
                modules += [module, f"{module}.{name}"]
    files[f"{_PACKAGE}/plugin.py"] = "".join(sorted(from_plugin))
    # A package that is only a parent gets an empty __init__.py, to avoid pulling in its imports.
    for name in list(files):
        for folder in Path(name).parents[:-1]:
            files.setdefault((folder / "__init__.py").as_posix(), "")
    return Bundle(dict(sorted(files.items())), sorted(libraries - sys.stdlib_module_names))


def _name(path: Path) -> str:
    return path.relative_to(_ROOT).as_posix()


def _source_of(module: str) -> Path | None:
    """None for a class or function. Names are compared, since Windows and macOS ignore case."""
    path = _ROOT.joinpath(*module.split("."))
    beside = {each.name for each in path.parent.glob("*")}
    if f"{path.name}.py" in beside:
        return path.with_suffix(".py")
    return path / "__init__.py" if path.name in beside else None


def _data_files(module: Path, source: str) -> Iterator[Path]:
    """The data files beside a module whose names appear in its source, such as its prompt."""
    for path in module.parent.iterdir():
        if path.is_file() and f'"{path.name}"' in source and path.suffix != ".py":
            yield path


def _imports(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each (module, name) that is imported. Grading does not need those in `command_line`."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, "") for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield from ((node.module, alias.name) for alias in node.names)
    elif not (isinstance(node, ast.FunctionDef) and node.name == "command_line"):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)
