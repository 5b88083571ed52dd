"""What the suites that give a player tools share: describing them, and reading their calls."""

import json
import shlex

from tellapart.plugin import UNREADABLE, Json

MAX_MISSTEPS = 3
"""The most replies in a row without a usable tool call."""
NO_USABLE_CALL = (UNREADABLE, f"{MAX_MISSTEPS} replies in a row held no usable tool call.")
OUT_OF_STEPS = "out of steps"
NO_OUTPUT = "[no output]"


def out_of_steps(max_steps: int) -> tuple[str, str]:
    return OUT_OF_STEPS, f"It had not finished after {max_steps} tool calls."


def text_parameter(about: str, *choices: str) -> Json:
    return {"type": "string", "description": about} | ({"enum": list(choices)} if choices else {})


def argument_text(name: str, value: object) -> str:
    """Accepts a list of words or of lines too, as models trained on other tools send."""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        is_one_command = name == "command" and value[1:] and " " not in value[0]
        return shlex.join(value) if is_one_command else "\n".join(value)
    return "" if name == "command" else json.dumps(value, ensure_ascii=False)


def shortened(text: str, limit: int, *, dropped: int = 0) -> str:
    """Cuts out the middle of a long text. `dropped` is how much is already missing there."""
    if len(text) <= limit:
        return text
    left_out = len(text) + dropped - limit
    return f"{text[: limit // 2]}\n[{left_out:,} characters left out]\n{text[-limit // 2 :]}"


def with_status(output: str, status: int | None) -> str:
    """A command's result, as the player sees it."""
    ending = f"[exit status {status}]" if status else ""
    return f"{output.rstrip()}\n{ending}".strip("\n") or NO_OUTPUT
