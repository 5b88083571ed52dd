"""Turns a row, as people keep it in a spreadsheet, into the fields of a case."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from tellapart.plugin import Json, as_list, field_name
from tellapart.suites.list_fields import as_items
from tellapart.suites.prompts.answers.numerals import DECIMAL_COMMA
from tellapart.suites.prompts.checks.kinds import KINDS, RUBRIC
from tellapart.suites.prompts.templates import Filler, placeholders

TEMPLATE = "template"
_OTHER_NAMES = {
    "prompt": ("question", "input", "プロンプト", "質問", "問題", "프롬프트", "질문", "문제"),
    "answer": ("expected", "正解", "答え", "解答", "回答", "정답", "답", "답변"),
    "rubric": ("評価基準", "採点基準", "평가_기준", "채점_기준"),
    "excludes": ("not_contains",),
    "system": ("system_prompt",),
    "tags": ("タグ", "태그"),
}
COLUMNS = (TEMPLATE, *KINDS, *(name for names in _OTHER_NAMES.values() for name in names))

_SINGLE_BRACES = re.compile(r"(?<!\{)\{([^{}\n]{1,100})\}")
_NUMBERED = re.compile(r"(answer|contains|excludes|matches|rubric|good|bad)_?\d+")
_THREE_DECIMALS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_UNROUNDED = re.compile(r"-?(?=[\d.]{14})\d+\.\d{6,}")
_FINAL_ANSWER = ("answer", "equals", "number", "choice")
_SENT = ("prompt", "system", "messages")


class RowReader:
    """For one file. `fields` are the names that a case has."""

    def __init__(
        self, rows: Sequence[Json], columns: Sequence[str], fields: Collection[str]
    ) -> None:
        self._variables = set(columns).difference(fields, [TEMPLATE])
        templates = {str(row[TEMPLATE]) for row in rows if TEMPLATE in row}
        self._only_template = templates.pop() if len(templates) == 1 else ""
        self._prompts = Counter(str(row.get("prompt")) for row in rows)
        self._filler = Filler()
        numbers = [str(row.get("number")).strip() for row in rows]
        self._numbers_rows = len(rows) > 2 and numbers == [str(n + 1) for n in range(len(rows))]
        self._has_decimal_comma = any(
            DECIMAL_COMMA.fullmatch(str(row.get(name)).strip(" -%"))
            for row in rows
            for name in ("answer", *_OTHER_NAMES["answer"])
        )

    def __call__(self, row: Json) -> Json:
        self._refuse_single_braces(row)
        template = str(row.get(TEMPLATE, self._only_template))
        texts = [row.get(each) for name in _SENT for each in (name, *_OTHER_NAMES.get(name, ()))]
        used = placeholders([template, *texts]) & self._variables
        fields = {name: value for name, value in row.items() if name not in {TEMPLATE, *used}}
        fields = self._with_rubrics_filled(_with_lists(_renamed(fields)), row)
        for name in (name for name in _SENT if name in fields):
            fields[name] = self._filler.if_a_template(fields[name], row, self._variables)
        has_text = "prompt" in fields or "messages" in fields
        if template and (not has_text or "prompt" in placeholders(template)):
            if not placeholders(template):
                raise ValueError("template names no column. Write one in double braces: {{text}}.")
            known = self._variables | (row.keys() & {"prompt"})
            fields["prompt"] = self._filler.filled(template, row, known)
        elif TEMPLATE in row:
            raise ValueError("template and prompt are both given. Keep one, or use {{prompt}}.")
        self._refuse_doubtful_numbers(fields)
        return _with_checks(fields)

    def _refuse_single_braces(self, row: Json) -> None:
        prompt = str(row.get("prompt"))
        for name in _SINGLE_BRACES.findall(prompt) if self._prompts[prompt] > 1 else ():
            if field_name(name) in self._variables:
                raise ValueError(f"prompt: to fill in the column {name}, write {{{{{name}}}}}.")

    def _with_rubrics_filled(self, fields: Json, row: Json) -> Json:
        known, used = self._variables | (row.keys() & {"prompt"}), set[str]()
        if "checks" in fields:
            fields["checks"] = [
                dict(each) if isinstance(each, dict) else each
                for each in as_items(fields["checks"])
            ]
        for holder in (fields, *fields.get("checks", ())):
            if isinstance(holder, dict) and RUBRIC in holder:
                used |= placeholders(holder[RUBRIC])
                holder[RUBRIC] = self._filler.if_a_template(holder[RUBRIC], row, known)
        if "answer" in used and "answer" in row:
            raise ValueError(
                "answer is a check of its own, and cannot fill in a rubric. "
                "Call the column reference, and write {{reference}}."
            )
        return {name: value for name, value in fields.items() if name not in used & self._variables}

    def _refuse_doubtful_numbers(self, fields: Json) -> None:
        if self._numbers_rows and "number" in fields:
            raise ValueError(
                "number is a check, but here it counts the rows. Call the column id or, if these "
                "are the answers, answer."
            )
        for answer in (str(each).strip() for each in as_list(fields.get("answer", []))):
            if self._has_decimal_comma and _THREE_DECIMALS.fullmatch(answer):
                whole = re.sub("[.,]", "", answer)
                raise ValueError(
                    f"answer: {answer} could be {whole}, or have three decimals, since another "
                    "answer has a decimal comma. Write them all like 1250 and 0.5."
                )
            # A workbook shows 33.33, and saves what the formula came to.
            if _UNROUNDED.fullmatch(answer):
                raise ValueError(
                    f"answer: a reply would need every digit of {answer}. Round it, as with "
                    "ROUND(), or give it as number.value beside number.within."
                )


def _renamed(fields: Json) -> Json:
    for name, others in _OTHER_NAMES.items():
        given = [each for each in (name, *others) if each in fields]
        if len(given) > 1:
            joined = f" To send both, write {{{{{given[1]}}}}} in {given[0]}." * (name in _SENT)
            raise ValueError(
                f"{given[0]} and {given[1]} could both be the {name}. If one is a note, start its "
                f"name with note_.{joined}"
            )
        if given:
            fields[name] = fields.pop(given[0])
    return fields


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
        # A cell cannot tell 42 from "42", and a header has lost its letter case.
        if kind in ("json", "schema"):
            raise ValueError(
                f'{name}: write all of the JSON in one column {kind}: {{"{part}": ...}}.'
            )
        if not isinstance(check.setdefault(kind, {}), dict):
            raise ValueError(f"{kind} and {name} are both given. Keep one.")
        check[kind] = check[kind] | {part: check.pop(name)}
    if check:
        fields["checks"] = [check, *as_items(fields.get("checks", []))]
    return fields
