"""A player's settings: one `[models.NAME]` table of tellapart.toml."""

import re
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal, Self, get_args
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, JsonValue, field_validator, model_validator

from tellapart.core.errors import InputError
from tellapart.core.messages import Json
from tellapart.files.text import read_text, with_home

Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)
ServiceTier = Literal["auto", "default", "flex", "priority"]
SERVICE_TIERS: tuple[ServiceTier, ...] = get_args(ServiceTier)
UNNAMED = "command"
"""The placeholder for `model` when a command gives none."""

_KEY_FIELD = re.compile(r"((x[-_])?api[-_]?)?key|authorization|(\w+_)?(secret|password)", re.I)
_KEY_REMEDY = "keep the key in an environment variable and give its name as api_key_env"
# Flex calls wait in a queue, and are turned away while it is full. OpenAI advises 15 minutes.
_FLEX_DEFAULTS = {"timeout": 900, "retries": 8}
_Dollars = Annotated[float, Field(ge=0)]


class _Table(BaseModel):
    # A refused value may be a key, so errors never repeat it.
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        hide_input_in_errors=True,
        allow_inf_nan=False,
        str_strip_whitespace=True,
    )


class PriceSettings(_Table):
    """USD per million tokens. Without `cached`, cached tokens cost as much as other input."""

    input: _Dollars
    cached: _Dollars | None = None
    output: _Dollars


class ModelSettings(_Table):
    model: str = Field(min_length=1)
    command: list[str] | None = Field(default=None, min_length=1, repr=False)
    """A program and its arguments. With it, `model` is only a label and may be left out."""
    base_url: str | None = Field(default=None, repr=False)
    provider: Literal["openai", "openai-responses", "anthropic", "google", "openrouter"] | None = (
        None
    )
    """The wire format that `base_url` speaks. The default, openai, is Chat Completions."""
    api_key_env: str | None = None
    price: PriceSettings | None = None
    effort: Effort | None = None
    temperature: float | None = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, ge=1)
    service_tier: ServiceTier | None = None
    """It changes a call's price and wait but not its answer, so it is no part of `sampling`."""
    timeout: float = Field(default=600, gt=0)
    """Seconds for one whole call."""
    retries: int = Field(default=4, ge=0)
    concurrency: int | None = Field(default=None, ge=1)
    tools: bool = True
    """False for a model without native tool calls, which then writes them as plain text."""
    extra_body: dict[str, JsonValue] = Field(default_factory=dict)
    system: str | None = Field(default=None, repr=False)
    """Instructions, added to the suite's system prompt."""
    system_file: str | None = None

    @cached_property
    def instructions(self) -> str | None:
        """Read only when they are wanted, so that a missing file stops no other player."""
        if self.system_file is None:
            return self.system
        path = Path(self.system_file)
        if not (text := read_text(path).strip()):
            raise InputError(f"{path} is empty. Write the instructions there, or leave it out.")
        return text

    def in_folder(self, folder: Path) -> Self:
        """With `system_file` taken as relative to this folder."""
        if self.system_file is None:
            return self
        path = with_home(Path(PureWindowsPath(self.system_file).as_posix()))
        return self.model_copy(update={"system_file": str(folder / path)})

    @property
    def sampling(self) -> Json:
        """The options that are set and can change an answer, other than effort."""
        return self.model_dump(
            include={"temperature", "max_tokens", "extra_body"}, exclude_defaults=True
        )

    @model_validator(mode="before")
    @classmethod
    def _refuse_keys(cls, table: object) -> object:
        if _has_key_field(table):
            raise ValueError(f"keys do not belong in this file: {_KEY_REMEDY}")
        return table

    @model_validator(mode="before")
    @classmethod
    def _command_needs_no_model(cls, table: object) -> object:
        if not isinstance(table, dict) or table.get("command") is None:
            return table
        if "base_url" in table:
            raise ValueError("give either command or base_url")
        if isinstance(table["command"], str) or "\\x00" in repr(table["command"]):
            raise ValueError('write command as a list of words, such as ["ollama", "run", "qwen3"]')
        return {"model": UNNAMED} | table

    @model_validator(mode="before")
    @classmethod
    def _flex_waits_longer(cls, table: object) -> object:
        if isinstance(table, dict) and str(table.get("service_tier")).strip().lower() == "flex":
            return _FLEX_DEFAULTS | table
        return table

    @model_validator(mode="after")
    def _one_service_tier(self) -> Self:
        if self.service_tier and "service_tier" in self.extra_body:
            raise ValueError("give service_tier once, not also in extra_body")
        return self

    @model_validator(mode="after")
    def _one_source_of_instructions(self) -> Self:
        if self.system and self.system_file:
            raise ValueError("give either system or system_file, not both")
        return self

    @model_validator(mode="after")
    def _provider_needs_a_server(self) -> Self:
        if self.provider and not self.base_url:
            raise ValueError(
                f'provider goes with base_url; without one, write model = "{self.provider}:MODEL"'
            )
        return self

    @field_validator("effort", "provider", "service_tier", mode="before")
    @classmethod
    def _ignore_case(cls, word: object) -> object:
        return word.strip().lower() if isinstance(word, str) else word

    @field_validator("system", "system_file")
    @classmethod
    def _is_not_empty(cls, text: str | None) -> str | None:
        if text is not None and not text.strip():
            raise ValueError("it is empty. Fill it in, or leave it out")
        return text and text.strip()

    @field_validator("system_file", mode="before")
    @classmethod
    def _is_a_path(cls, path: object) -> object:
        # In double quotes, TOML reads the \n of prompts\new.md as a line break.
        if isinstance(path, str) and re.search(r"[\0-\x1f]", path):
            raise ValueError(
                "give a file's path, and a Windows path in single quotes. Text goes in system"
            )
        return path

    @field_validator("api_key_env")
    @classmethod
    def _is_a_variable_name(cls, name: str | None) -> str | None:
        if name is None:
            return None
        # Some keys are valid variable names, but no name has such a long run without a break.
        looks_like_a_key = re.search(r"[A-Za-z0-9]{24}|^AIza", name)
        if looks_like_a_key or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
            raise ValueError("give the name of an environment variable, such as MY_KEY, not a key")
        return name

    @field_validator("base_url")
    @classmethod
    def _is_a_plain_address(cls, url: str | None) -> str | None:
        return None if url is None else check_url(url).removesuffix("/chat/completions")


def check_url(url: str) -> str:
    """The address without a trailing slash. The ValueError never repeats it: it may hold a key."""
    if any(mark in url for mark in "@?#"):
        raise ValueError(f"the address may hold no user, password or query: {_KEY_REMEDY}")
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or re.search(r"\s", url):
        raise ValueError("give an address such as http://localhost:11434/v1")
    return url.rstrip("/")


def _has_key_field(value: object) -> bool:
    return isinstance(value, dict) and any(
        _KEY_FIELD.fullmatch(str(name)) or _has_key_field(inner) for name, inner in value.items()
    )
