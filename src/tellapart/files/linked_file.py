"""A field that names another file, such as a database or a test."""

import hashlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    GetJsonSchemaHandler,
    ModelWrapValidatorHandler,
    PrivateAttr,
    ValidationInfo,
    model_validator,
)

from tellapart.core.errors import InputError, Unmeasured
from tellapart.core.messages import Json
from tellapart.files.text import read_bytes, with_home


class LinkedFile(BaseModel):
    """Written as a path, relative to the case file.

    It is stored as its name and a hash. So an edit to the file is an edit to the case, and moving
    the folder is none.
    """

    model_config = ConfigDict(frozen=True)

    name: str
    digest: str
    _path: Path | None = PrivateAttr(None)

    @model_validator(mode="wrap")
    @classmethod
    def _find(
        cls, value: Any, handler: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        if not info.context or isinstance(value, cls):  # From the store.
            return handler(value)
        if not isinstance(value, str):
            raise ValueError("must be the path of a file")
        name = PureWindowsPath(value.strip()).as_posix()
        path = info.context["folder"] / with_home(Path(name))
        info.context["linked"].add(path.resolve())
        try:
            digest = linked_digest(path)
        except InputError as error:
            raise ValueError(str(error)) from None
        linked = handler({"name": name, "digest": digest})
        linked._path = path
        return linked

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: GetJsonSchemaHandler) -> Json:
        return {"type": "string", "description": "A path, relative to this file."}

    @property
    def path(self) -> Path | None:
        """None in a case that was read back from the store."""
        return self._path

    def read(self) -> bytes:
        """Raises Unmeasured unless the file is as it was when the case was read."""
        with suppress(InputError):
            if self._path is not None:
                data, digest = _read(self._path, _version(self._path))
                if digest == self.digest:
                    return data
        raise Unmeasured(f"{self.name} has changed or moved. Run these cases again.")


def linked_digest(path: Path) -> str:
    """A hash of the file as it is now. Raises InputError."""
    return _digest(path, _version(path))


def _version(path: Path) -> object:
    try:
        if not path.exists():
            return None
        if not (path.is_file() or path.is_dir()):
            raise InputError(f"{path} is no ordinary file. Name one.")
        status = path.stat()
    except OSError as error:
        raise InputError(str(error)) from None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=4096)
def _digest(path: Path, version: object) -> str:
    return _read(path, version)[1]


@lru_cache(maxsize=8)  # Hundreds of cases may name one database.
def _read(path: Path, version: object) -> tuple[bytes, str]:
    data = read_bytes(path)
    return data, hashlib.sha256(data).hexdigest()[:24]
