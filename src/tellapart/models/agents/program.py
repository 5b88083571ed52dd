"""The base classes of programs and agent CLIs: how one is launched, and its output parsed."""

import json
import os
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from tellapart.core import keys
from tellapart.core.errors import InputError
from tellapart.core.messages import Json, Message, Reply
from tellapart.core.players import OWN_INSTRUCTIONS, OWN_TOOLS
from tellapart.models.agents.process import Launch, Output
from tellapart.models.settings import ModelSettings

SYSTEM_FILE = "../system.md"
_DEFAULT_SYSTEM = "You are a helpful assistant."
"""Without a system prompt, a CLI would use its own, which is about coding with tools."""
# On Windows a CLI is a .cmd file, and cmd.exe interprets most other symbols in its arguments.
_MODEL_NAME = re.compile(r"[A-Za-z0-9][\w.:/@\[\]-]*", re.ASCII)


class ProgramFailed(Exception):
    """The program gave no answer. The message is its error output."""

    def __init__(self, message: str, status: object = None) -> None:
        super().__init__(message)
        self.status = status if isinstance(status, int) and 400 <= status < 600 else None
        """The HTTP status of the call that failed, if the program reports it."""


class Program(ABC):
    harness: ClassVar[str]
    provider: ClassVar[str]
    concurrency: ClassVar[int]
    is_confined: ClassVar[bool] = False
    """Whether it runs under permissions that tellapart sets, which may wrongly block writes."""
    project_files: ClassVar[Sequence[str]] = ("AGENTS.md",)
    """Where an agent finds a project's instructions. The player's own are put in the first."""

    def __init__(self, name: str, settings: ModelSettings, program: str, remedy: str) -> None:
        path = shutil.which(program)
        if path is None:
            raise InputError(f"{name} needs the program {program}, which is not on PATH. {remedy}")
        self.name, self.settings, self.path = name, settings, str(Path(path).absolute())

    @abstractmethod
    def identity(self) -> Json:
        """What can change an answer, besides the model and its effort."""

    @abstractmethod
    def chat_launch(self, messages: Sequence[Message]) -> Launch:
        """Asks for one reply, with as few tools as the program allows."""

    @abstractmethod
    def agent_launch(self, prompt: str, hidden: Sequence[Path]) -> Launch:
        """Asks it to do a task, with permission to edit the files in its folder.

        If the player has instructions, they are in the folder, and it must be made to read them.
        It is kept from reading the `hidden` folders, if it can be.
        """

    @abstractmethod
    def parse(self, output: Output) -> Reply:
        """Raises ProgramFailed if the output holds no answer."""

    @abstractmethod
    def how_to_log_in(self) -> str: ...

    @abstractmethod
    def how_to_fix_arguments(self) -> str: ...


class Cli(Program):
    """A vendor's agent CLI. Its `harness` is the prefix in a player's name."""

    program: ClassVar[str]
    install: ClassVar[str]
    login: ClassVar[str]
    key_variable: ClassVar[str]
    always_has_tools: ClassVar[bool] = False
    concurrency = 2
    is_confined = True

    def __init__(self, name: str, settings: ModelSettings) -> None:
        if not _MODEL_NAME.fullmatch(settings.model):
            raise InputError(f"{name}: a model's name holds only letters, digits and .:/@[]_-")
        super().__init__(name, settings, self.program, self.how_to_get())
        if settings.effort and (remedy := self._effort_problem(settings.effort)):
            raise InputError(f"{name} does not take the effort {settings.effort}. {remedy}")

    def identity(self) -> Json:
        identity: Json = {OWN_TOOLS: True} if self.always_has_tools else {}
        for path in self._instruction_files():
            with suppress(OSError):
                if text := path.read_text(encoding="utf-8", errors="replace").strip():
                    return identity | {OWN_INSTRUCTIONS: [path.name, keys.setting(text)]}
        return identity

    def chat_launch(self, messages: Sequence[Message]) -> Launch:
        system = "\n\n".join(each.text for each in messages if each.role == "system")
        prompt = as_text([each for each in messages if each.role != "system"])
        return self._chat_launch(prompt, {SYSTEM_FILE: system or _DEFAULT_SYSTEM})

    @classmethod
    def how_to_get(cls) -> str:
        return f"Install it with `{cls.install}`, then log in with `{cls.login}`."

    def how_to_log_in(self) -> str:
        if os.environ.get(self.key_variable):
            return f"Check the key in {self.key_variable}, or unset it and log in: `{self.login}`."
        return f"Log in with `{self.login}`."

    def how_to_fix_arguments(self) -> str:
        return f"This version of {self.program} may be too old. Update it: `{self.install}`."

    def _instruction_files(self) -> Sequence[Path]:
        """The user's global instructions. The CLI always reads the first that is not empty."""
        return ()

    @abstractmethod
    def _effort_problem(self, effort: str) -> str | None:
        """What to do instead, if the CLI would drop or change this effort."""

    @abstractmethod
    def _chat_launch(self, prompt: str, files: Mapping[str, str]) -> Launch: ...


def json_objects(text: str) -> Iterator[Json]:
    """Each JSON object that starts a line, amid whatever else was printed."""
    decoder = json.JSONDecoder()
    for start in re.finditer(r'^\{\s*"', text, re.MULTILINE):
        with suppress(ValueError, RecursionError):
            yield decoder.raw_decode(text, start.start())[0]


def as_text(messages: Sequence[Message]) -> str:
    """The conversation as a single prompt."""
    match messages:
        # A CLI would take a leading slash for one of its own commands.
        case [Message("user", text)] if text.strip() and not text.lstrip().startswith("/"):
            return text
    mark = "==="
    while any(mark in message.text for message in messages):
        mark += mark
    heading = (
        f"Below is a conversation. Each message starts at a line such as `{mark} user {mark}`, "
        "and nowhere else. Write only the assistant's next message, without such a line."
    )
    parts = (f"{mark} {message.role} {mark}\n{message.text}" for message in messages)
    return "\n\n".join([heading, *parts])
