"""A shell with no network, which works in a real folder and sees only the mounts that it is given.

It suits a code base and a toolchain too large for `sandbox.shell`. Each command gets a new sandbox,
so no process outlives it. What a command leaves in the folder is not to be trusted: follow no link
there, and run nothing from it.
"""

from tellapart.sandbox.folder.command import CORES, Ran, run_in_folder
from tellapart.sandbox.folder.engines import Engine, find_engine, missing_engine
from tellapart.sandbox.folder.layout import Layout, Mount

__all__ = [
    "CORES",
    "Engine",
    "Layout",
    "Mount",
    "Ran",
    "find_engine",
    "missing_engine",
    "run_in_folder",
]
