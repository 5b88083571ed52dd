"""Runs in the sandbox as Python's usercustomize, to notice code that exits while it is imported.

A marker file exists for as long as the import lasts, so even os._exit leaves it behind.
"""

import os
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

_exec_module = SourceFileLoader.exec_module


def _guarded(self: SourceFileLoader, module: ModuleType) -> None:
    if os.path.realpath(self.path) != os.environ.get("REPLY_FILE"):
        return _exec_module(self, module)
    marker = Path(f"/run/importing/{os.getpid()}")
    marker.touch()
    try:
        _exec_module(self, module)
    except Exception:  # Not SystemExit.
        marker.unlink(missing_ok=True)
        raise
    return marker.unlink(missing_ok=True)


if __name__ == "usercustomize":
    SourceFileLoader.exec_module = _guarded  # type: ignore[method-assign]
