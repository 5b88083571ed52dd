"""Recognises a promptfoo config. `--help` imports this module, so the rest is imported late."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from tellapart.plugin import CommandContext, Importer, InputError, read_text

if TYPE_CHECKING:
    from tellapart.suites.prompts.promptfoo.conversion import Conversion

_NAME = "promptfooconfig"
_SUFFIXES = (".yaml", ".yml", ".json")
_WHAT_IS_ASKED = {"prompts", "providers", "targets"}
_SECTIONS = {*_WHAT_IS_ASKED, "tests", "scenarios", "defaultTest"}
_KEY = re.compile(r'(?:^|")(\w+)"?:', re.MULTILINE)


def _read(path: Path) -> list["Conversion | InputError"]:
    found: list[Conversion | InputError] = []
    for file in sorted(path.glob(f"{_NAME}*")) if path.is_dir() else [path]:
        try:
            if file.is_file() and _is_config(file):
                from tellapart.suites.prompts.promptfoo.conversion import convert

                found.append(convert(file))
        except InputError as error:
            if file == path:
                raise
            found.append(error)
    return found


def _is_config(path: Path) -> bool:
    is_named, suffix = path.name.startswith(_NAME), path.suffix.lower()
    if is_named and re.fullmatch(r"\.[cm]?[jt]s", suffix):
        raise InputError(f"{path} is code, which import never runs. Save it as YAML or JSON.")
    if suffix not in _SUFFIXES:
        return False
    text = read_text(path)
    if not is_named and not any(name in text for name in _WHAT_IS_ASKED):
        return False
    from tellapart.suites.prompts.promptfoo.sources import parse

    try:
        data = parse(text, path)
    except InputError:
        if is_named or len(_SECTIONS.intersection(_KEY.findall(text))) > 1:
            raise
        return False
    if not isinstance(data, dict) or "results" in data:
        return False
    return len(_SECTIONS & data.keys()) > (0 if is_named else 1)


def _add(context: CommandContext, found: Sequence["Conversion"], out: Path | None) -> None:
    from tellapart.suites.prompts.promptfoo.writing import add

    add(context, found, out)


IMPORTER = Importer("promptfoo configs", _read, _add, takes_out=True)
