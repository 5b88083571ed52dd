"""How a suite is played by an agent: a program that works in a folder with its own tools."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic

from tellapart.core.cases import CaseT


@dataclass(frozen=True)
class AgentTask(Generic[CaseT]):
    """Each `ask` gives the agent a new folder, and tells it to do the TASK.md there.

    The suite gets back the JSON object `{"files": {name: text}, "message": text}`.
    """

    collect: Callable[[CaseT, Path], Mapping[str, str]]
    """The files to grade, when the agent is done. Raises InputError if there is too much."""
    files: Mapping[str, str] = field(default_factory=dict)
    """What the folder holds in every case, by name."""
    prepare: Callable[[CaseT, Path], None] | None = None
    """Writes one case's own files into the folder, from the case's `played_part` alone."""
