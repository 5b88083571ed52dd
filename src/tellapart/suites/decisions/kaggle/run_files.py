"""Imports the *.run.json files that an exported task writes on Kaggle."""

import json
import re
from collections.abc import Sequence
from datetime import UTC
from pathlib import Path
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from tellapart.plugin import (
    CommandContext,
    Importer,
    InputError,
    PlayerInfo,
    RecordedPlay,
    RecordedRun,
    Reply,
    Usage,
    fingerprint,
    quoted,
    read_text,
    validated,
)
from tellapart.suites.decisions.cases import DecisionCase
from tellapart.suites.decisions.kaggle import SUITE
from tellapart.suites.decisions.kaggle.grading import MARK
from tellapart.suites.decisions.play import opening

SUFFIX = ".run.json"
_HARNESS = "kaggle"
_COMPLETED = "BENCHMARK_TASK_RUN_STATE_COMPLETED"
# Only an error's type and status are stored, since its text may echo an API key.
_ERROR = re.compile(r"^(?:\w+\.)*(\w+Error)\b(?:: Error code: (\d{3}))?", re.MULTILINE)
_Count = Annotated[int, Field(ge=0, lt=2**63)]


class _Proto(BaseModel):
    """Protobuf's JSON leaves out what is empty, and writes large numbers as text."""

    model_config = ConfigDict(alias_generator=to_camel)


class _Part(_Proto):
    text: str = ""


class _Content(_Proto):
    role: str = ""
    parts: list[_Part] = []

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)


class _Metrics(_Proto):
    input_tokens: _Count | None = None
    output_tokens: _Count | None = None
    input_tokens_cost_nanodollars: _Count | None = None
    output_tokens_cost_nanodollars: _Count | None = None
    total_backend_latency_ms: _Count = 0


class _Request(_Proto):
    contents: list[_Content] = []
    metrics: _Metrics = _Metrics()


class _Conversation(_Proto):
    requests: list[_Request] = []

    @property
    def contents(self) -> list[_Content]:
        return [content for request in self.requests for content in request.contents]


class _Subrun(_Proto):
    state: str = ""
    error_message: str = ""
    conversations: list[_Conversation] = []


class _Task(_Proto):
    name: str


class _Model(_Proto):
    slug: str = "unknown"


class _File(_Proto):
    task_version: _Task
    model_version: _Model = _Model()
    start_time: AwareDatetime
    subruns: list[_Subrun] = []


def _read_runs(path: Path) -> list[RecordedRun | InputError]:
    found = sorted(path.rglob("*")) if path.is_dir() else [path]
    # macOS leaves a ._ file beside each one on some disks.
    return [_read(f) for f in found if f.name.lower().endswith(SUFFIX) and f.name[:2] != "._"]


def _add(context: CommandContext, runs: Sequence[RecordedRun], _: Path | None) -> None:
    for run in sorted(runs, key=lambda run: run.started_at):
        context.add_run(SUITE, run)


IMPORTER = Importer(f"Kaggle's *{SUFFIX}", _read_runs, _add)


def _read(path: Path) -> RecordedRun | InputError:
    """For a valid run of another task, returns an error that `import` may skip."""
    try:
        file = _File.model_validate_json(read_text(path))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "the file"
        raise InputError(
            f"{path} is not a whole Kaggle run file ({place}: {fault['msg']}). Download it again."
        ) from None
    plays = [played for subrun in file.subruns if (played := _played(path, subrun))]
    if not plays:
        return InputError(
            f"{path} is a run of {quoted(file.task_version.name)}, and holds no case that "
            "tellapart exported. For the scores of other tasks, give a table to "
            "`tellapart compare`."
        )
    if len({each.case.id for each in plays}) < len(plays):
        raise InputError(f"{path} holds a case twice. Export the task again, and run it unedited.")
    started_at = file.start_time.astimezone(UTC).isoformat(timespec="microseconds")
    model = file.model_version.slug
    player = PlayerInfo(f"{_HARNESS}:{model}", model, None, _HARNESS, "Kaggle", {})
    run_id = fingerprint(model, started_at, sorted(each.case.id for each in plays))
    return RecordedRun(player, run_id, started_at, plays, f"Kaggle task {run_id[:6]}")


def _played(path: Path, subrun: _Subrun) -> RecordedPlay | None:
    """The first conversation holds the case, and each later one a turn."""
    try:
        content = json.loads(subrun.conversations[0].contents[0].text)[MARK]
    except (LookupError, TypeError, ValueError, RecursionError):
        return None
    case = validated(DecisionCase, content, f"{path}, an exported case")
    turns = [turn for turn in subrun.conversations[1:] if turn.contents]
    prompt = [message.text for message in opening(case)]
    if any([each.text for each in turn.contents[: len(prompt)]] != prompt for turn in turns):
        raise InputError(
            f"{path}, case {case.id!r}: its prompt is not the one that this tellapart sends, so "
            "the results cannot be compared. Export the task again, and run it unedited."
        )
    replies = [_reply(turn) for turn in turns if turn.contents[-1].role.endswith("ASSISTANT")]
    if subrun.state == _COMPLETED and replies:
        return RecordedPlay(case, replies, None)
    # The last turn is the one that went wrong, even if it left an empty reply.
    return RecordedPlay(case, replies[: max(len(turns) - 1, 0)], _cause(subrun.error_message))


def _reply(turn: _Conversation) -> Reply:
    metrics = turn.requests[-1].metrics
    costs = (metrics.input_tokens_cost_nanodollars, metrics.output_tokens_cost_nanodollars)
    usage = Usage(
        input_tokens=metrics.input_tokens,
        output_tokens=metrics.output_tokens,
        cost_usd=None if None in costs else sum(filter(None, costs)) / 1e9,
    )
    return Reply(
        turn.contents[-1].text, usage=usage, seconds=metrics.total_backend_latency_ms / 1e3
    )


def _cause(traceback: str) -> str:
    errors = _ERROR.findall(traceback)
    kind = f" ({' '.join(filter(None, errors[-1]))})" if errors else ""
    return f"It errored on Kaggle{kind}. Run the task there again, and import that run too."
