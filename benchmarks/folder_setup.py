"""How long a player's folder takes to prepare, against `git archive | tar -x`.

python benchmarks/folder_setup.py [FILES]
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tellapart.suites.fixes.repository import Repository
from tellapart.suites.fixes.working_copy import WorkingCopy

ROUNDS = 7


def build(repo, files):
    """Source-like files of about 4 KB, in one pack."""
    rng = random.Random(0)
    words = [f"name_{number}" for number in range(2000)]
    stream = [b"commit refs/heads/main\ncommitter A <a@example.com> 0 +0000\ndata 0\n"]
    for number in range(files):
        text = " ".join(rng.choices(words, k=rng.randint(50, 800)))
        path = f"part{number % 20}/module{number % 1000}/file{number}.py"
        stream.append(f"M 644 inline {path}\ndata {len(text)}\n{text}\n".encode())
    subprocess.run(["git", "init", "-q", "-b", "main", repo], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=repo, input=b"".join(stream), check=True)


def with_archive(repo, place):
    subprocess.run(["sh", "-c", 'git archive HEAD | tar -xC "$0"', place], cwd=repo, check=True)


def with_tellapart(repo, place):
    repository = Repository(repo)
    WorkingCopy(repository, place / "work", place / "git", ()).check_out(repository.head(), {})


def main():
    files = int(sys.argv[1]) if sys.argv[1:] else 20_000
    seconds = {with_archive: [], with_tellapart: []}
    with tempfile.TemporaryDirectory() as root:
        build(repo := Path(root, "repo"), files)
        for _ in range(ROUNDS):
            for way, own in seconds.items():
                place = Path(tempfile.mkdtemp(dir=root))
                started = time.perf_counter()
                way(repo, place)
                own.append(time.perf_counter() - started)
    archive, ours = map(statistics.median, seconds.values())
    print(
        f"{files:,} files, median of {ROUNDS}: git archive {archive:.2f} s, tellapart {ours:.2f} s"
    )
    print(f"ratio {ours / archive:.2f}")


if __name__ == "__main__":
    main()
