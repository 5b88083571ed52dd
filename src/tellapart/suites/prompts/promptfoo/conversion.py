"""Makes a config into cases: one for each test, set of values and prompt."""

import re
from collections import Counter
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import ValidationError

from tellapart.plugin import InputError, Json, as_list, explain, fingerprint, quoted
from tellapart.suites.prompts.cases import PromptCase
from tellapart.suites.prompts.promptfoo import yaml_dialect
from tellapart.suites.prompts.promptfoo.assertions import Lost, leaves, translated
from tellapart.suites.prompts.promptfoo.config_tests import (
    Test,
    TestReader,
    Variables,
    choices,
    combinations,
    refuse_too_many,
)
from tellapart.suites.prompts.promptfoo.omissions import NotCarried, Omissions
from tellapart.suites.prompts.promptfoo.prompt_list import Prompt, as_sent, read_prompts
from tellapart.suites.prompts.promptfoo.sources import Sources, expect
from tellapart.suites.prompts.promptfoo.templates import Templates, as_json
from tellapart.suites.prompts.templates import with_texts

NOTE = "note_promptfoo"
"""The one field of a case that the suite ignores."""
_LONGEST_SLUG = 30


@dataclass
class Conversion:
    config: Path
    cases: list[Json] = field(default_factory=list)
    """A twin name may have only one case yet."""
    tests: int = 0
    carried: int = 0
    lost: int = 0
    """Assertions, counted once for each test and set of values."""
    omissions: Omissions = field(default_factory=Omissions)


def convert(path: Path) -> Conversion:
    try:
        return _Converter(path).run()
    except NotCarried as reason:
        raise InputError(f"{path}: {reason}. Write what it gives into the config.") from None
    except RecursionError:
        raise InputError(
            f"{path} is nested too deeply, or a file or $ref in it refers to itself. Flatten it."
        ) from None


def as_case(fields: Json) -> PromptCase:
    return PromptCase.model_validate({k: v for k, v in fields.items() if k != NOTE})


class _Converter:
    def __init__(self, path: Path) -> None:
        self._result, self._sources = Conversion(path), Sources(path)
        self._config = expect(self._sources.data(path), dict, str(path))
        filters = expect(self._config.get("nunjucksFilters"), dict, f"{path}: nunjucksFilters")
        self._templates = Templates(filters)
        self._omit = self._result.omissions.add
        self._ids: Counter[str] = Counter()
        self._twins: dict[str, str] = {}
        self._contents: set[str] = set()
        self._characters = 0

    def run(self) -> Conversion:
        result, sources = self._result, self._sources
        given = sources.dereferenced(self._config.get("prompts"), result.config)
        prompts = read_prompts(given, sources, result.omissions)
        names: list[str] = []
        with_texts(
            [each.body for each in prompts], lambda t: names.extend(self._templates.names(t))
        )
        tests = TestReader(sources, result.omissions, names).read(self._config)
        rows = [combinations(choices(test, sources)) for test in tests]
        refuse_too_many(sum(size for size, _ in rows) * max(len(prompts), 1), result.config)
        result.tests = len(tests)
        for test, (_, each) in zip(tests, rows, strict=True):
            for values in each:
                self._add(test, values, prompts)
        self._name_the_rest()
        return result

    def _add(self, test: Test, values: Json, prompts: list[Prompt]) -> None:
        variables = Variables(values, test.is_row, self._sources, self._templates)
        parts = list(translated(test.fields, test.fields["options"], variables))
        checks = [each for each in parts if not isinstance(each, Lost)]
        lost = [str(each) for each in parts if isinstance(each, Lost)]
        for each in lost:
            self._omit(each, test.name)
        try:
            sent = self._sent(test, variables, prompts, bool(checks))
        except NotCarried as reason:
            self._omit(f"left out, since {reason}", test.name)
            sent = []
        self._result.carried += len(checks) if sent else 0
        self._result.lost += len(lost) if sent else len(parts)
        if sent and any(
            each.get("weight", 1) not in (0, 1) for each in leaves(test.fields["assert"])
        ):
            self._omit("weights are not carried over: every check must hold", test.name)
        note = {name: test.fields.get(name) for name in ("description", "metadata")}
        note = {name: value for name, value in (note | {"not_carried": lost}).items() if value}
        title = str(note.get("description") or " ".join(map(str, values.values())))
        # Tests that send the same prompt are one piece of evidence too.
        marks = [fingerprint(as_json(text))[:8] for _, text in sent]
        own = f"{_slug(title)}-{fingerprint(as_json(values or marks))[:8]}"
        twin = next((self._twins[each] for each in marks if each in self._twins), own)
        metadata = test.fields["metadata"]
        tags = [*as_list(metadata.get("tags")), *as_list(metadata.get("category"))]
        for (prompt, text), mark in zip(sent, marks, strict=True):
            self._twins.setdefault(mark, twin)
            labels = [prompt.label if prompts[1:] else None, *tags]
            case = {
                "id": f"{_slug(title or prompt.label)}-{mark}",
                **text,
                "checks": checks,
                "tags": [each for each in labels if _is_tag(each)],
                "twin": twin,
                NOTE: note,
            }
            self._keep({name: value for name, value in case.items() if value}, test)

    def _sent(
        self, test: Test, variables: Variables, prompts: list[Prompt], has_checks: bool
    ) -> list[tuple[Prompt, Json]]:
        options, wanted = test.fields["options"], test.fields.get("prompts")
        if not has_checks:
            raise NotCarried("no check is left" if test.fields["assert"] else "it asserts nothing")
        if options.get("transformVars"):
            raise NotCarried("transformVars makes its variables, and that is code")
        if "providerOutput" in test.fields:
            raise NotCarried("providerOutput gives its reply, so that no model is asked")
        if not (own := [each for each in prompts if wanted is None or _is_among(each, wanted)]):
            raise NotCarried("it has no prompt to send")
        sent = []
        for prompt in own:
            try:
                text = as_sent(prompt, options, variables.fill)
                as_case(text | {"checks": [{"contains": "anything"}]})
            except ValidationError as error:
                why = " ".join(explain(error, PromptCase))
            except (NotCarried, InputError) as error:
                why = str(error)
            else:
                self._count(text)
                sent.append((prompt, text))
                continue
            which = f" with the prompt {quoted(prompt.label)}" if prompts[1:] else ""
            self._omit(f"left out{which}, since {why.rstrip('.')}", test.name)
        return sent

    def _count(self, text: object) -> None:
        self._characters += len(str(text))
        if self._characters > yaml_dialect.MAX_CHARACTERS:
            raise too_long(self._result.config)

    def _keep(self, case: Json, test: Test) -> None:
        content = as_json([case.get("prompt"), case.get("messages"), case["checks"]])
        if content in self._contents:
            self._omit("a case is left out, since an earlier one is the same", test.name)
            return
        self._contents.add(content)
        self._count(case["checks"])
        self._ids[case["id"]] += 1
        if (number := self._ids[case["id"]]) > 1:
            case["id"] += f"-{number}"
        self._result.cases.append(case)

    def _name_the_rest(self) -> None:
        providers = str([self._config.get(name) for name in ("providers", "targets")])
        if re.search(r"'transform(Response)?':", providers):
            self._omit("A provider transforms its replies. Here the checks see them as they are")
        for name in ("extensions", "redteam", "derivedMetrics"):
            if self._config.get(name):
                self._omit(f"The section {name} is not imported")
        for path in self._sources.outside:
            self._omit(f"Read {path}, which is outside the config's folder")


def too_long(path: Path) -> InputError:
    return InputError(
        f"{path}: the cases would take more than {yaml_dialect.MAX_CHARACTERS:,} characters, "
        "the limit of a YAML file. Split the config."
    )


def _is_among(prompt: Prompt, wanted: object) -> bool:
    return any(
        fnmatchcase(name, str(each)) or name == each or name.startswith(f"{each}:")
        for each in as_list(wanted)
        for name in (prompt.label, prompt.id)
    )


def _is_tag(label: object) -> bool:
    return isinstance(label, str) and bool(label.strip()) and "\0" not in label


def _slug(text: str) -> str:
    words = re.findall(r"[^\W_]+", text[: 10 * _LONGEST_SLUG].lower())
    return "-".join(words)[:_LONGEST_SLUG].rstrip("-") or "test"
