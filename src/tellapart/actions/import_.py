"""import: offers each path to the suites' importers."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tellapart.core.command_line import CommandContext
from tellapart.core.errors import InputError
from tellapart.core.text import count
from tellapart.files.text import with_home
from tellapart.workspace.registry import command_lines


def import_paths(context: CommandContext, paths: Sequence[str], out: Path | None) -> None:
    """The first of several paths may be a suite's name, which changes nothing."""
    by_suite = {name: each.importers for name, each in command_lines().items()}
    importers = [importer for own in by_suite.values() for importer in own]
    if len(paths) > 1 and by_suite.get(paths[0]):
        paths = paths[1:]
    found: list[list[Any]] = [[] for _ in importers]
    skipped: list[InputError] = []
    for path in (with_home(Path(each)) for each in paths):
        is_known = False
        for importer, own in zip(importers, found, strict=True):
            # A file has one format, and a folder may hold several.
            for item in importer.read(path) if path.is_dir() or not is_known else ():
                (skipped if isinstance(item, InputError) else own).append(item)
                is_known = True
        if not is_known:
            raise InputError(
                f"{path} holds nothing that import knows. It reads "
                f"{', '.join(each.about for each in importers)}. "
                "Your own case files need no import: give them to --cases."
            )
    in_use = [(importer, own) for importer, own in zip(importers, found, strict=True) if own]
    if out and not any(importer.takes_out for importer, _ in in_use):
        raise InputError("--out is for cases, and results go into the workspace. Leave it out.")
    if not in_use:
        raise skipped[0]
    if skipped:
        context.output.tell(f"Passed over {count(len(skipped), 'file')}. {skipped[0]}", "yellow")
    # Cases go first: that step may still be refused, and results may belong to them.
    for importer, own in sorted(in_use, key=lambda each: not each[0].takes_out):
        importer.add(context, own, out and with_home(out).resolve())
