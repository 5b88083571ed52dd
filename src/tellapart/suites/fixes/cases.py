"""A case: a commit that fixed something, and how to run its tests."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, PrivateAttr, ValidationInfo, model_validator

from tellapart.plugin import Case, ListField, OneOrMany, Text, Unmeasured, as_list, with_home
from tellapart.suites.fixes import sample_repository
from tellapart.suites.fixes.git import GitError
from tellapart.suites.fixes.repository import Repository

JUNIT, TESTS = "{junit}", "{tests}"
DEFAULT_SECONDS, MAX_SECONDS = 600, 86_400


def _hash(text: str) -> str:
    if not re.fullmatch(r"[0-9a-fA-F]{7,64}", text):
        raise ValueError("must be a commit's hash. A branch or a tag could move")
    return text.lower()


def _image(text: str) -> str:
    if not re.fullmatch(r"\w[\w./:@-]*", text, re.ASCII):
        raise ValueError("must be the name of an image, such as my-project:test")
    return text


def _lines(value: Any) -> list[Any]:
    if isinstance(value, str):
        return [line for line in value.split("\n") if line.strip()]
    return as_list(value)


_Hash = Annotated[Text, AfterValidator(_hash)]
_Names = Annotated[list[Text], ListField(_lines)]


class Bug(Case):
    repo: Text = Field(description="The repository's folder, relative to this file.")
    base: _Hash = Field(description="The commit before the fix. The player starts from it.")
    fix: _Hash = Field(description="The commit that holds the fix and its tests.")
    task: Text = Field(description="All that the player is told about the bug.")
    test: Text = Field(description="The command that runs the tests. May hold {tests} and {junit}.")
    tests: Annotated[list[Text], OneOrMany] = Field(
        default=[], description="Patterns of test files, in place of the usual conventions."
    )
    mounts: Annotated[list[Text], OneOrMany] = Field(
        default=[], description="Folders that the tests need, relative to the repository."
    )
    image: Annotated[Text, AfterValidator(_image)] | None = Field(
        None, description="A Docker or Podman image to run the tests in."
    )
    seconds: int = Field(
        DEFAULT_SECONDS, ge=1, le=MAX_SECONDS, description="The tests' time limit."
    )
    must_pass: _Names = Field(default=[], description="With {junit}: tests that must turn green.")
    keep_passing: _Names = Field(
        default=[], description="With {junit}: tests that must stay green."
    )
    _folder: Path | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _note_folder(self, info: ValidationInfo) -> Self:
        if (self.must_pass or self.keep_passing) and JUNIT not in self.test:
            raise ValueError(f"test needs {JUNIT} to tell tests apart. Add it, or remove the lists")
        if info.context:
            self._folder = info.context["folder"].resolve()
        return self

    @property
    def is_sample(self) -> bool:
        return self.repo == sample_repository.NAME

    @property
    def folder(self) -> Path:
        """That of its file."""
        if self._folder is None:
            raise Unmeasured("Grading needs the case's file, to find its repository. Run it again.")
        return self._folder

    @property
    def workspace(self) -> list[Path]:
        """The one that its file is in, if any. Its results hold the real fixes."""
        return [each for each in self.folder.parents if (each / "tellapart.toml").exists()][:1]

    @property
    def repository_path(self) -> Path:
        if self.is_sample:
            return sample_repository.built()
        return (self.folder / with_home(Path(self.repo.replace("\\", "/")))).resolve()


def missing_commits(cases: Sequence[Bug]) -> Iterator[tuple[Bug, str]]:
    by_path = defaultdict(list)
    for case in cases:
        if not case.is_sample:
            by_path[case.repository_path].append(case)
    for path, own in by_path.items():
        try:
            missing = Repository(path).missing([h for case in own for h in (case.base, case.fix)])
        except GitError as error:
            yield own[0], f"repo: {str(error).rstrip('.')}. Give the path from this file"
            continue
        for case in own:
            for name, hash in (("base", case.base), ("fix", case.fix)):
                if hash in missing:
                    yield case, f"{name}: {path} has no commit {hash}. Fetch it, or remove the case"
