"""Exports the decisions suite as a single-file Kaggle Benchmarks task."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from string import Template

from tellapart.plugin import Case, CommandContext, Exporter, InputError, Options, count
from tellapart.suites.decisions.kaggle import SUITE, grading
from tellapart.suites.decisions.kaggle.bundle import bundle

NAME = f"tellapart-{SUITE}"
_TEMPLATE = Path(__file__).with_name("task.py.txt")
# Not pinned: kaggle-benchmarks depends on it, and its version must not be replaced.
_PREINSTALLED = {"pydantic"}


def _export(context: CommandContext, cases: str | None, out: Path | None) -> None:
    out = out or Path(f"{NAME}.py")
    if out.suffix != ".py":
        raise InputError(f"Kaggle takes a task as one Python file, not {out}. End it with .py.")
    case_set, tell = context.cases(SUITE, cases), context.output.tell
    context.write_file(out, task_source(case_set.cases, context.options(SUITE)))
    tell(f"Wrote {out}, with {count(len(case_set.cases), 'case')} from {case_set.source}.")
    tell(
        "Pushing it shares these cases and their answers with Kaggle, and running it sends the "
        "cases to each model's provider. Publishing it shows them to everyone.",
        "yellow",
    )
    tell(f'To push it: kaggle benchmarks tasks push {NAME} -f "{out}"')


EXPORTER = Exporter(f"a task for Kaggle Benchmarks, by default in {NAME}.py", _export)


def task_source(cases: Sequence[Case], options: Options) -> str:
    """The task's source, all in ASCII, since Kaggle's client reads it in the system's encoding.

    Text goes in one-line literals, so none of it can be taken for code, a cell marker or a notebook
    magic.
    """
    scoring = bundle(grading.__name__)
    pins = {name: version(name) for name in scoring.libraries if name not in _PREINSTALLED}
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
