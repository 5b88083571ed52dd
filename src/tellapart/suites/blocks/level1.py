"""Level 1: the page is played in a real browser, with real key presses."""

import asyncio
import base64
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, TypeVar

from playwright.async_api import Browser, Error, Page
from pydantic import BaseModel, Field, ValidationError

from tellapart.plugin import Json, valid_unicode
from tellapart.sandbox.page import ORIGIN, open_browser, page_serving
from tellapart.suites.blocks import rules
from tellapart.suites.blocks.rules import HEIGHT, WIDTH, Cell
from tellapart.suites.blocks.submission import Files

T = TypeVar("T")
CHECKS = ("loads and draws", "pieces fall", "keys move and turn", "a full row clears")
# Far longer than a working page needs, so that a busy machine does not fail one.
WAIT_SECONDS, HANG_SECONDS = 4, 20
_EMPTY = [[0] * WIDTH for _ in range(HEIGHT)]
_READ_STATE = """() => {
  if (typeof window.game?.state !== "function") throw "window.game.state() is missing";
  const { board, cells, lines } = window.game.state();
  const plain = (key, value) => (ArrayBuffer.isView(value) ? [...value] : value);
  return JSON.stringify({ board, cells, lines }, plain).slice(0, 100000);
}"""
_TWO_FRAMES = """() => new Promise((done) => {
  requestAnimationFrame(() => requestAnimationFrame(done));
  setTimeout(done, 500);
})"""
_HAS_TWO_COLOURS = """async (png) => {
  const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
  return pixels.some((pixel) => pixel !== pixels[0]);
}"""


class CheckFailed(Exception):
    pass


class State(BaseModel):
    board: Annotated[
        list[Annotated[list[int], Field(min_length=WIDTH, max_length=WIDTH)]],
        Field(min_length=HEIGHT, max_length=HEIGHT),
    ]
    cells: list[Cell] | None = None
    lines: int | None = None

    @property
    def has_piece(self) -> bool:
        return len(self.cells or ()) == 4

    @property
    def locked(self) -> set[Cell]:
        return {(x, y) for y, row in enumerate(self.board) for x, cell in enumerate(row) if cell}

    @property
    def left(self) -> int:
        return min((x for x, _ in self.cells or ()), default=0)

    @property
    def bottom(self) -> int:
        """The lowest row that holds the falling piece or a locked cell."""
        return max((y for _, y in (*(self.cells or ()), *self.locked)), default=-HEIGHT)

    def shows(self, piece: str, state: int) -> bool:
        return _shape(self.cells or []) == _shape(rules.cells(piece, state, 0, 0))


def _shape(cells: list[Cell]) -> set[Cell]:
    left, top = min(cells, default=(0, 0))
    return {(x - left, y - top) for x, y in cells}


def _first_line(error: Error) -> str:
    line = error.message.partition("\n")[0].removeprefix("Page.evaluate: ")
    return valid_unicode(line[:200])


async def grade_page(files: Files) -> Json:
    """Raises Unmeasured where there is no browser."""
    reasons = dict.fromkeys(CHECKS, "There is no index.html.")
    screenshot = None
    if "index.html" in files:
        async with open_browser() as browser:
            session = _Session(browser, await page_serving(browser, files))
            reasons = await session.run()
            screenshot = session.screenshot
    checks = [
        {"name": name, "passed": not reasons[name], "reason": reasons[name]} for name in CHECKS
    ]
    score = sum(not reason for reason in reasons.values())
    return {"score": score, "checks": checks, "screenshot": screenshot}


class _Session:
    def __init__(self, browser: Browser, page: Page) -> None:
        self._browser, self._page = browser, page
        self._first_error = ""
        self._is_dead = False
        self.screenshot: str | None = None
        page.once("pageerror", self._note_error)

    def _note_error(self, error: Error) -> None:
        self._first_error = f" The page threw: {_first_line(error)}"

    async def run(self) -> dict[str, str]:
        """Why each check failed, or "" if it passed."""
        draws, falls, keys, clears = CHECKS
        reasons: dict[str, str] = {}
        # Falling comes first, since the game must start without a reset.
        steps = {falls: self._falls, draws: self._draws, keys: self._keys, clears: self._clears}
        try:
            await self._with_timeout(
                self._page.goto(f"{ORIGIN}/index.html", wait_until="domcontentloaded")
            )
            await self._wait_until(lambda state: True, "")
        except CheckFailed as failure:
            with suppress(CheckFailed):
                await self._take_screenshot()
            return dict.fromkeys(CHECKS, f"{failure}{self._first_error}")
        for name, step in steps.items():
            try:
                await step()
                reasons[name] = ""
            except CheckFailed as failure:
                reasons[name] = f"{failure}{self._first_error}"
        return reasons

    async def _falls(self) -> None:
        start = await self._wait_until(
            lambda state: state.has_piece, "No piece appeared by itself."
        )
        await self._wait_until(
            lambda now: now.bottom > start.bottom or now.locked != start.locked,
            "The piece did not fall.",
        )

    async def _draws(self) -> None:
        before = await self._take_screenshot()
        if not await self._with_timeout(self._is_not_blank(before)):
            raise CheckFailed("The page is blank.")
        stack = [[int(y > 11 and x != y % WIDTH) for x in range(WIDTH)] for y in range(HEIGHT)]
        try:
            await self._reset(stack, "T")
        except CheckFailed:
            return  # A broken reset() fails the keys and clears checks, not this one.
        for _ in range(WAIT_SECONDS * 2):
            if await self._take_screenshot() != before:
                return
            await asyncio.sleep(0.5)
        raise CheckFailed("The picture stayed the same when the board changed.")

    async def _keys(self) -> None:
        start = await self._reset(_EMPTY, "T")
        moved = await self._press("ArrowLeft", lambda s: s.shows("T", 0) and s.left < start.left)
        await self._press("ArrowRight", lambda s: s.shows("T", 0) and s.left > moved.left)
        await self._reset(_EMPTY, "T")
        await self._press("ArrowUp", lambda state: state.shows("T", 1))
        began = time.monotonic()
        pushed = await self._rows_fallen(self._push_down)
        taken = time.monotonic() - began
        if pushed < HEIGHT - 5 and pushed < 2 + await self._rows_fallen(
            lambda: asyncio.sleep(taken)
        ):
            raise CheckFailed("ArrowDown did not move the piece down.")
        await self._reset(_EMPTY, "T")
        await self._press("Space", lambda state: state.bottom == HEIGHT - 1)

    async def _push_down(self) -> None:
        """Repeated long presses, since a game may react to either a tap or a held key."""
        for _ in range(8):
            await self._with_timeout(self._page.keyboard.press("ArrowDown", delay=90))

    async def _rows_fallen(self, meanwhile: Callable[[], Awaitable[None]]) -> int:
        start = await self._reset(_EMPTY, "T")
        await meanwhile()
        return (await self._state()).bottom - start.bottom

    async def _clears(self) -> None:
        board = [*_EMPTY[2:], [1] + [0] * 9, [1, 1, 1, 0, 0, 0, 0, 1, 1, 1]]
        await self._reset(board, "I")
        await self._tap("Space")
        # Fall back on soft drops: a broken hard drop has already failed its own check.
        for _ in range(HEIGHT + 4):
            if not (state := await self._state()).shows("I", 0) or state.board != board:
                break
            await self._tap("ArrowDown")
        await self._wait_until(
            lambda state: state.lines == 1 and state.locked == {(0, HEIGHT - 1)},
            "After an I was dropped into the gap of a row, that row did not clear, with the row "
            "above moving down and lines at 1.",
        )

    async def _reset(self, board: list[list[int]], piece: str) -> State:
        setup = {"board": board, "queue": [piece, *"OSZJL"]}
        await self._with_timeout(
            self._page.evaluate("(setup) => void window.game.reset(setup)", setup)
        )
        return await self._wait_until(
            lambda state: state.board == board and state.shows(piece, 0),
            "reset() did not bring up the board and the piece that it was given.",
        )

    async def _press(self, key: str, worked: Callable[[State], bool]) -> State:
        await self._tap(key)
        return await self._wait_until(worked, f"{key} did not do what it should.")

    async def _tap(self, key: str) -> None:
        """Holds the key across a frame, since a game may poll the keyboard once per frame."""
        await self._with_timeout(self._page.keyboard.down(key))
        await self._with_timeout(self._page.evaluate(_TWO_FRAMES))
        await self._with_timeout(self._page.keyboard.up(key))

    async def _state(self) -> State:
        try:
            return State.model_validate_json(
                await self._with_timeout(self._page.evaluate(_READ_STATE))
            )
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"]))
            raise CheckFailed(f"state() does not keep to the contract at {place!r}.") from None

    async def _wait_until(self, holds: Callable[[State], bool], otherwise: str) -> State:
        failure = CheckFailed(otherwise)
        for _ in range(int(WAIT_SECONDS / 0.05)):
            try:
                if holds(state := await self._state()):
                    return state
                failure = CheckFailed(otherwise)
            except CheckFailed as fault:
                if self._is_dead:
                    raise
                failure = fault
            await asyncio.sleep(0.05)
        raise failure

    async def _take_screenshot(self) -> str:
        png = await self._with_timeout(self._page.screenshot())
        self.screenshot = base64.b64encode(png).decode()
        return self.screenshot

    async def _is_not_blank(self, png: str) -> bool:
        """Decodes the image in a separate page, which the submission cannot tamper with."""
        ours = await self._browser.new_page()
        answer = bool(await ours.evaluate(_HAS_TWO_COLOURS, png))
        await ours.close()
        return answer

    async def _with_timeout(self, work: Awaitable[T]) -> T:
        try:
            return await asyncio.wait_for(work, 0 if self._is_dead else HANG_SECONDS)
        except TimeoutError:
            self._is_dead = True
            raise CheckFailed("The page stopped responding.") from None
        except Error as error:
            if self._page.is_closed() or "crash" in error.message:
                self._is_dead = True
                raise CheckFailed("The page crashed, or used too much memory.") from None
            raise CheckFailed(f"{_first_line(error)}.") from None
