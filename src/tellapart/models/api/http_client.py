"""The HTTP client that every SDK is given. It limits a response's size and saves its raw body."""

import json
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import httpx2

from tellapart.core.errors import PlayerStopped, Unmeasured
from tellapart.core.messages import Json, Usage
from tellapart.models.api.response_defaults import with_defaults
from tellapart.models.endpoint import Endpoint

MAX_REPLY_BYTES = 32 * 2**20
"""Room for 128,000 tokens even when each is streamed as an event of its own."""
_CONNECT_SECONDS = 15
_KEEPALIVE = (
    (socket.SOL_SOCKET, "SO_KEEPALIVE", 1),
    (socket.IPPROTO_TCP, "TCP_KEEPIDLE", 30),
    (socket.IPPROTO_TCP, "TCP_KEEPALIVE", 30),  # macOS's name for it.
    (socket.IPPROTO_TCP, "TCP_KEEPINTVL", 30),
)
_CONVERSATION_FIELDS = ("messages", "input", "contents", "system", "systemInstruction", "tools")
_ALLOWED_HEADERS = (
    "accept",
    "accept-encoding",
    "anthropic-beta",
    "anthropic-version",
    "content-length",
    "content-type",
    "host",
    "user-agent",
)
_KEY_HEADERS = {"anthropic": ("x-api-key", ""), "google": ("x-goog-api-key", "")}


@dataclass
class Exchange:
    """The raw HTTP record of one call, since each SDK rewrites errors and replies."""

    required_strings: dict[str, str]
    """Strings that the request must contain, each with the setting that it shows was sent."""
    restore: Callable[[httpx2.Request], httpx2.Request] | None = None
    """Puts back the turns that the SDK was spared. See sent_turns.py."""
    response: httpx2.Response | None = None
    body: bytearray = field(default_factory=bytearray)
    """Of the last response. Google's SDK asks again for the rest of a very long reply."""
    received: int = 0
    """Bytes, over all responses."""
    abort: Unmeasured | None = None
    """Why this module ended the call."""
    is_traced: bool = False
    """False if the SDK used its own HTTP client, so that `is_sent` is unknown."""
    is_sent: bool = False
    usage: Usage = field(default_factory=Usage)
    """What the reply was billed for, even if it then proves to be no answer."""

    async def trace(self, event: str, details: Json) -> None:
        if event.endswith("connect_tcp.complete"):
            _keep_alive(details["return_value"].get_extra_info("socket"))
        elif event.endswith("send_request_body.started"):
            self.is_sent |= details["request"].method == b"POST"  # Not a proxy's CONNECT.

    def json(self) -> Json:
        try:
            parsed = json.loads(self.body)
        except (ValueError, RecursionError):
            return {}
        return parsed if isinstance(parsed, dict) else {}


current_exchange: ContextVar[Exchange] = ContextVar("current_exchange")


class Client(httpx2.AsyncClient):
    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        is_plain = endpoint.is_loopback and (endpoint.url or "").startswith("http://")
        try:
            super().__init__(
                timeout=httpx2.Timeout(timeout, connect=_CONNECT_SECONDS),
                limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
                # Cases meant for this machine must not go to a proxy.
                trust_env=not endpoint.is_loopback,
                # Loading the system's certificates is slow. This context trusts none.
                verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if is_plain else True,
            )
        except (ValueError, httpx2.InvalidURL):  # The error may quote the proxy's password.
            raise PlayerStopped(
                "The proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used. Write it as "
                "http://HOST:PORT or socks5://HOST:PORT."
            ) from None
        self._endpoint = endpoint

    async def fetch(self, request: httpx2.Request) -> httpx2.Response:
        """Sends the request, and reads the response body into the current exchange."""
        exchange = current_exchange.get()
        exchange.response, exchange.body = None, bytearray()
        _check_settings_sent(request, exchange)
        if exchange.restore:
            request = exchange.restore(request)
        request.extensions["timeout"] = self.timeout.as_dict()
        request.extensions["trace"], exchange.is_traced = exchange.trace, True
        if self._endpoint.is_own_server:
            request.headers = _allowed_headers(request.headers, self._endpoint)
        # A redirect would take the cases to a server that the user did not name.
        response = await super().send(request, stream=True, follow_redirects=False)
        exchange.response = response
        try:
            await _read(response, exchange)
        finally:
            await response.aclose()
        return response

    async def get_metadata(self, url: str, body: Json | None = None) -> Json:
        """Asks the server about its models, leaving the current exchange as it is."""
        token = current_exchange.set(exchange := Exchange({}))
        try:
            await self.fetch(self.build_request("POST" if body else "GET", url, json=body))
        finally:
            current_exchange.reset(token)
        return exchange.json()

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        response, exchange = await self.fetch(request), current_exchange.get()
        headers = response.headers.copy()
        for outdated in ("content-encoding", "content-length"):
            headers.pop(outdated, None)
        body = exchange.json()
        content = json.dumps(with_defaults(body)).encode() if body else bytes(exchange.body)
        return httpx2.Response(
            response.status_code, headers=headers, content=content, request=request
        )


def _keep_alive(connection: socket.socket) -> None:
    """A model may reason for minutes without output, and routers drop idle connections."""
    for level, name, value in _KEEPALIVE:
        with suppress(AttributeError, OSError):  # Each system has only some of these.
            connection.setsockopt(level, getattr(socket, name), value)


def _check_settings_sent(request: httpx2.Request, exchange: Exchange) -> None:
    if not exchange.required_strings:
        return
    fields = json.loads(request.content)
    # Messages are left out, since one may equal a required string, such as "none".
    sent = json.dumps({k: None if k in _CONVERSATION_FIELDS else v for k, v in fields.items()})
    for word, setting in exchange.required_strings.items():
        if json.dumps(word) not in sent:
            exchange.abort = PlayerStopped(
                f"This model does not take {setting} as it is set up. Leave it out."
            )
            raise exchange.abort


def _allowed_headers(headers: httpx2.Headers, endpoint: Endpoint) -> httpx2.Headers:
    """Drops the account and gateway headers that an SDK adds from the environment."""
    kept = httpx2.Headers({name: headers[name] for name in _ALLOWED_HEADERS if name in headers})
    name, scheme = _KEY_HEADERS.get(endpoint.provider, ("authorization", "Bearer "))
    kept[name] = f"{scheme}{endpoint.key()}"
    return kept


async def _read(response: httpx2.Response, exchange: Exchange) -> None:
    _check_size(int(response.headers.get("content-length", 0)), exchange)
    async for chunk in response.aiter_bytes():
        exchange.received += len(chunk)
        _check_size(exchange.received, exchange)
        exchange.body += chunk


def _check_size(size: int, exchange: Exchange) -> None:
    if size > MAX_REPLY_BYTES:
        exchange.abort = Unmeasured(
            f"The reply passed the limit of {MAX_REPLY_BYTES // 2**20} MiB. "
            "Set max_tokens in tellapart.toml."
        )
        raise exchange.abort
