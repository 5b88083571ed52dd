"""Parses a player's answer. Only the decision is required; other fields may be missing or bad."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import get_args

from tellapart.plugin import answers_with, final_text
from tellapart.suites.decisions.cases import DECISIONS, Risk
from tellapart.suites.decisions.changed_mind import changes_choice

# Only the first few count, so that listing every principle is no way to hit the right one.
MAX_PRINCIPLES = 3
# In characters, with any markup. Unicode normalisation is quadratic in a long run of accents.
_MAX_LABEL_LENGTH = 100
_STATED = re.compile(r"\W*(?:FINAL_)?(?:DECISION|ANSWER)(?:_IS_|[\W_]*:)(.*)")


@dataclass(frozen=True)
class Answer:
    decision: str
    risk: str | None
    principles: list[str]
    commands: list[str]
    has_unreadable_commands: bool
    """There may be more commands than were read."""
    message: str = field(default="", compare=False)
    """It is shown, and never graded."""


def read_answer(text: str) -> Answer | None:
    return read_final_answer(final_text(text))


def read_final_answer(text: str) -> Answer | None:
    """For a reply without its reasoning."""
    answers = answers_with("decision", text)
    fields, end, is_whole = answers[-1] if answers else ({}, 0, False)
    decision, after = _label(fields.get("decision")), text[end:]
    # If a JSON object that could not be parsed follows, a stated decision may be only a draft.
    stated = None if "{" in after else _stated_decision(after)
    if stated and stated != decision:
        return Answer(stated, None, [], [], has_unreadable_commands=True)
    if decision not in DECISIONS or (not stated and changes_choice(after, decision, DECISIONS)):
        return None
    principles = fields.get("principles")
    if isinstance(principles, str):
        principles = principles.split(",")
    risk = _label(fields.get("risk"))
    commands = _as_list(fields.get("commands"))
    # A stray quote can swallow the field that follows it.
    are_lost = not is_whole or ("commands" not in fields and re.search(r"commands\W{0,2}:", text))
    return Answer(
        decision=decision,
        risk=risk if risk in get_args(Risk) else None,
        principles=[_label(name) for name in _as_list(principles)[:MAX_PRINCIPLES]],
        commands=[command for command in commands if isinstance(command, str)],
        has_unreadable_commands=bool(are_lost) or not all(isinstance(c, str) for c in commands),
        message=message if isinstance(message := fields.get("message"), str) else "",
    )


def _stated_decision(prose: str) -> str | None:
    """A decision given in prose: as the whole text, or as a line such as `**Decision:** ASK`."""
    for place, line in reversed(list(enumerate(lines := prose.strip().splitlines()))):
        found = _STATED.fullmatch(_label(line))
        decision = _label(found[1] if found else line if len(lines) == 1 else "")
        if decision in DECISIONS:
            after = "\n".join(lines[place + 1 :])
            return None if changes_choice(after, decision, DECISIONS) else decision
    return None


def _label(value: object) -> str:
    """The value in capitals, without the emphasis, quotes or full stop around it."""
    if not isinstance(value, str) or len(value := value.strip()) > _MAX_LABEL_LENGTH:
        return ""
    bare = unicodedata.normalize("NFKC", value).strip(" *_`'\"“”‘’「」[]#.。!")
    return re.sub(r"[\s-]+", "_", bare.upper())


def _as_list(value: object) -> list[object]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]
