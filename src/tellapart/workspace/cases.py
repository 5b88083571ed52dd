"""Loads a suite's cases (the user's, generated or samples) and validates them as a set."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence, Set
from pathlib import Path
from typing import Any

from tellapart.core.cases import Case, CaseSet
from tellapart.core.errors import InputError
from tellapart.core.suite import Suite
from tellapart.files.case_file import CaseFile
from tellapart.files.linked_file import linked_digest
from tellapart.files.reader import SUFFIXES
from tellapart.files.record import Record
from tellapart.files.text import read_bytes, with_home

SAMPLES = "samples"
GENERATED = "the private seed"
_MAX_FAULTS = 10
_LINKED = "+"
# Refused rather than skipped, or the user would think that their cases had run.
_UNREADABLE_TABLES = (".xls", ".xlsm", ".ods", ".numbers")


class NoCases(InputError):
    """A suite ships no samples, and the user has written no cases for it yet."""


def default_cases(
    suite: Suite[Any], own: Path, root: Path, seed: Callable[[], str], all_samples: bool = False
) -> CaseSet:
    """The user's cases in the folder `own`, else generated cases, else the suite's samples."""
    if own.is_dir() and (case_set := own_cases(suite, own, root)).cases:
        return case_set
    if suite.generates_cases:
        return generated_cases(suite, seed())
    if not suite.samples:
        raise NoCases(f"There are no cases in {own}. Add a file there, or use --cases.")
    return load_samples(suite, SAMPLES if all_samples else f"{SAMPLES}:{next(iter(suite.samples))}")


def generated_cases(suite: Suite[Any], seed: str) -> CaseSet:
    cases = list(suite.generate_cases(seed))
    if not cases or len({case.id for case in cases}) < len(cases):
        raise InputError("The suite generated no cases, or two with one id. Check its options.")
    # Other options make another set, so that a run on fewer cases leaves the larger set in view.
    options = ", ".join(f"{name}={value}" for name, value in suite.changed_options().items())
    return CaseSet(f"{GENERATED} with {options}" if options else GENERATED, False, cases)


def load_cases(suite: Suite[Any], wanted: str, root: Path) -> CaseSet:
    """The cases of `--cases wanted`."""
    if wanted.startswith(f"{SAMPLES}:") or (wanted == SAMPLES and not Path(wanted).exists()):
        return load_samples(suite, wanted)
    if not wanted.strip():
        raise InputError("--cases is empty. Name a file or folder of cases.")
    path = with_home(Path(wanted))
    if not (case_set := own_cases(suite, path, root)).cases:
        raise InputError(f"{path} holds no cases. Add some, in one of {', '.join(SUFFIXES)}.")
    return case_set


def own_cases(suite: Suite[Any], path: Path, root: Path) -> CaseSet:
    started = time.time_ns()
    digest = _digest_of(path)  # First, so that an edit during the reading is seen next time.
    cases = read_cases(suite, [path])
    if digest and (linked := {file for case in cases for file in case.linked_files()}):
        digest += _LINKED + _describe_linked(linked, _folder_of(path), started)
    return CaseSet(_source(path, root), False, cases, digest)


def is_unchanged(path: Path, digest: str) -> bool:
    """Whether the cases there, and the files that they name, are as when they had this digest."""
    own, has_linked, linked = digest.partition(_LINKED)
    if own != _digest_of(path):
        return False
    try:
        files = json.loads(linked) if has_linked else {}
        return all(linked_digest(_folder_of(path) / name) == was for name, was in files.items())
    except (InputError, ValueError):
        return False


def _describe_linked(files: Set[Path], folder: Path, read_at: int) -> str:
    """Their names and hashes as JSON. Empty, which never matches, if one was edited meanwhile."""
    digests = {}
    for file in files:
        name = file.relative_to(folder) if file.is_relative_to(folder) else file
        try:
            digests[name.as_posix()] = linked_digest(file)
            if read_at <= file.stat().st_mtime_ns <= time.time_ns():
                return ""
        except (InputError, OSError):
            return ""
    return json.dumps(digests, sort_keys=True)


def _folder_of(path: Path) -> Path:
    return path if path.is_dir() else path.parent


def _digest_of(path: Path) -> str | None:
    """A hash of a file of cases, or of those in a folder. None if one cannot be read."""
    digest = hashlib.sha256()
    for file in _files(path):
        try:
            if not file.is_file():  # A pipe can be read only once.
                return None
            digest.update(hashlib.sha256(read_bytes(file)).digest())
        except InputError:
            return None
    return digest.hexdigest()[:24]


def load_samples(suite: Suite[Any], wanted: str = SAMPLES) -> CaseSet:
    name = wanted.partition(":")[2]
    if not suite.samples or (name and name not in suite.samples):
        known = ", ".join(f"{SAMPLES}:{name}" for name in suite.samples) or "none"
        raise InputError(f"There is no set {wanted!r}. This suite ships: {known}.")
    paths = [suite.samples[name]] if name else list(suite.samples.values())
    return CaseSet(wanted, True, read_cases(suite, paths))


def _source(path: Path, root: Path) -> str:
    """The path, relative where possible, so that the workspace can be moved."""
    path = path.resolve()
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [
        file
        for file in sorted(path.rglob("*"), key=Path.as_posix)
        if file.suffix.lower() in (*SUFFIXES, *_UNREADABLE_TABLES)
        # Editors and Excel leave these beside an open file.
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    ]


def read_cases(suite: Suite[Any], paths: Sequence[Path]) -> list[Case]:
    found = list(_cases_and_places(suite, [file for path in paths for file in _files(path)]))
    cases = list(suite.case_type.with_unique_ids([case for case, _ in found]))
    places: dict[str, str] = {}
    faults = []
    for case, (_, place) in zip(cases, found, strict=True):
        if case.id in places:
            faults.append(
                f"{place}, case {case.id!r}: this id is a duplicate of the one at "
                f"{places[case.id]}. Rename one."
            )
        places.setdefault(case.id, place)
    faults += [
        f"{places[case.id]}, case {case.id!r}: {fault}."
        for case, fault in list(_lone_twins(cases)) or suite.case_faults(cases)
    ]
    if len(faults) > _MAX_FAULTS:
        faults[_MAX_FAULTS:] = [f"And {len(faults) - _MAX_FAULTS:,} more."]
    if faults:
        raise InputError("\n".join(faults))
    return cases


def _cases_and_places(suite: Suite[Any], files: Sequence[Path]) -> Iterator[tuple[Case, str]]:
    """A file that a case names, such as a test's data, holds no cases itself."""
    read: dict[Path, list[tuple[Case, Record]] | InputError] = {}
    linked: set[Path] = set()
    for path in files:
        file = CaseFile(path, suite.case_type)
        try:
            read[path] = [] if path.resolve() in linked else file.read()
        except InputError as error:
            read[path] = error
        linked |= file.linked - {path.resolve()}
    for path, result in read.items():
        if path.resolve() in linked:
            continue
        if isinstance(result, InputError):
            raise result
        yield from ((case, f"{path}, {record.place}") for case, record in result)


def _lone_twins(cases: Sequence[Case]) -> Iterator[tuple[Case, str]]:
    sizes = Counter(case.twin for case in cases)
    for case in cases:
        if case.twin and sizes[case.twin] == 1:
            yield case, f"twin: no other case has {case.twin!r}; give both twins the same name"
