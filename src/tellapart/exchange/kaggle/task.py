"""The decisions suite as one Kaggle Benchmarks task file."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from string import Template

from tellapart.core.cases import Case
from tellapart.core.suite import Options
from tellapart.exchange.kaggle import SUITE, grading
from tellapart.exchange.kaggle.bundle import bundle

NAME = f"tellapart-{SUITE}"
_TEMPLATE = Path(__file__).with_name("task.py.txt")
# kaggle-benchmarks itself runs on it, so another version must not be put in its place.
_ALREADY_THERE = {"pydantic"}


def task_source(cases: Sequence[Case], options: Options) -> str:
    """All in ASCII, since Kaggle's client reads it in the system's encoding.

    Text stands in one-line literals, so none of it can pass for code, a cell's mark or a magic.
    """
    scoring = bundle(grading.__name__)
    pins = {name: version(name) for name in scoring.libraries if name not in _ALREADY_THERE}
    return Template(_TEMPLATE.read_text(encoding="ascii")).substitute(
        name=NAME,
        version=version("tellapart"),
        pins=ascii(pins),
        files="\n".join(_entry(name, text) for name, text in scoring.files.items()),
        options=ascii(options.model_dump(mode="json")),
        cases="\n".join(f"    {case.content()!a}," for case in cases),
    )


def _entry(name: str, text: str) -> str:
    lines = [f"        {line!a}" for line in text.splitlines(keepends=True) or [""]]
    return "\n".join([f"    {name!a}: (", *lines, "    ),"])
