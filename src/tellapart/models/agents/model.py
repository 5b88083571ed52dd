"""A program as a player: either a chat model, or an agent that works in a folder."""

import json
import re
import time
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from tellapart.core import keys
from tellapart.core.errors import InputError, PlayerStopped, TransientError, Unmeasured, WastedCall
from tellapart.core.messages import Reply, Request
from tellapart.core.players import AGENT, OWN_TOOLS, Model, PlayerInfo
from tellapart.core.suite import AgentSetup, AgentTask
from tellapart.core.threads import in_thread
from tellapart.models.agents.command import Command
from tellapart.models.agents.faults import finish_or_raise, quote, redact_secrets
from tellapart.models.agents.process import Launch, Output, run, temporary_folder, write_files
from tellapart.models.agents.program import Cli, ProgramFailed
from tellapart.models.prices import Pricing, own_price, priced
from tellapart.models.settings import ModelSettings

_Kind = type[Cli] | type[Command]
_AGENT_TIMEOUT = 1800.0
_AGENT_PROMPT = (
    "Read TASK.md in this folder and do the task, here. Nobody will answer questions. "
    "You have {minutes:g} minutes; the files that you leave in this folder are then graded."
)
_DENIED = re.compile(
    r"read.?only|denied|not permitted|not writable|no space left|sandbox|EACCES|EROFS|EPERM"
    r"|(cannot|can.t|could not|couldn.t|unable to|failed to) (write|create|save)",
    re.I,
)
_BROKEN_SANDBOX = re.compile(
    r"windows sandbox failed|failed to prepare (fs|windows) sandbox|blocked by read-only sandbox",
    re.I,
)


class ProgramModel(Model):
    def __init__(self, kind: _Kind, name: str, settings: ModelSettings) -> None:
        api_options = {"api_key_env", "service_tier", *settings.sampling}
        for option in sorted(api_options & settings.model_fields_set):
            raise InputError(f"{name}: a program cannot be given {option}. Leave it out.")
        self._program = program = kind(name, settings)
        self._timeout = settings.timeout
        self.info = PlayerInfo(
            name, settings.model, settings.effort, kind.harness, kind.provider, program.identity()
        )
        # No table of prices applies: a subscription is not billed by the token.
        self.price = own_price(settings)
        self.concurrency = settings.concurrency or kind.concurrency
        self.retries = settings.retries

    async def complete(self, request: Request) -> Reply:
        started = time.monotonic()
        with temporary_folder() as folder:
            reply = await self._reply(request, folder)
        pricing = Pricing(self.price) if self.price else None
        reply = priced(reply, pricing, stated=reply.usage.cost_usd)
        return replace(reply, text=redact_secrets(reply.text), seconds=time.monotonic() - started)

    async def _reply(self, request: Request, folder: Path) -> Reply:
        output = await self._run(self._program.chat_launch(request.messages), folder)
        if output.status is None:
            raise TransientError(
                f"{self.info.name} gave no answer in {self._timeout:g} seconds. "
                "If it is just slow, raise its timeout.",
                may_be_billed=True,
            )
        reply = self._parse(output)
        if reply.finish == "stop" and not (reply.text.strip() or reply.usage.output_tokens):
            raise TransientError(f"{self.info.name} gave no answer. {quote(output.stderr)}".strip())
        return reply

    async def _run(self, launch: Launch, folder: Path) -> Output:
        try:
            return await run(launch, folder, self._timeout)
        except OSError as error:
            raise PlayerStopped(f"Could not run {self._program.path}: {error.strerror}.") from None

    def _parse(self, output: Output) -> Reply:
        try:
            return self._program.parse(output)
        except ProgramFailed as failed:
            return Reply("", finish_or_raise(failed, output.status, self._program))
        except (AttributeError, KeyError, TypeError):
            raise PlayerStopped(
                f"{self._program.path} printed output that tellapart cannot parse. Update both."
            ) from None


class AgentModel(ProgramModel):
    def __init__(
        self, kind: _Kind, name: str, settings: ModelSettings, task: AgentTask[Any]
    ) -> None:
        super().__init__(kind, name, settings)
        self._task = task
        if "timeout" not in settings.model_fields_set:
            self._timeout = _AGENT_TIMEOUT
        # A retry would pay for the whole task again, and the CLIs retry their own calls.
        if "retries" not in settings.model_fields_set:
            self.retries = 0
        minutes = round(self._timeout / 60, 1)
        self._prompt = _AGENT_PROMPT.format(minutes=minutes)
        conditions = {
            "seconds": self._timeout,
            "task": keys.setting(self._prompt, dict(task.files)),
        }
        self.info = replace(
            self.info,
            harness=f"{kind.harness} {AGENT}",
            settings=self.info.settings | conditions | {OWN_TOOLS: True},
        )

    async def _reply(self, request: Request, folder: Path) -> Reply:
        prepare = self._task.prepare
        setup = (
            await in_thread(prepare, request.case, folder) if prepare else None
        ) or AgentSetup()
        launch = self._program.agent_launch(self._prompt, setup.hidden)
        launch = replace(launch, environment={**setup.variables, **launch.environment})
        write_files(self._task.files, folder)
        given = {*launch.files, *(each.name for each in folder.iterdir())}
        with self._instructions_in(folder):
            output = await self._run(launch, folder)
        timed_out = output.status is None
        reply = Reply("Its time ran out.") if timed_out else self._parse(output)
        try:
            collected = await in_thread(self._task.collect, request.case, folder)
            files = {name: text for name, text in collected.items() if name not in launch.files}
        except InputError as error:
            files, reply = {}, replace(reply, text=str(error).replace(str(folder), "Its folder"))
        except Unmeasured as fault:
            raise WastedCall(f"The work of {self.info.name} could not be read. {fault}") from None
        else:
            # The case's own files may hold such a value, and redacted they would be other code.
            if prepare and any(redact_secrets(text) != text for text in files.values()):
                raise WastedCall(
                    f"The work of {self.info.name} holds the value of a key in your environment, "
                    "so it is not stored. Unset the variables that it does not need."
                )
            if timed_out and not files:  # It may have been waiting for its provider all along.
                raise WastedCall(
                    f"{self.info.name} left no file in {self._timeout:g} seconds. "
                    "If it is just slow, raise its timeout."
                )
            has_written = bool(files) or _has_new_files(folder, given)
            if self._could_not_write(reply, output, has_written=has_written):
                raise WastedCall(
                    f"{self.info.name} may not have been able to write to its folder. Check its "
                    f"sandbox, or run it under WSL on Windows. It said: {quote(reply.text)}"
                )
        text = json.dumps({"files": files, "message": reply.text}, ensure_ascii=False, indent=1)
        # The files that it left are graded, whatever made it stop.
        return replace(reply, text=text, finish="stop" if files else reply.finish)

    @contextmanager
    def _instructions_in(self, folder: Path) -> Iterator[None]:
        """They stand in for the project's own, and are gone before any file is collected."""
        if not (text := self._program.settings.instructions):
            yield
            return
        names = self._program.project_files
        _move(names, folder, folder.with_name("own"))
        write_files({names[0]: f"{text}\n"}, folder)
        yield
        _move(names, folder, folder.with_name("used"))
        _move(names, folder.with_name("own"), folder)

    def _could_not_write(self, reply: Reply, output: Output, *, has_written: bool) -> bool:
        # A broken sandbox may let it create a file, and then never change it.
        if _BROKEN_SANDBOX.search(output.stderr):
            return True
        if has_written or reply.finish != "stop":
            return False
        return self._program.is_confined or bool(_DENIED.search(f"{reply.text} {output.stderr}"))


def _move(names: Iterable[str], source: Path, target: Path) -> None:
    """Renaming follows no link, and a project's CLAUDE.md is often one."""
    target.mkdir(exist_ok=True)
    for name in names:
        with suppress(FileNotFoundError):
            (source / name).rename(target / name)


def _has_new_files(folder: Path, given: Container[str]) -> bool:
    """Hidden entries may be the CLI's own."""
    return any(each.name not in given and each.name[0] != "." for each in folder.iterdir())
