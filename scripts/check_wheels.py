"""Checks that tellapart installs from wheels alone on each system, with and without the pins.

Usage: python scripts/check_wheels.py [UV]

It asks the package index, so it is not part of CI. It uses uv, because `pip download --platform`
evaluates environment markers for the machine that it runs on, not for the target.
"""

import itertools
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SYSTEMS = {
    "Linux x64": "x86_64-unknown-linux-gnu",
    "Linux ARM": "aarch64-unknown-linux-gnu",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS Apple silicon": "aarch64-apple-darwin",
    "Windows x64": "x86_64-pc-windows-msvc",
    "Windows ARM": "aarch64-pc-windows-msvc",
}
KNOWN_GAPS = {("Windows ARM", "3.11"): "PyYAML has no wheel"}


def resolve(uv: str, *options: str) -> subprocess.CompletedProcess[str]:
    command = [uv, "pip", "compile", "pyproject.toml", "--quiet", "--system-certs"]
    command += ["--no-header", "--no-annotate", *options]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)


def fault(uv: str, *options: str) -> str:
    wheels = resolve(uv, *options, "--only-binary", ":all:")
    if wheels.returncode:
        return wheels.stderr.strip()
    # A plain install takes the newest release, and builds it if it has no wheel.
    plain = resolve(uv, *options)
    if plain.returncode:
        return plain.stderr.strip()
    built = sorted(set(plain.stdout.splitlines()) - set(wheels.stdout.splitlines()))
    return f"a plain install would build {', '.join(built)}" if built else ""


def main(uv: str = "uv") -> int:
    failures = 0
    for system, python, pinned in itertools.product(SYSTEMS, PYTHONS, (False, True)):
        target = f"{system}, Python {python}, {'pinned' if pinned else 'newest'}"
        if gap := KNOWN_GAPS.get((system, python)):
            print(f"{target}: left out, since {gap}")
            continue
        options = ["--python-platform", SYSTEMS[system], "--python-version", python]
        found = fault(uv, *options, *(["--constraints", "constraints.txt"] if pinned else []))
        print(f"{target}: {found or 'ok'}", flush=True)
        failures += bool(found)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
