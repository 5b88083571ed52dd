"""How an importer adds a file of cases. `CommandContext.write_file` refuses the cases folder."""

import itertools
from pathlib import Path


def free_name(folder: Path, name: str) -> Path:
    paths = (folder / (f"{name}-{n}.yaml" if n > 1 else f"{name}.yaml") for n in itertools.count(1))
    return next(path for path in paths if not path.exists())


def write_atomically(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")  # The dot keeps it from being read as cases.
    try:
        draft.write_bytes(text.encode())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
