"""Converts one trial to a sample of an Inspect AI log."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from inspect_ai.event import Event, InfoEvent, ModelEvent, ScoreEvent
from inspect_ai.log import EvalError, EvalSample
from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    GenerateConfig,
    ModelOutput,
    ModelUsage,
)
from inspect_ai.scorer import Score
from inspect_ai.tool import ToolCall

from tellapart.analysis.result_set import ResultSet
from tellapart.core.keys import fingerprint
from tellapart.core.messages import valid_unicode
from tellapart.core.players import PLAYER
from tellapart.core.trials import Attachment, Line, Spend, Trial
from tellapart.store import Journal

SCORE = "score"


def sample_of(
    result_set: ResultSet, trial: Trial, journal: Journal, names: Mapping[str, str]
) -> EvalSample:
    """`names` maps each role to its model's name."""
    case, lines = result_set.case_of(trial), journal.transcript_of(trial)
    own = [line for line in lines if line.role == PLAYER]
    replies = [line.text for line in own if line.speaker == "assistant"]
    seconds = sum(spend.seconds for spend in trial.spend.values())
    end = datetime.fromisoformat(trial.played_at) if trial.played_at else None
    scores = _scores(trial) if trial.measured else None
    events = [*_calls(lines, names), *_attachments(journal.attachments(trial))]
    if scores:
        events.append(ScoreEvent(score=scores[SCORE]))
    for event in events:
        # Only the trial's end time is stored, not that of each call.
        event.timestamp, event.working_start = end or datetime.now(UTC), 0
    reason = valid_unicode(trial.reason)
    error = EvalError(message=reason, traceback=reason, traceback_ansi=reason)
    return EvalSample(
        id=case.id,
        epoch=trial.id.repeat,
        uuid=fingerprint(result_set.setup.play_key, result_set.source, trial.id),
        input=next((line.text for line in own if line.speaker == "user"), case.id),
        target="",
        messages=_conversation(own),
        output=ModelOutput.from_content(names[PLAYER], replies[-1]) if replies else ModelOutput(),
        events=events,
        scores=scores,
        error=None if trial.measured else error,
        metadata={**trial.labels, "status": trial.status, "case": case.content},
        model_usage=usage_by_model(trial.spend, names),
        role_usage=usage_by_role(trial.spend),
        started_at=(end - timedelta(seconds=seconds)).isoformat() if end else None,
        completed_at=end.isoformat() if end else None,
        total_time=seconds,
        working_time=seconds,
    )


def _scores(trial: Trial) -> dict[str, Score]:
    assert trial.score is not None
    main = Score(
        value=trial.score,
        explanation=valid_unicode(trial.reason),
        metadata={"failure": trial.failure} if trial.failure else None,
    )
    return {SCORE: main} | {
        name: Score(value=value)
        for name, value in trial.metrics.items()
        if value is not None and name != SCORE
    }


def _message(line: Line) -> ChatMessage:
    match line.speaker:
        case "system":
            return ChatMessageSystem(content=line.text)
        case "assistant":
            return ChatMessageAssistant(content=line.text)
        case "tool":
            return ChatMessageTool(content=line.text)
    return ChatMessageUser(content=line.text)


def _conversation(lines: Sequence[Line]) -> list[ChatMessage]:
    """Gives each tool result a stub call, or the viewer hides it. The real call is in the text."""
    messages = [_message(line) for line in lines]
    reply = None
    for number, message in enumerate(messages):
        if isinstance(message, ChatMessageAssistant):
            reply = message
        elif isinstance(message, ChatMessageTool) and reply:
            call = ToolCall(id=str(number), function="tool", arguments={})
            message.tool_call_id, message.function = call.id, call.function
            reply.tool_calls = [*(reply.tool_calls or ()), call]
    return messages


def _calls(lines: Sequence[Line], names: Mapping[str, str]) -> Iterator[Event]:
    """Every role's calls. Each holds only its new messages, so the log's size stays linear."""
    unanswered: dict[str, list[ChatMessage]] = defaultdict(list)
    for line in lines:
        if line.speaker != "assistant":
            unanswered[line.role].append(_message(line))
            continue
        yield ModelEvent(
            model=names[line.role],
            role=line.role,
            input=unanswered.pop(line.role, []),
            tools=[],
            tool_choice="none",
            config=GenerateConfig(),
            output=ModelOutput.from_content(names[line.role], line.text),
        )


def _attachments(attachments: Sequence[Attachment]) -> Iterator[Event]:
    for attachment in attachments:
        if attachment.kind in ("text", "diff"):
            # The viewer renders Markdown, and no run of backticks may close the block early.
            fence = "```" + max(re.findall("`+", attachment.content), key=len, default="")
            block = valid_unicode(f"{fence}\n{attachment.content}\n{fence}")
            yield InfoEvent(source=valid_unicode(attachment.title), data=block)


def usage_by_model(spend: Mapping[str, Spend], names: Mapping[str, str]) -> dict[str, ModelUsage]:
    """One model may fill several roles."""
    models = dict.fromkeys(names[role] for role in spend)
    return usage_by_role(
        {name: Spend.total(spend[r] for r in spend if names[r] == name) for name in models}
    )


def usage_by_role(spend: Mapping[str, Spend]) -> dict[str, ModelUsage]:
    """Omits a role with unknown token counts. Inspect's input count excludes cached tokens."""
    usages = {role: each.usage for role, each in spend.items()}
    return {
        role: ModelUsage(
            input_tokens=usage.input_tokens - (usage.cached_tokens or 0),
            input_tokens_cache_read=usage.cached_tokens,
            output_tokens=usage.output_tokens,
            reasoning_tokens=usage.reasoning_tokens,
            total_tokens=usage.input_tokens + usage.output_tokens,
            total_cost=usage.cost_usd,
        )
        for role, usage in usages.items()
        if usage.input_tokens is not None and usage.output_tokens is not None
    }
