"""The command line: each command parses its arguments, calls one action, and prints.

A command imports its action when it runs, so that it does not load what only others need.
"""

import errno
import sys

from tellapart.cli.app import app
from tellapart.cli.signals import exit_interrupted, treat_as_ctrl_c
from tellapart.cli.streams import guarded_streams
from tellapart.cli.terminal import tell
from tellapart.core.errors import BAD_INPUT, INCOMPLETE, InputError, StorageError, Unmeasured

_TYPERS_STATUS_FOR_CTRL_C = 130


def main() -> None:
    treat_as_ctrl_c()
    with guarded_streams():
        try:
            _run_command()
        except KeyboardInterrupt:
            exit_interrupted()
        except InputError as error:
            _stop(str(error), BAD_INPUT)
        except Unmeasured as error:
            tell(f"{error} The same command resumes.")
            sys.exit(INCOMPLETE)
        except StorageError as error:
            _stop(str(error), INCOMPLETE)
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            if error.errno in (errno.ENOSPC, errno.EFBIG):
                _stop(f"{cause}. Make room on the disk; the same command then resumes.", INCOMPLETE)
            remedy = "Check the path and its permissions, and close any program that has it open."
            _stop(f"{cause}. {remedy}", BAD_INPUT)


def _run_command() -> None:
    try:
        # On Windows, typer would put a variable's value, perhaps a key, wherever it is named.
        app(prog_name="tellapart", windows_expand_args=False)
    except SystemExit as stop:
        if stop.code == _TYPERS_STATUS_FOR_CTRL_C:
            raise KeyboardInterrupt from None
        raise
    finally:
        # Left until exit, a full disk would end in Python's own complaint.
        sys.stdout.flush()


def _stop(message: str, status: int) -> None:
    tell(f"Error: {message}", "red")
    sys.exit(status)
