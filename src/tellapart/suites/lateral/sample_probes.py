"""The sample puzzles' probes for a judge.

They have a file of their own. Inside the puzzles, they would change the keys of stored games.
"""

from functools import cache
from pathlib import Path

from pydantic import BaseModel

from tellapart.plugin import load_models
from tellapart.suites.lateral.cases import Probe, Puzzle

SAMPLES = Path(__file__).with_name("samples")
_PROBES = Path(__file__).with_name("sample_probes.yaml")


class _Entry(BaseModel):
    id: str
    probes: list[Probe]


@cache
def _probes() -> dict[str, list[Probe]]:
    return {entry.id: entry.probes for entry, _ in load_models(_PROBES, _Entry)}


@cache
def _samples() -> dict[str, Puzzle]:
    files = SAMPLES.glob("*.yaml")
    return {puzzle.id: puzzle for file in files for puzzle, _ in load_models(file, Puzzle)}


def sample_probes(puzzle: Puzzle) -> list[Probe]:
    """Empty for a puzzle that only shares a sample's id, since the labels would be wrong for it."""
    if puzzle.id not in _probes():
        return []
    sample = _samples()[puzzle.id]
    is_same = all(getattr(puzzle, f) == getattr(sample, f) for f in ("story", "solution", "facts"))
    return _probes()[puzzle.id] if is_same else []
