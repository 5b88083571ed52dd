"""Reads a config's tests, with their defaults, scenarios and variables."""

import itertools
import math
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tellapart.plugin import InputError, Json, as_list, field_name, quoted
from tellapart.suites.prompts.promptfoo.omissions import NotCarried, Omissions
from tellapart.suites.prompts.promptfoo.sources import FILE, Sources, expect, is_reference
from tellapart.suites.prompts.promptfoo.table_rows import read_rows
from tellapart.suites.prompts.promptfoo.templates import Templates, as_json

MAX_CASES = 20_000
_MERGED = ("vars", "options", "metadata")
_OPEN_TAG = re.compile(r"\{%[^%]*$|\{\{[^}]*$|\{#[^#]*$", re.MULTILINE)


@dataclass(frozen=True)
class Test:
    place: str
    fields: Json
    is_row: bool = False

    @property
    def name(self) -> str:
        description = self.fields.get("description")
        return f"{self.place} {quoted(description)}" if description else self.place

    def over(self, base: "Test") -> "Test":
        """With what it inherits."""
        own, inherited = self.fields, dict(base.fields)
        if self.is_row:
            variables = inherited["vars"].items()
            inherited["vars"] = {k: v for k, v in variables if field_name(k) not in own["vars"]}
        fields = inherited | own | {name: inherited[name] | own[name] for name in _MERGED}
        is_alone = base.place == "defaultTest" and own["options"].get("disableDefaultAsserts")
        fields["assert"] = ([] if is_alone else inherited["assert"]) + own["assert"]
        return Test(self.place, fields, self.is_row or base.is_row)


@dataclass
class TestReader:
    sources: Sources
    omissions: Omissions
    columns: Collection[str]
    """The variables of the prompts, by which a table's header is found."""

    def read(self, config: Json) -> list[Test]:
        path = self.sources.config
        defaults = list(self._tests(config.get("defaultTest") or {}, path, "defaultTest"))
        if len(defaults) != 1:
            raise InputError(
                f"{path}: defaultTest must be one test. Write it as names with values."
            )
        listed = config.get("tests") or ([] if config.get("scenarios") else [{}])
        tests = itertools.chain(self._tests(listed, path, "test"), self._scenarios(config))
        default = Test("defaultTest", defaults[0].fields)
        found = [test.over(default) for test in itertools.islice(tests, MAX_CASES + 1)]
        refuse_too_many(len(found), path)
        return found

    def _scenarios(self, config: Json) -> Iterator[Test]:
        path, scenarios = self.sources.config, []
        for entry in as_list(config.get("scenarios") or []):
            if isinstance(entry, str):
                scenarios += [
                    each for file in self.sources.paths(entry) for each in as_list(self._data(file))
                ]
            else:
                scenarios.append(entry)
        for number, entry in enumerate(self.sources.dereferenced(scenarios, path), 1):
            place = f"scenario {number}"
            scenario = expect(entry, dict, f"{path}, {place}")
            rows = list(self._tests(scenario.get("config") or {}, path, f"{place} config"))
            tests = list(self._tests(scenario.get("tests") or {}, path, "test"))
            refuse_too_many(len(rows) * len(tests), path)
            for row, test in itertools.product(rows, tests):
                yield Test(f"{row.place} {test.place}", test.fields, test.is_row).over(row)

    def _data(self, path: Path) -> Any:
        return self.sources.dereferenced(self.sources.data(path), path)

    def _tests(self, given: Any, path: Path, noun: str) -> Iterator[Test]:
        for number, entry in enumerate(as_list(self.sources.dereferenced(given, path)), 1):
            if isinstance(entry, dict) and isinstance(entry.get("path"), str):
                entry = entry["path"]
            try:
                if isinstance(entry, str):
                    for file in self.sources.paths(entry):
                        if not (
                            found := list(itertools.islice(self._in_file(file), MAX_CASES + 1))
                        ):
                            self.omissions.add(f"{file.name} holds no tests")
                        yield from found
                elif entry is not None:
                    yield self._test(entry, path, f"{noun} {number}")
            except NotCarried as reason:
                if noun == "defaultTest":
                    raise
                self.omissions.add(f"left out, since {reason}", f"{noun} {number}")

    def _in_file(self, path: Path) -> Iterator[Test]:
        if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
            for fields, place in read_rows(path, self.columns):
                yield self._test(fields, path, f"{path.name} {place}", is_row=True)
        else:
            yield from self._tests(self.sources.data(path) or [], path, f"{path.name} test")

    def _test(self, entry: Any, path: Path, place: str, is_row: bool = False) -> Test:
        at = f"{path}, {place.removeprefix(path.name).strip()}"
        fields = {k: v for k, v in expect(entry, dict, at).items() if v is not None}
        if isinstance(fields.get("vars"), str | list):
            names, fields["vars"] = as_list(fields["vars"]), {}
            for name in names:
                if not isinstance(name, str):
                    raise InputError(f"{at}: vars must be names with values. Remove each '- '.")
                for file in self.sources.paths(name, None if FILE in name else path.parent):
                    fields["vars"] |= expect(self.sources.data(file), dict, str(file))
        for name in _MERGED:
            fields[name] = expect(fields.get(name), dict, f"{at}: {name}")
        fields["assert"] = self._assertions(fields.get("assert"), f"{at}: assert")
        for name in ("asserts", "assertions"):
            if name in fields:
                raise InputError(f"{at}: promptfoo ignores {name}. Rename it to assert.")
        if "assert" in fields["vars"] and not is_row:
            raise InputError(f"{at}: assert is inside vars. Indent it as far as vars, no further.")
        return Test(place, fields, is_row)

    def _assertions(self, given: Any, at: str) -> list[Json]:
        found: list[Json] = []
        for entry in [given] if is_reference(given) else expect(given, list, at):
            if is_reference(entry):
                for file in self.sources.paths(entry):
                    found += self._assertions(as_list(self._data(file)), str(file))
            elif not isinstance(entry, dict) or not isinstance(entry.get("type"), str):
                raise InputError(f"{at} has an item without a type. Add one, as in type: contains.")
            elif entry["type"] == "assert-set":
                found.append(entry | {"assert": self._assertions(entry.get("assert"), at)})
            else:
                found.append(entry)
        return found


def refuse_too_many(cases: int, path: Path) -> None:
    if cases > MAX_CASES:
        raise InputError(
            f"{path}: its prompts, tests and lists of values combine into more than "
            f"{MAX_CASES:,} cases. Shorten the lists, or split the config."
        )


def choices(test: Test, sources: Sources) -> dict[str, list[Any]]:
    """Each variable's values. A list of text, or a glob, repeats the test for each."""
    found = {name: [value] for name, value in test.fields["vars"].items()}
    if not test.fields["options"].get("disableVarExpansion"):
        for name, (value,) in found.items():
            if isinstance(value, list) and value and isinstance(value[0], str):
                found[name] = value
            elif is_reference(value) and "*" in value:
                try:
                    found[name] = [sources.reference(path) for path in sources.paths(value)]
                except NotCarried:  # It is named if a prompt uses it.
                    continue
    return found


def combinations(values: dict[str, list[Any]]) -> tuple[int, Iterator[Json]]:
    each = (dict(zip(values, row, strict=True)) for row in itertools.product(*values.values()))
    return math.prod(map(len, values.values())), each


@dataclass
class Variables:
    given: Json
    is_row: bool
    sources: Sources
    templates: Templates
    _filled: Json = field(default_factory=dict)
    _begun: set[str] = field(default_factory=set)

    def fill(self, text: str) -> str:
        return self.templates.fill(text, self._get)

    def _get(self, name: str) -> Any:
        if self.is_row and name not in self.given:
            name = field_name(name)
        value = self.given[name]
        if name not in self._filled:
            if name in self._begun:
                raise NotCarried(f"the variable {quoted(name)} refers to itself")
            self._begun.add(name)
            try:
                self._filled[name] = self._value(value)
            finally:
                self._begun.remove(name)
        return self._filled[name]

    def _value(self, value: Any) -> Any:
        if is_reference(value):
            path = self.sources.paths(value)[0]
            is_yaml = path.suffix.lower() in (".yaml", ".yml")
            value = as_json(self.sources.data(path)) if is_yaml else self.sources.text(path).strip()
        if not isinstance(value, str):
            return value
        text = value.removesuffix("\n")
        return text if _OPEN_TAG.search(text) and "endraw" not in text else self.fill(text)
