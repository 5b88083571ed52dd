"""A shell with no network, and no access to this machine's files or environment.

Nothing is mounted from outside. Each command gets a new sandbox; its files go in as an archive and
come back as one, which is only ever read in memory. So no process outlives its command, and a
stored `Disk` is enough to resume later.
"""

from tellapart.sandbox.shell.backends import Backend, find_backend
from tellapart.sandbox.shell.command import HOME, Outcome, run_command
from tellapart.sandbox.shell.disk import Disk, Entry

__all__ = ["HOME", "Backend", "Disk", "Entry", "Outcome", "find_backend", "run_command"]
