"""Turns a row, as people keep it in a spreadsheet, into the fields of a case."""

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from tellapart.plugin import Json, as_list, field_name, quoted
from tellapart.suites.list_fields import as_items
from tellapart.suites.prompts.checks.kinds import KINDS

TEMPLATE = "template"
# Each counts only in a file that lacks the field's own name.
_OTHER_NAMES = {
    "prompt": ("question", "input", "プロンプト", "質問", "問題", "프롬프트", "질문", "문제"),
    "answer": ("expected", "正解", "答え", "解答", "정답", "답"),
    "rubric": ("評価基準", "採点基準", "평가_기준", "채점_기준"),
    "system": ("system_prompt",),
    "tags": ("タグ", "태그"),
}
COLUMNS = (TEMPLATE, *KINDS, *(name for names in _OTHER_NAMES.values() for name in names))
MAX_FILLED_CHARACTERS = 50_000_000
"""Over a whole file. One long template on many rows would otherwise fill the memory."""

_PLACEHOLDER = re.compile(r"\{\{([^{}\n]{1,100})\}\}")
_SINGLE_BRACES = re.compile(r"(?<!\{)\{([^{}\n]{1,100})\}")
_NUMBERED = re.compile(r"(answer|contains|excludes|matches|rubric|good|bad)_?\d+")
_FINAL_ANSWER = ("answer", "equals", "number", "choice")
_FILLED = ("prompt", "system", "messages", "rubric")


class RowReader:
    """For one file. `fields` are the names that a case has."""

    def __init__(
        self, rows: Sequence[Json], columns: Sequence[str], fields: Collection[str]
    ) -> None:
        self._columns = set(columns)
        self._variables = self._columns.difference(fields, [TEMPLATE])
        templates = {str(row[TEMPLATE]) for row in rows if TEMPLATE in row}
        self._only_template = templates.pop() if len(templates) == 1 else None
        self._prompts = Counter(str(row.get("prompt")) for row in rows)
        self._characters_left = MAX_FILLED_CHARACTERS

    def __call__(self, row: Json) -> Json:
        fields, used = dict(row), set[str]()
        own = fields.pop(TEMPLATE, None)
        template = str(own or self._only_template or "")
        has_text = "prompt" in row or "messages" in row
        self._refuse_single_braces(row)
        for name in (name for name in _FILLED if name in row):
            fields[name] = self._filled(row[name], row, used)
        if template and (not has_text or "prompt" in _placeholders(template)):
            fields["prompt"] = self._from_template(template, row, used)
        elif own:
            raise ValueError("template and prompt are both given. Keep one, or use {{prompt}}.")
        fields = {name: value for name, value in fields.items() if name not in used - {"prompt"}}
        return _with_checks(_with_lists(self._renamed(fields)))

    def _refuse_single_braces(self, row: Json) -> None:
        prompt = str(row.get("prompt"))
        for name in _SINGLE_BRACES.findall(prompt) if self._prompts[prompt] > 1 else ():
            if field_name(name) in self._variables:
                raise ValueError(f"prompt: to fill in the column {name}, write {{{{{name}}}}}.")

    def _filled(self, value: Any, row: Json, used: set[str]) -> Any:
        """Text is a template only if it names a column. Any other braces are sent as written."""
        if isinstance(value, list):
            return [self._filled(each, row, used) for each in value]
        if isinstance(value, dict):
            return {name: self._filled(each, row, used) for name, each in value.items()}
        if isinstance(value, str) and self._variables.intersection(_placeholders(value)):
            return self._fill(value, row, used, self._variables)
        return value

    def _from_template(self, template: str, row: Json, used: set[str]) -> str:
        if not _placeholders(template):
            raise ValueError("template names no column. Write one in double braces: {{text}}.")
        return self._fill(template, row, used, self._variables | {"prompt"})

    def _fill(self, template: str, row: Json, used: set[str], known: set[str]) -> str:
        def cell(found: re.Match[str]) -> str:
            name = field_name(found[1])
            if name not in known:
                names = ", ".join(sorted(known & self._columns)) or "none"
                raise ValueError(f"{quoted(found[0])} names no column to fill in. Use: {names}.")
            if name not in row:
                raise ValueError(f"{name} is empty, and {found[0]} needs it. Fill it in.")
            used.add(name)
            value = row[name]
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            self._count(text)
            return text

        self._count(template)
        return _PLACEHOLDER.sub(cell, template)

    def _count(self, text: str) -> None:
        self._characters_left -= len(text)
        if self._characters_left < 0:
            raise ValueError(
                f"the filled templates exceed {MAX_FILLED_CHARACTERS:,} characters. Split the file."
            )

    def _renamed(self, fields: Json) -> Json:
        taken = self._columns | ({"prompt"} if self._columns & {"messages", TEMPLATE} else set())
        for name, others in _OTHER_NAMES.items():
            given = [] if name in taken else [each for each in others if each in self._columns]
            if len(given) > 1:
                raise ValueError(f"{given[0]} and {given[1]} could both be the {name}. Rename one.")
            if given and given[0] in fields:
                fields[name] = fields.pop(given[0])
        # What is left of them is a note, and must not be taken for a misspelling.
        return {
            f"note_{name}" if name in COLUMNS and name not in KINDS else name: value
            for name, value in fields.items()
        }


def _placeholders(text: str) -> list[str]:
    return [field_name(name) for name in _PLACEHOLDER.findall(text)]


def _with_lists(fields: Json) -> Json:
    """A cell is never split, since an answer may hold any sign. So `answer 2` adds to `answer`."""
    for name in list(fields):
        if numbered := _NUMBERED.fullmatch(name):
            fields[numbered[1]] = as_list(fields.get(numbered[1], [])) + as_list(fields.pop(name))
    return fields


def _with_checks(fields: Json) -> Json:
    """A check may stand beside the prompt, as a column such as `rubric` or `sql.database`."""
    if len(answers := [name for name in _FINAL_ANSWER if name in fields]) > 1:
        raise ValueError(
            f"{answers[0]} and {answers[1]} both give the final answer. Keep one. "
            f"If {answers[1]} is a note, call it note_{answers[1]}."
        )
    check = {name: fields.pop(name) for name in list(fields) if name.partition(".")[0] in KINDS}
    for name in [name for name in check if "." in name]:
        kind, _, part = name.partition(".")
        if not isinstance(check.setdefault(kind, {}), dict):
            raise ValueError(f"{kind} and {name} are both given. Keep one.")
        check[kind] = check[kind] | {part: check.pop(name)}
    if check:
        fields["checks"] = [check, *as_items(fields.get("checks", []))]
    return fields
