"""Describes a program's last words, for the table of faults to judge."""

import os
import re

from tellapart.models.agents.program import Failed, Program
from tellapart.models.faults import MAX_READ_CHARACTERS, Fault, finish_or_error
from tellapart.models.scrubbing import quoted, scrubbed_answer
from tellapart.records import Finish

_SECRET_VARIABLE = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.I)
_LONGEST_WORD = 11
"""The environment's secrets are only guessed, and one such as "postgres" may well be in code."""
_STACK_FRAME = re.compile(r'^[ \t]+(at |File ").*', re.MULTILINE)
# A wrong guess can only leave a trial unmeasured: no status here lets the player be blamed.
_STATUS = re.compile(
    r"(?<![\w.:/,-])(?<!line )(40[1-489]|429|50[0-4]|52[0-49])\b(?![.,]\d| tokens)"
)


def finish_or_raise(failed: Failed, exit_status: int | None, program: Program) -> Finish:
    """The finish of a prompt that the player could not take. Any other fault is raised."""
    words = _STACK_FRAME.sub("", str(failed))
    said = quote(words)
    said = f"It said: {said}" if said else f"Its exit status was {exit_status}."
    words = " ".join(words.split())[-MAX_READ_CHARACTERS:]
    mentioned = _STATUS.findall(words)
    outcome = finish_or_error(
        Fault(
            failed.status or (int(mentioned[-1]) if mentioned else None),
            words,
            said=f"{program.name} gave no answer. {said}",
            how_to_log_in=program.how_to_log_in(),
            how_to_find_model="Check its name, and that this login may use it.",
            how_to_mend_arguments=program.how_to_mend_arguments(),
        )
    )
    if isinstance(outcome, Exception):
        raise outcome from None
    return outcome


def quote(text: str) -> str:
    return quoted(text, _keys())


def without_keys(answer: str) -> str:
    return scrubbed_answer(answer, _keys(), _LONGEST_WORD)


def _keys() -> list[str]:
    """A program inherits every key in the environment, and may print any of them."""
    return [value.strip() for name, value in os.environ.items() if _SECRET_VARIABLE.search(name)]
