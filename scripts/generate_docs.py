"""Writes docs/commands.md and schemas/ from the code: python scripts/generate_docs.py"""

from pathlib import Path

from typer.core import TyperGroup
from typer.main import get_command

from tellapart.actions.init import case_schema
from tellapart.cli.app import app
from tellapart.workspace.registry import suite_names, suite_type

ROOT = Path(__file__).resolve().parents[1]
WIDTH = 96
OPENING = """\
# Commands

This page is the `--help` of every command. `python scripts/generate_docs.py` writes it.

Results go to stdout. Progress and errors go to stderr.

| Exit status | Meaning |
|---|---|
| 0 | Done |
| 1 | A check failed |
| 2 | Bad usage or input |
| 3 | Incomplete: the same command resumes |
"""


def command_reference() -> str:
    group = get_command(app)
    assert isinstance(group, TyperGroup)
    top = group.context_class(
        group, info_name="tellapart", terminal_width=WIDTH, **group.context_settings
    )
    contexts = [top]
    for name in group.list_commands(top):
        command = group.commands[name]
        contexts.append(command.context_class(command, info_name=name, parent=top))
    sections = (f"## {each.command_path}\n\n```text\n{each.get_help()}\n```\n" for each in contexts)
    return "\n".join([OPENING, *sections])


def generated_files() -> dict[Path, str]:
    schemas = {
        ROOT / "schemas" / f"{name}.json": case_schema(name)
        for name in suite_names()
        if suite_type(name).example
    }
    return {ROOT / "docs" / "commands.md": command_reference(), **schemas}


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
