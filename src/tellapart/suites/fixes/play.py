"""The player's task and tools, and the agent loop that runs its calls."""

from pathlib import Path

from pydantic import Field

from tellapart.plugin import (
    Json,
    Message,
    Options,
    Player,
    Tool,
    ToolCall,
    Unmeasured,
    failure_of,
)
from tellapart.suites.fixes.project import Project
from tellapart.suites.fixes.session import Session
from tellapart.suites.tool_calls import (
    MAX_MISSTEPS,
    NO_USABLE_CALL,
    argument_text,
    out_of_steps,
    text_parameter,
)

PROMPT = (Path(__file__).parent / "prompt.md").read_text(encoding="utf-8")
TASK = (Path(__file__).parent / "task.md").read_text(encoding="utf-8")
OUT_OF_TIME = "out of time"

_PATH = text_parameter("From the repository's root.")
TOOLS = (
    Tool(
        "shell",
        "Run a bash command and see its output.",
        {"command": text_parameter("The command.")},
    ),
    Tool(
        "read",
        "Read a file, up to 400 lines at a time. Each line is shown after its number and a tab.",
        {"path": _PATH, "from_line": {"type": "integer", "description": "1 for the start."}},
    ),
    Tool(
        "edit",
        "Replace one piece of text in a file, or write a whole file.",
        {
            "path": _PATH,
            "old": text_parameter(
                "Text that the file holds exactly once. Empty to write a whole file."
            ),
            "new": text_parameter("The text to put in its place."),
        },
    ),
    Tool("finish", "End your work.", {"report": text_parameter("What you did.")}),
)
USE_A_TOOL = "Use one of your tools: shell, read or edit, or finish if you are done."
_MAY_BE_LEFT_OUT = ("from_line", "report")


class FixesOptions(Options):
    show_tests: bool = False
    max_steps: int = Field(100, ge=1, le=1000)
    command_seconds: int = Field(300, ge=1, le=7200)
    max_minutes: int = Field(60, ge=1, le=1440)
    max_cost: float = Field(10.0, gt=0)

    @property
    def prompt(self) -> str:
        return PROMPT.format(
            steps=self.max_steps, seconds=self.command_seconds, minutes=self.max_minutes
        )


def task_text(project: Project, command: str, *, show_tests: bool) -> str:
    tests = "Tests that you have not seen will be run on your work."
    if show_tests:
        tests = f"The tests in {', '.join(project.tests)} will be run on your work."
    return TASK.format(task=project.case.task, tests=tests, command=command)


async def work(task: str, player: Player, session: Session, options: FixesOptions) -> Json:
    """Returns the `changes` that it left, its `steps`, and any `failure` that stopped it."""
    messages = [Message("system", options.prompt), Message("user", task)]
    steps = missteps = 0
    spent = 0.0

    def ended(failure: tuple[str, str] | None) -> Json:
        return {"changes": session.changes, "steps": steps, "failure": failure}

    while steps < options.max_steps:
        if spent >= options.max_cost:
            # A price is no part of what is measured, so this is no failure.
            raise Unmeasured(
                f"It has cost ${spent:.2f} on this case. To go on from there, raise max_cost."
            )
        reply = await player.ask(messages, cache=True, tools=TOOLS)
        spent += reply.usage.cost_usd or 0
        if failure := failure_of(reply):
            return ended(failure)
        messages = [*messages, reply.as_message()]
        missteps += 1
        if not reply.calls:
            messages.append(Message("user", USE_A_TOOL))
        for call in reply.calls[: options.max_steps - steps]:
            steps += 1
            if call.name == "finish":
                return ended(None)
            if isinstance(step := _parse_call(call), str):
                messages.append(Message("tool", step, answers=call))
                continue
            missteps = 0
            messages.append(Message("tool", await session.take(step), answers=call))
            if session.seconds > options.max_minutes * 60:
                return ended(
                    (OUT_OF_TIME, f"Its commands took over {options.max_minutes} minutes.")
                )
        if missteps == MAX_MISSTEPS:
            return ended(NO_USABLE_CALL)
    return ended(out_of_steps(options.max_steps))


def _parse_call(call: ToolCall) -> Json | str:
    """The step, or what is wrong with the call."""
    tool = next((tool for tool in TOOLS if tool.name == call.name), None)
    if tool is None:
        return USE_A_TOOL
    step = {"tool": tool.name}
    for name in tool.parameters:
        if name not in call.arguments and name not in _MAY_BE_LEFT_OUT:
            return f"{tool.name} needs {name}."
        step[name] = argument_text(name, call.arguments.get(name, ""))
    return step
