"""The user's folder: its settings, its cases and the suites that can play them."""

from tellapart.core.cases import CaseSet
from tellapart.workspace.cases import load_cases
from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import suite_names, suite_type

__all__ = ["CaseSet", "Workspace", "load_cases", "suite_names", "suite_type"]
