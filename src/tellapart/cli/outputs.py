"""The forms in which report, compare and demo give their results."""

import secrets
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from tellapart.cli import shared
from tellapart.core.errors import InputError

if TYPE_CHECKING:
    from tellapart.analysis.summary import Summary
    from tellapart.store import Journal
    from tellapart.workspace import Workspace

STDOUT = Path("-")

HtmlOption = Annotated[
    Path | None,
    typer.Option(
        "--html", metavar="FILE", help="Write the report as one page, private without --share."
    ),
]
MarkdownOption = Annotated[
    Path | None,
    typer.Option(
        "--markdown", metavar="FILE", help="Write aggregates only, for an article. - is stdout."
    ),
]
ShareOption = Annotated[
    bool, typer.Option("--share", help="Leave cases and transcripts out of the HTML report.")
]


@dataclass(frozen=True)
class Outputs:
    """What was asked for. Options that conflict are refused before any work is done."""

    html: Path | None
    markdown: Path | None
    share: bool
    as_json: bool = False

    def __post_init__(self) -> None:
        if self.share and self.as_json:
            raise InputError("--json can name cases and paths, so it cannot go with --share.")
        if self.share and not (self.html or self.markdown):
            raise InputError("--share needs a form to share. Add --html FILE or --markdown FILE.")
        if self.html and self.markdown and _located(self.html) == _located(self.markdown):
            raise InputError(f"--html and --markdown both name {self.html}. Give each its own.")
        if self.as_json and self.takes_stdout:
            raise InputError("--json already prints to stdout. Name a file in place of -.")

    @property
    def takes_stdout(self) -> bool:
        return STDOUT in (self.html, self.markdown)

    def check(self, inputs: Sequence[Path] = (), home: "Workspace | None" = None) -> None:
        """Refuses a file that must not be replaced, before either form is written."""
        for path in (self.html, self.markdown):
            if path and path != STDOUT:
                _target(path, inputs, home)

    def write(self, summaries: Sequence["Summary"], journal: "Journal | None") -> None:
        if self.html:
            from tellapart.report.html import render_html

            page = render_html(summaries, journal, shareable=self.share)
            what = "the shareable report" if self.share else "the full, private report"
            _write(self.html, page, what)
        if self.markdown:
            from tellapart.report.markdown import render_markdown

            _write(self.markdown, render_markdown(summaries), "the Markdown report")


def _write(path: Path, text: str, what: str) -> None:
    if path == STDOUT:
        utf8_stdout().write(text)
        return
    with whole_file(path) as file:
        file.write(text)
    shared.tell(f"Wrote {what} to {_located(path)}")


def utf8_stdout() -> TextIO:
    """For output that is a file's content, whatever the console's own encoding."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    return sys.stdout


@contextmanager
def whole_file(
    path: Path, encoding: str = "utf-8", home: "Workspace | None" = None
) -> Iterator[TextIO]:
    """A draft that takes the place of `path` only once all of it is written."""
    target = _target(path, (), home)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".tellapart-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding=encoding, errors="backslashreplace", newline="") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def _target(path: Path, inputs: Sequence[Path], home: "Workspace | None") -> Path:
    from tellapart.workspace.folder import CONFIG, Workspace

    target = _located(path)
    if target.exists() and not target.is_file():
        raise InputError(f"{path} is a folder or a device. Name a file.")
    if target.exists() and any(each.exists() and target.samefile(each) for each in inputs):
        raise InputError(f"{path} is the input. Write the output somewhere else.")
    # Any workspace, not only the one in use. Its cases folder may be a link to elsewhere.
    folders = {*target.parents, *path.absolute().parents}
    around = [Workspace(each, create=False) for each in folders if (each / CONFIG).is_file()]
    if any(each and each.is_protected(target) for each in (home, *around)):
        raise InputError(f"{path} belongs to the workspace. Write the output somewhere else.")
    return target


def _located(path: Path) -> Path:
    from tellapart.files import with_home

    return with_home(path).resolve()
