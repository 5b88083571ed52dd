"""Reading tellapart.toml."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict

from tellapart.core.errors import InputError
from tellapart.files import read_text, validated
from tellapart.models import ModelSettings

M = TypeVar("M", bound=BaseModel)


class Config(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    models: dict[str, ModelSettings] = {}
    suites: dict[str, dict[str, Any]] = {}


def read_config(path: Path) -> Config:
    text = read_text(path)
    try:
        return validated(Config, tomllib.loads(text), str(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}. {_remedy(text, error)}") from None
    except RecursionError:
        raise InputError(f"{path} nests its values too deeply. Flatten them.") from None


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
