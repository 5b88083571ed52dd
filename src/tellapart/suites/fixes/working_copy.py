"""A folder that holds one commit's files, with a new history that leads nowhere else."""

import os
import re
import shutil
import stat
from collections import defaultdict
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from tellapart.plugin import Unmeasured
from tellapart.suites.fixes.git import GitDirectory, paths_in
from tellapart.suites.fixes.patches import Patches, as_bytes, diff
from tellapart.suites.fixes.repository import Repository

MAX_CHANGED_BYTES = 50_000_000
MAX_NEW_FILE_BYTES = 1_000_000
MAX_NEW_FILES = 1000
_CACHES = (
    "__pycache__/",
    "*.pyc",
    ".pytest_cache/",
    ".mypy_cache/",
    ".ruff_cache/",
    "node_modules/",
)
_DATE = "2000-01-01T00:00:00Z"
_FEWEST_FILES_FOR_WORKERS = 2000


class WorkingCopy:
    """The player can write to the folder's .git, so every command here uses a private one."""

    def __init__(
        self, repository: Repository, folder: Path, private: Path, not_work: Collection[str]
    ) -> None:
        """`not_work` are paths that are never part of the changes, such as mount points."""
        self.folder, self._repository, self._not_work = folder, repository, not_work
        patterns = ["/" + re.sub(r"[\\*?[ ]", r"\\\g<0>", path) for path in not_work]
        ignored = "".join(f"{line}\n" for line in (*_CACHES, *patterns))
        git = GitDirectory.create(private, repository.object_format, ignored)
        self._git = git.with_variables(GIT_WORK_TREE=str(folder))
        self._start = ""

    def check_out(self, commit: str, patches: Patches) -> None:
        self.folder.mkdir(exist_ok=True)
        self._read(commit, "--reset", "-u")
        self._apply(patches, "--index")
        self._start = self._write_tree()
        dated = self._git.with_variables(GIT_AUTHOR_DATE=_DATE, GIT_COMMITTER_DATE=_DATE)
        first = dated("commit-tree", "-m", "Initial commit", self._start)
        (self._git.path / "refs/heads/main").write_bytes(first)
        shutil.copytree(self._git.path, self.folder / ".git")

    def adopt(self, commit: str, patches: Patches) -> None:
        """For a folder that another WorkingCopy checked out."""
        self._read(commit)
        self._apply(patches, "--cached")
        self._start = self._write_tree()

    def _read(self, commit: str, *options: str) -> None:
        """Copies the objects of the commit's tree and no others, while the files are written."""
        reader, tree = self._git.borrowing(self._repository.objects), f"{commit}^{{tree}}"
        pack = ("pack-objects", "-q", "--revs", "--window=0", "--compression=1")
        name = str(self._git.path / "objects/pack/pack")
        workers = f"checkout.thresholdForParallelism={_FEWEST_FILES_FOR_WORKERS}"
        with ThreadPoolExecutor(1) as pool:
            packed = pool.submit(reader, *pack, name, given=f"{tree}\n".encode())
            reader("-c", "checkout.workers=0", "-c", workers, "read-tree", *options, tree)
            packed.result()

    def _apply(self, patches: Patches, where: str) -> None:
        if patches:
            self._git("apply", where, "--whitespace=nowarn", given=as_bytes(patches))

    def _write_tree(self) -> str:
        return self._git("write-tree").decode().strip()

    def changes(self, wanted: Collection[str] = ()) -> dict[str, str]:
        """All since the start. A `wanted` path counts even if it is ignored, binary or large."""
        tracked = set(paths_in(self._git("ls-files", "-z", "--modified")))
        paths = {*tracked, *self._new_files(), *wanted}
        sizes = {path: self._size(path) for path in paths if self._is_work(path)}
        if sum(size or 0 for size in sizes.values()) > MAX_CHANGED_BYTES:
            raise Unmeasured(f"The changed files take over {MAX_CHANGED_BYTES // 10**6} MB.")
        gone = [path for path, size in sizes.items() if size is None and path in tracked]
        there = [path for path, size in sizes.items() if size is not None]
        for options, own in ((["--force-remove"], gone), (["--add", "--replace"], there)):
            if own:
                listing = b"\0".join(path.encode("utf-8", "surrogateescape") for path in own)
                self._git("update-index", *options, "-z", "--stdin", given=listing + b"\0")
        tree = self._write_tree()
        return {} if tree == self._start else diff(self._git, self._start, tree)

    def restore(self, patches: Patches, wanted: Collection[str]) -> None:
        """Makes these the changes."""
        if self.changes(wanted) != patches:
            self._git("read-tree", "--reset", "-u", self._start)
            self._apply(patches, "--index")

    def _new_files(self) -> list[str]:
        """Without what looks like the output of a build that .gitignore does not know."""
        listing = ("ls-files", "-z", "--others", "--exclude-standard")
        paths = paths_in(self._git(*listing))
        paths = [path for path in paths if self._may_be_source(path)]
        if len(paths) <= MAX_NEW_FILES:
            return paths
        # The largest new folders go.
        new_folders = set(map(PurePosixPath, paths_in(self._git(*listing, "--directory"))))
        by_folder = defaultdict(list)
        for path in paths:
            parents = PurePosixPath(path).parents
            by_folder[next(filter(new_folders.__contains__, parents), parents[0])].append(path)
        kept: list[str] = []
        for own in sorted(by_folder.values(), key=len):
            kept += own if len(kept) + len(own) <= MAX_NEW_FILES else []
        return kept

    def _may_be_source(self, path: str) -> bool:
        size, file = self._size(path), self.folder / path
        if size is None or size > MAX_NEW_FILE_BYTES:
            return False
        return file.is_symlink() or b"\0" not in file.read_bytes()

    def _is_work(self, path: str) -> bool:
        return not any(PurePosixPath(path).is_relative_to(each) for each in self._not_work)

    def _size(self, path: str) -> int | None:
        """None unless it is a readable file or a link, and lies behind no link."""
        file = self.folder / path
        try:
            status = os.lstat(file)
            is_direct = file.parent.resolve() == (self.folder.resolve() / path).parent
        except (OSError, RuntimeError):
            return None
        is_storable = stat.S_ISREG(status.st_mode) and os.access(file, os.R_OK)
        is_storable |= stat.S_ISLNK(status.st_mode)
        return status.st_size if is_direct and is_storable else None


def is_regular(file: Path) -> bool:
    """A link that a sandbox left could lead to a file outside it."""
    return file.is_file() and not file.is_symlink()
