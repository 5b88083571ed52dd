import asyncio

import pytest

from tellapart.sandbox.page import ORIGIN, open_browser, page_serving
from tellapart.sandbox.runtimes import find_browser

pytestmark = pytest.mark.skipif(find_browser() is None, reason="needs a browser")

ATTEMPTS = """async ({ tcp, udp, file }) => {
  const url = `http://127.0.0.1:${tcp}/`;
  const add = (tag, fields) => document.body.appendChild(
    Object.assign(document.createElement(tag), fields));
  const call = async (Peer) => {
    const urls = [`stun:127.0.0.1:${udp}`, `turn:127.0.0.1:${tcp}?transport=tcp`];
    const peer = new Peer({ iceServers: [{ urls, username: "a", credential: "b" }] });
    peer.createDataChannel("");
    await peer.setLocalDescription();
  };
  const attempts = [
    () => fetch(url, { mode: "no-cors" }),
    () => fetch(`http://localhost:${tcp}/`, { mode: "no-cors" }),
    () => new WebSocket(`ws://127.0.0.1:${tcp}/`),
    () => new WebTransport(`https://127.0.0.1:${udp}/`).ready,
    () => navigator.sendBeacon(url, "x"),
    () => add("img", { src: url }),
    () => add("iframe", { src: url }),
    () => add("link", { rel: "preconnect", href: url }),
    () => new Worker(URL.createObjectURL(new Blob([`fetch("${url}")`]))),
    () => open(url),
    () => call(RTCPeerConnection),
    () => call(add("iframe", {}).contentWindow.RTCPeerConnection),
    () => add("script", { src: file }),
    () => import(file),
    async () => (window.secret = await (await fetch(file)).text()),
  ];
  await Promise.allSettled(attempts.map(async (attempt) => attempt()));
  await new Promise((done) => setTimeout(done, 500));
  return [await (await fetch("own.json")).json(), window.secret ?? null];
}"""


def test_a_page_gets_its_own_files_and_nothing_else(listener, tmp_path):
    secret = tmp_path / "secret.js"
    secret.write_text("window.secret = 1;", encoding="utf-8")
    files = {"index.html": "<body>", "own.json": '"mine"'}

    async def work():
        async with open_browser() as browser:
            page = await page_serving(browser, files)
            await page.goto(ORIGIN)
            places = {"tcp": listener.tcp, "udp": listener.udp, "file": secret.as_uri()}
            return await page.evaluate(ATTEMPTS, places)

    assert asyncio.run(work()) == ["mine", None]
    assert not listener.was_reached
