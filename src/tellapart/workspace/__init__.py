"""The user's folder: its settings and cases, and the registry of suites."""

from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import suite_names, suite_type

__all__ = ["Workspace", "suite_names", "suite_type"]
