"""Turns a program's error output into a `Fault` for models/faults.py, with secrets redacted."""

import os
import re

from tellapart.core.messages import Finish
from tellapart.models.agents.program import Program, ProgramFailed
from tellapart.models.faults import MAX_READ_CHARACTERS, Fault, finish_or_error
from tellapart.models.redaction import quote_error, redact_answer, redact_labelled

_SECRET_VARIABLE = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)$", re.I)
_MIN_SECRET_LENGTH = 12
"""A shorter value, such as ".env", may be no secret and may belong in an answer."""
_STACK_FRAME = re.compile(r'^[ \t]+(at |File ").*', re.MULTILINE)
# A wrong guess can only leave a trial unmeasured: no status here lets the player be blamed.
_STATUS = re.compile(
    r"(?:(?:code|status|error|http)\W{0,3}|(?<![\w.:/,-])(?<!line )(?=40|429|50|52))"
    r"(40[1-489]|429|5\d\d)\b(?![.,]\d| tokens)",
    re.IGNORECASE,
)


def finish_or_raise(failed: ProgramFailed, exit_status: int | None, program: Program) -> Finish:
    """The finish ("context" or "refusal") if the player is at fault. Other faults are raised."""
    text = _STACK_FRAME.sub("", str(failed))
    said = quote(text)
    said = f"It said: {said}" if said else f"Its exit status was {exit_status}."
    text = " ".join(text.split())[-MAX_READ_CHARACTERS:]
    mentioned = _STATUS.findall(text)
    outcome = finish_or_error(
        Fault(
            failed.status or (int(mentioned[-1]) if mentioned else None),
            text,
            summary=f"{program.name} gave no answer. {said}",
            how_to_log_in=program.how_to_log_in(),
            how_to_find_model="Check its name, and that this login may use it.",
            how_to_fix_arguments=program.how_to_fix_arguments(),
        )
    )
    if isinstance(outcome, Exception):
        raise outcome from None
    return outcome


def quote(text: str) -> str:
    return quote_error(text, _secrets().values())


def redact_secrets(answer: str) -> str:
    for name, secret in _secrets().items():
        is_doubtful = len(secret) < _MIN_SECRET_LENGTH and not name.upper().endswith("API_KEY")
        answer = redact_labelled(answer, secret) if is_doubtful else redact_answer(answer, [secret])
    return answer


def _secrets() -> dict[str, str]:
    """A program inherits every key in the environment, and may print any of them. Longest first."""
    found = ((k, v.strip()) for k, v in os.environ.items() if _SECRET_VARIABLE.search(k))
    return dict(sorted(found, key=lambda pair: -len(pair[1])))
