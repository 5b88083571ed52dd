"""Reads a config and the files that it refers to."""

import glob
import json
import re
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from tellapart.plugin import InputError, quoted, read_text
from tellapart.suites.prompts.promptfoo import yaml_dialect
from tellapart.suites.prompts.promptfoo.omissions import NotCarried

FILE = "file://"
DATA = (".yaml", ".yml", ".json", ".jsonl")
_MAX_VALUES = 1_000_000
_CODE = re.compile(r"^(exec|package):|\.([cm]?[jt]s|py|rb|go|sh)(:[\w.]+)?$", re.IGNORECASE)
_NOT_TEXT = re.compile(
    r"\.(pdf|png|jpe?g|gif|bmp|webp|svg|wav|mp[34]|webm|ogg|mov)$", re.IGNORECASE
)


def is_reference(value: Any) -> bool:
    return isinstance(value, str) and value.startswith((FILE, "package:"))


def expect(value: Any, kind: type, place: str) -> Any:
    """The value, which must be a list or a dict. An empty one stands in for a missing one."""
    if value is None or isinstance(value, kind):
        return value or kind()
    wanted = "a list, with '- ' before each item" if kind is list else "names with values"
    raise InputError(f"{place} must be {wanted}. Correct it, and check its indentation.")


def parse(text: str, path: Path) -> Any:
    try:
        if path.suffix.lower() == ".jsonl":
            lines = enumerate(text.split("\n"), 1)
            return [_json(line, number) for number, line in lines if line.strip()]
        return _json(text) if path.suffix.lower() == ".json" else yaml_dialect.load(text)
    except RecursionError:
        raise InputError(f"{path} is nested too deeply, or holds itself. Flatten it.") from None
    except ValueError as error:
        raise InputError(
            f"{path} cannot be parsed: {error}. Check its indentation, quotes and brackets."
        ) from None


def _json(text: str, line: int = 1) -> Any:
    try:
        value = json.loads(text)
        json.dumps(value, ensure_ascii=False).encode()  # Half of a character is a ValueError.
        return value
    except json.JSONDecodeError as error:
        raise ValueError(f"line {line + error.lineno - 1}: {error.msg}") from None


class Sources:
    """Paths are relative to the config, whichever file gives them."""

    def __init__(self, config: Path) -> None:
        self.config = config
        self.outside: dict[str, None] = {}
        """The files that were read from beyond the config's folder."""
        self.text = cache(read_text)
        self._parsed = cache(lambda path: parse(self.text(path), path))
        self._values = 0

    def paths(self, reference: str, folder: Path | None = None) -> list[Path]:
        """The file, or those that a glob matches."""
        name, folder = reference.removeprefix(FILE), folder or self.config.parent
        if "://" in name:
            raise NotCarried(f"{quoted(name)} would have to be downloaded")
        if _CODE.search(name):
            raise NotCarried(f"{quoted(name)} is code, which import never runs")
        if "{{" in name:
            raise NotCarried(f"the path {quoted(name)} is a template")
        try:
            matches = glob.glob(name, root_dir=folder, recursive=True)  # noqa: PTH207
            names = [name] if (folder / name).is_file() else sorted(matches)
            found = [folder / each for each in names if (folder / each).is_file()]
        except (OSError, ValueError):
            found = []
        if not found:
            raise InputError(
                f"{self.config}: no file matches {quoted(name)} in {folder}. "
                "Correct the path, or put the file there."
            )
        return [self._admitted(path) for path in found]

    def reference(self, path: Path) -> str:
        """Relative where it can be, since ids are made from it."""
        folder = self.config.parent
        return FILE + (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()

    def _admitted(self, path: Path) -> Path:
        real = path.resolve()
        if _NOT_TEXT.search(path.name):
            raise NotCarried(f"{quoted(path.name)} is not text")
        if real.name.startswith(".env") or real.is_relative_to("/proc"):
            raise NotCarried(f"{quoted(path.name)} may hold environment variables")
        if not real.is_relative_to(self.config.parent.resolve()):
            self.outside[str(real)] = None
        return path

    def data(self, path: Path) -> Any:
        return self._parsed(path)

    def content(self, reference: str) -> Any:
        """One file's data if it is YAML or JSON, else its trimmed text."""
        path, *others = self.paths(reference)
        if others:
            raise NotCarried(f"{quoted(reference)} matches several files")
        return self.data(path) if path.suffix.lower() in DATA else self.text(path).strip()

    def dereferenced(self, value: Any, path: Path) -> Any:
        """With each `$ref` replaced. A JSON Schema keeps its own."""
        self._values += 1
        if self._values > _MAX_VALUES:
            raise InputError(f"{path} expands to more than {_MAX_VALUES:,} values. Split it.")
        if isinstance(value, list):
            return [self.dereferenced(each, path) for each in value]
        if not isinstance(value, dict) or value.keys() & {"$defs", "definitions", "properties"}:
            return value
        own = {name: self.dereferenced(each, path) for name, each in value.items()}
        if not isinstance(reference := own.pop("$ref", None), str) or "://" in reference:
            return own if reference is None else value
        name, _, pointer = reference.partition("#")
        source = self.paths(name, path.parent)[0] if name else path
        try:
            target = self.data(source)
            for step in unquote(pointer).split("/")[1:]:
                key = step.replace("~1", "/").replace("~0", "~")
                target = target[int(key) if isinstance(target, list) else key]
        except (LookupError, TypeError, ValueError):
            raise InputError(
                f"{path}: the $ref {quoted(reference)} points at nothing. Correct it."
            ) from None
        target = self.dereferenced(target, source)
        return target | own if isinstance(target, dict) else target
