"""Turns a player's name, such as openai:gpt-6.1-sol@low, into a `Model` that can be called.

The kinds of player are api/ (HTTP), agents/ (agent CLIs and other commands), local.py
(transformers), human.py and recorded.py. The other modules are shared between them.

To add a provider: one that pydantic-ai knows, or that a `base_url` reaches, needs no code. Its key
and address variables go in providers.py, and its rules for reasoning effort in effort.py. For a
new wire format, subclass `Connection` in api/ and choose it in `ApiModel._connect`.

To add an agent CLI: subclass `Cli` in agents/NAME.py, as agents/codex.py does, and list it in
`agents.CLIS`.
"""

from collections.abc import Mapping
from typing import Any

from tellapart.core.errors import InputError
from tellapart.core.players import AGENT, Model, PlayerInfo
from tellapart.core.suite import AgentTask
from tellapart.models.agents import CLIS
from tellapart.models.agents.command import Command
from tellapart.models.agents.model import AgentModel, ProgramModel
from tellapart.models.api.model import ApiModel, api_info
from tellapart.models.endpoint import Endpoint
from tellapart.models.instructions import Instructed
from tellapart.models.local import LocalModel
from tellapart.models.settings import EFFORTS, UNNAMED, ModelSettings

__all__ = ["ModelSettings", "base_name", "describe", "instructions_of", "open_agent", "open_model"]
_LOCAL = "local"


def open_model(name: str, configured: Mapping[str, ModelSettings]) -> Model:
    """The player that `-m NAME` names. It needs no key and sends nothing until it is called."""
    if name.startswith(f"{AGENT}:"):
        raise InputError(
            f"{name}: an agent can only be the player of a suite whose answer is a folder of "
            f"files. Here, write {name.removeprefix(f'{AGENT}:')}."
        )
    prefix, settings = _kind(name, configured)
    return _instructed(_open(name, prefix, settings), settings)


def _instructed(model: Model, settings: ModelSettings) -> Model:
    return Instructed(model, settings.instructions) if settings.instructions else model


def _open(name: str, prefix: str | None, settings: ModelSettings) -> Model:
    if prefix is None:
        return ProgramModel(Command, name, settings)
    if prefix in CLIS:
        return ProgramModel(CLIS[prefix], name, settings)
    if prefix == _LOCAL:
        return LocalModel(name, settings)
    return ApiModel(name, prefix, settings)


def describe(name: str, configured: Mapping[str, ModelSettings]) -> PlayerInfo:
    """As `open_model(...).info`, without the slow look-up of a provider's prices and efforts."""
    prefix, settings = _kind(name, configured)
    if prefix is None or prefix in (*CLIS, _LOCAL):
        return open_model(name, configured).info
    return api_info(name, Endpoint(prefix, settings), settings).instructed(settings.instructions)


def base_name(name: str, configured: Mapping[str, ModelSettings]) -> str:
    """A player's name without agent: and without its effort."""
    name = name.removeprefix(f"{AGENT}:")
    return name if name in configured else _split_effort(name, strict=False)[0]


def _kind(name: str, configured: Mapping[str, ModelSettings]) -> tuple[str | None, ModelSettings]:
    """The prefix that says how the model is reached, or None for a command, and its settings."""
    settings = _settings(name, configured)
    if settings.command:
        return None, settings
    if settings.base_url:
        wire_format = settings.provider or "openai"
        return "openai-chat" if wire_format == "openai" else wire_format, settings
    prefix, _, model = settings.model.partition(":")
    if not prefix or not model:
        raise InputError(
            f"{name}: write the model as provider:model, such as openai:gpt-6.1-sol, "
            "or give it a base_url in tellapart.toml."
        )
    return prefix.lower(), settings.model_copy(update={"model": model})


def open_agent(name: str, configured: Mapping[str, ModelSettings], task: AgentTask[Any]) -> Model:
    """The player named agent:PLAYER, which does the task in a folder."""
    settings = _settings(name.removeprefix(f"{AGENT}:"), configured)
    if settings.command:
        return _instructed(AgentModel(Command, name, settings, task), settings)
    prefix, _, model = settings.model.partition(":")
    cli = CLIS.get(prefix.lower())
    if cli is None or settings.base_url:
        raise InputError(
            f"{name}: only {', '.join(CLIS)} and a command can work as an agent. "
            f"Write, for example, {AGENT}:claude-code:sonnet."
        )
    settings = settings.model_copy(update={"model": model})
    return _instructed(AgentModel(cli, name, settings, task), settings)


def instructions_of(name: str, configured: Mapping[str, ModelSettings]) -> str | None:
    """Those of the table `[models.NAME]`."""
    try:
        return configured[name].instructions
    except InputError as error:
        raise InputError(f"tellapart.toml, system_file of [models.{name}]: {error}") from None


def _settings(name: str, configured: Mapping[str, ModelSettings]) -> ModelSettings:
    base, typed_effort = (name, None) if name in configured else _split_effort(name)
    if base in configured:
        as_text = {"system": instructions_of(base, configured), "system_file": None}
        settings = configured[base].model_copy(update=as_text)
    elif ":" in base:
        settings = ModelSettings(model=base)
    else:
        raise InputError(
            f"Unknown player {base!r}. Give provider:model, such as openai:gpt-6.1-sol, or a "
            f"name from [models] in tellapart.toml ({', '.join(configured) or 'it has none'})."
        )
    model, model_effort = _split_effort(settings.model, strict=False)
    if settings.command and model == UNNAMED:
        model = base
    effort = typed_effort or settings.effort or model_effort
    return settings.model_copy(update={"model": model, "effort": effort})


def _split_effort(name: str, *, strict: bool = True) -> tuple[str, str | None]:
    """Splits NAME@EFFORT. Model names may contain @ too, as in claude@20250514 and @cf/llama."""
    base, _, word = name.rpartition("@")
    if base and word.lower() in EFFORTS:
        return base, word.lower()
    if strict and base and (word.isalpha() or not word):
        raise InputError(f"{name}: unknown effort {word!r}. Use one of {', '.join(EFFORTS)}.")
    return name, None
