"""init: adds an example and a JSON Schema for each suite."""

import json
import logging
from collections.abc import Iterator

from tellapart.workspace.folder import Workspace
from tellapart.workspace.registry import BrokenSuite, suite_names, suite_type

_IGNORED = "# Private: keep these out of anything that you publish.\nresults.db*\nseed\n.locks/\n"


def case_schema(suite: str) -> str:
    """The JSON Schema of a file of this suite's cases."""
    case = suite_type(suite).case_type.model_json_schema()
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"tellapart {suite} cases",
        "$defs": case.pop("$defs", {}),
        "type": "array",
        "items": case,
    }
    return json.dumps(schema, indent=2) + "\n"


def scaffold(workspace: Workspace) -> None:
    """Never overwrites the user's files. Schemas are ours, and are brought up to date."""
    workspace.add_file(".gitignore", _IGNORED)
    workspace.seed()
    workspace.database().close()
    for name in suite_names():
        try:
            example = suite_type(name).example
        except BrokenSuite as fault:
            logging.getLogger(__name__).warning("%s", fault)
            continue
        if example:
            workspace.add_file(f"cases/{name}/example.yaml", "".join(_commented(name, example)))
            schema = workspace.root / "schemas" / f"{name}.json"
            schema.parent.mkdir(exist_ok=True)
            schema.write_text(case_schema(name), encoding="utf-8")


def _commented(suite: str, example: str) -> Iterator[str]:
    yield f"# yaml-language-server: $schema=../../schemas/{suite}.json\n"
    yield "## Your cases go in this folder. To start from these, remove each line's first '# '.\n\n"
    for line in example.splitlines():
        yield f"# {line}\n" if line else "\n"
