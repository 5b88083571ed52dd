"""What import-linter cannot see: words, and the paths that the docs give."""

import re
from pathlib import Path

from tellapart.workspace.registry import suite_names

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src/tellapart"


def test_no_file_outside_suites_names_a_suite():
    # These are everyday words too, so they count only where they are used as names.
    words = "(?:blocks|prompts|fixes)"
    plain = "|".join(name for name in suite_names() if not re.fullmatch(words, name))
    name = re.compile(rf"(?i)\b(?:{plain})\b|[\"'`/]{words}\b|(?:run|suite) ?{words}|{words} suite")
    named = [
        f"{path.relative_to(SOURCE)}: {found[0]}"
        for path in SOURCE.rglob("*")
        if path.is_file() and not {"suites", "__pycache__"} & {*path.relative_to(SOURCE).parts}
        if (found := name.search(path.read_text(encoding="utf-8")))
    ]
    assert named == []


def test_every_file_in_the_tour_exists():
    tour = (ROOT / "docs/code-tour.md").read_text(encoding="utf-8")
    paths = re.findall(r"`([\w/]+(?:\.py|/))`", tour)
    assert len(paths) > 20
    assert [
        path for path in paths if not ((SOURCE / path).exists() or (ROOT / path).exists())
    ] == []
