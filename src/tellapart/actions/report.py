"""report: results are summarised, shown, and written to the files asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tellapart.actions.catch_up import catch_up
from tellapart.actions.stored_results import stored_results
from tellapart.actions.user_output import Feedback
from tellapart.analysis.judges import judged_otherwise, with_other_judges
from tellapart.analysis.main_sets import with_listings
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.summary import Summary, summarise
from tellapart.core.errors import InputError
from tellapart.store import Journal, Results
from tellapart.workspace.folder import Workspace
from tellapart.workspace.output_files import atomic_write, checked_path, resolved

STDOUT = Path("-")


@dataclass(frozen=True)
class ReportForms:
    """What was asked for. Options that conflict are refused before any work is done."""

    show: Callable[[Sequence[Summary]], None]
    """Prints the summaries. It is not called if a file goes to stdout."""
    html: Path | None
    markdown: Path | None
    share: bool
    as_json: bool = False
    charts: Path | None = None
    """A folder."""
    command: Sequence[str] = ("report",)
    """The words after `tellapart` that would write this report again, without its outputs."""

    def __post_init__(self) -> None:
        if self.share and self.as_json:
            raise InputError("--json can name cases and paths, so it cannot go with --share.")
        if self.share and not self.has_files:
            raise InputError(
                "--share needs a form to share. Add --html FILE, --markdown FILE or --charts DIR."
            )
        if self.charts == STDOUT:
            raise InputError("--charts writes several files. Name a folder in place of -.")
        for option, path in (("--html", self.html), ("--markdown", self.markdown)):
            if path and self.charts and resolved(self.charts).is_relative_to(resolved(path)):
                raise InputError(f"{option} names the file {path}, but --charts needs a folder.")
        if self.html and self.markdown and resolved(self.html) == resolved(self.markdown):
            raise InputError(f"--html and --markdown both name {self.html}. Give each its own.")
        if self.as_json and STDOUT in (self.html, self.markdown):
            raise InputError("--json already prints to stdout. Name a file in place of -.")

    @property
    def has_files(self) -> bool:
        """Then it needs whole trials, and not brief ones."""
        return bool(self.html or self.markdown or self.charts)

    def check(self, inputs: Sequence[Path] = (), workspace: Workspace | None = None) -> None:
        """Refuses a file that must not be replaced, before any form is written."""
        for path in (self.html, self.markdown):
            if path and path != STDOUT:
                checked_path(path, inputs, workspace)
        if self.charts:
            _check_folder(self.charts, workspace)

    def write(
        self, result_sets: Sequence[ResultSet], journal: Journal | None, feedback: Feedback
    ) -> None:
        def write(path: Path, text: str, what: str) -> None:
            if path == STDOUT:
                feedback.utf8_stdout().write(text)
                return
            with atomic_write(path) as file:
                file.write(text)
            feedback.tell(f"Wrote the {what} report to {resolved(path)}")

        summaries = [summarise(each) for each in with_listings(result_sets)]
        if STDOUT not in (self.html, self.markdown):
            self.show(summaries)
        if self.html:
            from tellapart.report.html.page import render_html

            page = render_html(summaries, journal, shareable=self.share, command=self.command)
            write(self.html, page, "shareable" if self.share else "full, private")
        if self.markdown:
            from tellapart.report.markdown import render_markdown

            write(self.markdown, render_markdown(summaries), "Markdown")
        if self.charts:
            from tellapart.actions.chart_files import write_charts

            write_charts(summaries, self.charts, feedback, shareable=self.share)


def _check_folder(path: Path, workspace: Workspace | None) -> None:
    folder = resolved(path)
    if any(each.exists() and not each.is_dir() for each in (folder, *folder.parents)):
        raise InputError(f"{path} is a file, or lies in one. Give --charts a folder.")
    checked_path(path / "chart.svg", (), workspace)


def report(
    workspace: Workspace,
    suite: str | None,
    retired: bool,
    judges: bool,
    forms: ReportForms,
    feedback: Feedback,
) -> None:
    with workspace.database() as database:
        behind, results = catch_up(workspace, database, suite, feedback), Results(database)
        brief = not forms.has_files
        result_sets = behind.noted_in(stored_results(database, suite, retired, brief=brief))
        if judges:
            result_sets = [with_other_judges(each, results) for each in result_sets]
        elif any(judged_otherwise(results, each.setup) for each in result_sets):
            feedback.tell("Another judge has graded these plays too. Add --judges to compare.")
        forms.check([workspace.root / each.source for each in result_sets], workspace)
        if not result_sets:
            feedback.tell(
                f"There are no results in {workspace.root} yet. Start with `tellapart run`."
            )
        forms.write(result_sets, Journal(database), feedback)
