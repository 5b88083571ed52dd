"""Writes the cases that are new, replaces nothing, and says what was left behind."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tellapart.plugin import Case, CommandContext, InputError, Json, count, fingerprint, listed
from tellapart.suites.new_case_files import free_name, write_atomically
from tellapart.suites.prompts.promptfoo import yaml_dialect
from tellapart.suites.prompts.promptfoo.conversion import Conversion, as_case, too_long

_SUITE = "prompts"
_DIFFERENCES = {
    "contains": "contains ignores letter case",
    "excludes": "excludes ignores letter case",
    "equals": "equals takes the reply's final answer, whatever its case",
    "matches": "matches is a Python regular expression",
    "schema": "schema takes the reply's final JSON, and allows text around it",
    "rubric": "rubric is asked of your --judge",
}


def add(context: CommandContext, found: Sequence[Conversion], out: Path | None) -> None:
    if out and out.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"{out} would hold YAML. End its name with .yaml.")
    present = _present(context, out)
    ids, contents = {case.id for case in present}, set(map(_content, present))
    new: list[Json] = []
    for each in found:
        own, different = [], []
        for fields in each.cases:
            if (content := _content(as_case(fields))) in contents:
                continue
            if fields["id"] in ids:
                different.append(fields["id"])
            else:
                own.append(fields)
                ids.add(fields["id"])
                contents.add(content)
        _describe(context, each, len(each.cases) - len(own) - len(different), different)
        new += own
    if not any(each.cases for each in found):
        raise InputError("No test could be imported. Give one a prompt and an assertion that can.")
    if new:
        path = out or free_name(context.cases_folder(_SUITE), "promptfoo")
        _write(path, new, Counter(case.twin for case in present))
        context.output.say(f"Wrote {count(len(new), 'case')} to {path}")
        kinds = {kind for case in new for check in case["checks"] for kind in check}
        differences = "; ".join(words for kind, words in _DIFFERENCES.items() if kind in kinds)
        context.output.say(f"Unlike in promptfoo, {differences}.")
        context.output.say("Providers and their settings are not imported: name models with -m.")


def _present(context: CommandContext, out: Path | None) -> Sequence[Case]:
    if out is None or out.is_relative_to(context.cases_folder(_SUITE).resolve()):
        own = context.cases(_SUITE)
        return [] if own.public else own.cases
    try:
        return context.cases(_SUITE, str(out)).cases if out.exists() else []
    except InputError:
        raise _never_replaced(out) from None


def _content(case: Case) -> str:
    """What is asked and checked, so that a renamed or retagged case is not imported again."""
    content = case.content()
    return fingerprint([content.get(name) for name in ("prompt", "messages", "system", "checks")])


def _describe(context: CommandContext, each: Conversion, same: int, different: list[str]) -> None:
    say = context.output.say
    say(
        f"{each.config}: {count(each.tests, 'test')} gave {count(len(each.cases), 'case')}, with "
        f"{each.carried:,} of {count(each.carried + each.lost, 'assertion')}."
    )
    for line in each.omissions.lines(each.tests):
        say(f"  {line}", "yellow")
    if same:
        say(f"{count(same, 'case')} already imported.")
    if different:
        say(f"Kept your version of {listed(different)}. Delete yours to import the config's.")


def _never_replaced(path: Path) -> InputError:
    return InputError(f"{path} exists, and is never replaced. Name a new file.")


def _write(path: Path, cases: list[Json], twins: Counter[str | None]) -> None:
    if path.exists():
        raise _never_replaced(path)
    twins.update(case["twin"] for case in cases)
    text = "\n".join(
        yaml_dialect.dump([{k: v for k, v in case.items() if k != "twin" or twins[v] > 1}])
        for case in cases
    )
    if len(text) > yaml_dialect.MAX_CHARACTERS:
        raise too_long(path)
    write_atomically(path, text)
