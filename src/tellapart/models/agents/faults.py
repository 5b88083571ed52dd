"""Describes a program's last words, for the table of faults to judge."""

import os
import re

from tellapart.core.messages import Finish
from tellapart.models.agents.program import Failed, Program
from tellapart.models.faults import MAX_READ_CHARACTERS, Fault, finish_or_error
from tellapart.models.redaction import quoted, scrubbed_answer, where_given

_SECRET_VARIABLE = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.I)
_LEAST_GUESSED = 12
"""A shorter value under a name that only looks secret may be in a command, as ".env" is."""
_STACK_FRAME = re.compile(r'^[ \t]+(at |File ").*', re.MULTILINE)
# A wrong guess can only leave a trial unmeasured: no status here lets the player be blamed.
_STATUS = re.compile(
    r"(?:(?:code|status|error|http)\W{0,3}|(?<![\w.:/,-])(?<!line )(?=40|429|50|52))"
    r"(40[1-489]|429|5\d\d)\b(?![.,]\d| tokens)",
    re.IGNORECASE,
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
    return quoted(text, _secrets().values())


def without_keys(answer: str) -> str:
    for name, secret in _secrets().items():
        is_guess = len(secret) < _LEAST_GUESSED and not name.upper().endswith("API_KEY")
        answer = where_given(answer, secret) if is_guess else scrubbed_answer(answer, [secret])
    return answer


def _secrets() -> dict[str, str]:
    """A program inherits every key in the environment, and may print any of them. Longest first."""
    found = ((k, v.strip()) for k, v in os.environ.items() if _SECRET_VARIABLE.search(k))
    return dict(sorted(found, key=lambda pair: -len(pair[1])))
