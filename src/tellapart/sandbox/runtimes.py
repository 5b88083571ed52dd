"""Finds Deno, Playwright and the user's own Chrome, Edge or Chromium. None is downloaded."""

import importlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from tellapart.core.errors import InputError

_OLDEST_DENO = (2, 9)  # As in pyproject.toml.
_QUERY_TIMEOUT = 30
_PRINT_VERSION_AND_PATH = "console.log(JSON.stringify([Deno.version.deno, Deno.execPath()]))"
_INSTALL = "winget install DenoLand.Deno" if sys.platform == "win32" else "pip install --force deno"
HOW_TO_GET_DENO = (
    f"Put Deno {_OLDEST_DENO[0]}.{_OLDEST_DENO[1]} or newer on PATH, for example with: {_INSTALL}"
)
NO_BROWSER = (
    "No browser was found. Install Chrome, Edge or Chromium, or set TELLAPART_BROWSER to its path."
)
_COMMANDS = (
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
    "chromium",
    "chromium-browser",
)
_MACOS_APPS = ("Google Chrome", "Microsoft Edge", "Chromium")
_WINDOWS_ROOTS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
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


def find_browser() -> Path | None:
    if chosen := os.environ.get("TELLAPART_BROWSER"):
        if found := shutil.which(Path(chosen).expanduser().as_posix()):
            return Path(found)
        raise InputError(
            f"TELLAPART_BROWSER is {chosen}, which is not a program. "
            "Set it to the path of Chrome, Edge or Chromium, or unset it."
        )
    for command in _COMMANDS:
        if found := shutil.which(command):
            return Path(found)
    return next((place for place in _usual_places() if place.is_file()), None)


def _usual_places() -> Iterator[Path]:
    for root in filter(None, map(os.environ.get, _WINDOWS_ROOTS)):
        yield from (Path(root, program) for program in _WINDOWS_PROGRAMS)
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        yield from (folder / f"{app}.app/Contents/MacOS/{app}" for app in _MACOS_APPS)


def launch_options(browser: Path) -> dict[str, Any]:
    """For Playwright's `chromium.launch`. Keeps Chromium's sandbox on, unless run as root."""
    is_root = sys.platform != "win32" and os.geteuid() == 0
    return {"executable_path": browser, "chromium_sandbox": not is_root}
