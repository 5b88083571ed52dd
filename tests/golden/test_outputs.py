"""What the commands print of the format 1 workspace, to the letter."""

import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).parents[1] / "store/formats/1/workspace"


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("report.json", "report --json"),
        ("report-all.json", "report --json --all"),
        ("report.md", "report --markdown -"),
        ("export.jsonl", "export --all --format jsonl"),
        ("export.csv", "export --all --format csv"),
    ],
)
def test_output(user, golden, name, command):
    shutil.copytree(STORED, user.workspace)
    outcome = user(*command.split())
    assert outcome.status == 0
    golden(name, outcome.out)
