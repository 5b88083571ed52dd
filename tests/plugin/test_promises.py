"""docs/new-suite.md, the examples and the code agree on what is promised."""

import ast
import re
from pathlib import Path

import pytest

from tellapart import plugin

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/new-suite.md").read_text(encoding="utf-8")
PROMISED = PAGE.partition("## What is promised")[2].partition("\n## ")[0]
MEMBERS = set(re.findall(r"(?m)^\| `(?:async )?Suite\.(\w+)", PROMISED))


def test_the_page_lists_every_promised_name():
    assert sorted(set(re.findall(r"`plugin\.(\w+)", PROMISED))) == plugin.__all__


def test_the_code_marks_the_members_that_the_page_lists():
    source = (ROOT / "src/tellapart/core/suite.py").read_text(encoding="utf-8")
    marked = source.partition("# Promised")[2].partition("# Provisional")[0]
    assert set(re.findall(r"(?m)^    (?:async )?(?:def )?(\w+)[:(]", marked)) == MEMBERS


def test_the_page_shows_the_example_whole():
    for name in ("tellapart_summaries.py", "pyproject.toml"):
        assert (ROOT / "examples/summaries" / name).read_text(encoding="utf-8") in PAGE


def test_the_first_released_names_are_aliases():
    assert (plugin.Card, plugin.Table) == (plugin.ScoreSpec, plugin.TrialContext)


@pytest.mark.parametrize("example", ["quiz", "summaries"])
def test_an_example_uses_only_promised_names(example):
    source = (ROOT / f"examples/{example}/tellapart_{example}.py").read_text(encoding="utf-8")
    assert re.findall(r"(?m)^.*import.*$", source)[-1:] == ["from tellapart import plugin"]
    assert source.count("tellapart") == 2  # There, and in the docstring.
    assert set(re.findall(r"plugin\.(\w+)", source)) <= set(plugin.__all__)
    assert set(re.findall(r"(?:context|table)\.(\w+)", source)) <= {"player", "roles", "rng"}
    nodes = list(ast.walk(ast.parse(source)))
    for keyword in (node.arg for node in nodes if isinstance(node, ast.keyword)):
        assert re.search(rf"[(, ]{keyword}[=,)]", PROMISED) or keyword in ("padding", "min_length")
    [suite] = [n for n in nodes if isinstance(n, ast.ClassDef) and "Suite" in ast.dump(n.bases[0])]
    defined = {getattr(node, "name", None) or node.targets[0].id for node in suite.body}
    assert defined <= {*MEMBERS, "card"}
