"""Reads tellapart.toml, and the overrides given with `--set`."""

import re
import tomllib
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tellapart.core.errors import InputError
from tellapart.core.messages import Json
from tellapart.files.record import quoted
from tellapart.files.text import read_text
from tellapart.files.validation import validated
from tellapart.models import ModelSettings
from tellapart.workspace.registry import working_suites


class Config(BaseModel, extra="forbid", frozen=True):
    models: dict[str, ModelSettings] = {}
    suites: dict[str, dict[str, Any]] = {}


def read_config(path: Path) -> Config:
    text = read_text(path)
    try:
        config = validated(Config, tomllib.loads(text), str(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}. {_remedy(text, error)}") from None
    except RecursionError:
        raise InputError(f"{path} nests its values too deeply. Flatten them.") from None
    models = {name: each.in_folder(path.parent) for name, each in config.models.items()}
    return config.model_copy(update={"models": models})


def _remedy(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Web pages and input methods leave spaces and quotes that look just like the plain ones."""
    if place := re.search(r"line (\d+), column (\d+)", str(error)):
        found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if found.isalpha() and not found.isascii():
            return 'Put such a name or text in quotes, as in [models."NAME"].'
        if not found.isascii():
            name = unicodedata.name(found, "unnamed").lower()
            return f"The character there is U+{ord(found):04X} ({name}). Retype it in plain ASCII."
    return "Text goes in quotes, and a Windows path in single quotes."


def config_template() -> str:
    """A new workspace's tellapart.toml: examples, all commented out."""
    models = Path(__file__).with_name("template.toml").read_text(encoding="utf-8")
    examples = (kind.options_example for kind in working_suites().values())
    return "\n".join([models, *filter(None, examples)])


def parse_setting(text: str) -> Json:
    """`--set a.b=1` as {"a": {"b": "1"}}. The option's own type converts the text later."""
    key, equals, typed = (part.strip() for part in text.partition("="))
    if not equals or not all(key.split(".")):
        raise InputError(f"--set takes KEY=VALUE, such as max_steps=20, not {quoted(text)}.")
    value: Any = typed
    if typed.startswith(("[", "{")):
        with suppress(tomllib.TOMLDecodeError, RecursionError):
            value = tomllib.loads(f"value = {typed}")["value"]
    first, *inner = key.split(".")
    for name in reversed(inner):
        value = {name: value}
    return {first.replace("-", "_"): value}


def merged(table: Json, overrides: Json) -> Json:
    """A nested table keeps the entries that `overrides` does not name."""
    return table | {
        key: merged(table[key], value)
        if isinstance(value, dict) and isinstance(table.get(key), dict)
        else value
        for key, value in overrides.items()
    }
