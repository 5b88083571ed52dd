import asyncio

import pytest

from tellapart.sandbox.runtimes import find_browser
from tellapart.suites.blocks.level1 import grade_page
from tellapart.suites.blocks.programs import source

needs_a_browser = pytest.mark.skipif(find_browser() is None, reason="needs a browser")

# Built unlike the reference: a table, typed rows, keyCode, and keys read once a frame.
PAGE = """<!doctype html><body><script type="module">
import { SHAPES, createBag, fits, tryRotate } from "./rules.js";
const table = document.body.appendChild(document.createElement("table"));
const bag = createBag(1), held = new Set(), row = (cells = 10) => new Uint8Array(cells);
let board, queue, p, lines, fell, before = new Set();
const cells = () => SHAPES[p.piece][p.state].map(([x, y]) => [p.x + x, p.y + y]);
const move = (dx, dy) =>
  fits(board, p.piece, p.state, p.x + dx, p.y + dy) && ((p.x += dx), (p.y += dy), true);
function spawn() {
  const piece = queue.shift() ?? bag();
  [p, fell] = [{ piece, state: 0, x: piece === "O" ? 4 : 3, y: -2 }, performance.now()];
}
function lock() {
  for (const [x, y] of cells()) if (y >= 0) board[y][x] = 1;
  board = board.filter((cells) => cells.includes(0));
  for (; board.length < 20; lines++) board.unshift(row());
  spawn();
}
const keys = {
  37: () => move(-1, 0),
  39: () => move(1, 0),
  38: () => Object.assign(p, tryRotate(board, p.piece, p.state, p.x, p.y, 1)),
  32: () => { while (move(0, 1)); lock(); },
};
document.onkeydown = (event) => void held.add(event.keyCode);
document.onkeyup = (event) => void held.delete(event.keyCode);
window.game = {
  state: () => ({ board, cells: cells(), lines, over: false }),
  reset(given) { [board, queue, lines] = [given.board.map(row), given.queue, 0]; spawn(); },
};
game.reset({ board: new Array(20).fill(10), queue: [] });
let shown;
(function frame() {
  for (const key of held) if (!before.has(key)) keys[key]?.();
  before = new Set(held);
  if (performance.now() - fell > (held.has(40) ? 20 : 1000)) {
    fell = performance.now();
    move(0, 1) || lock();
  }
  const text = board.map((cells, y) => `<tr><td>${cells.join("")}`).join("") + cells();
  if (text !== shown) table.innerHTML = shown = text;
  requestAnimationFrame(frame);
})();
</script>"""


def lost(page):
    graded = asyncio.run(grade_page({"index.html": page, "rules.js": source("rules.js")}))
    assert graded["screenshot"]
    return {check["name"]: check["reason"] for check in graded["checks"] if not check["passed"]}


@needs_a_browser
def test_a_working_page_passes():
    assert lost(PAGE) == {}


@needs_a_browser
def test_a_broken_hard_drop_costs_only_the_keys():
    page = source("index.html").replace("Space:", "Enter:")
    assert lost(page) == {"keys move and turn": "Space did not do what it should."}


def test_a_missing_page_is_named():
    graded = asyncio.run(grade_page({}))
    assert graded["score"] == 0
    assert graded["checks"][0]["reason"] == "There is no index.html."


def test_without_a_browser_the_level_is_unmeasured(user, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("TELLAPART_BROWSER", raising=False)
    if find_browser():
        pytest.skip("a browser is installed in its usual place")
    (tmp_path / "index.html").write_text(PAGE)
    level = user("grade", tmp_path, "--levels", "1", "--json").json["levels"]["1"]
    assert level["score"] is None
    assert "Install Chrome" in level["unmeasured"]
