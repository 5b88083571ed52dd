"""How an action speaks to the user while it works. cli/terminal.py implements it."""

from contextlib import AbstractContextManager
from typing import Protocol, TextIO

from tellapart.core.command_line import Output
from tellapart.runner.dispatcher import CallDispatcher
from tellapart.runner.run import ProgressListener


class Feedback(Output, Protocol):
    def progress(
        self, dispatcher: CallDispatcher | None = None
    ) -> AbstractContextManager[ProgressListener]:
        """Shows progress while it lasts and then, given a dispatcher, the bill."""

    def utf8_stdout(self) -> TextIO:
        """For output that is a file's content, whatever the console's own encoding."""
