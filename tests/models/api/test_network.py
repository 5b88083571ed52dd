"""Proxies, and connections that must outlast a model's silence."""

import asyncio
import select
import socket
import threading
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest

from tellapart.core.errors import PlayerStopped
from tellapart.models import ModelSettings
from tellapart.models.api.http_client import Client, Exchange, current_exchange
from tellapart.models.endpoint import Endpoint

ELSEWHERE = "http://models.invalid/v1"


@pytest.fixture(autouse=True)
def no_proxy_of_this_machine(monkeypatch):
    for name in ("ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)


@pytest.fixture
def socks(server, monkeypatch):
    """A SOCKS5 proxy that takes every name to the loopback server, and lists those asked for."""
    names = []

    class Handler(BaseRequestHandler):
        def handle(self):
            client = self.request
            client.recv(257)
            client.sendall(b"\5\0")
            names.append(client.recv(262)[5:-2].decode())
            client.sendall(b"\5\0\0\1" + bytes(6))
            with socket.create_connection(("127.0.0.1", int(server.url.split(":")[2]))) as far:
                other = {client: far, far: client}
                while data := (ready := select.select([*other], [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"socks5h://127.0.0.1:{proxy.server_address[1]}")
        yield names
        proxy.shutdown()


@pytest.mark.parametrize("provider", ["openai", "openai-responses", "anthropic", "google"])
def test_a_socks_proxy_carries_calls_to_other_machines_only(ask, server, socks, provider):
    assert ask(base_url=ELSEWHERE, provider=provider).text == "yes"
    assert ask(base_url=server.url, provider=provider).text == "yes"
    assert socks == ["models.invalid"]


@pytest.mark.parametrize("provider", ["openai", "google"])
def test_a_proxy_of_an_unknown_kind_is_named_without_its_password(ask, monkeypatch, provider):
    monkeypatch.setenv("ALL_PROXY", "socks://me:hunter2@127.0.0.1:1")
    with pytest.raises(PlayerStopped, match="socks5://HOST:PORT") as caught:
        ask(base_url=ELSEWHERE, provider=provider)
    assert "hunter2" not in str(caught.value)


def test_a_connection_is_kept_alive(server):
    async def option():
        endpoint = Endpoint("openai-chat", ModelSettings(model="m", base_url=server.url))
        async with Client(endpoint, 10) as client:
            current_exchange.set(Exchange({}))
            response = await client.fetch(client.build_request("GET", server.url))
            connection = response.extensions["network_stream"].get_extra_info("socket")
            return connection.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)

    assert asyncio.run(option())
