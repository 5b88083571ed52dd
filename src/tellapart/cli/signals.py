"""SIGTERM and SIGHUP end a command as Ctrl-C does, so that no agent CLI is left spending."""

import atexit
import logging
import math
import signal
import sys
import time
from types import FrameType
from typing import NoReturn

from tellapart.cli.terminal import tell
from tellapart.core.errors import INCOMPLETE

_SECONDS_TO_CLEAN_UP = 10


def treat_as_ctrl_c() -> None:
    if sys.platform != "win32" and signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        # A script's background job ignores SIGINT, and then asyncio sets no handler for it.
        # Blocked, it has no effect either, and the handler is there for the other signals.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        signal.signal(signal.SIGINT, signal.default_int_handler)
    logging.getLogger("asyncio").addFilter(_is_not_about_a_late_child)
    last = -math.inf

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal last
        # A closing terminal and `timeout` each signal twice. The second would end the clean-up.
        if time.monotonic() - last < _SECONDS_TO_CLEAN_UP:
            return
        last = time.monotonic()
        # asyncio's handler cancels the work in order. Raising would break in at any line.
        handler = signal.getsignal(signal.SIGINT)
        (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        # One that is ignored, as under nohup, stays so.
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, interrupt)
            # Python drops its handlers as it exits, and a late second signal would then kill it.
            atexit.register(signal.signal, number, signal.SIG_IGN)


def _is_not_about_a_late_child(record: logging.LogRecord) -> bool:
    """asyncio complains when a killed child's end reaches it late, or twice."""
    return not any(words in str(record.msg) for words in ("that handles pid", "Unknown child"))


def exit_interrupted() -> NoReturn:
    # asyncio would report the pipes of a killed child while Python exits, with a traceback.
    sys.unraisablehook = lambda _: None
    tell("Interrupted. The same command resumes.")
    sys.exit(INCOMPLETE)
