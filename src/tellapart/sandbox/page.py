"""Opens untrusted files as a web page in a headless browser that reaches no network."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

import psutil
from playwright.async_api import Browser, Error, Page, Playwright, Route, async_playwright

from tellapart.core.errors import Unmeasured
from tellapart.sandbox.runtimes import NO_BROWSER, find_browser, launch_options
from tellapart.sandbox.watchdog import MEGABYTE, Watchdog, kill_all

ORIGIN = "http://submission.localhost"
MEMORY_MB = 1024
_ARGUMENTS = (
    # No name or address resolves, so whatever slips past the routes has nowhere to go.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
)
_DISABLE_WEBRTC = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;"
# Each console message is sent to Playwright's driver, which slows a page that logs a lot.
_MUTE_CONSOLE = "for (const name of Object.keys(console)) console[name] = () => {};"
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


@asynccontextmanager
async def open_browser() -> AsyncIterator[Browser]:
    if (path := find_browser()) is None:
        raise Unmeasured(NO_BROWSER)
    async with _driver() as playwright:
        try:
            browser = await playwright.chromium.launch(
                **launch_options(path), args=_ARGUMENTS, handle_sigint=False
            )
        except Error as error:
            cause = error.message.splitlines()[0]
            raise Unmeasured(
                f"{path} did not start: {cause}. Set TELLAPART_BROWSER to another browser."
            ) from None
        session = await browser.new_browser_cdp_session()
        found = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
        root = psutil.Process(next(each["id"] for each in found if each["type"] == "browser"))
        watchdog = _memory_watchdog(root)
        try:
            yield browser
        finally:
            watchdog.stop()
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(browser.close(), 10)


@asynccontextmanager
async def _driver() -> AsyncIterator[Playwright]:
    starting = asyncio.ensure_future(async_playwright().start())
    try:
        # Cancelled while it starts, Playwright would leave its driver running.
        yield await asyncio.shield(starting)
    finally:
        with suppress(Exception):  # If it did not start, that is being raised already.
            await (await starting).stop()
        # A signal reaches the driver too, and what follows from that is not the page's fault.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError


def _memory_watchdog(root: psutil.Process) -> Watchdog:
    children: list[psutil.Process] = []
    age = 1.0

    def check(elapsed: float) -> str | None:
        nonlocal age, children
        age += elapsed
        if age > 0.25:  # Listing them takes far longer than measuring them.
            age, children = 0, root.children(recursive=True)
        is_over = any(child.memory_info().rss > MEMORY_MB * MEGABYTE for child in children)
        return "out of memory" if is_over else None

    return Watchdog(check, lambda: kill_all([*children, root]))


async def page_serving(browser: Browser, files: Mapping[str, str]) -> Page:
    """A blank page that gets `files` from ORIGIN, and nothing from anywhere else."""

    async def serve(route: Route) -> None:
        name = unquote(urlsplit(route.request.url).path).lstrip("/") or "index.html"
        if not route.request.url.startswith(f"{ORIGIN}/") or name not in files:
            await route.abort()
            return
        kind = _TYPES.get(PurePosixPath(name).suffix, "text/plain")
        headers = {"Content-Type": f"{kind}; charset=utf-8", "Content-Security-Policy": _POLICY}
        await route.fulfill(body=files[name].encode("utf-8", "replace"), headers=headers)

    context = await browser.new_context(
        viewport={"width": 900, "height": 800}, service_workers="block", accept_downloads=False
    )
    await context.add_init_script(_DISABLE_WEBRTC + _MUTE_CONSOLE)
    await context.route("**/*", serve)
    return await context.new_page()
