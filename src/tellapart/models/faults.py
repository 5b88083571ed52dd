"""The rules that decide whose fault a failed call is, for APIs and CLIs alike.

The player is blamed only if the error proves that the prompt was too long or was refused. Every
other fault leaves the trial unmeasured.
"""

import re
from collections.abc import Container
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tellapart.core.errors import PlayerStopped, TransientError, Unmeasured
from tellapart.core.messages import Finish

MAX_READ_CHARACTERS = 8000


@dataclass(frozen=True)
class Fault:
    status: int | None
    """The HTTP status. A CLI may not give it."""
    text: str
    """The raw error, which the rules search."""
    summary: str
    """The error as a sentence for the user, with keys redacted."""
    how_to_log_in: str
    how_to_find_model: str
    how_to_fix_arguments: str = ""
    retry_after: float | None = None
    may_be_billed: bool = False
    has_output_limit: bool = False
    """The request reserved room for a reply, which may be what did not fit."""
    came_in_200: bool = False
    """The error came inside a 200, so the request itself was accepted."""


class _Rule(NamedTuple):
    statuses: Container[int | None]
    pattern: str
    outcome: Literal["retry", "stop", "unmeasured", "context", "refusal"]
    remedy: str = ""


_UNKNOWN = (None,)
_SERVER = range(500, 600)
_CLIENT = range(400, 500)
_CLIENT_OR_UNKNOWN = (None, *_CLIENT)
_BAD_REQUEST = (None, 400, 413, 422)
"""Only under these can the player be at fault."""

_QUOTA = "Out of quota or credit: its usage limit was reached. Top up, or run after it resets."
_SETTING = "A setting was refused. Change this player's effort or settings."
_TIER = "The service tier was refused. Change this player's service_tier, or leave it out."
_TOOLS = "It takes no tool calls. Give it tools = false in tellapart.toml."
_ACCESS = "Access was refused. {0.how_to_log_in}"
_MODEL = "No such model. {0.how_to_find_model}"
_TOO_LARGE = "The request is larger than this account or server allows."
_SHARED_CONTEXT = "If calls share one context, lower --concurrency."
_LOWER_MAX_TOKENS = "Lower this player's max_tokens in tellapart.toml, or leave it out."

_PROMPT_TOO_LONG = (
    r"(prompt|input|conversation) is too long|input token count.{0,40}exceeds|messages resulted in"
    r"|(input|prompt)( length| tokens)? exceeds? the|exceeds the available context size"
)
_TOO_LONG = (
    rf"{_PROMPT_TOO_LONG}|context.?(length|window).?exceeded"
    r"|maximum (context|prompt) length (is|of) \d|exceed.{0,30}maximum (context|prompt)"
    r"|exceeds? (the |this )?([\w'’]+ ){0,3}context (length|window|limit)|ran out of room in"
    r"|longer than the (maximum model|model's context) length"
)
_POLICY = r"(content.(polic|filter|management)|usage polic)"
_CONTENT_REFUSED = (
    r"""(\A|(code|type|reason)\W{1,6})content_(filter|policy_violation)\b"""
    rf"|(block|filter|reject|flagg|violat|trigger)\w* .{{0,80}}{_POLICY}|{_POLICY}\w*.violation"
    r"|(bio|cyber|misalignment)_policy|(prompt|input|content|message|request) was flagged"
    r"|limited access to this content"
)
_OUTPUT_LIMIT = re.compile(
    r"max_?\w*tokens|output tokens|(in|for|of) the (completion|output)|or completion", re.I
)
_WINDOW_SIZE = re.compile(r"(?:maximum (?:context|prompt|model) length (?:is|of)) (\d{1,12})", re.I)
_PROMPT_SIZE = re.compile(
    r"(\d{1,12}) (?:input tokens|(?:tokens )?(?:in|from) (?:the|your) (?:input )?"
    r"(?:messages|prompt)|of text input)"
    r"|(?:resulted in|request contains|prompt \(length) (\d{1,12})",
    re.I,
)

# The first rule that matches decides.
_RULES = (
    # A server error is never the player's fault, whatever its text says.
    _Rule((500,), "--jinja", "stop", _TOOLS),  # llama.cpp
    _Rule(_SERVER, "context size", "retry", _SHARED_CONTEXT),
    _Rule(_SERVER, "", "retry"),
    _Rule((402,), "in.flight", "retry"),  # OpenRouter, until the running calls are settled.
    # OpenRouter's own filter. It quotes the case, which could match any later rule.
    _Rule(_CLIENT, '"flagged_input"', "unmeasured", "A gateway's filter kept it from the model."),
    _Rule((402,), "", "stop", _QUOTA),
    _Rule(
        _CLIENT_OR_UNKNOWN,
        r"insufficient.(quota|credit|balance)|credit balance|per.?day|daily (quota|limit)"
        r"|spending cap|(spend|usage).limit|(key|budget) limit exceeded|hit your .{0,40}limit"
        r"|(session|weekly|hour) limit|out of (extra usage|credits)|quota exceeded\. check"
        r"|exhausted your|quota will reset",
        "stop",
        _QUOTA,
    ),
    # More than the account may send in a minute, however long it waits.
    _Rule((429,), "request too large", "unmeasured", _TOO_LARGE),
    _Rule((408, 409, 425, 429, 498, 499), "", "retry"),  # Groq's flex tier sends 498 when full.
    _Rule(
        _CLIENT_OR_UNKNOWN,
        r"failed_precondition|data_residency"
        r"|(account|organi[sz]ation) (was|has been|is) (flagged|suspended|deactivated|disabled)",
        "stop",
        "Check the account's standing, billing and region.",
    ),
    _Rule((401, 403), "", "stop", _ACCESS),
    _Rule(_BAD_REQUEST, r"api.key.(not valid|invalid|expired)|invalid api.key", "stop", _ACCESS),
    _Rule(
        _UNKNOWN,
        r"unauthori[sz]ed|forbidden|authenticat|not logged in|/login|auth method"
        r"|(log|sign) in again|authorization is",
        "stop",
        _ACCESS,
    ),
    # A gateway may pass its server's fault on as a 400, under a name of its own.
    _Rule(_BAD_REQUEST, "context size has been exceeded", "retry", _SHARED_CONTEXT),
    _Rule(
        _BAD_REQUEST,
        r"server.error|overloaded|unavailable|out of memory|rate.limit|timed out"
        r"|connection.?(refused|reset|error)|\bE(CONN|NOTFOUND)",
        "retry",
    ),
    # A proxy's page, or a program's own crash, proves nothing about the model.
    _Rule((None, 400, 422), r"<html|<!doctype", "unmeasured"),
    _Rule(_UNKNOWN, r"\b(attribute|key|index|name|reference)error\b", "retry"),
    _Rule(_BAD_REQUEST, _TOO_LONG, "context"),
    _Rule(
        _BAD_REQUEST, r"max_\w*tokens\W{0,2} (is too large|exceed)", "unmeasured", _LOWER_MAX_TOKENS
    ),
    _Rule(_BAD_REQUEST, _CONTENT_REFUSED, "refusal"),
    _Rule(_CLIENT, r"service.?tier|\bflex (is|tier|processing)", "stop", _TIER),
    _Rule((413,), "", "unmeasured", _TOO_LARGE),
    _Rule(
        _CLIENT,
        r"support(s|ed)? tool|tool.(choice|call|use)\w*.{0,40}(requires|support)|tools param"
        r"|function calling is not",
        "stop",
        _TOOLS,
    ),
    # OpenRouter's 404 for an effort that no route takes.
    _Rule(_CLIENT, "requested parameters", "stop", _SETTING),
    _Rule(
        _UNKNOWN,
        r"(unknown|unexpected|unrecognized) (option|argument|configuration|feature)"
        r"|no such file|cannot find module",
        "stop",
        "{0.how_to_fix_arguments}",
    ),
    _Rule(_CLIENT_OR_UNKNOWN, r"reasoning.effort|thinking.?level", "stop", _SETTING),
    _Rule((*range(300, 400), 404, 405), "", "stop", _MODEL),
    _Rule(
        _CLIENT_OR_UNKNOWN,
        r"model.{0,80}(not.found|not.exist)|model is not supported|entity was not found"
        r"|(invalid|unknown|not a valid) model|issue with the selected model",
        "stop",
        _MODEL,
    ),
    _Rule(
        _CLIENT,
        r"effort|think|reasoning|temperature|max_\w*tokens|(unknown|unrecognized|unsupported) ",
        "stop",
        _SETTING,
    ),
    _Rule(_UNKNOWN, "", "retry"),
)
_DEFAULT_RULE = _Rule((), "", "unmeasured")


def finish_or_error(fault: Fault) -> Finish | Exception:
    """The finish ("context" or "refusal") if the player is at fault, else the error to raise."""
    rule = _rule_for(fault)
    outcome, remedy = rule.outcome, rule.remedy.format(fault)
    if outcome == "context" and not _prompt_alone_is_too_long(fault):
        outcome, remedy = "unmeasured", _LOWER_MAX_TOKENS
    message = f"{remedy} {fault.summary}".strip()
    if outcome == "stop":
        return PlayerStopped(message)
    if outcome == "retry":
        return TransientError(
            message, retry_after=fault.retry_after, may_be_billed=fault.may_be_billed
        )
    return Unmeasured(message) if outcome == "unmeasured" or fault.came_in_200 else outcome


def _rule_for(fault: Fault) -> _Rule:
    if fault.status == 402 and fault.retry_after is not None:
        return _Rule((), "", "retry")
    text = fault.text[:MAX_READ_CHARACTERS]
    matching = (
        r for r in _RULES if fault.status in r.statuses and re.search(r.pattern, text, re.I)
    )
    return next(matching, _DEFAULT_RULE)


def _prompt_alone_is_too_long(fault: Fault) -> bool:
    """Some servers refuse too large a max_tokens in the same words as too long a prompt."""
    text = re.sub(r"(?<=\d),(?=\d{3})", "", fault.text[:MAX_READ_CHARACTERS])
    limit, size = _WINDOW_SIZE.search(text), _PROMPT_SIZE.search(text)
    if limit and size:
        return int(size[1] or size[2]) >= int(limit[1])
    if _OUTPUT_LIMIT.search(text):
        return False
    return not fault.has_output_limit or bool(re.search(_PROMPT_TOO_LONG, text, re.I))
