"""Turns a failed HTTP call into a `Fault` for models/faults.py to classify."""

import json
import math
import re
from email.utils import parsedate_to_datetime
from time import time

from pydantic_ai import exceptions

from tellapart.core.errors import PlayerStopped, TransientError, Unmeasured, WastedCall
from tellapart.core.messages import Finish
from tellapart.models.api.http_client import Exchange
from tellapart.models.endpoint import Endpoint
from tellapart.models.faults import Fault, finish_or_error
from tellapart.models.finish_and_usage import find_error

# Errors that pydantic-ai has recognised, as codes that the fault rules match.
_ERROR_CODES = {
    exceptions.ModelQuotaExceededError: "insufficient_quota",
    exceptions.ModelContextWindowExceededError: "context_length_exceeded",
    exceptions.ContentFilterError: "content_filter",
}
_GATEWAY_TIMEOUTS = (504, 524)
"""The model behind the gateway may have kept running, and been billed."""


def diagnose(error: Exception, exchange: Exchange, endpoint: Endpoint) -> Finish | Exception:
    server = endpoint.recipient
    if isinstance(error, Unmeasured):
        return error
    status = exchange.response.status_code if exchange.response else None
    # A 408 is the server's own, as when a flex call waited too long in its queue.
    if isinstance(error, TimeoutError | exceptions.ModelTimeoutError) and status != 408:
        return _timeout(exchange, endpoint)
    if isinstance(error, exceptions.UserError):
        return PlayerStopped(endpoint.quote(str(error)))
    if status is None and isinstance(error, exceptions.ModelHTTPError):
        status = error.status_code  # From an SDK with a client of its own.
    if status is None:
        cause = endpoint.quote(str(error) or type(error).__name__)
        if isinstance(error, exceptions.ModelRequestRejectedError):  # Before it was sent.
            return PlayerStopped(f"A setting was refused. Change this player's settings. {cause}")
        if exchange.is_sent:
            return TransientError(f"{server} dropped the call: {cause}", may_be_billed=True)
        return TransientError(f"Could not reach {server}: {cause}")
    if status >= 300:
        text = exchange.body.decode("utf-8", "replace") or str(error)
        known = (name for kind, name in _ERROR_CODES.items() if isinstance(error, kind))
        return _classify(status, " ".join([*known, text]), exchange, endpoint)
    # The rest of the body may be half an answer, so only the error itself is read.
    reported = find_error(exchange.json())
    if inner := _inner_status(reported):
        return _classify(inner, json.dumps(reported), exchange, endpoint)
    cause = endpoint.quote(_error_message(reported) or str(error))
    return TransientError(
        f"{server} sent a reply that is cut short or unreadable: {cause}",
        may_be_billed=endpoint.may_bill,
    )


def _timeout(exchange: Exchange, endpoint: Endpoint) -> Exception:
    server = endpoint.recipient
    if endpoint.may_bill and (exchange.is_sent or not exchange.is_traced):
        # Most likely the model is still reasoning, and every retry would be billed and lost too.
        return WastedCall(
            f"{server} timed out, and may bill the call, so it was not repeated. "
            "Raise this model's timeout in tellapart.toml."
        )
    return TransientError(f"{server} timed out. If it is just slow, raise the model's timeout.")


def _classify(status: int, text: str, exchange: Exchange, endpoint: Endpoint) -> Finish | Exception:
    body = exchange.json()
    message = _error_message(find_error(body)) or _error_message(body) or text
    variables = " or ".join(endpoint.key_variables)
    address = " and the server's address, which often ends in /v1" if endpoint.url else ""
    came_in_200 = bool(exchange.response and exchange.response.is_success)
    may_have_run = status in _GATEWAY_TIMEOUTS or (came_in_200 and status >= 500)
    fault = Fault(
        status,
        text,
        summary=f"{endpoint.recipient} answered {status}: {endpoint.quote(message)}",
        how_to_log_in=f"Check the key in {variables}." if variables else "Set api_key_env for it.",
        how_to_find_model=f"Check its name{address}.",
        retry_after=_retry_after(exchange, text),
        may_be_billed=endpoint.may_bill and may_have_run,
        has_output_limit=endpoint.has_output_limit,
        came_in_200=came_in_200,
    )
    return finish_or_error(fault)


def _inner_status(reported: object) -> int | None:
    """The status that an error inside a 200 stands for."""
    match reported:
        case {"code": int(code)} if 400 <= code < 600:  # OpenRouter passes on its provider's.
            return code
        case {"code": "rate_limit_exceeded" | "resource_unavailable"}:  # OpenAI has names.
            return 429
        case {"code": str(name)} if name.endswith(("_policy", "_quota")):
            return 400
        case str(text) if text.startswith("Unexpected endpoint"):  # LM Studio, for a wrong path.
            return 404
    return None


def _error_message(reported: object) -> str | None:
    match reported:
        case {"message": str(text)} | str(text):
            return text
    return None


def _retry_after(exchange: Exchange, body: str) -> float | None:
    headers = dict(exchange.response.headers) if exchange.response else {}
    if re.fullmatch(r"[0-9]{1,9}", milliseconds := headers.get("retry-after-ms", "")):
        return int(milliseconds) / 1000
    # Google sends no header, and OpenRouter may put its own in the body.
    in_body = re.search(r'"(?:retryDelay|Retry-After)":\s*"([\d.]+)s?"', body)
    reported = headers.get("retry-after") or (in_body[1] if in_body else "")
    try:
        seconds = float(reported)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(reported).timestamp() - time()
        except (ValueError, OverflowError):
            return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
