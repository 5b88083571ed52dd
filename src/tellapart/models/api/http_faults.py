"""Describes a failed HTTP call, for the table of faults to judge."""

import json
import math
import re
from email.utils import parsedate_to_datetime
from time import time

from pydantic_ai import exceptions as library

from tellapart.core.errors import PlayerStopped, TransientError, Unmeasured, WastedCall
from tellapart.core.messages import Finish
from tellapart.models.api.http_client import Exchange
from tellapart.models.endpoint import Endpoint
from tellapart.models.faults import Fault, finish_or_error
from tellapart.models.finish_and_usage import error_in

# Words for what pydantic-ai has recognised in a provider's own way of saying it.
_RECOGNISED = {
    library.ModelQuotaExceededError: "insufficient_quota",
    library.ModelContextWindowExceededError: "context_length_exceeded",
    library.ContentFilterError: "content_filter",
}
_GATEWAY_TIMEOUTS = (504, 524)
"""The model behind the gateway may have gone on, and been billed."""


def diagnose(error: Exception, exchange: Exchange, endpoint: Endpoint) -> Finish | Exception:
    server = endpoint.recipient
    if isinstance(error, Unmeasured):
        return error
    if isinstance(error, TimeoutError | library.ModelTimeoutError):
        return _timeout(exchange, endpoint)
    if isinstance(error, library.UserError):
        return PlayerStopped(endpoint.quote(str(error)))
    status = exchange.response.status_code if exchange.response else None
    if status is None and isinstance(error, library.ModelHTTPError):
        status = error.status_code  # From an SDK with a client of its own.
    if status is None:
        cause = endpoint.quote(str(error) or type(error).__name__)
        if isinstance(error, library.ModelRequestRejectedError):  # By pydantic-ai, unsent.
            return PlayerStopped(f"A setting was refused. Change this player's settings. {cause}")
        if exchange.is_sent:
            return TransientError(f"{server} dropped the call: {cause}", may_be_billed=True)
        return TransientError(f"Could not reach {server}: {cause}")
    if status >= 300:
        words = exchange.body.decode("utf-8", "replace") or str(error)
        known = (name for kind, name in _RECOGNISED.items() if isinstance(error, kind))
        return _judged(status, " ".join([*known, words]), exchange, endpoint)
    # The rest of the body may be half an answer, so only the error's own words are read.
    stated = error_in(exchange.json())
    if inner := _status_inside(stated):
        return _judged(inner, json.dumps(stated), exchange, endpoint)
    cause = endpoint.quote(_message_in(stated) or str(error))
    return TransientError(
        f"{server} sent a reply that is cut short or unreadable: {cause}",
        may_be_billed=endpoint.may_bill,
    )


def _timeout(exchange: Exchange, endpoint: Endpoint) -> Exception:
    server = endpoint.recipient
    if endpoint.may_bill and (exchange.is_sent or not exchange.is_watched):
        # Most likely the model is still reasoning, and every repeat would be billed and lost too.
        return WastedCall(
            f"{server} timed out, and may bill the call, so it was not repeated. "
            "Raise this model's timeout in tellapart.toml."
        )
    return TransientError(f"{server} timed out. If it is just slow, raise the model's timeout.")


def _judged(status: int, words: str, exchange: Exchange, endpoint: Endpoint) -> Finish | Exception:
    body = exchange.json()
    message = _message_in(error_in(body)) or _message_in(body) or words
    variables = " or ".join(endpoint.key_variables)
    address = " and the server's address, which often ends in /v1" if endpoint.url else ""
    is_broken_reply = bool(exchange.response and exchange.response.is_success)
    was_at_work = status in _GATEWAY_TIMEOUTS or (is_broken_reply and status >= 500)
    fault = Fault(
        status,
        words,
        said=f"{endpoint.recipient} answered {status}: {endpoint.quote(message)}",
        how_to_log_in=f"Check the key in {variables}." if variables else "Set api_key_env for it.",
        how_to_find_model=f"Check its name{address}.",
        retry_after=_retry_after(exchange, words),
        may_be_billed=endpoint.may_bill and was_at_work,
        has_output_limit=endpoint.has_output_limit,
        is_broken_reply=is_broken_reply,
    )
    return finish_or_error(fault)


def _status_inside(stated: object) -> int | None:
    """The status that an error inside a 200 stands for."""
    match stated:
        case {"code": int(code)} if 400 <= code < 600:  # OpenRouter passes on its provider's.
            return code
        case {"code": "rate_limit_exceeded"}:  # The Responses API has names.
            return 429
        case {"code": str(name)} if name.endswith(("_policy", "_quota")):
            return 400
        case str(text) if text.startswith("Unexpected endpoint"):  # LM Studio, for a wrong path.
            return 404
    return None


def _message_in(stated: object) -> str | None:
    match stated:
        case {"message": str(text)} | str(text):
            return text
    return None


def _retry_after(exchange: Exchange, body: str) -> float | None:
    headers = dict(exchange.response.headers) if exchange.response else {}
    if re.fullmatch(r"[0-9]{1,9}", milliseconds := headers.get("retry-after-ms", "")):
        return int(milliseconds) / 1000
    # Google sends no header, and OpenRouter may put its own in the body.
    in_body = re.search(r'"(?:retryDelay|Retry-After)":\s*"([\d.]+)s?"', body)
    stated = headers.get("retry-after") or (in_body[1] if in_body else "")
    try:
        seconds = float(stated)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(stated).timestamp() - time()
        except (ValueError, OverflowError):
            return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
