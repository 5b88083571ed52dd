"""Prints what commands cost in a large workspace, beside an older release. Linux and macOS.

It uses only the command line, so any release can be the baseline. The baseline builds the
workspaces, and every command is measured on a copy.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import cases
from page import page_costs

HERE = Path(__file__).resolve().parent
REPOSITORY = HERE.parents[1]
BASELINE = "a58634e"
# They differ by enough to be told apart, but only after some hundred calls.
NEWCOMERS = {"new-a": 1.3, "new-b": 0.6}
PLAIN_CALLS = 1000


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Shape:
    cases: int
    players: int
    repeats: int

    @property
    def skills(self):
        return {f"model-{n}": round(2 * n / self.players, 3) for n in range(self.players)}

    @property
    def run(self):
        return ["run", "decisions", *(f"-m{n}" for n in self.skills), f"--repeats={self.repeats}"]


@dataclass(frozen=True)
class Release:
    """A release's `src` folder, at work in one workspace."""

    source: Path
    folder: Path

    def measure(self, *arguments):
        variables = {"PYTHONPATH": str(self.source), "TELLAPART_WORKSPACE": str(self.folder)}
        command = [sys.executable, "-m", "tellapart", *arguments]
        with tempfile.TemporaryFile() as output:
            process = subprocess.Popen(
                command, cwd=self.folder, env=os.environ | variables, stdout=output, stderr=output
            )
            _, process.returncode, used = os.wait4(process.pid, 0)
            if process.returncode:
                output.seek(0)
                sys.exit(output.read().decode()[-3000:])
        peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 1024)
        return Cost(used.ru_utime + used.ru_stime, peak)


@contextmanager
def server(home):
    """Yields its URL. The URL is part of a player's key, so kept workspaces keep their port."""
    note = home / "port"
    command = [sys.executable, HERE / "server.py", note.read_text() if note.exists() else "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not (port := process.stdout.readline().strip()):
                sys.exit(f"The server did not start. Is the port in {note} in use?")
            note.write_text(port)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def new_calls(url):
    """The calls since this was last asked. The server then gives the same answers again."""
    return json.load(build_opener(ProxyHandler({})).open(url))


def source_of(baseline, scratch):
    if Path(baseline, "tellapart").is_dir():
        return Path(baseline).resolve()
    archive = scratch / "baseline.tar"
    subprocess.run(["git", "archive", "-o", archive, baseline, "src"], cwd=REPOSITORY, check=True)
    subprocess.run(["tar", "-xf", archive, "-C", scratch], check=True)
    return scratch / "src"


def build(folder, shape, source, url):
    note = folder / "shape.json"
    if not folder.exists():
        cases.write(folder / "cases/decisions", shape.cases)
        tables = [
            f'[models.{name}]\nmodel = "skill-{skill}"\nbase_url = "{url}"\n'
            f"price = {{ input = {1 + skill:g}, cached = 0.1, output = {4 + 4 * skill:g} }}\n"
            for name, skill in (shape.skills | NEWCOMERS).items()
        ]
        (folder / "tellapart.toml").write_text("\n".join(tables), encoding="utf-8")
        note.write_text(json.dumps(asdict(shape)))
    if not note.exists() or json.loads(note.read_text()) != asdict(shape):
        sys.exit(f"{folder} holds something other than {shape}. Give another --keep.")
    if not (built := folder / "built").exists():
        print(f"Building {shape} in {folder} ...", file=sys.stderr, flush=True)
        Release(source, folder).measure(*shape.run, "--concurrency=32")
        built.touch()


@contextmanager
def copy_of(folder, source):
    with tempfile.TemporaryDirectory() as scratch:
        yield Release(source, shutil.copytree(folder, Path(scratch, "workspace")))


def reading_costs(release, shape, url):
    show = ["show", "decisions", "case-1", "-mmodel-0", "--repeat=1"]
    commands = {
        "First command, with any migration": show,
        "`show` of one trial": show,
        "`report`": ["report"],
        "`report --json`": ["report", "--json"],
        "Idle `run`": shape.run,
    }
    new_calls(url)
    costs = {label: release.measure(*command) for label, command in commands.items()}
    assert not new_calls(url), "nothing stored may be paid for again"
    return costs


def playing_costs(release, url):
    """The calls and CPU seconds of each way to run two new players."""

    def play(option):
        with copy_of(release.folder, release.source) as copy:
            cost = copy.measure("run", "decisions", *(f"-m{name}" for name in NEWCOMERS), option)
        return new_calls(url), cost.seconds

    until_clear = play("--until-clear")
    # Follow-ups add a few calls to what --limit asks for.
    limits = [round(calls / 1.08 / len(NEWCOMERS)) for calls in (PLAIN_CALLS, until_clear[0])]
    return [until_clear, *(play(f"--limit={limit}") for limit in limits)]


def table(headings, rows):
    print()
    for cells in [headings, ["---"] * len(headings), *rows]:
        print(f"| {' | '.join(cells)} |", flush=True)


def ratio(value, target=None):
    if target is None:
        return f"{value:.2f}"
    return f"{value:.2f} ({'meets' if value <= target else 'misses'} {target:.2g})"


def print_reading(baseline, new, tiny):
    rows = []
    for label in baseline:
        for field, unit, digits in (("seconds", "CPU seconds", 2), ("megabytes", "peak MB", 0)):
            old, now, least = (getattr(costs[label], field) for costs in (baseline, new, tiny))
            of_baseline = of_tiny = None
            if label.startswith("`show`"):
                of_tiny = 1.5
            elif not label.startswith("First"):
                of_baseline, of_tiny = (1 / 3, None) if field == "seconds" else (None, 1.5)
            figures = [f"{figure:,.{digits}f}" for figure in (old, now, least)]
            ratios = [ratio(now / old, of_baseline), ratio(now / least, of_tiny)]
            rows.append([f"{label}, {unit}", *figures, *ratios])
    table(["", "Baseline", "New", "New, tiny", "New / baseline", "New / tiny"], rows)


def print_playing(baseline, new):
    def column(runs, target):
        each = [1000 * seconds / calls for calls, seconds in runs]
        costs = [f"{ms:,.1f}, of {calls:,}" for ms, (calls, _) in zip(each, runs, strict=True)]
        return [*costs, *(ratio(each[0] / plain, target) for plain in each[1:])]

    plain = [f"of about {PLAIN_CALLS:,} calls", "of about as many calls"]
    labels = [
        "`--until-clear`, CPU ms a call",
        *(f"A plain run {kind}, CPU ms a call" for kind in plain),
        *(f"`--until-clear` / a plain run {kind}" for kind in plain),
    ]
    table(["", "Baseline", "New"], zip(labels, column(baseline, None), column(new, 2), strict=True))


def print_page(folder, *sources):
    costs = []
    for source in sources:
        with copy_of(folder, source) as release:
            costs.append(page_costs(release))
    old, new = costs
    rows = [[n, f"{old[n]:,.1f}", f"{new[n]:,.1f}", ratio(new[n] / old[n])] for n in old]
    table(["", "Baseline", "New", "New / baseline"], rows)


def options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=3000, help="a multiple of 10")
    parser.add_argument("--players", type=int, default=10)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--baseline", default=BASELINE, help="a src folder or a git ref")
    parser.add_argument("--keep", type=Path, help="a folder to keep and reuse the workspaces in")
    parser.add_argument("--only", choices=["build", "reading", "page"], help="do just this part")
    return parser.parse_args()


def main(asked, scratch):
    home = (asked.keep or scratch).resolve()
    home.mkdir(parents=True, exist_ok=True)
    old, new = source_of(asked.baseline, scratch), REPOSITORY / "src"
    # Otherwise compiling would be measured too, under PYTHONDONTWRITEBYTECODE every time.
    subprocess.run([sys.executable, "-m", "compileall", "-q", old, new], check=True)
    shapes = {"tiny": Shape(10, 2, 1), "large": Shape(asked.cases, asked.players, asked.repeats)}
    with server(home) as url:
        for name, shape in shapes.items():
            build(home / name, shape, old, url)
        if asked.only == "build":
            return
        if asked.only == "page":
            print_page(home / "large", old, new)
            return
        reading, playing = [], []
        for source, name in ((old, "large"), (new, "large"), (new, "tiny")):
            with copy_of(home / name, source) as release:
                reading.append(reading_costs(release, shapes[name], url))
                if name == "large" and asked.only != "reading":
                    playing.append(playing_costs(release, url))
    print_reading(*reading)
    if playing:
        print_playing(*playing)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(options(), Path(folder))
