"""The user's repository, which is only ever read."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from tellapart.suites.fixes.git import GitDirectory, GitError, paths_in, run_git
from tellapart.suites.fixes.patches import SUBMODULE, Change, changes_in

_COMMITS_AT_A_TIME = 200


@dataclass(frozen=True)
class Commit:
    hash: str
    parents: Sequence[str]
    changes: Sequence[Change]
    """Empty unless it has one parent."""


class Repository:
    def __init__(self, path: Path) -> None:
        """`path` may be a folder inside it. Raises GitError."""
        if not path.is_dir():
            raise GitError(f"{path} is no folder.")
        self._path = path = path.resolve()
        asked = ("--git-common-dir", "--show-object-format", "--is-shallow-repository")
        try:
            answers = self._in_place("rev-parse", *asked, "--show-prefix").split("\n")
        except GitError as error:
            raise GitError(f"{path} cannot be read as a git repository. {error}") from None
        self.git_folder = (path / answers[0]).resolve()
        self.object_format, self.is_shallow = answers[1], answers[2] == "true"
        self.prefix = answers[3]
        """The folder that the user named, from the top: empty, or ending in a slash."""
        self.top = path.parents[self.prefix.count("/") - 1] if self.prefix else path
        self.is_partial = any(self.git_folder.glob("objects/pack/*.promisor"))
        self.objects = self.git_folder / "objects"
        self._empty = tempfile.TemporaryDirectory(prefix="tellapart-")
        empty = GitDirectory.create(Path(self._empty.name), self.object_format)
        self.git = empty.borrowing(self.objects)
        """Reads the objects through an empty repository, so that git cannot fetch or write."""

    def _in_place(self, *arguments: str) -> str:
        printed = run_git("--no-replace-objects", *arguments, folder=self._path)
        return printed.decode("utf-8", "surrogateescape")

    def head(self) -> str:
        return self._in_place("rev-parse", "--verify", "HEAD").strip()

    def history(self) -> list[tuple[str, ...]]:
        """Each commit that leads to HEAD, newest first, with its parents."""
        listing = self._in_place("rev-list", "--date-order", "--parents", "HEAD", "--")
        return [tuple(line.split()) for line in listing.splitlines()]

    def commits(self, history: Sequence[tuple[str, ...]]) -> Iterator[Commit]:
        for start in range(0, len(history), _COMMITS_AT_A_TIME):
            batch = history[start : start + _COMMITS_AT_A_TIME]
            pairs = "".join(f"{' '.join(each)}\n" for each in batch if len(each) == 2)
            options = ("--stdin", "--always", "-r", "-z", "--no-renames")
            printed = iter(paths_in(self.git("diff-tree", *options, given=pairs.encode())))
            fields: dict[str, list[str]] = {}
            for field in printed:
                if field.startswith(":"):
                    fields[next(reversed(fields))] += [field, next(printed)]
                else:
                    fields[field] = []
            for hash, *parents in batch:
                yield Commit(hash, parents, list(changes_in(fields.get(hash, []))))

    def missing(self, hashes: Sequence[str]) -> list[str]:
        """Those that are no commit here."""
        asked = "".join(f"{hash}^{{commit}}\n" for hash in hashes).encode()
        answers = self.git("cat-file", "--batch-check", given=asked).splitlines()
        return [h for h, answer in zip(hashes, answers, strict=True) if b" commit " not in answer]

    def message(self, commit: str) -> str:
        return self._described(commit, "%B")

    def date(self, commit: str) -> datetime:
        return datetime.fromtimestamp(int(self._described(commit, "%ct")), UTC)

    def _described(self, commit: str, form: str) -> str:
        printed = self.git("log", "--no-walk", "--encoding=UTF-8", f"--format={form}", commit)
        return printed.decode("utf-8", "replace").strip()

    def files(self, commit: str) -> list[str]:
        """Without submodules."""
        entries = paths_in(self.git("ls-tree", "-r", "-z", commit))
        return [each.partition("\t")[2] for each in entries if not each.startswith(SUBMODULE)]

    def text(self, commit: str, path: str) -> str:
        """Empty if there is no such file."""
        if "\n" in path:
            return ""
        asked = f"{commit}:{path}\n".encode("utf-8", "surrogateescape")
        header, _, content = self.git("cat-file", "--batch", given=asked).partition(b"\n")
        return content[:-1].decode("utf-8", "replace") if re.match(rb"\w+ blob ", header) else ""

    def search(self, commit: str, texts: Sequence[str], *options: str) -> list[str]:
        """`git grep` for plain texts. What it lists depends on the options."""
        patterns = [word for text in texts for word in ("-e", text)]
        if not patterns:
            return []
        found = self.git("grep", "-FIz", *options, *patterns, commit, may_find_nothing=True)
        return [each.removeprefix(f"{commit}:") for each in paths_in(found.replace(b"\n", b"\0"))]
