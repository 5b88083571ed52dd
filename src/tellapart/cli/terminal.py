"""Printing: results on stdout, all else on stderr. This module is the actions' Feedback."""

import json
import sys
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.console import Console

    from tellapart.runner.dispatcher import CallDispatcher
    from tellapart.runner.run import ProgressListener

_WIDTH_OF_A_FILE = 160


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    is_terminal = (sys.stderr if stderr else sys.stdout).isatty()
    return Console(stderr=stderr, width=None if is_terminal else _WIDTH_OF_A_FILE, highlight=False)


def say(text: str, style: str = "", *, stderr: bool = False) -> None:
    from tellapart.report import terminal

    terminal.say(console(stderr=stderr), text, style)


def tell(text: str, style: str = "") -> None:
    say(text, style, stderr=True)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def progress(
    dispatcher: "CallDispatcher | None" = None,
) -> "AbstractContextManager[ProgressListener]":
    from tellapart.cli.progress import showing_progress

    return showing_progress(dispatcher)


def utf8_stdout() -> TextIO:
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    return sys.stdout
