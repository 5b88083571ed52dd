"""Builds git repositories, commit by commit."""

import os
import subprocess

UNITTEST = "python3 -m unittest discover -s tests"
ADD = "def add(a, b):\n    return a {} b\n"
DOUBLE = "\n\ndef double(a):\n    return a * 2\n"
BUGGY, FIXED = ADD.format("-") + DOUBLE, ADD.format("+") + DOUBLE
_NO_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def unit_test(claim, module="calc"):
    return (
        f"import unittest\nimport {module}\n\n\nclass Case(unittest.TestCase):\n"
        f"    def test_it(self):\n        self.assertTrue({claim}, {claim!r})\n"
    )


class History:
    def __init__(self, path, *options):
        self.path = path
        path.mkdir(parents=True, exist_ok=True)
        self.git("init", "-q", "-b", "main", *options)

    def git(self, *arguments):
        who = ("-c", "user.name=Dev", "-c", "user.email=dev@example.com")
        done = subprocess.run(
            ["git", *who, *map(str, arguments)],
            cwd=self.path,
            env=os.environ | _NO_SETTINGS,
            capture_output=True,
            check=True,
        )
        return done.stdout.decode().strip()

    def write(self, files):
        """None removes a file."""
        for name, content in files.items():
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, message, files=None):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def with_one_fix(self, more=None, source="calc.py"):
        first = {source: BUGGY, "tests/test_double.py": unit_test("calc.double(3) == 6")}
        self.base = self.commit("Start", first | (more or {}))
        test = {"tests/test_add.py": unit_test("calc.add(2, 3) == 5")}
        self.fix = self.commit("Make add add", {source: FIXED} | test)
        return self

    def snapshot(self):
        """Changes with any write to it, even one that only touches a file."""
        return {path: path.lstat().st_mtime_ns for path in [self.path, *self.path.rglob("*")]}
