"""Prints the figures in docs/evidence.md. Linux and macOS. The first needs the inspect extra."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

HERE = Path(__file__).parent
PROGRAMS = Path(sys.executable).parent
PROMPTS = HERE.parents[1] / "src/tellapart/suites/lateral/prompts"
MEGABYTE = 2**20
HOSTED = ("openai-chat:", "openai:", "anthropic:", "google:", "openrouter:vendor/")
# CPU time varies by a third from run to run on a shared machine, so the least of each counts.
ROUNDS = 3


@dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float


def measure(*command, folder, **variables):
    environment = os.environ | variables | {"TELLAPART_WORKSPACE": str(folder)}
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), cwd=folder, env=environment, stdout=output, stderr=output
        )
        _, process.returncode, used = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        if process.returncode:
            output.seek(0)
            sys.exit(output.read().decode()[-3000:])
    peak = used.ru_maxrss / (MEGABYTE if sys.platform == "darwin" else 1024)
    return Cost(wall, used.ru_utime + used.ru_stime, peak)


class Workspace:
    def __init__(self, folder, url):
        self.folder, self.url = folder, url
        tables = [
            f'[models.{name}]\nmodel = "{name}"\nbase_url = "{url}"\n'
            for name in ("solver", "host", "judge")
        ]
        (folder / "tellapart.toml").write_text("".join(tables), encoding="utf-8")

    def calls(self):
        return json.load(build_opener(ProxyHandler({})).open(self.url))

    def tellapart(self, *arguments):
        return measure(PROGRAMS / "tellapart", *arguments, folder=self.folder, **self.as_hosted())

    def as_hosted(self):
        keys = ("OPENAI", "ANTHROPIC", "GOOGLE", "OPENROUTER")
        urls = ("OPENAI", "ANTHROPIC", "GOOGLE_GEMINI", "OPENROUTER")
        variables = {f"{name}_API_KEY": "none" for name in keys}
        return variables | {f"{name}_BASE_URL": self.url for name in urls}

    def play(self, games, turns, prefix=""):
        puzzles = [
            {"id": f"p{n}", "story": f"Story {n}.", "solution": "Fog.", "facts": ["A fog rose."]}
            for n in range(games)
        ]
        (self.folder / "puzzles.json").write_text(json.dumps(puzzles), encoding="utf-8")
        roles = [f"-m{prefix}solver", f"--host={prefix}host", f"--judge={prefix}judge"]
        return self.tellapart(
            "run",
            "lateral",
            *roles,
            "--cases",
            "puzzles.json",
            "--max-turns",
            turns,
            "--concurrency",
            32,
        )

    def play_in_inspect(self, games, turns):
        from tellapart.suites.lateral.prompting import QUESTION_PREFIX

        prompts = {path.stem: path.read_text(encoding="utf-8") for path in PROMPTS.glob("*.md")}
        text = json.dumps(prompts | {"question_prefix": QUESTION_PREFIX})
        (self.folder / "prompts.json").write_text(text, encoding="utf-8")
        script = HERE / "inspect_games.py"
        return measure(sys.executable, script, self.url, games, turns, folder=self.folder)


@contextmanager
def workspace(latency=0.0):
    command = [sys.executable, HERE / "server.py", str(latency)]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, stdout=subprocess.PIPE) as server,
    ):
        try:
            yield Workspace(Path(folder), f"http://127.0.0.1:{int(server.stdout.readline())}/v1")
        finally:
            server.kill()


def table(heading, *rows):
    print(f"\n| | {heading} | Ratio |\n|---|---|---|---|")
    for label, a, b in rows:
        print(f"| {label} | {a:,.2f} | {b:,.2f} | {a / b:.2f} |", flush=True)


def beside_inspect():
    rounds = []
    for _ in range(ROUNDS):
        with workspace() as here:
            ours, calls = here.play(20, 100), here.calls()
            costs = [ours, here.play_in_inspect(20, 100), *(here.play(20, 100, p) for p in HOSTED)]
            assert here.calls() == len(costs) * calls, "all must make the same calls"
            rounds.append(costs)
            helps = [
                median(measure(PROGRAMS / n, "--help", folder=here.folder).wall for _ in range(5))
                for n in ("tellapart", "inspect")
            ]
    ours, theirs, *rest = (min(own, key=lambda cost: cost.cpu) for own in zip(*rounds, strict=True))
    hosted = {f"`{p.partition(':')[0]}:`": cost for p, cost in zip(HOSTED, rest, strict=True)}
    table(
        "tellapart | Inspect AI",
        (f"CPU ms a call, of {calls:,}", 1000 * ours.cpu / calls, 1000 * theirs.cpu / calls),
        ("Peak memory, MB", ours.megabytes, theirs.megabytes),
        ("`--help`, seconds", *helps),
        *(
            (f"{name} CPU ms a call", 1000 * cost.cpu / calls, 1000 * theirs.cpu / calls)
            for name, cost in hosted.items()
        ),
        *((f"{name} peak MB", cost.megabytes, theirs.megabytes) for name, cost in hosted.items()),
    )


def latency():
    with workspace(0.2) as here:
        wall = here.play(32, 100).wall
        table("Measured | Limit", ("Seconds, 32 games at once", wall, 0.2 * here.calls() / 32))


def scale():
    def figures(games):
        with workspace() as here:
            played = here.play(games, 33)
            disk = sum(path.stat().st_size for path in here.folder.glob("*.db*")) / MEGABYTE
            report = here.tellapart("report", "--html", "report.html")
            page = here.folder / "report.html"
            return {
                "Run, seconds": played.wall,
                "Run, peak MB": played.megabytes,
                "Database, MB": disk,
                "`report --html`, seconds": report.wall,
                "The page, MB": page.stat().st_size / MEGABYTE,
                "Opening it, seconds": seconds_to_open(page),
            }

    small, large = figures(364), figures(3640)
    table("3,640 games | 364 games", *((label, large[label], small[label]) for label in small))


def seconds_to_open(path):
    from playwright.sync_api import sync_playwright

    from tellapart.sandbox.runtimes import find_browser

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        started = time.perf_counter()
        page.goto(path.as_uri())
        page.evaluate("new Promise(requestAnimationFrame)")
        return time.perf_counter() - started


if __name__ == "__main__":
    parts = {part.__name__: part for part in (beside_inspect, latency, scale)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    for name in [only] if only else parts:
        parts[name]()
