"""Any program that reads a prompt on stdin and prints its answer."""

import os
from collections.abc import Sequence
from pathlib import Path

from tellapart.core import keys
from tellapart.core.errors import InputError
from tellapart.core.messages import Json, Message, Reply
from tellapart.core.players import OWN_TOOLS
from tellapart.models.agents.process import Launch, Output
from tellapart.models.agents.program import Program, ProgramFailed, as_text
from tellapart.models.settings import ModelSettings

_HOW_TO_NAME_IT = (
    "In tellapart.toml, give its full path, and each argument apart: "
    'command = ["python", "/path/to/bot.py"].'
)


class Command(Program):
    harness = "command"
    provider = "a program of your own"
    concurrency = 1

    def __init__(self, name: str, settings: ModelSettings) -> None:
        if settings.effort:
            raise InputError(f"{name}: a command takes no effort. Put it in the command.")
        # Unlike Path.expanduser, this leaves arguments that are not paths unchanged.
        program, *self._arguments = map(os.path.expanduser, settings.command or ())
        super().__init__(name, settings, program, _HOW_TO_NAME_IT)

    def identity(self) -> Json:
        # A fingerprint, since the command may hold a key or the user's name.
        return {"command": keys.setting(self.settings.command), OWN_TOOLS: True}

    def chat_launch(self, messages: Sequence[Message]) -> Launch:
        return self._launch(as_text(messages))

    def agent_launch(self, prompt: str, hidden: Sequence[Path]) -> Launch:
        if self.settings.instructions:  # Not every program looks for the file by itself.
            prompt += f" Follow the instructions in {self.project_files[0]}."
        return self._launch(prompt)

    def _launch(self, prompt: str) -> Launch:
        # On Windows, Python would read stdin as cp932 or cp949.
        environment = {"PYTHONIOENCODING": "utf-8"}
        return Launch([self.path, *self._arguments], prompt, environment=environment)

    def parse(self, output: Output) -> Reply:
        if output.status:
            raise ProgramFailed(output.stderr or output.stdout)
        return Reply(output.stdout.strip())

    def how_to_log_in(self) -> str:
        return "Check the program's login or key."

    def how_to_fix_arguments(self) -> str:
        return "Check its command. It runs in an empty folder, so give each file's full path."
