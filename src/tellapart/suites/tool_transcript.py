"""Reads a stored transcript back into tool calls and their results, to show them as a terminal."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tellapart.plugin import Line, Tool, explanation
from tellapart.suites.reply_text import without_reasoning
from tellapart.suites.tool_calls import NO_OUTPUT, argument_text

_HEADING = re.compile(r"(?:\A|\n\n)\[([\w.-]{1,64})\](?=\n|\Z)")
_STATUS = re.compile(r"(?:\A|\n)\[exit status (-?\d+)\]\Z")
_ARGUMENT = re.compile(r"\w+: ")
NOT_KEPT = "[The play ended here, so no result was kept.]"
_LONGEST_OPEN_TASK = 600


class Call(NamedTuple):
    name: str
    body: str
    """A single argument, or a `name: value` for each of several."""

    def arguments(self, names: Sequence[str]) -> dict[str, str] | None:
        """None if a value holds what looks like another's name, so that they cannot be parted."""
        before, *parts = re.split(rf"(?:\A|\n)({'|'.join(names)}): ", self.body)
        if not parts:
            return {names[0]: self.body}
        found = dict(zip(parts[::2], parts[1::2], strict=True))
        return found if not before and len(found) * 2 == len(parts) else None

    @property
    def command(self) -> str:
        """Without the other arguments, such as a timeout, that some models add."""
        text, lines = self.body, self.body.split("\n")
        start = next((n for n, line in enumerate(lines) if line.startswith("command: ")), None)
        if start is not None and lines[1:] and _ARGUMENT.match(text):
            while len(lines) > start + 1 and _ARGUMENT.match(lines[-1]):
                lines.pop()
            text = "\n".join(lines[start:]).removeprefix("command: ")
        if text.startswith('["'):
            try:
                return argument_text("command", json.loads(text)) or text
            except (ValueError, RecursionError):
                pass
        return text


@dataclass
class Exchange:
    """A reply and the results of its calls. The last reply has none: they were never sent."""

    text: str
    results: list[str] = field(default_factory=list)
    is_last: bool = True

    def parted(self, tools: Sequence[Tool]) -> tuple[str, list[Call]]:
        """What the player said, and its calls. If they do not fit the results, it is all words."""
        every = list(_HEADING.finditer(self.text))
        names = {tool.name for tool in tools}
        headings = [each for each in every if each[1] in names]
        if not self.is_last and len(headings) != len(self.results):
            headings = every if len(every) == len(self.results) else []
        edges = [*(each.start() for each in headings), len(self.text)]
        calls = [
            Call(each[1], self.text[each.end() + 1 : end])
            for each, end in zip(headings, edges[1:], strict=True)
        ]
        return without_reasoning(self.text[: edges[0]]), calls


def exchanges(lines: Sequence[Line]) -> list[Exchange]:
    found: list[Exchange] = []
    for line in lines:
        if line.speaker == "assistant":
            found.append(Exchange(line.text))
        elif found:
            found[-1].is_last = False
            if line.speaker == "tool":
                found[-1].results.append(line.text)
    return found


def is_refusal(result: str, *refusals: str) -> bool:
    """Whether the result says that the call was not run."""
    needs = r"(shell|ask|decline|finish|read|edit) needs \w+( to be one of: [\w, ]+)?\."
    return result in refusals or bool(re.fullmatch(needs, result))


def shell_step(command: str, result: str | None) -> explanation.Step:
    if result is None:
        return explanation.Step(command=command, output=NOT_KEPT)
    status = _STATUS.search(result)
    output = result[: status.start()] if status else "" if result == NO_OUTPUT else result
    return explanation.Step("", command, output, f"exit {status[1]}" if status else "")


def tool_step(what: str, output: str | None, status: str = "") -> explanation.Step:
    return explanation.Step("", what, NOT_KEPT if output is None else output, status, prompt="")


def refused_step(call: Call | None, result: str) -> explanation.Step:
    return tool_step(f"{call.name} {call.body}".strip() if call else "a call", result, "not run")


def task_block(title: str, text: str) -> explanation.Prose:
    return explanation.Prose(title, text, folded=len(text) > _LONGEST_OPEN_TASK)


def agent_message(lines: Sequence[Line]) -> Iterator[explanation.Prose]:
    """An agent's reply is a JSON object of its files and its last message."""
    try:
        reply = json.loads(next((ln.text for ln in lines if ln.speaker == "assistant"), ""))
    except (ValueError, RecursionError):
        return
    if isinstance(reply, dict) and isinstance(text := reply.get("message"), str) and text.strip():
        yield task_block("What the agent said", text.strip())
