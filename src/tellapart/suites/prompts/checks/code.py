"""The check `run`: a command tests the reply's code in the shell sandbox."""

import re
import shlex
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from tellapart.plugin import (
    LinkedFile,
    OneOrMany,
    Text,
    Unmeasured,
    count,
    quoted,
    valid_unicode,
)
from tellapart.sandbox import shell
from tellapart.sandbox.shell.command import RECORD_PATH
from tellapart.suites.prompts.checks.code_in_reply import SHELLS, final_code
from tellapart.suites.prompts.checks.outcome import Answered, Outcome, excerpt

_FOLDER = f"{shell.HOME}/work"
_HERE = Path(__file__).parent
_TAIL = 600
_PATIENCE = 4
"""How many times as long a command gets when the machine was too busy for it."""
_TICKS_A_SECOND = 100
_NOT_FOUND = re.compile(
    r"^(?:\S+: (?:line )?\d+|make|(?:/usr/bin/)?env): ['‘]?([^\s:'’]+)['’]?: "
    r"(?:command not found|not found|No such file or directory)"
    r"|^\S*python[\d.]*: (?:No module named (\S+)|can't open file '(?:[^']*/)?([^']+)')",
    re.MULTILINE,
)
_NO_MODULE = re.compile(r"^ModuleNotFoundError: No module named '(\w+)'", re.MULTILINE)


class Command(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, serialize_by_alias=True)

    file: Text = Field(description="The name under which the reply's code is saved.")
    command: Text = Field(description="It passes if this exits with 0.")
    with_: Annotated[list[LinkedFile], OneOrMany] = Field(
        default=[], alias="with", description="Files that the command needs, such as tests."
    )
    seconds: int = Field(default=30, ge=1, le=3600, description="The command's time limit.")

    @field_validator("file")
    @classmethod
    def _stays_inside(cls, file: str) -> str:
        return _inside(file)

    @field_validator("with_", mode="before")
    @classmethod
    def _split_cell(cls, value: Any, info: ValidationInfo) -> Any:
        if not isinstance(value, str) or not info.context:
            return value
        if len(value) < 80 and (info.context["folder"] / value.strip()).is_file():
            return value
        names = (name.strip().strip("\"'") for name in re.split(r"[,;、\n]", value.strip("[] \n")))
        return [name for name in names if name]

    @model_validator(mode="after")
    def _keeps_the_tests(self) -> Self:
        file = PurePosixPath(self.file.casefold())
        for linked in self.with_:
            other = PurePosixPath(_inside(linked.name).casefold())
            if file.is_relative_to(other) or other.is_relative_to(file):
                raise ValueError(f"file would replace {linked.name}. Give it another name")
        return self

    def linked_files(self) -> list[LinkedFile]:
        return list(self.with_)


def _inside(name: str) -> str:
    path = PureWindowsPath(name)
    if path.anchor or ".." in path.parts or name.startswith("~") or not path.name:
        raise ValueError(
            f"{quoted(name)} is not inside the case file's folder. Use a path such as tests/a.py"
        )
    return path.as_posix()


def missing_requirement() -> str | None:
    found = shell.find_backend()
    return f"It runs a reply's code only in a sandbox. {found}" if isinstance(found, str) else None


async def runs(spec: Command, answered: Answered) -> Outcome:
    if isinstance(backend := shell.find_backend(), str):
        raise Unmeasured(missing_requirement())
    expected = f"code with which {excerpt(spec.command)} succeeds"
    files = {_inside(linked.name): _portable(linked) for linked in spec.with_}
    tests = "\n".join([spec.command, *(data.decode("utf-8", "replace") for data in files.values())])
    if (code := final_code(answered.text, spec.file, tests)) is None:
        return Outcome(False, expected, f"no code in {excerpt(answered.text)}")
    files[spec.file] = valid_unicode(code).encode()
    done = await _run(backend, spec, files, spec.seconds)
    if _was_starved(done, spec.seconds, spec.seconds):
        done = await _run(backend, spec, files, _PATIENCE * spec.seconds)
        if _was_starved(done, spec.seconds, _PATIENCE * spec.seconds):
            raise Unmeasured("This machine was too busy to test the code. Lower --concurrency.")
    if missing := _missing(spec, done, tests):
        raise Unmeasured(
            f"The sandbox has no {quoted(missing)}, which {quoted(spec.command)} needs. "
            "Install it there (see docs/checks.md), add it to `with`, or change the command."
        )
    exited_early = done.status == 0 and b"exited on import" in done.record
    if exited_early:
        found = "code that exits while it is imported, before any test"
    elif done.was_stopped:
        found = (
            f"no end within {count(spec.seconds, 'second')}" if done.status else "a limit passed"
        )
    else:
        found = f"exit status {done.status}"
    tail = _tail(done.output.rpartition("\n[Stopped after")[0] or done.output)
    return Outcome(done.status == 0 and not exited_early, expected, found + tail)


def _portable(linked: LinkedFile) -> bytes:
    """A shell script fails with the line endings that Windows gives it."""
    data = linked.read()
    is_script = data.startswith(b"#!") or linked.name.endswith(".sh")
    return data.replace(b"\r\n", b"\n") if is_script else data


async def _run(
    backend: shell.Backend, spec: Command, files: dict[str, bytes], seconds: int
) -> shell.Outcome:
    disk = {f"{_FOLDER}/{name}": shell.Entry("file", data, 0o755) for name, data in files.items()}
    extras = {
        "/run/check": shell.Entry("file", spec.command.encode()),
        "/run/import_guard.py": shell.Entry("file", (_HERE / "import_guard.py").read_bytes()),
    }
    settings = f"RECORD={RECORD_PATH}; export REPLY_FILE={shlex.quote(f'{_FOLDER}/{spec.file}')}\n"
    script = settings + (_HERE / "run_tests.sh").read_text(encoding="utf-8")
    return await shell.run_command(
        backend, disk, script, folder=_FOLDER, seconds=seconds, extras=extras, keep=False
    )


def _was_starved(done: shell.Outcome, allowed: int, waited: int) -> bool:
    """Whether it timed out while it had work to do, but got too little of the processor."""
    if not done.was_stopped or done.status is None:
        return False
    # The user and system time of each process and of its ended children. See proc_pid_stat(5).
    times = re.findall(rb"(?m)^stat (?:\S+ ){11}(\d+) (\d+) (\d+) (\d+) ", done.record)
    used = sum(int(ticks) for process in times for ticks in process) / _TICKS_A_SECOND
    has_work = len(re.findall(rb"(?m)^stat [RD] ", done.record)) > 1  # One is the reporter.
    return not times or (used < 0.8 * allowed and (has_work or used > 0.2 + waited / 20))


def _missing(spec: Command, done: shell.Outcome, tests: str) -> str | None:
    """A program, file or package that the case needs, and that the reply was not to supply."""
    own = PurePosixPath(spec.file)
    for name in map("".join, _NOT_FOUND.findall(done.output)):
        # A test may call a function of the reply's script, or a program built from its code.
        may_be_the_replys = own.suffix[1:] in SHELLS or name.startswith("./")
        if name == spec.command.split()[0] or (
            done.status and not may_be_the_replys and name in tests
        ):
            return name
    for name in _NO_MODULE.findall(done.output) if done.status else ():
        if re.search(rf"(?m)^\s*(?:import|from) {name}\b", tests):
            return str(name)
    return None


def _tail(output: str) -> str:
    text = output.replace(f"{_FOLDER}/", "").strip()
    if len(text) > _TAIL:
        end = text[-_TAIL:]
        text = "...\n" + (end.partition("\n")[2] or end)
    return f":\n{text}" if text else ""
