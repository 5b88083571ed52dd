"""Finds Deno and Playwright, either of which a machine may lack."""

import importlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

_OLDEST_DENO = (2, 9)  # As in pyproject.toml.
_QUERY_TIMEOUT = 30
_PRINT_VERSION_AND_PATH = "console.log(JSON.stringify([Deno.version.deno, Deno.execPath()]))"
_INSTALL = "winget install DenoLand.Deno" if sys.platform == "win32" else "pip install --force deno"
HOW_TO_GET_DENO = (
    f"Put Deno {_OLDEST_DENO[0]}.{_OLDEST_DENO[1]} or newer on PATH, for example with: {_INSTALL}"
)


def find_deno() -> str | None:
    """The one that was installed with tellapart, else one on PATH that is new enough."""
    with suppress(ImportError, FileNotFoundError):
        import deno

        return str(deno.find_deno_bin())
    found = shutil.which("deno")
    return _real_executable(found) if found else None


def missing_deno() -> str | None:
    """Why there is no Deno and how to get it, or None if there is one."""
    if find_deno():
        return None
    found = shutil.which("deno")
    cause = f"{found} is too old or does not start" if found else "none was found"
    return f"Submitted JavaScript runs in Deno, and {cause}. {HOW_TO_GET_DENO}"


def missing_playwright() -> str | None:
    try:
        importlib.import_module("playwright.async_api")
    except ImportError as error:
        return (
            f"Pages are checked with Playwright, which cannot be imported ({error}). "
            "Run: pip install --force playwright"
        )
    return None


@cache
def _real_executable(command: str) -> str | None:
    """A package manager may put a launcher on PATH, and limits must apply to Deno itself."""
    with (
        tempfile.TemporaryDirectory(prefix="tellapart-", ignore_cleanup_errors=True) as scratch,
        suppress(OSError, subprocess.SubprocessError, ValueError, TypeError),
    ):
        # On stdin, since a launcher on Windows passes its arguments through cmd.exe.
        output = subprocess.check_output(
            [Path(command).absolute(), "run", "--no-config", "--allow-read", "-"],
            input=_PRINT_VERSION_AND_PATH.encode(),
            stderr=subprocess.DEVNULL,
            cwd=scratch,
            env=os.environ | {"DENO_DIR": scratch, "DENO_NO_UPDATE_CHECK": "1"},
            timeout=_QUERY_TIMEOUT,
        )
        version, program = json.loads(output)
        if tuple(map(int, version.split(".")[:2])) >= _OLDEST_DENO:
            return str(program)
    return None
