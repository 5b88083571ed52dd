"""The Workspace class: finds the user's folder, reads it, and creates its missing files."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import platformdirs
from filelock import FileLock, Timeout
from pydantic_core import to_jsonable_python

from tellapart.core import keys
from tellapart.core.cases import CaseSet
from tellapart.core.errors import InputError
from tellapart.core.messages import Json
from tellapart.core.suite import Suite
from tellapart.files.text import read_text, with_home
from tellapart.files.validation import validated
from tellapart.models import base_name, describe
from tellapart.store import Database
from tellapart.workspace.cases import default_cases, load_cases
from tellapart.workspace.config import Config, config_template, merged, read_config
from tellapart.workspace.registry import suite_names, suite_type

CONFIG = "tellapart.toml"
_SEED = "seed"
_DATABASE = "results.db"
_NOT_ALLOWED = (errno.EACCES, errno.EPERM, errno.EROFS)


class ReadOnlyWorkspace(InputError):
    """A file has to be added to a workspace that this user cannot write to."""


class Workspace:
    def __init__(self, root: Path, *, create: bool = True) -> None:
        """With `create=False`, nothing is created: use it only to read settings and cases."""
        self.root = with_home(root).resolve()
        if self.root.exists() and not self.root.is_dir():
            raise InputError(f"The workspace {self.root} is a file. Name a folder.")
        self.locks = self.root / ".locks"
        if create:
            self.root.mkdir(parents=True, exist_ok=True)
            # A read-only workspace can still be reported on. Commands that write fail later.
            with suppress(ReadOnlyWorkspace), self._writing():
                self.locks.mkdir(exist_ok=True)
                if not (self.root / CONFIG).exists():
                    self.add_file(CONFIG, config_template())

    @classmethod
    def find(cls, named: Path | None = None, *, create: bool = True) -> Self:
        if chosen := named or os.environ.get("TELLAPART_WORKSPACE"):
            return cls(Path(chosen), create=create)
        for folder in (Path.cwd(), *Path.cwd().parents):
            if (folder / CONFIG).is_file():
                return cls(folder, create=create)
        return cls(platformdirs.user_data_path("tellapart", appauthor=False), create=create)

    @cached_property
    def config(self) -> Config:
        config = read_config(self.root / CONFIG) if (self.root / CONFIG).exists() else Config()
        for name in config.suites.keys() - set(suite_names()):
            raise InputError(
                f"{self.root / CONFIG}: [suites.{name}] names no installed suite. "
                f"Use one of: {', '.join(suite_names())}."
            )
        return config

    def seed(self) -> str:
        """The private seed. Hidden tests are drawn from it, so no model can have seen them."""
        self.add_file(_SEED, secrets.token_hex(32) + "\n", private=True)
        seed = read_text(self.root / _SEED).strip()
        if not seed:
            raise InputError(
                f"{self.root / _SEED} is empty. Restore it, or delete it for a new one."
            )
        return seed

    @property
    def has_seed(self) -> bool:
        return (self.root / _SEED).exists()

    def is_in_use(self) -> bool:
        """Whether another command is playing or grading here."""
        try:
            for path in self.locks.glob("[0-9a-f]" * 24):
                with FileLock(path, blocking=False):
                    pass
        except Timeout:
            return True
        return False

    def database(self) -> Database:
        return Database(self.root / _DATABASE)

    def cases_folder(self, suite: str) -> Path:
        return self.root / "cases" / suite

    def is_protected(self, path: Path) -> bool:
        """Whether the path is the settings, seed or results, or is under cases/ or drafts/."""
        path = _caseless(path)
        if any(path.is_relative_to(_caseless(self.root / each)) for each in ("cases", "drafts")):
            return True
        # SQLite keeps recent results in files beside its own.
        is_ours = path.name in (CONFIG, _SEED) or path.name.startswith(_DATABASE)
        return is_ours and path.parent == _caseless(self.root)

    def configured(self, suite: str) -> Json:
        """The suite's table in tellapart.toml as JSON, with a model's settings for its name."""
        models = self.config.models
        table = dict(to_jsonable_python(self.config.suites.get(suite, {}), inf_nan_mode="strings"))
        for option, value in table.items():
            if isinstance(value, str) and base_name(value, models) in models:
                with suppress(InputError):
                    table[option] = replace(describe(value, models), name="").key
        return table

    def suite(self, name: str, overrides: Json | None = None) -> Suite[Any]:
        """The suite with its options from tellapart.toml, and `overrides` over them."""
        kind = suite_type(name)
        table = self.config.suites.get(name, {})
        options = validated(kind.options_type, table, f"{self.root / CONFIG}, [suites.{name}]")
        if overrides:
            options = validated(
                kind.options_type, merged(table, overrides), f"The options for {name}"
            )
        return kind(options)

    def cases(
        self, name: str, suite: Suite[Any], wanted: str | None = None, *, all_samples: bool = False
    ) -> CaseSet:
        """The cases of `--cases wanted`, or else the suite's default cases."""
        if wanted is not None:
            return load_cases(suite, wanted, self.root)

        def seed() -> str:
            return keys.suite_seed(self.seed(), name)

        return default_cases(suite, self.cases_folder(name), self.root, seed, all_samples)

    def add_file(self, name: str | Path, text: str, *, private: bool = False) -> bool:
        """Writes a file atomically unless it exists. Of concurrent runs, only one gets True."""
        path = self.root / name
        if path.exists():
            return False
        with self._writing(), FileLock(self.locks / "files"):
            if path.exists():
                return False
            path.parent.mkdir(parents=True, exist_ok=True)
            temporary = self.locks / "draft"
            temporary.unlink(missing_ok=True)
            temporary.touch(mode=0o600 if private else 0o666)
            temporary.write_text(text, encoding="utf-8", newline="")
            temporary.replace(path)
        return True

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in _NOT_ALLOWED:
                raise
            raise ReadOnlyWorkspace(
                f"{error.filename or self.root} cannot be written ({error.strerror}), and this "
                "command has to write there. If the workspace is read-only, make it writable, or "
                "copy it and name the copy with --workspace."
            ) from None


def _caseless(path: Path) -> Path:
    """macOS ignores letter case, and resolves a path in the case that was typed."""
    return Path(str(path.resolve()).lower())
