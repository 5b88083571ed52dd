"""A case of the prompts suite."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PrivateAttr, model_validator

from tellapart.plugin import Case, Json, Message, OneOrMany, Text, Verbatim, field_name, fingerprint
from tellapart.suites.list_fields import Items, Words
from tellapart.suites.prompts.checks.final_answer import answer_check
from tellapart.suites.prompts.checks.kinds import SLOW, Check
from tellapart.suites.prompts.rows import COLUMNS, RowReader

_LONGEST_SLUG = 20
_NO_ID = "(no id)"
_Case = TypeVar("_Case", bound="PromptCase")


def _from_parts(content: Any) -> Any:
    """Providers' logs give a text as a list of parts."""
    if not isinstance(content, list):
        return content
    if not all(isinstance(each, dict) and isinstance(each.get("text"), str) for each in content):
        raise ValueError("holds a part that is not text. Write the message as one text")
    return "\n".join(each["text"] for each in content)


class Turn(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    role: Literal["system", "user", "assistant"]
    content: Annotated[Verbatim, BeforeValidator(_from_parts)]


class PromptCase(Case):
    keeps_spaces: ClassVar[bool] = True
    other_columns: ClassVar[Sequence[str]] = COLUMNS

    id: Text = Field(_NO_ID, description="A name for the case. By default, made from the prompt.")
    prompt: Verbatim | None = Field(None, description="What the player is sent, as written.")
    messages: Annotated[list[Turn], Items] = Field(
        default=[], description="A whole conversation, in place of a prompt."
    )
    system: Verbatim | None = Field(None, description="A system prompt.")
    answer: Annotated[list[Text], OneOrMany] = Field(
        default=[], description="The right final answer, or a list of those that are accepted."
    )
    checks: Annotated[list[Check], Items] = Field(default=[], description="All must hold.")
    tags: Annotated[list[Text], Words] = Field(
        default=[], description="The report gives a score for each."
    )
    good: Annotated[list[Verbatim], OneOrMany] = Field(
        default=[], description="Replies that must pass, for `tellapart check`."
    )
    bad: Annotated[list[Verbatim], OneOrMany] = Field(
        default=[], description="Replies that must fail."
    )
    _has_own_id: bool = PrivateAttr(True)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.prompt) == bool(self.messages):
            raise ValueError(
                "prompt and messages are both given. Keep one"
                if self.prompt
                else "prompt is missing. Add it, or messages or a template"
            )
        conversation = self.conversation()
        if conversation[-1].role != "user":
            raise ValueError("messages must end with the user's, for the player to answer")
        if any(each.role == "system" for each in conversation[1:]):
            raise ValueError("a case takes one system prompt, before all else. Join them")
        if not self.parts():
            raise ValueError("nothing says which reply is right. Add an answer, rubric or checks")
        if self.id == _NO_ID:
            self.__dict__["id"] = _id_for(conversation)
            self._has_own_id = False
        return self

    @classmethod
    def row_reader(cls, rows: Sequence[Json], columns: Sequence[str]) -> Callable[[Json], Json]:
        return RowReader(rows, columns, cls.model_fields)

    @classmethod
    def with_unique_ids(cls, cases: Sequence[Self]) -> Sequence[Self]:
        """A prompt that is given twice is one piece of evidence, so its cases become twins."""
        copies = Counter(case.id for case in cases if not case._has_own_id)
        seen: Counter[str] = Counter()
        named = []
        for case in _with_tags_alike(cases):
            if not case._has_own_id and copies[case.id] > 1:
                seen[case.id] += 1
                number = f"-{seen[case.id]}" if seen[case.id] > 1 else ""
                case = case.model_copy(
                    update={"id": case.id + number, "twin": case.twin or case.id}
                )
            named.append(case)
        return named

    def linked_files(self) -> Sequence[Path]:
        specs = [spec for check in self.checks for kind, spec in check.parts() if kind in SLOW]
        return [file.path for spec in specs for file in spec.linked_files() if file.path]

    def conversation(self) -> list[Message]:
        return [
            *([Message("system", self.system)] if self.system else []),
            *(Message(turn.role, turn.content) for turn in self.messages),
            *([Message("user", self.prompt)] if self.prompt else []),
        ]

    def parts(self) -> list[tuple[str, Any]]:
        """Each check's kind and value, with `answer` as the first."""
        short = [Check.model_validate(answer_check(self.answer))] if self.answer else []
        return [part for check in (*short, *self.checks) for part in check.parts()]

    def rubrics(self) -> list[str]:
        return [each for check in self.checks for each in check.rubric or ()]


def _with_tags_alike(cases: Sequence[_Case]) -> Iterator[_Case]:
    """Billing and billing are one tag, spelled as it first was."""
    spellings: dict[str, str] = {}
    for case in cases:
        tags = [spellings.setdefault(field_name(tag), tag) for tag in case.tags]
        yield case if tags == case.tags else case.model_copy(update={"tags": tags})


def _id_for(conversation: Sequence[Message]) -> str:
    """Its first words and a hash, so that it stays when rows are added, sorted or corrected."""
    words = re.findall(r"[^\W_]+", conversation[-1].text[: 10 * _LONGEST_SLUG].lower())
    slug = "-".join(words)[:_LONGEST_SLUG]
    if len("-".join(words)) > _LONGEST_SLUG:
        slug = slug.rpartition("-")[0] or slug[: _LONGEST_SLUG // 2]
    mark = fingerprint([(each.role, each.text) for each in conversation])[:8]
    return f"{slug or 'prompt'}-{mark}"
