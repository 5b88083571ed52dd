"""doctor: checks of the workspace, keys and programs. They send and create nothing."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from tellapart.core.errors import InputError, PlayerStopped
from tellapart.models import ModelSettings, open_model
from tellapart.models.agents import CLIS
from tellapart.models.endpoint import Endpoint
from tellapart.sandbox.runtimes import (
    HOW_TO_GET_DENO,
    NO_BROWSER,
    find_browser,
    find_deno,
    missing_deno,
    missing_playwright,
)
from tellapart.sandbox.shell import find_backend
from tellapart.workspace.cases import GENERATED, NoCases, default_cases
from tellapart.workspace.folder import CONFIG, Workspace
from tellapart.workspace.registry import suite_names

_PROVIDERS = ("anthropic", "openai", "google", "openrouter")
_SECONDS_TO_ANSWER = 30


@dataclass(frozen=True)
class Requirement:
    group: str
    name: str
    status: Literal["ready", "missing", "broken"]
    """`missing` is optional and absent. `broken` is set up wrongly, and fails the command."""
    detail: str
    """What was found, or how to get it."""


class _Missing(Exception):
    """Says how to get it."""


def check_machine(workspace: Workspace) -> Iterator[Requirement]:
    yield (settings := _check("workspace", CONFIG, partial(_settings, workspace)))
    is_readable = settings.status != "broken"
    for name in suite_names() if is_readable else ():
        yield _check("workspace", name, partial(_cases, workspace, name))
    for prefix in _PROVIDERS:
        yield _check("keys", prefix, partial(_key, prefix, ModelSettings(model=prefix)))
    for name in workspace.config.models if is_readable else ():
        yield _check("players", name, partial(_player, workspace, name))
    for name, find in _PROGRAMS.items():
        yield _check("programs", name, find)


def _check(group: str, name: str, find: Callable[[], str]) -> Requirement:
    try:
        return Requirement(group, name, "ready", find())
    except (_Missing, NoCases) as lack:
        return Requirement(group, name, "missing", str(lack))
    except (InputError, OSError) as fault:
        return Requirement(group, name, "broken", str(fault))


def _settings(workspace: Workspace) -> str:
    if not (workspace.root / CONFIG).exists():
        raise _Missing(
            f"The first run makes a workspace in {workspace.root}. "
            "For one elsewhere, run: tellapart init DIR"
        )
    return f"{workspace.root / CONFIG}, with {len(workspace.config.models)} of your own players"


def _cases(workspace: Workspace, name: str) -> str:
    suite, own = workspace.suite(name), workspace.cases_folder(name)
    if not (suite.samples or suite.generates_cases or own.is_dir()):
        raise _Missing(f"Put its cases in {own}.")
    # Reading the real seed could create it.
    found = default_cases(suite, own, workspace.root, lambda: "any seed")
    for role in suite.roles:
        if (player := suite.named_for(role)) and not player.startswith("control:"):
            open_model(player, workspace.config.models)
    if lack := suite.missing_requirement():
        raise _Missing(lack)
    if found.source.startswith(GENERATED):
        return f"{len(found.cases):,} generated cases"
    return "the public samples" if found.public else f"{len(found.cases):,} of your own cases"


def _key(prefix: str, settings: ModelSettings) -> str:
    endpoint = Endpoint(prefix, settings)
    try:
        key = endpoint.key()
    except PlayerStopped as lack:
        raise _Missing(str(lack)) from None
    if key is None:
        return f"{endpoint.recipient} looks for its own credentials at the first call"
    is_set = any(os.environ.get(name, "").strip() for name in endpoint.key_variables)
    return f"{'a key is set' if is_set else 'no key is sent'}; calls go to {endpoint.recipient}"


def _player(workspace: Workspace, name: str) -> str:
    settings = workspace.config.models[name]
    prefix = settings.model.partition(":")[0].lower()
    # Opening the player would call a program that is not yet installed a fault.
    if prefix in _PROGRAMS and not (settings.base_url or settings.command):
        _PROGRAMS[prefix]()
    info = open_model(name, workspace.config.models).info
    if info.harness == "api":
        return f"{info.model}; {_key(info.settings['api'], settings)}"
    return f"{info.model}; calls go to {info.provider}"


def _agent_cli(prefix: str) -> str:
    """It is not run, since starting it may write settings or look for updates."""
    cli = CLIS[prefix]
    if not (path := shutil.which(cli.program)):
        raise _Missing(cli.how_to_get())
    return path


def _local_extra() -> str:
    try:
        open_model("local:MODEL", {})
    except InputError as lack:
        raise _Missing(str(lack)) from None
    return "PyTorch and transformers are installed"


def _deno() -> str:
    if (deno := find_deno()) is None:
        raise _Missing(missing_deno())
    try:
        said = subprocess.check_output(
            [deno, "--version"], stdin=subprocess.DEVNULL, timeout=_SECONDS_TO_ANSWER
        )
    except (OSError, subprocess.SubprocessError):
        raise _Missing(f"{deno} did not start. {HOW_TO_GET_DENO}") from None
    return said.decode("utf-8", "replace").partition("\n")[0].strip()


def _browser() -> str:
    if not (path := find_browser()):
        raise _Missing(f"Submitted pages are checked in it. {NO_BROWSER}")
    if lack := missing_playwright():
        raise _Missing(lack)
    return str(path)


def _sandbox() -> str:
    if isinstance(found := find_backend(), str):
        raise _Missing(f"A player's shell commands run in it. {found}")
    return f"{found.name} ran a command"


_PROGRAMS: dict[str, Callable[[], str]] = {
    **{prefix: partial(_agent_cli, prefix) for prefix in CLIS},
    "local": _local_extra,
    "deno": _deno,
    "browser": _browser,
    "sandbox": _sandbox,
}
