"""A folder's changes, stored and applied to a clean copy, give the same files."""

import json
import os
import random
import shutil
import sys

import pytest

from tellapart.suites.fixes.repository import Repository
from tellapart.suites.fixes.working_copy import MAX_NEW_FILE_BYTES, WorkingCopy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It uses links and odd names.")
NAMES = ["a", "b c", "d/e", "d/f/g", "表.txt", "-x", 'q"*', "a/b", "d", os.fsdecode(b"\x95\\")]
CONTENTS = [
    b"",
    b"a\n",
    b"a\r\nb",
    b"\0\1",
    "表\n".encode("cp932"),
    b"diff --git a/a b/a\n",
    b"$Id$ \n",
]


def files_in(folder):
    return {
        path.relative_to(folder): (
            path.readlink() if path.is_symlink() else (path.read_bytes(), path.stat().st_mode & 64)
        )
        for path in folder.rglob("*")
        if ".git" not in path.parts and (path.is_symlink() or path.is_file())
    }


def scramble(folder, rng):
    for name in rng.choices(NAMES, k=8):
        path = folder / name
        for each in [*reversed(path.relative_to(folder).parents), name]:
            if (folder / each).is_symlink() or (folder / each).is_file():
                (folder / each).unlink()
        shutil.rmtree(path, ignore_errors=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        if (kind := rng.random()) < 0.2:
            path.symlink_to(rng.choice(["d", "/etc", "nowhere"]))
        elif kind < 0.85:
            path.write_bytes(rng.choice(CONTENTS))
            path.chmod(rng.choice([0o644, 0o755]))


def copy_of(repo, place, patches):
    place.mkdir()
    copy = WorkingCopy(Repository(repo.path), place / "work", place / "git", ["mounted"])
    copy.check_out(repo.git("rev-parse", "HEAD"), patches)
    return copy


@pytest.mark.parametrize("seed", range(8))
def test_any_change_survives_storage(repo, tmp_path, seed):
    rng = random.Random(seed)
    scramble(repo.path, rng)
    repo.commit("Start")
    repo.write({".gitattributes": "* text eol=crlf ident export-ignore\n"})
    repo.git("add", ".gitattributes")
    repo.git("commit", "-qm", "Attributes")
    first = copy_of(repo, tmp_path / "first", {})
    assert files_in(first.folder) == files_in(repo.path)
    for _ in range(2):
        scramble(first.folder, rng)
        stored = json.loads(json.dumps(first.changes(NAMES), ensure_ascii=False).encode())
    wanted = files_in(first.folder)
    assert files_in(copy_of(repo, tmp_path / "second", stored).folder) == wanted
    scramble(first.folder, rng)
    first.restore(stored, NAMES)
    assert files_in(first.folder) == wanted


def test_build_output_is_no_change_unless_the_real_fix_has_that_file(repo, tmp_path):
    repo.commit("Start", {".gitignore": "*.gen\n"})
    copy = copy_of(repo, tmp_path / "copy", {})
    for name in ("a.gen", "b.gen", "a.pyc", "mounted", "new.py"):
        (copy.folder / name).write_text("x")
    (copy.folder / "program").write_bytes(b"\x7fELF\0")
    (copy.folder / "bundle.js").write_bytes(b"x" * (MAX_NEW_FILE_BYTES + 1))
    for name in ("out", "own"):
        (copy.folder / name).mkdir()
    (copy.folder / "own/a.py").touch()
    for number in range(1001):
        (copy.folder / f"out/{number}").touch()
    assert list(copy.changes(["b.gen", "absent"])) == ["b.gen", "new.py", "own/a.py"]


def test_settings_that_a_player_writes_run_nothing(repo, tmp_path):
    repo.commit("Start", {"a": "1"})
    copy, ran = copy_of(repo, tmp_path / "copy", {}), tmp_path / "ran"
    with (copy.folder / ".git/config").open("a") as config:
        config.write(f'[core]\nfsmonitor = touch {ran}\n[filter "x"]\nclean = touch {ran}\n')
    (copy.folder / ".gitattributes").write_text("* filter=x")
    (copy.folder / "a").write_text("2")
    assert list(copy.changes()) == [".gitattributes", "a"]
    assert not ran.exists()
