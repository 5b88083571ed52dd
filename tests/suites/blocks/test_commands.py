"""run, grade, task and unpack, as a user meets them."""

import itertools
import re
import time
from contextlib import suppress

import pytest
from loopback import Loopback

from tellapart.core.keys import fingerprint
from tellapart.suites.blocks.extraction import fenced


def packer(pieces):
    """Drops each piece where it lies lowest and leaves no hole, then gives up."""
    return {
        "bot.js": """// CANARY 落ちる
const ROWS = {I: "..../####", O: "##/##", T: ".#./###", S: ".##/##.", Z: "##./.##",
  J: "#../###", L: "..#/###"};
export const createBot = ({level}) => ({move({board, piece, remaining}) {
  if (remaining <= 1000 - PIECES) throw new Error("tired");
  const top = (x) => (board.findIndex((row) => row[x]) + 21) % 21;
  const size = {I: 4, O: 2}[piece] ?? 3, moves = [];
  let cells = ROWS[piece].split("/")
    .flatMap((r, y) => [...r].flatMap((c, x) => c == "#" ? [[x, y]] : []));
  for (let state = 0; state < 4; state++, cells = cells.map(([x, y]) => [size - 1 - y, x]))
    for (let x = -2; x < 9; x++) {
      if (cells.some(([a]) => x + a < 0 || x + a > 9)) continue;
      const y = Math.min(...cells.map(([a, b]) => top(x + a) - 1 - b));
      const lowest = cells.filter(([a, b]) => !cells.some(([c, d]) => c == a && d > b));
      const holes = lowest.reduce((sum, [a, b]) => sum + top(x + a) - 1 - y - b, 0);
      moves.push({state, x, worth: cells.reduce((sum, [, b]) => sum + y + b, 0) - 8 * holes});
    }
  const {state, x} = moves.sort((a, b) => b.worth - a.worth)[0];
  const shift = x - (piece == "O" ? 4 : 3);
  const keys = [...Array(state).fill("CW"), ...Array(Math.abs(shift)).fill(shift < 0 ? "L" : "R")];
  return level == 5 ? {hold: false, keys} : {state, x};
}});
""".replace("PIECES", str(pieces))
    }


ONE_GAME = "[suites.blocks]\ngames = 1\n"


def folder_of(files, path):
    path.mkdir()
    for name, text in files.items():
        (path / name).write_text(text, encoding="utf-8", newline="")
    return path


def test_from_a_reply_and_from_a_folder_to_the_report(user, tmp_path):
    replies = itertools.cycle([fenced(packer(40)), "I would rather not."])
    with Loopback(lambda call: next(replies)) as server:
        user.serve(server, "asked", more=ONE_GAME)
        for _ in range(2):
            ran = user("run", "blocks", "-m", "asked", "--repeats", 2, "--concurrency", 1)
            assert ran.status == 0, ran.err
    assert len(server.calls) == 2
    assert "2 submissions" in ran.out
    assert "samples" not in ran.out + ran.err
    first, second = user.trials()
    assert first["score"] == first["metrics"]["level5"] > second["score"] == 0

    assert user("unpack", "out", "-m", "asked").status == 0
    assert (tmp_path / "out/bot.js").read_text(encoding="utf-8") == packer(40)["bot.js"]
    assert user("unpack", "out", "-m", "asked").status == 2
    assert "Stored: asked #1." in user("unpack", "new", "-m", "asked", "--repeat", 2).err

    levels = user("grade", "out", "--json").json["levels"]
    assert levels["1"]["score"] == levels["2"]["score"] == 0
    assert levels["2"]["mismatches"] > 0
    for level in "345":
        score = first["metrics"][f"level{level}"]
        promised = {"mean": score, "median": score, "survived": 0, "games": 1}
        assert promised.items() <= levels[level].items()
    assert list(user("grade", "out", "--levels", "4,3", "--json").json["levels"]) == ["3", "4"]
    assert "The median hides" in user("grade", "out", "--levels", 4).out

    for _ in range(2):
        assert "Filed as submission 1 of 道具" in user("grade", "out", "-m", "道具").err
    other = folder_of({"bot.js": "not JavaScript"}, tmp_path / "other")
    assert "Filed as submission 2 of 道具" in user("grade", other, "-m", "道具").err
    report = user.report()
    assert [each["score"] for each in report["players"]] == [first["score"] / 2] * 2
    assert [each["verdict"] for each in report["verdicts"]] == ["unclear"]
    assert {each["a"] for each in report["program_verdicts"]} == {"asked #1", "道具 #1"}
    assert "median_hides_failures" in {each["kind"] for each in report["warnings"]}
    assert user.players()["道具"]["usage"]["cost_usd"] is None

    shown = user("show", "blocks", "ladder", "-m", "asked").out
    assert "also shows 3 replays" in shown

    user("report", "--html", "private.html")
    user("report", "--html", "public.html", "--share")
    private, public = ((tmp_path / f"{n}.html").read_text("utf-8") for n in ("private", "public"))
    for secret in ("CANARY", '"Replay"', "tired", "<script"):
        assert secret in private
        assert secret not in public
    assert "Level 5, every game" in public
    seed = (user.workspace / "seed").read_text().strip()
    for secret in (seed, fingerprint(seed, "blocks")):
        assert secret not in private + public


def test_a_killed_grading_resumes(user, tmp_path):
    # Only a game that is played anew can end with a later time in its message.
    bot = """export function createBot() {
      for (const end = performance.now() + 300; performance.now() < end; );
      throw new Error(`at ${Date.now()}.`);
    }"""
    command = ("grade", folder_of({"bot.js": bot}, tmp_path / "slow"), "--levels", 3, "--json")
    user("init", user.workspace)
    with user.start(*command, "--games", 1000) as process:
        wait_for_a_game(user, process)
        process.kill()
    killed_at = time.time() * 1000
    games = user(*command, "--games", 4).json["levels"]["3"]["results"]
    assert any(int(re.search(r"at (\d+)\.", game["detail"])[1]) < killed_at for game in games)


def wait_for_a_game(user, process):
    while process.poll() is None:
        for path in user.workspace.glob("results.db*"):
            with suppress(OSError):
                if b"placements" in path.read_bytes():
                    time.sleep(0.2)
                    return
        time.sleep(0.05)
    pytest.fail(process.stderr.read().decode())


def test_the_task_is_written_once_without_the_graders_notes(user, tmp_path):
    assert "tellapart grade" in user("task", "新しい/work").err
    text = (tmp_path / "新しい/work/TASK.md").read_text(encoding="utf-8")
    assert "createBot" in text
    assert "Dellacherie" not in text
    assert "exists already" in user("task", "新しい/work").err
    assert "holds none of" in user("grade", "新しい/work").err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grade", "absent"], "not a folder"),
        (["grade", "good/bot.js"], "not a folder"),
        (["grade", "."], "It has good/bot.js"),
        (["grade", "good", "--levels", "7"], "1,2,3,4,5"),
        (["grade", "good", "--levels", ""], "1,2,3,4,5"),
        (["grade", "good", "--games", "0"], "--games"),
        (["grade", "good", "--games", "1001"], "1000"),
        (["grade", "good", "-m", "x", "--games", "1"], "graded in full"),
        (["grade", "good", "-m", "control:careful"], "name of the model"),
        (["task", "good/bot.js"], "bot.js"),
        (["unpack", "out", "-m", "nobody"], "Stored: none"),
    ],
)
def test_bad_input(user, tmp_path, arguments, words):
    folder_of(packer(1), tmp_path / "good")
    outcome = user(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err
