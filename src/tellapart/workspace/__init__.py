"""The user's folder: its settings, its cases and the suites that can play them."""

from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import suite_names, suite_type

__all__ = ["Workspace", "suite_names", "suite_type"]
