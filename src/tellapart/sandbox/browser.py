"""Finds the user's own Chrome, Edge or Chromium, so that none has to be downloaded."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tellapart.core.errors import InputError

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
